package diff

import (
	"image"
	"iter"

	"viewimage/prep/internal/raster"
)

const (
	windowSide  = 8 // about one letter of small text
	cellSide    = 6 // windows overlap, so that no stroke is split between all of them
	blockSide   = 6 * cellSide
	maxShift    = 2
	jitter      = 1.0 / 3      // how far one stroke may move against the others in a window
	patchMargin = maxShift + 4 // with one pixel each for the overlap, interpolation, jitter and blur
	patchSide   = blockSide + 2*patchMargin
)

// patch is a block of a picture with its margin: brightness, two differences of colour, and alpha. These are kept
// apart because compression treats colour far worse than brightness.
type patch [4]plate

// plate is one channel of a patch.
type plate [patchSide * patchSide]float32

// patches hold the same block of both pictures, blurred by [1 2 1]. That removes most of what antialiasing and
// compression add, and little of a stroke.
type patches struct {
	before, after           patch
	sharpBefore, sharpAfter patch // without the blur
	channels                int
}

// load reads the block at a corner in the picture after, and the one that it came from. It sees only the given part.
func (p *patches) load(c *comparison, seen image.Rectangle, by, corner image.Point) {
	corner = corner.Sub(image.Pt(patchMargin, patchMargin))
	p.channels = c.after.Channels
	p.sharpBefore.read(c.before, seen.Sub(by), corner.Sub(by))
	p.sharpAfter.read(c.after, seen, corner)
	for _, ignored := range c.rules.Ignore {
		r := ignored.Sub(corner).Intersect(image.Rect(0, 0, patchSide, patchSide))
		for channel := range p.channels {
			for y := r.Min.Y; y < r.Max.Y; y++ {
				left, right := y*patchSide+r.Min.X, y*patchSide+r.Max.X
				copy(p.sharpAfter[channel][left:right], p.sharpBefore[channel][left:right])
			}
		}
	}
	for channel := range p.channels {
		blur(&p.before[channel], &p.sharpBefore[channel], 2)
		blur(&p.after[channel], &p.sharpAfter[channel], 2)
	}
}

// read mirrors the part at its edges, since what lies beyond does not correspond.
func (p *patch) read(from raster.Plane, part image.Rectangle, corner image.Point) {
	mirrored := func(v, first, last int) int { return max(min(max(v, 2*first-v), 2*last-v, last), first) }
	var offsets [patchSide]int
	for x := range offsets {
		offsets[x] = mirrored(corner.X+x, part.Min.X, part.Max.X-1) * from.Channels
	}
	for y := range patchSide {
		row := from.Row(mirrored(corner.Y+y, part.Min.Y, part.Max.Y-1))
		for x, offset := range offsets {
			i := y*patchSide + x
			p[0][i], p[1][i], p[2][i] = lumaAndChroma(row[offset : offset+3])
			if from.Channels == 4 {
				p[3][i] = float32(row[offset+3])
			}
		}
	}
}

// lumaAndChroma splits a colour as JPEG does.
func lumaAndChroma(rgb []byte) (luma, blue, red float32) {
	luma = 0.299*float32(rgb[0]) + 0.587*float32(rgb[1]) + 0.114*float32(rgb[2])
	return luma, 0.564 * (float32(rgb[2]) - luma), 0.713 * (float32(rgb[0]) - luma)
}

// blur is by [1 2 1] across, and by [1 ownRow 1] down. It leaves the outermost samples meaningless.
func blur(blurred, samples *plate, ownRow float32) {
	var across plate
	scale := 1 / (4 * (ownRow + 2))
	for i := 1; i < len(samples)-1; i++ {
		across[i] = samples[i-1] + 2*samples[i] + samples[i+1]
	}
	for i := patchSide; i < len(samples)-patchSide; i++ {
		blurred[i] = (across[i-patchSide] + ownRow*across[i] + across[i+patchSide]) * scale
	}
}

// windowAt is the index in a patch of the first sample of the window around the cell at a place in the block.
func windowAt(cell image.Point) int {
	return (cell.Y+patchMargin-1)*patchSide + cell.X + patchMargin - 1
}

// squares cuts a rectangle into squares, in reading order. The last ones may be smaller.
func squares(r image.Rectangle, side int) iter.Seq[image.Rectangle] {
	return func(yield func(image.Rectangle) bool) {
		for y := r.Min.Y; y < r.Max.Y; y += side {
			for x := r.Min.X; x < r.Max.X; x += side {
				if !yield(image.Rect(x, y, min(x+side, r.Max.X), min(y+side, r.Max.Y))) {
					return
				}
			}
		}
	}
}

// contrast is the range of a channel in a window, in the picture that has more of it.
func (p *patches) contrast(channel, window int) float32 {
	return max(spread(p.before[channel][window:], windowSide), spread(p.after[channel][window:], windowSide))
}

// inkContrast is the range of the pixels in a window and a margin round it, before the blur. Unlike contrast, it stays
// high where close strokes blur into grey, and where a stroke only grazes the window.
func (p *patches) inkContrast(channel, window, margin int) float32 {
	corner, side := window-margin*patchSide-margin, windowSide+2*margin
	return max(spread(p.sharpBefore[channel][corner:], side), spread(p.sharpAfter[channel][corner:], side))
}

// inBoth reports whether each picture has a fair part of the contrast in a window.
func (p *patches) inBoth(window int) bool {
	before, after := spread(p.before[0][window:], windowSide), spread(p.after[0][window:], windowSide)
	return 4*min(before, after) >= max(before, after)
}

func (p *patches) bothHaveEdge(window int) bool {
	return min(spread(p.before[0][window:], windowSide), spread(p.after[0][window:], windowSide)) >= faint
}

// bold reports whether a window holds a stroke so thick that it keeps its contrast under the blur. Each picture is
// judged by itself, since shrinking overshoots at edges.
func (p *patches) bold(window int) bool {
	const kept = 0.85
	keeps := func(blurred, sharp *patch) bool {
		return spread(blurred[0][window:], windowSide) > kept*spread(sharp[0][window-patchSide-1:], windowSide+2)
	}
	return keeps(&p.before, &p.sharpBefore) || keeps(&p.after, &p.sharpAfter)
}

func spread(samples []float32, side int) float32 {
	low, high := samples[0], samples[0]
	for y := range side {
		for _, v := range samples[y*patchSide:][:side] {
			if v < low {
				low = v
			} else if v > high {
				high = v
			}
		}
	}
	return high - low
}
