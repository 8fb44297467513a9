package diff

import (
	"context"
	"image"
	"slices"

	"viewimage/prep/internal/raster"
)

// Drawing anew shifts and blends colours, but makes no others. Near a letter or an edge, all pixels are blends of two
// colours, however they are hinted. So a tint is seen there that is far too slight for a window to judge.

const blendBlock = 2 * cellSide

// newColours marks the blocks that hold a colour which is no blend of those around them in the other picture.
func (d detector) newColours(ctx context.Context, part image.Rectangle) (marks []image.Rectangle) {
	least := float32(3.5) // levels of tint, by which rounding and a shadow may differ
	if d.noise.resized {  // ringing is clipped in some channels only
		least *= 2
	}
	var blocks []image.Rectangle
	var novelties []float32
	inner := d.seen.Inset(maxShift + 1)
	for block := range squares(part.Intersect(d.seen), blendBlock) {
		empty := d.alike(block, d.by, gradientStep) && plain(d.after, block, gradientStep)
		if ctx.Err() != nil || empty || d.touchesIgnored(block.Inset(-maxShift-1)) {
			continue
		}
		came, went := d.novelties(block.Intersect(inner))
		most := max(came, went, d.fillChange(block.Intersect(inner)))
		if !block.In(inner) { // a shift brings a colour in from beyond the edge, but takes none away there
			came, went = d.novelties(block)
			most = max(most, min(came, went))
		}
		blocks, novelties = append(blocks, block), append(novelties, most)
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

// tints are the colours in a box, with their brightness played down. Drawing anew disturbs that far more than hue.
func tints(p raster.Plane, box image.Rectangle) []rgb {
	const greyTaken = 0.6
	colours := coloursIn(p, box.Intersect(bounds(p)))
	for i, c := range colours {
		colours[i] = c.plus(rgb{1, 1, 1}, -greyTaken*(c[0]+c[1]+c[2])/3)
	}
	return colours
}

// novelties are the novelty of a block in the picture after, and that of its source in the picture before.
func (d detector) novelties(block image.Rectangle) (came, went float32) {
	if block.Empty() {
		return 0, 0
	}
	source := block.Sub(d.by)
	return d.novelty(1, block, source), d.novelty(0, source, block)
}

// novelty is by how much a line's worth of colours, in the picture before (side 0) or after (1), stray from the blends
// around their partner in the other. What strays there too, as in a photo, does not count. That picture is not shrunk,
// which would fade its hairlines.
func (d detector) novelty(side int, block, partner image.Rectangle) float32 {
	own, other := [...]raster.Plane{d.before, d.after}[side], d.unshrunk[1-side]
	density := float64(other.Width) / float64(d.after.Width)
	around := tints(other, times(partner.Inset(-maxShift-1), density))
	from := farthest(around, around[0])
	to := farthest(around, from)
	beyond := func(end rgb) float32 { // as a share of the contrast
		near := slices.DeleteFunc(slices.Clone(around), func(c rgb) bool { return c.distance(end) > gradientStep/2.0 })
		switch isWide := 9*len(near) > len(around); {
		case !isWide:
			return 1 // a thin stroke is half as strong where it lies between two rows
		case d.noise.resized:
			return 0.15
		default:
			return 0
		}
	}
	along := to.plus(from, -1)
	from, to = from.plus(along, -beyond(from)), to.plus(along, beyond(to))
	strays := func(colours []rgb) (distances []float32) {
		for _, colour := range colours {
			distances = append(distances, colour.offBlends(from, to))
		}
		return distances
	}
	here := strays(tints(own, block))
	slices.Sort(here)
	line, dotted := here[max(len(here)-blendBlock, 0)], here[max(len(here)-blendBlock/2, 0)]
	most, usual := max(line, dotted/2), 2*slices.Max(strays(around))
	if dense := d.unshrunk[side]; most > usual && dense.Width%own.Width != 0 {
		// At a scale such as 1.5, the ground shines through between two boxes that share a pixel. A line is wider.
		box := times(block, float64(dense.Width)/float64(own.Width)).Inset(-1).Intersect(bounds(dense))
		most = min(most, 2*mostInASquare(strays(tints(dense, box)), box.Dx()))
	}
	return most - usual
}

// mostInASquare is the highest value that all of some 2x2 square of a grid reach.
func mostInASquare(grid []float32, width int) (most float32) {
	for i := range len(grid) - width - 1 {
		if i%width < width-1 {
			most = max(most, min(grid[i], grid[i+1], grid[i+width], grid[i+width+1]))
		}
	}
	return most
}

// fillChange is the most that a colour changed where both pictures are flat, unless it lies a little aside. A fill may
// become a blend of itself and the letters on it, which is no novelty.
func (d detector) fillChange(block image.Rectangle) (most float32) {
	for dot := range squares(block, 1) {
		if source := dot.Sub(d.by); !d.alike(dot, d.by, gradientStep) && d.blank(dot.Inset(-1), d.by, 0) {
			most = max(most,
				tints(d.after, dot)[0].offNearest(tints(d.before, source.Inset(-maxShift))),
				tints(d.before, source)[0].offNearest(tints(d.after, dot.Inset(-maxShift))))
		}
	}
	return most
}
