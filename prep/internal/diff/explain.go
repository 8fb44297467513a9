package diff

import (
	"context"
	"image"

	"viewimage/prep/internal/diff/align"
	"viewimage/prep/internal/raster"
)

// comparison holds two pictures at one scale, and what the stages so far have found out.
type comparison struct {
	before, after raster.Plane
	unshrunk      [2]raster.Plane // across scales, the two as they came
	rules         Rules           // with Ignore in the pixels of the plane

	// What the files themselves tell of the noise.
	lossy, scaled, twoRenderers bool
	jpegs                       [2]func() []byte // as in [Picture]

	layout align.Layout
	noise  noise

	onlyRounded bool // the marks have been held to what a JPEG file says of its own rounding
	strict      bool // a first look found nothing
}

// Explain tells how two pictures differ, as a person would. It works in four stages, and none undoes an earlier one.
//
//  1. [comparison.register] pairs the parts that correspond, at one scale.
//  2. [comparison.measureNoise] learns from those pairs how much equal content differs.
//  3. [comparison.detect] marks all that differs by more. If that is nothing, [comparison.recheck] is stricter.
//  4. [comparison.name] tells what happened to the things under the marks, and to the parts that moved or have no pair.
func Explain(ctx context.Context, before, after Picture, rules Rules) (Explanation, error) {
	if rules.Exact {
		return Explanation{Scale: 1, Changes: exactChanges(before, after, rules)}, ctx.Err()
	}
	c := comparison{rules: rules, lossy: before.Lossy || after.Lossy, twoRenderers: before.Drawing != after.Drawing}
	c.jpegs = [2]func() []byte{before.JPEG, after.JPEG}
	c.before, c.after = planes(before.Pixels, after.Pixels)
	scale := usualScale(c.before.Width, c.after.Width)
	if scale != 1 {
		if changes, related := c.atSmallerScale(scale).changes(ctx); related {
			changes = inOwnPixels(changes, scale, bounds(c.before), bounds(c.after))
			return Explanation{Scale: scale, Changes: withColours(changes, before, after)}, ctx.Err()
		}
	}
	changes, related := c.changes(ctx)
	if !related {
		changes = c.withoutIgnored([]Change{c.asOneChange(before.Pixels, after.Pixels)})
	}
	redrawn := c.noise.kind() == align.Redrawn
	return Explanation{Scale: 1, Changes: withColours(changes, before, after), Redrawn: redrawn}, ctx.Err()
}

// asOneChange covers both pictures, unless most of them is equal ground, as around the few words of a drawing.
func (c *comparison) asOneChange(before, after *raster.Image) Change {
	var differing image.Rectangle
	if before.Size() == after.Size() {
		for _, box := range Find(before, after, 0).Boxes {
			differing = differing.Union(box)
		}
	}
	if !differing.Empty() && 4*area(differing) < area(bounds(c.after)) {
		return Change{Kind: Changed, Before: differing, After: differing}
	}
	return Change{Kind: Changed, Before: bounds(c.before), After: bounds(c.after)}
}

// changes lists the changes, unless the pictures have too little in common for a list to help.
func (c *comparison) changes(ctx context.Context) (changes []Change, related bool) {
	top, bottom := c.rowsToAlign()
	expected := c.expectedNoise(top, bottom)
	c.layout = c.register(ctx, top, bottom, expected)
	if expected != align.Exact {
		if c.noise, related = c.measureNoise(); !related {
			return nil, false
		}
		if measured := c.noise.kind(); measured != expected {
			c.layout = c.register(ctx, top, bottom, measured)
		}
		if c.followsRipples() {
			c.layout = inPlace(bounds(c.after))
		}
	}
	if changes = c.name(ctx, c.detect(ctx)); len(changes) == 0 && c.noise.kind() != align.Exact {
		c.strict = true
		changes = c.name(ctx, c.recheck(ctx))
	}
	return ranked(changes), !c.coverMost(changes)
}

// coverMost reports whether several changes together cover more than half of each picture.
func (c *comparison) coverMost(changes []Change) bool {
	var before, after int
	for _, change := range changes {
		if change.Kind != Moved {
			before += area(change.Before)
			after += area(change.After)
		}
	}
	return len(changes) > 1 && 2*before > area(bounds(c.before)) && 2*after > area(bounds(c.after))
}
