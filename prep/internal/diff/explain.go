package diff

import (
	"cmp"
	"context"
	"image"
	"slices"

	"viewimage/prep/internal/diff/align"
	"viewimage/prep/internal/raster"
)

// comparison holds two pictures at one scale, and what is known about them.
type comparison struct {
	before, after raster.Plane
	rules         Rules // with Ignore in the pixels of the plane
	lossy, scaled bool

	layout align.Layout
	noise  *noise // nil if equal content has equal pixels
}

// Explain tells how two pictures differ, as a person would. It brings them to one scale, pairs the parts that
// correspond, marks what noise cannot account for, and names the things that the marks lie on.
func Explain(ctx context.Context, before, after Picture, rules Rules) (Explanation, error) {
	if rules.Exact {
		return Explanation{Scale: 1, Changes: exactChanges(before, after, rules)}, ctx.Err()
	}
	c := comparison{rules: rules, lossy: before.Lossy || after.Lossy}
	c.before, c.after = planes(before.Pixels, after.Pixels)
	scale := usualScale(c.before.Width, c.after.Width)
	if scale != 1 {
		scaled := c.atSmallerScale(scale)
		changes, related, err := scaled.changes(ctx)
		if err != nil {
			return Explanation{}, err
		}
		if related {
			changes = inOwnPixels(changes, scale, bounds(c.before), bounds(c.after))
			return Explanation{Scale: scale, Changes: withColours(changes, before, after)}, nil
		}
	}
	changes, related, err := c.changes(ctx)
	if err != nil {
		return Explanation{}, err
	}
	if !related {
		changes = c.withoutIgnored([]Change{{Kind: Changed, Before: bounds(c.before), After: bounds(c.after)}})
	}
	return Explanation{Scale: 1, Changes: withColours(changes, before, after)}, nil
}

// changes lists the changes, unless the pictures have too little in common for a list to help.
func (c *comparison) changes(ctx context.Context) (changes []Change, related bool, err error) {
	top, bottom := 0, c.after.Height
	if bounds(c.before) == bounds(c.after) {
		top, bottom = rowsInQuestion(c.before, c.after)
	}
	mostlyEqual := 4*(bottom-top) < c.after.Height
	noisy := c.lossy || c.scaled || !mostlyEqual && !sharePixels(c.before, c.after)
	if err := c.align(ctx, top, bottom, noisy); err != nil {
		return nil, false, err
	}
	if noisy {
		if c.noise, related = c.measureNoise(); !related {
			return nil, false, ctx.Err()
		}
		c.admitSmallMoves()
	}
	if c.scaled {
		c.forgiveSteps()
	}
	changes = c.list(ctx)
	if c.littleMoved() {
		// Aligning a small thing may drag a piece of its surroundings along. The account that leaves less is better.
		c.layout = align.Layout{Pairs: []align.Pair{{Before: bounds(c.before), After: bounds(c.after)}}}
		if inPlace := c.list(ctx); len(inPlace) > 0 && areaChanged(inPlace) <= areaChanged(changes) {
			changes = inPlace
		}
	}
	if c.coverMost(changes) {
		return nil, false, ctx.Err()
	}
	return ranked(changes), true, ctx.Err()
}

// list gives the changes that follow from the layout.
func (c *comparison) list(ctx context.Context) (changes []Change) {
	var slivers []sliver
	var kept []align.Pair
	for _, pair := range c.layout.Pairs {
		inner, alongSeams := c.changesIn(ctx, pair)
		if c.mistaken(pair, inner) {
			c.layout.Removed = append(c.layout.Removed, pair.Before)
			c.layout.Added = append(c.layout.Added, pair.After)
			continue
		}
		kept = append(kept, pair)
		changes = append(changes, inner...)
		slivers = append(slivers, alongSeams...)
	}
	c.layout.Pairs = kept
	changes = c.withSlivers(c.withLayout(changes), slivers)
	return c.withoutIgnored(c.withoutRounding(c.joined(changes)))
}

// littleMoved reports whether something moved in pictures of one size, but only a small part of them.
func (c *comparison) littleMoved() bool {
	moved := 0
	for _, pair := range c.layout.Pairs {
		if pair.Moved {
			moved += area(pair.After)
		}
	}
	return moved > 0 && c.small(moved) && bounds(c.before) == bounds(c.after)
}

// small reports whether so many pixels are at most a twentieth of the picture.
func (c *comparison) small(pixels int) bool { return 20*pixels <= area(bounds(c.after)) }

func areaChanged(changes []Change) (sum int) {
	for _, change := range changes {
		if change.Kind != Moved {
			sum += extent(change)
		}
	}
	return sum
}

// align finds the layout. Equal rows at the top and the bottom need no search, and are most of a usual pair.
func (c *comparison) align(ctx context.Context, top, bottom int, noisy bool) (err error) {
	if bounds(c.before) != bounds(c.after) {
		c.layout, err = align.Find(ctx, c.before, c.after, noisy)
		return err
	}
	if top == bottom {
		return nil
	}
	c.layout, err = align.Find(ctx, rows(c.before, top, bottom), rows(c.after, top, bottom), noisy)
	down := image.Pt(0, top)
	for i := range c.layout.Pairs {
		pair := &c.layout.Pairs[i]
		pair.Before, pair.After = pair.Before.Add(down), pair.After.Add(down)
	}
	for _, blocks := range [][]image.Rectangle{c.layout.Added, c.layout.Removed} {
		for i := range blocks {
			blocks[i] = blocks[i].Add(down)
		}
	}
	return err
}

// coverMost reports whether more than half of each picture is changed or missing from the other.
func (c *comparison) coverMost(changes []Change) bool {
	var before, after int
	for _, change := range changes {
		if change.Kind != Moved {
			before += area(change.Before)
			after += area(change.After)
		}
	}
	several := len(changes) > 1
	return several && 2*before > area(bounds(c.before)) && 2*after > area(bounds(c.after))
}

// withoutIgnored drops the changes that lie wholly in ignored parts.
func (c *comparison) withoutIgnored(changes []Change) []Change {
	return slices.DeleteFunc(changes, func(change Change) bool {
		return covered(cmp.Or(change.After, change.Before), c.rules.Ignore)
	})
}

// covered reports whether the parts together hide all of r.
func covered(r image.Rectangle, parts []image.Rectangle) bool {
	first := slices.IndexFunc(parts, r.Overlaps)
	if first < 0 {
		return r.Empty()
	}
	hidden, others := parts[first].Intersect(r), parts[first+1:]
	return covered(image.Rect(r.Min.X, r.Min.Y, r.Max.X, hidden.Min.Y), others) &&
		covered(image.Rect(r.Min.X, hidden.Max.Y, r.Max.X, r.Max.Y), others) &&
		covered(image.Rect(r.Min.X, hidden.Min.Y, hidden.Min.X, hidden.Max.Y), others) &&
		covered(image.Rect(hidden.Max.X, hidden.Min.Y, r.Max.X, hidden.Max.Y), others)
}
