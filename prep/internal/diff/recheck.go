package diff

import (
	"context"
	"image"
	"slices"

	"viewimage/prep/internal/diff/align"
)

// recheck is a stricter detect, for a pair in which that found nothing. To call two pictures equivalent is a claim, so
// it is worth more work, and more risk of a false change, than to add to a list. It tests what each noise preserves.
func (c *comparison) recheck(ctx context.Context) (marks [][]image.Rectangle) {
	for _, pair := range c.layout.Pairs {
		var found []image.Rectangle
		switch d := c.detector(pair); {
		case c.scaled:
			found = inBands(ctx, pair.After, d.marks) // which is strict now
			if !c.lossy {
				found = append(found, d.newColours(ctx, pair.After)...)
			}
		case c.noise.repeats && c.nothingMoved() && len(c.rules.Ignore) == 0:
			// Windows mark more tightly, since a change ripples through its block. But here any difference is one.
			d.noise, d.threshold = noise{}, d.threshold+gradientStep
			found = inBands(ctx, pair.After, d.marks)
		case !c.onlyRounded && c.lossy && c.noise.kind() == align.Compressed && pair.Before == pair.After:
			found = inBands(ctx, pair.After, func(band image.Rectangle) []image.Rectangle {
				return d.otherHues(ctx, band)
			})
		}
		marks = append(marks, found)
	}
	return marks
}

func (c *comparison) touchesIgnored(box image.Rectangle) bool {
	return slices.ContainsFunc(c.rules.Ignore, box.Overlaps)
}
