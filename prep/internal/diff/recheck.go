package diff

import (
	"context"
	"image"
	"slices"

	"viewimage/prep/internal/diff/align"
	"viewimage/prep/internal/raster"
)

// recheck is a stricter detect, for a pair in which that found nothing. To call two pictures equivalent is a claim, so
// it is worth more work, and more risk of a false change, than to add to a list. It tests what each noise preserves.
func (c *comparison) recheck(ctx context.Context) (marks [][]image.Rectangle) {
	for _, pair := range c.layout.Pairs {
		var found []image.Rectangle
		switch d := c.detector(pair); {
		case c.scaled:
			found = inBands(ctx, pair.After, d.marks) // which is strict now
		case c.noise.repeats && pair.Before == pair.After && len(c.layout.Pairs) == 1 &&
			len(c.rules.Ignore) == 0 && bounds(c.before) == bounds(c.after):
			// Windows mark more tightly, since a change ripples through its block. But here any difference is one.
			d.noise, d.threshold = noise{}, d.threshold+gradientStep
			found = inBands(ctx, pair.After, d.marks)
		case c.lossy && c.noise.kind() == align.Compressed && pair.Before == pair.After:
			found = inBands(ctx, pair.After, func(band image.Rectangle) []image.Rectangle {
				return d.otherHues(ctx, band)
			})
		}
		marks = append(marks, found)
	}
	return marks
}

// newColours marks the runs of one colour that nothing near them in the other picture has, or could be mixed to give.
// Drawing anew shifts and blends colours, but makes no others.
func (d detector) newColours(part image.Rectangle) (marks []image.Rectangle) {
	const length = 2 * cellSide // longer than the stem of a thin letter
	for block := range squares(part, length) {
		if d.alike(block, d.by, gradientStep) || d.touchesIgnored(block.Inset(-d.noise.reach)) {
			continue
		}
		for i := range length {
			for _, run := range []image.Rectangle{image.Rect(0, i, length, i+1), image.Rect(i, 0, i+1, length)} {
				if run = run.Add(block.Min); !run.In(block) {
					continue
				}
				around := run.Inset(-d.noise.reach)
				if !around.In(bounds(d.after)) || !around.Sub(d.by).In(bounds(d.before)) {
					continue
				}
				if d.isNew(d.after, d.before, run, d.by) || d.isNew(d.before, d.after, run.Sub(d.by), d.by.Mul(-1)) {
					marks = append(marks, run)
				}
			}
		}
	}
	return marks
}

// isNew reports whether a run in one picture has one colour, beyond all those around its place in the other.
func (d detector) isNew(one, other raster.Plane, run image.Rectangle, by image.Point) bool {
	const (
		least     = 7 // levels, by which a shadow may be drawn otherwise
		overshoot = 4 // shrinking goes beyond an edge's colours by up to this part of its contrast
	)
	low, high := colourRange(one, run)
	if !within(low[:], high[:], gradientStep) {
		return false
	}
	otherLow, otherHigh := colourRange(other, run.Sub(by).Inset(-d.noise.reach))
	for i := range low {
		beyond := max(int(low[i])-int(otherHigh[i]), int(otherLow[i])-int(high[i]))
		if beyond > d.threshold+least+int(otherHigh[i]-otherLow[i])/overshoot {
			return true
		}
	}
	return false
}

func colourRange(p raster.Plane, box image.Rectangle) (low, high [3]byte) {
	low = [3]byte{255, 255, 255}
	for y := box.Min.Y; y < box.Max.Y; y++ {
		for pixel := range slices.Chunk(span(p, box.Min.X, box.Max.X, y), p.Channels) {
			for i, v := range pixel[:3] {
				low[i], high[i] = min(low[i], v), max(high[i], v)
			}
		}
	}
	return low, high
}

func (c *comparison) touchesIgnored(box image.Rectangle) bool {
	return slices.ContainsFunc(c.rules.Ignore, box.Overlaps)
}
