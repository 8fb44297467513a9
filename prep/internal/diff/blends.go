package diff

import (
	"cmp"
	"context"
	"image"
	"math"
	"slices"

	"viewimage/prep/internal/raster"
)

// Drawing anew shifts and blends colours, but makes no others. Near a letter or an edge, all pixels are blends of two
// colours, however they are hinted. So a tint is seen there that is far too slight for a window to judge.

const (
	blendBlock = 2 * cellSide
	overshoot  = 0.15 // of an edge's contrast
)

// newColours marks the blocks that hold a colour which is no blend of those around them in the other picture.
func (d detector) newColours(ctx context.Context, part image.Rectangle) (marks []image.Rectangle) {
	least := float32(6) // levels, by which a shadow may be drawn otherwise
	var blocks []image.Rectangle
	var novelties []float32
	for block := range squares(part.Intersect(d.seen.Inset(maxShift+1)), blendBlock) {
		empty := d.alike(block, d.by, gradientStep) && plain(d.after, block, gradientStep)
		if ctx.Err() != nil || empty || d.touchesIgnored(block.Inset(-maxShift-1)) {
			continue
		}
		blocks = append(blocks, block)
		novelties = append(novelties, max(
			novelty(d.after, d.before, block, d.by), novelty(d.before, d.after, block.Sub(d.by), d.by.Mul(-1))))
	}
	if len(blocks) >= leastSamples { // letters may have coloured fringes in one picture
		least = max(least, 3*slices.Sorted(slices.Values(novelties))[len(blocks)*4/5])
	}
	for i, block := range blocks {
		if novelties[i] > least+float32(d.threshold) {
			marks = append(marks, block)
		}
	}
	return marks
}

// novelty is by how much a line's worth of pixels in a block stray from the blends around it in the other picture. What
// strays there too, as in a photo, does not count.
func novelty(one, other raster.Plane, block image.Rectangle, by image.Point) float32 {
	around := coloursIn(other, block.Sub(by).Inset(-maxShift-1))
	from := farthest(around, around[0])
	to := farthest(around, from)
	// A thin line may be half as strong where it lies between two rows. Beside a wide colour, only resizing overshoots.
	beyond := func(end rgb) float32 {
		near := slices.DeleteFunc(slices.Clone(around), func(c rgb) bool { return c.distance(end) > gradientStep })
		if len(near) > (maxShift+1)*blendBlock {
			return overshoot
		}
		return 1
	}
	along := to.plus(from, -1)
	from, to = from.plus(along, -beyond(from)), to.plus(along, beyond(to))
	strays := func(colours []rgb) (distances []float32) {
		for _, colour := range colours {
			distances = append(distances, colour.offBlends(from, to))
		}
		return distances
	}
	here := strays(coloursIn(one, block))
	slices.Sort(here)
	return here[max(len(here)-blendBlock, 0)] - 2*slices.Max(strays(around))
}

type rgb [3]float32

func coloursIn(p raster.Plane, box image.Rectangle) (colours []rgb) {
	for y := box.Min.Y; y < box.Max.Y; y++ {
		for pixel := range slices.Chunk(span(p, box.Min.X, box.Max.X, y), p.Channels) {
			colours = append(colours, rgb{float32(pixel[0]), float32(pixel[1]), float32(pixel[2])})
		}
	}
	return colours
}

func (c rgb) plus(other rgb, times float32) rgb {
	return rgb{c[0] + times*other[0], c[1] + times*other[1], c[2] + times*other[2]}
}

func (c rgb) dot(other rgb) float32 { return c[0]*other[0] + c[1]*other[1] + c[2]*other[2] }

func (c rgb) distance(other rgb) float32 {
	apart := c.plus(other, -1)
	return float32(math.Sqrt(float64(apart.dot(apart))))
}

func farthest(colours []rgb, from rgb) rgb {
	return slices.MaxFunc(colours, func(a, b rgb) int { return cmp.Compare(a.distance(from), b.distance(from)) })
}

// offBlends is how far a colour lies from the blends of two others.
func (c rgb) offBlends(from, to rgb) float32 {
	along := to.plus(from, -1)
	return c.distance(from.plus(along, min(max(c.plus(from, -1).dot(along)/max(along.dot(along), 1), 0), 1)))
}

// laidOver tells of a small solid thing that covers a part of another in one picture, as a badge does. It brings a
// colour of its own, and what it hides has none.
func (c *comparison) laidOver(box image.Rectangle, by image.Point) (_ Change, ok bool) {
	if min(box.Dx(), box.Dy()) <= cellSide || longerAxis(box.Size()) > 2*blockSide {
		return Change{}, false
	}
	const solid = 4 // pixels each way, which no stroke of small text has
	covers := func(one, other raster.Plane, box image.Rectangle, by image.Point) bool {
		return hasOwnColour(one, other, box, by, solid, 3*faint) &&
			!hasOwnColour(other, one, box.Sub(by), by.Mul(-1), 2, 2*faint)
	}
	if covers(c.after, c.before, box, by) {
		return Change{Kind: Added, After: box}, true
	}
	return Change{Kind: Removed, Before: box.Sub(by)}, covers(c.before, c.after, box.Sub(by), by.Mul(-1))
}

// hasOwnColour reports whether a box holds a square whose colours are all far from those near it in the other picture.
func hasOwnColour(one, other raster.Plane, box image.Rectangle, by image.Point, side int, far float32) bool {
	around := coloursIn(other, box.Sub(by).Inset(-letterGap).Intersect(bounds(other)))
	shared := func(colour rgb) bool {
		return slices.ContainsFunc(around, func(c rgb) bool { return c.distance(colour) < far })
	}
	for square := range squares(box, side) {
		if area(square) == side*side && !slices.ContainsFunc(coloursIn(one, square), shared) {
			return true
		}
	}
	return false
}
