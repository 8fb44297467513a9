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
		case c.twoRenderers && !c.lossy && sharePixels(c.before, c.after):
			// The program that drew the page took the screenshot too. It only smooths shadows and curves otherwise.
			d.noise, d.threshold = noise{}, max(d.threshold, smoothing)
			found = slices.DeleteFunc(inBands(ctx, pair.After, d.marks), func(mark image.Rectangle) bool {
				return ctx.Err() != nil || c.liesAmidSmoothing(pair, mark)
			})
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

// smoothing is the most levels by which nearly all pixels of an edge differ, if one program draws it twice.
const smoothing = 48

// liesAmidSmoothing reports whether nearly all that differs around a mark is faint.
func (c *comparison) liesAmidSmoothing(pair align.Pair, mark image.Rectangle) bool {
	const reach, faintToEachStrong = 32, 10
	by := distance(pair)
	around := mark.Inset(-reach).Intersect(pair.After).Intersect(pair.Before.Add(by))
	var all, strong int
	for y := around.Min.Y; y < around.Max.Y; y++ {
		before := span(c.before, around.Min.X-by.X, around.Max.X-by.X, y-by.Y)
		for i, level := range span(c.after, around.Min.X, around.Max.X, y) {
			if off := abs(int(level) - int(before[i])); off > smoothing {
				all, strong = all+1, strong+1
			} else if off > 0 {
				all++
			}
		}
	}
	return all > faintToEachStrong*strong
}

func (c *comparison) touchesIgnored(box image.Rectangle) bool {
	return slices.ContainsFunc(c.rules.Ignore, box.Overlaps)
}
