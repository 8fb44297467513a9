package diff

import (
	"image"
	"slices"

	"viewimage/prep/internal/diff/align"
)

// What things lie on need not go their way. A gradient, the stripes of a table and the end of a column stay while their
// content moves, and the corners of a card that grew move while its neighbours stay. None of that is a change.

const (
	groundContrast = 2 * edgeContrast // text has more
	mostWays       = 4                // bounds the work for each mark
)

// ways lists the distances that the ground of a pair may have gone: none, and those of the moves that touch it.
func (c *comparison) ways(pair align.Pair) (ways []image.Point) {
	if pair.Moved {
		ways = append(ways, image.Point{})
	}
	for _, other := range c.layout.Pairs {
		by := distance(other)
		beside := other.Moved && other.After.Inset(-1).Overlaps(pair.After)
		if beside && by != distance(pair) && !slices.Contains(ways, by) && len(ways) < mostWays {
			ways = append(ways, by)
		}
	}
	return ways
}

// withoutGround drops the marks on faint parts that each picture shows too, only at another of the distances.
func (c *comparison) withoutGround(pair align.Pair, marks []image.Rectangle) []image.Rectangle {
	ways := c.ways(pair)
	if len(ways) == 0 {
		return marks
	}
	return slices.DeleteFunc(marks, func(mark image.Rectangle) bool {
		source := mark.Sub(distance(pair))
		came := func(by image.Point) bool { return c.resembles(mark, by) }
		went := func(by image.Point) bool { return c.resembles(source.Add(by), by) }
		return slices.ContainsFunc(ways, came) && slices.ContainsFunc(ways, went) &&
			plain(c.after, mark, groundContrast) && plain(c.before, source, groundContrast)
	})
}

// resembles is a quick test that a faint part of the picture after came from a distance.
func (c *comparison) resembles(part image.Rectangle, by image.Point) bool {
	if !part.In(bounds(c.after)) || !part.Sub(by).In(bounds(c.before)) {
		return false
	}
	if c.noise != nil {
		return c.alike(part, by, edgeContrast) && c.shadeChange(part, by) <= gradientStep
	}
	// A gradient that shows round a corner differs a little. On a flat ground the faintest pixel counts.
	flat := plain(c.after, part.Inset(-1), 0) || plain(c.before, part.Sub(by).Inset(-1), 0)
	return c.alike(part, by, 0) || !flat && c.alike(part, by, gradientStep)
}

// shadeChange is by how much the mean of a part differs from where it came from, in the channel where that is most.
func (c *comparison) shadeChange(part image.Rectangle, by image.Point) int {
	var sums [4]int
	for y := part.Min.Y; y < part.Max.Y; y++ {
		before := span(c.before, part.Min.X-by.X, part.Max.X-by.X, y-by.Y)
		for i, v := range span(c.after, part.Min.X, part.Max.X, y) {
			sums[i%c.after.Channels] += int(v) - int(before[i])
		}
	}
	return max(slices.Max(sums[:]), -slices.Min(sums[:])) / max(area(part), 1)
}

// onOtherGround reports whether a box differs no more than the ground around it does, which shows through its text.
func (c *comparison) onOtherGround(pair align.Pair, box image.Rectangle) bool {
	change, sameGround := 0, true
	for _, side := range sides(box.Inset(-letterGap), letterGap) {
		side = side.Intersect(pair.After)
		change = max(change, c.shadeChange(side, distance(pair)))
		sameGround = sameGround && c.alike(side, distance(pair), 0)
	}
	if sameGround || change > groundContrast {
		return false
	}
	lenient := *c
	lenient.rules.Threshold = max(c.rules.Threshold, uint8(change+gradientStep))
	if c.noise == nil {
		return c.alike(box, distance(pair), int(lenient.rules.Threshold))
	}
	return len(lenient.beyondNoise(pair, box).changed) == 0
}
