package diff

import (
	"image"
	"iter"
	"math"

	"viewimage/prep/internal/diff/align"
	"viewimage/prep/internal/raster"
)

const (
	windowSide  = 8 // about one letter of small text
	windowStep  = 6 // windows overlap, so that no stroke is split between all of them
	blockSide   = 6 * windowStep
	maxShift    = 2
	jitter      = 1.0 / 3      // how far one stroke may move against the others in a window
	patchMargin = maxShift + 4 // with one pixel each for the overlap, interpolation, jitter and blur
	patchSide   = blockSide + 2*patchMargin
)

// patch is a block of a picture with its margin: brightness, two differences of colour, and alpha. These are kept
// apart because compression treats colour far worse than brightness.
type patch [4][patchSide * patchSide]float32

// patches hold the same block of both pictures, blurred by [1 2 1]. That removes most of what antialiasing and
// compression add, and little of a stroke.
type patches struct {
	before, after           patch
	sharpBefore, sharpAfter patch // without the blur
	channels                int
}

// load reads the block whose corner in the picture after is at the given point.
func (p *patches) load(c *comparison, pair align.Pair, corner image.Point) {
	corner = corner.Sub(image.Pt(patchMargin, patchMargin))
	p.channels = c.after.Channels
	part := pair.After
	if c.drift() > 0 && min(part.Dx(), part.Dy()) > 2 {
		part = part.Inset(1) // a shift brings in what lies beyond
	}
	p.sharpBefore.read(c.before, part.Sub(distance(pair)), corner.Sub(distance(pair)))
	p.sharpAfter.read(c.after, part, corner)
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
		blur(&p.before[channel], &p.sharpBefore[channel])
		blur(&p.after[channel], &p.sharpAfter[channel])
	}
}

// read repeats the edge of the part, since what lies beyond it does not correspond.
func (p *patch) read(from raster.Plane, part image.Rectangle, corner image.Point) {
	var offsets [patchSide]int
	for x := range offsets {
		offsets[x] = min(max(corner.X+x, part.Min.X), part.Max.X-1) * from.Channels
	}
	for y := range patchSide {
		row := from.Row(min(max(corner.Y+y, part.Min.Y), part.Max.Y-1))
		for x, offset := range offsets {
			rgb := row[offset : offset+3]
			red, green, blue := float32(rgb[0]), float32(rgb[1]), float32(rgb[2])
			luma := 0.299*red + 0.587*green + 0.114*blue // as in JPEG
			i := y*patchSide + x
			p[0][i], p[1][i], p[2][i] = luma, 0.564*(blue-luma), 0.713*(red-luma)
			if from.Channels == 4 {
				p[3][i] = float32(row[offset+3])
			}
		}
	}
}

// blur leaves the outermost samples meaningless.
func blur(blurred, samples *[patchSide * patchSide]float32) {
	var across [patchSide * patchSide]float32
	for i := 1; i < len(samples)-1; i++ {
		across[i] = samples[i-1] + 2*samples[i] + samples[i+1]
	}
	for i := patchSide; i < len(samples)-patchSide; i++ {
		blurred[i] = (across[i-patchSide] + 2*across[i] + across[i+patchSide]) / 16
	}
}

// windowAt is the index in a patch of the first sample of the window around the cell at x, y of the block.
func windowAt(x, y int) int { return (y+patchMargin-1)*patchSide + x + patchMargin - 1 }

func windowAround(cell, block image.Rectangle) int {
	return windowAt(cell.Min.X-block.Min.X, cell.Min.Y-block.Min.Y)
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

// inkContrast is the range of all the pixels that were blurred into a window. Unlike contrast, it stays high where
// close strokes blur into grey, and where a stroke only grazes the window.
func (p *patches) inkContrast(channel, window int) float32 {
	const side = windowSide + 2
	corner := window - patchSide - 1
	return max(spread(p.sharpBefore[channel][corner:], side), spread(p.sharpAfter[channel][corner:], side))
}

func (p *patches) bothHaveEdge(window int) bool {
	return min(spread(p.before[0][window:], windowSide), spread(p.after[0][window:], windowSide)) >= edgeContrast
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

// onSide reports whether the rows of a window only get darker, or only lighter, as across the side of a filled shape.
func (p *patches) onSide(window int) bool {
	middle := p.before[0][window+windowSide/2:]
	step := middle[(windowSide-1)*patchSide] - middle[0]
	return abs(step) > 0.6*p.contrast(0, window) && p.bold(window)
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

// shift is a displacement by parts of a pixel.
type shift struct{ x, y float32 }

func (s shift) whole() bool { return s.x == float32(int(s.x)) && s.y == float32(int(s.y)) }

// residue is what is left of the difference in a window: its root mean square, and the size of its mean.
type residue struct{ shape, shade float32 }

// residue compares a window with that of the picture before, shifted.
func (p *patches) residue(channel, window int, by shift) residue {
	wholeX, wholeY := int(by.x+maxShift)-maxShift, int(by.y+maxShift)-maxShift
	partX, partY := by.x-float32(wholeX), by.y-float32(wholeY)
	w00, w01, w10, w11 := (1-partX)*(1-partY), partX*(1-partY), (1-partX)*partY, partX*partY
	var sum, squares float32
	for y := range windowSide {
		start := window + y*patchSide
		after := (*[windowSide]float32)(p.after[channel][start:])
		before := (*[patchSide + windowSide + 1]float32)(p.before[channel][start+wholeY*patchSide+wholeX:])
		for x, v := range after {
			d := v - w00*before[x] - w01*before[x+1] - w10*before[x+patchSide] - w11*before[x+patchSide+1]
			sum += d
			squares += d * d
		}
	}
	const samples = windowSide * windowSide
	return residue{shape: float32(math.Sqrt(float64(squares / samples))), shade: abs(sum) / samples}
}

// excess is the shape of a residue, less what moving each stroke on its own accounts for: by a third of a pixel
// sideways, and by rise up or down. Letters that are drawn anew jitter like that, while another letter has strokes
// where there were none. The peak is the most at any one pixel.
func (p *patches) excess(channel, window int, by shift, rise float32) (shape, peak float32) {
	middle := p.shifted(channel, window, by)
	left := p.shifted(channel, window, shift{by.x - jitter, by.y})
	right := p.shifted(channel, window, shift{by.x + jitter, by.y})
	up := p.shifted(channel, window, shift{by.x, by.y - rise})
	down := p.shifted(channel, window, shift{by.x, by.y + rise})
	var squares float32
	for i := range middle {
		v := p.after[channel][window+i/windowSide*patchSide+i%windowSide]
		low := min(middle[i], left[i], right[i], up[i], down[i])
		high := max(middle[i], left[i], right[i], up[i], down[i])
		beyond := max(0, v-high, low-v)
		squares += beyond * beyond
		peak = max(peak, beyond)
	}
	return float32(math.Sqrt(float64(squares / (windowSide * windowSide)))), peak
}

// shifted is a window of the picture before, shifted.
func (p *patches) shifted(channel, window int, by shift) (samples [windowSide * windowSide]float32) {
	wholeX, wholeY := int(by.x+patchMargin)-patchMargin, int(by.y+patchMargin)-patchMargin
	partX, partY := by.x-float32(wholeX), by.y-float32(wholeY)
	for y := range windowSide {
		before := (*[patchSide + windowSide + 1]float32)(p.before[channel][window+(y+wholeY)*patchSide+wholeX:])
		for x := range windowSide {
			upper := before[x] + partX*(before[x+1]-before[x])
			lower := before[x+patchSide] + partX*(before[x+patchSide+1]-before[x+patchSide])
			samples[y*windowSide+x] = upper + partY*(lower-upper)
		}
	}
	return samples
}
