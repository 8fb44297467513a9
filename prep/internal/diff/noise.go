package diff

import (
	"bytes"
	"cmp"
	"image"
	"slices"

	"viewimage/prep/internal/diff/align"
)

const (
	edgeContrast = 24 // a window with less has nothing to measure noise on

	// A window of other content keeps more than this share of its contrast as residue, however it is shifted.
	likeness = 0.12
)

// noise is how much a window may differ without a change: a floor, plus a share of its contrast.
type noise struct {
	floor  float32
	rates  [4]residue // for each channel
	shifts []shift    // that may have happened to any window, the smallest first
	reach  int        // the longest of them
}

// shiftsUpTo lists the shifts within reach, in steps of a third of a pixel, the smallest first.
func shiftsUpTo(reach int) (shifts []shift) {
	for y := -3 * reach; y <= 3*reach; y++ {
		for x := -3 * reach; x <= 3*reach; x++ {
			shifts = append(shifts, shift{float32(x) / 3, float32(y) / 3})
		}
	}
	slices.SortStableFunc(shifts, func(a, b shift) int { return cmp.Compare(a.x*a.x+a.y*a.y, b.x*b.x+b.y*b.y) })
	return shifts
}

// sample is what one window with an edge tells about the noise.
type sample struct {
	still, shifted [4]residue // as shares of the contrast: as it lies, and at its best shift
}

// measureNoise learns the noise from the pair itself: most of it is unchanged, so what most windows show is noise.
// It gives nil if there is none, and reports whether the pictures are alike at all.
func (c *comparison) measureNoise() (_ *noise, related bool) {
	n := &noise{floor: 1.5, reach: 1} // gradients are dithered and rounded
	if c.scaled {
		n.reach = maxShift // glyphs are hinted and boxes snapped anew
	}
	samples := c.samples(shiftsUpTo(n.reach))
	share := func(holds func(sample) bool) float64 {
		others := slices.DeleteFunc(slices.Clone(samples), holds)
		return 1 - float64(len(others))/float64(max(len(samples), 1))
	}
	if share(func(s sample) bool { return s.shifted[0].shape < likeness }) < 0.5 {
		return nil, false
	}
	if !c.lossy && !c.scaled && share(func(s sample) bool { return s.still == [4]residue{} }) > 2.0/3 {
		return nil, true
	}
	// Compression moves no edge. If shifts help in many places, the picture was drawn anew.
	redrawn := c.scaled || share(func(s sample) bool { return s.shifted[0].shape < 0.7*s.still[0].shape }) > 0.2
	if !redrawn {
		n.reach = 0
	}
	if c.lossy || !redrawn {
		n.floor = 2.5 // the mean of a block is rounded, and its ringing clipped
	}
	n.shifts = shiftsUpTo(n.reach)
	for channel := range n.rates {
		var shapes, shades []float32
		for _, s := range samples {
			r := s.still[channel]
			if redrawn {
				r = s.shifted[channel]
			}
			shapes, shades = append(shapes, r.shape), append(shades, r.shade)
		}
		n.rates[channel] = residue{shape: ceiling(shapes, 0.04), shade: ceiling(shades, 0.01)}
	}
	debugNoise(n, len(samples))
	return n, true
}

// ceiling is a value that noise like this stays under. It builds on a quantile, which real changes barely move.
func ceiling(values []float32, least float32) float32 {
	if len(values) == 0 {
		return least
	}
	slices.Sort(values)
	return max(tuneK*values[len(values)*4/5], least)
}

// samples measures a few hundred windows with edges, spread over all pairs.
func (c *comparison) samples(shifts []shift) (samples []sample) {
	const blocks = 600
	stride := area(bounds(c.after))/(blockSide*blockSide*blocks) | 1
	var p patches
	count := 0
	for _, pair := range c.layout.Pairs {
		for y := pair.After.Min.Y; y < pair.After.Max.Y; y += blockSide {
			count++ // so that the chosen blocks form no columns
			for x := pair.After.Min.X; x < pair.After.Max.X; x += blockSide {
				count++
				block := image.Rect(x, y, x+blockSide, y+blockSide).Intersect(pair.After)
				if count%stride != 0 || plain(c.after, block, 2) && plain(c.before, block.Sub(distance(pair)), 2) {
					continue
				}
				p.load(c, pair, block.Min)
				for at := 0; at < blockSide; at += 2 * windowStep {
					if p.contrast(0, window(at, at)) >= edgeContrast {
						samples = append(samples, p.sample(window(at, at), shifts))
					}
				}
			}
		}
	}
	return samples
}

func (p *patches) sample(window int, shifts []shift) (s sample) {
	best, least := shift{}, p.residue(0, window, shift{}).shape
	for _, by := range shifts {
		if least == 0 {
			break
		}
		if shape := p.residue(0, window, by).shape; shape < least {
			best, least = by, shape
		}
	}
	debugShift(p,window,best,least)
	for channel, contrast := range p.contrasts(window) {
		if contrast > 0 {
			still, shifted := p.residue(channel, window, shift{}), p.residue(channel, window, best)
			s.still[channel] = residue{still.shape / contrast, still.shade / contrast}
			s.shifted[channel] = residue{shifted.shape / contrast, shifted.shade / contrast}
		}
	}
	return s
}

// contrasts are what the noise of each channel grows with. An edge in brightness disturbs colour too.
func (p *patches) contrasts(window int) (contrasts [4]float32) {
	contrasts[0] = p.contrast(0, window)
	for channel := 1; channel < p.channels; channel++ {
		contrasts[channel] = p.contrast(channel, window) + contrasts[0]/4
	}
	return contrasts
}

// explains reports whether some shift leaves no more in a window than noise would.
func (n *noise) explains(p *patches, window int, threshold uint8) bool {
	floor := n.floor + float32(threshold)
	fits := func(by shift, contrasts *[4]float32) bool {
		for channel := range p.channels {
			left, rate := p.residue(channel, window, by), n.rates[channel]
			if left.shape > tuneF*floor+rate.shape*contrasts[channel] || left.shade > floor+rate.shade*contrasts[channel] {
				return false
			}
		}
		return true
	}
	var contrasts [4]float32
	if fits(shift{}, &contrasts) {
		return true
	}
	contrasts = p.contrasts(window)
	return slices.ContainsFunc(n.shifts, func(by shift) bool { return fits(by, &contrasts) })
}

// unexplained gives the cells of a block whose windows differ by more than noise.
func (c *comparison) unexplained(p *patches, pair align.Pair, block image.Rectangle) (cells []image.Rectangle) {
	if c.alike(block, distance(pair), max(1, int(c.rules.Threshold))) {
		return nil
	}
	p.load(c, pair, block.Min)
	for y := 0; y < block.Dy(); y += windowStep {
		for x := 0; x < block.Dx(); x += windowStep {
			if !c.noise.explains(p, window(x, y), c.rules.Threshold) {
				debugCell(c.noise,p,window(x,y),block.Min.Add(image.Pt(x,y)))
				cells = append(cells, image.Rect(x, y, x+windowStep, y+windowStep).Add(block.Min).Intersect(block))
			}
		}
	}
	return cells
}

// alike reports whether each sample in a part of the picture after is close to the one that it came from.
func (c *comparison) alike(part image.Rectangle, moved image.Point, tolerance int) bool {
	for y := part.Min.Y; y < part.Max.Y; y++ {
		before := span(c.before, part.Min.X-moved.X, part.Max.X-moved.X, y-moved.Y)
		after := span(c.after, part.Min.X, part.Max.X, y)
		if !bytes.Equal(before, after) && !within(before, after, tolerance) {
			return false
		}
	}
	return true
}

// shiftedSlightly reports whether a shift of less than a pixel accounts for nearly all the difference in a box.
// That is the only noise in a pair that is otherwise equal bit for bit.
func (c *comparison) shiftedSlightly(pair align.Pair, box image.Rectangle) bool {
	shifts := shiftsUpTo(1)
	left := make([]float32, len(shifts))
	var p patches
	for y := box.Min.Y; y < box.Max.Y; y += blockSide {
		for x := box.Min.X; x < box.Max.X; x += blockSide {
			block := image.Rect(x, y, x+blockSide, y+blockSide).Intersect(box)
			if c.alike(block, distance(pair), 0) {
				continue
			}
			p.load(c, pair, block.Min)
			for dy := 0; dy < block.Dy(); dy += windowStep {
				for dx := 0; dx < block.Dx(); dx += windowStep {
					if !slightShift.explains(&p, window(dx, dy), 0) {
						return false
					}
					for i, by := range shifts {
						shape := p.residue(0, window(dx, dy), by).shape
						left[i] += shape * shape
					}
				}
			}
		}
	}
	least := slices.Min(left)
	best := shifts[slices.Index(left, least)]
	return least < left[0]/4 && max(best.x, -best.x, best.y, -best.y) < 1
}

// slightShift is the most that drawing a thing a part of a pixel away does to any window of it.
var slightShift = noise{
	floor:  0.5,
	rates:  [4]residue{{0.06, 0.02}, {0.06, 0.02}, {0.06, 0.02}, {0.06, 0.02}},
	shifts: shiftsUpTo(1),
}
