package diff

import (
	"cmp"
	"image"
	"math"
	"slices"
	"sync"

	"viewimage/prep/internal/diff/align"
)

const (
	edgeContrast = 24  // a window with less has nothing to measure noise on
	strongInk    = 128 // the noise of a fainter edge is mostly the floor, and would overstate the rate
	leastSamples = 12  // fewer may all lie on one changed thing, and prove no noise in a lossless pair

	headroom = 3 // the worst noise of a pair stays under this multiple of what four windows in five stay under

	// On a sparse page the changed edges may be most of the samples. No compression is more than this many times as
	// rough as the least that is allowed for, so they cannot pass themselves off as noise.
	mostNoise = 3

	// A window of other content keeps more than this share of its contrast as residue, however it is shifted.
	likeness = 0.12
)

// noise is how much a window may differ without a change: a floor, plus a share of its contrast.
type noise struct {
	compressed bool
	scaled     bool
	floor      float32
	rates      [4]residue // for each channel
	shifts     []shift    // that may have happened to any window, the smallest first
	reach      int        // the longest of them

	usual shiftRange // that most windows are shifted by
}

// shiftsUpTo lists the shifts within a reach of up to maxShift, in steps of a third of a pixel, the smallest first.
// The list is shared, and must not be changed.
func shiftsUpTo(reach int) []shift { return shiftsByReach()[reach] }

var shiftsByReach = sync.OnceValue(func() (lists [maxShift + 1][]shift) {
	for reach := range lists {
		var shifts []shift
		for y := -3 * reach; y <= 3*reach; y++ {
			for x := -3 * reach; x <= 3*reach; x++ {
				shifts = append(shifts, shift{float32(x) / 3, float32(y) / 3})
			}
		}
		slices.SortStableFunc(shifts, func(a, b shift) int { return cmp.Compare(a.x*a.x+a.y*a.y, b.x*b.x+b.y*b.y) })
		lists[reach] = shifts
	}
	return lists
})

// sample is what one window with an edge tells about the noise.
type sample struct {
	still, shifted [4]residue // as shares of the contrast: as it lies, and at its best shift
	snapped        [4]residue // at the whole shift nearest to the best
	redrawn        [4]residue // at its best shift and beyond jitter, as shares of the contrast of the ink
	between        bool       // a part of a pixel fits far better than any whole shift
	best           shift
	tellsX, tellsY bool // an edge tells nothing about a shift along it
}

// measureNoise learns the noise from the pair itself: most of it is unchanged, so what most windows show is noise.
// It gives nil if there is none, and reports whether the pictures are alike at all.
func (c *comparison) measureNoise() (_ *noise, related bool) {
	n := &noise{floor: 1.5, reach: 1, scaled: c.scaled} // gradients are dithered and rounded
	if c.scaled {
		n.reach = maxShift // glyphs are hinted and boxes snapped anew
	}
	samples := c.samples(shiftsUpTo(n.reach))
	share := func(holds func(sample) bool) float64 {
		others := slices.DeleteFunc(slices.Clone(samples), holds)
		return 1 - float64(len(others))/float64(max(len(samples), 1))
	}
	alike := share(func(s sample) bool { return s.shifted[0].shape < likeness })
	if alike < 0.5 && (c.scaled || len(samples) >= leastSamples) {
		return nil, false
	}
	if !c.lossy && !c.scaled && share(func(s sample) bool { return s.still == [4]residue{} }) > 2.0/3 {
		return nil, true
	}
	// Compression moves no edge, and layout moves it by whole pixels. If many lie between, the picture was drawn anew.
	redrawn := c.scaled || share(func(s sample) bool { return s.between }) > 0.2
	// Compression errs both ways within a window. A difference that leans one way is a change of shade.
	ringing := share(func(s sample) bool { return s.still[0].shade < s.still[0].shape/2 }) > 0.4
	proven := len(samples) >= leastSamples && (ringing || redrawn)
	if !c.lossy && !c.scaled && !proven {
		return nil, true
	}
	if !redrawn {
		n.reach = 0
	}
	if c.lossy || !redrawn {
		n.compressed = true
		n.floor = 2.5 // the mean of a block is rounded
	}
	n.shifts = shiftsUpTo(n.reach)
	n.usual = usualShifts(samples, n.shifts)
	for channel := range n.rates {
		var shapes, shades []float32
		for _, s := range samples {
			r := s.snapped[channel] // or a move of most of the page would pass for noise
			if redrawn {
				r = s.redrawn[channel]
			}
			shapes, shades = append(shapes, r.shape), append(shades, r.shade)
		}
		least := leastRates(channel, redrawn, n.compressed)
		n.rates[channel] = residue{shape: ceiling(shapes, least.shape), shade: ceiling(shades, least.shade)}
	}
	return n, true
}

// leastRates allow for the noise of what the samples may have missed, such as the one coloured word of a grey page.
func leastRates(channel int, redrawn, compressed bool) residue {
	switch {
	case compressed && channel > 0 && redrawn:
		return residue{shape: 0.15, shade: 0.1}
	case compressed && channel > 0:
		return residue{shape: 0.3, shade: 0.15} // colour is stored at half the size, and coarsely
	case redrawn:
		return residue{shape: 0.052, shade: 0.052}
	default:
		return residue{shape: 0.06, shade: 0.03}
	}
}

// ceiling is a value that noise like this stays under. It builds on a quantile, which real changes barely move.
func ceiling(values []float32, least float32) float32 {
	if len(values) == 0 {
		return least
	}
	slices.Sort(values)
	return min(max(headroom*values[len(values)*4/5], least), mostNoise*least)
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
					if p.contrast(0, windowAt(at, at)) >= edgeContrast {
						samples = append(samples, p.sample(windowAt(at, at), shifts))
					}
				}
			}
		}
	}
	return samples
}

// bestShift is the one that leaves least of the difference in brightness. It searches whole pixels first.
func (p *patches) bestShift(window int, shifts []shift) (best shift, least float32) {
	least = p.residue(0, window, best).shape
	try := func(chosen func(shift) bool) {
		for _, by := range shifts {
			if least == 0 || !chosen(by) {
				continue
			}
			if shape := p.residue(0, window, by).shape; shape < least {
				best, least = by, shape
			}
		}
	}
	try(shift.whole)
	rough := best
	try(func(by shift) bool { return max(by.x-rough.x, rough.x-by.x, by.y-rough.y, rough.y-by.y) < 0.9 })
	return best, least
}

func (p *patches) sample(window int, shifts []shift) (s sample) {
	best, least := p.bestShift(window, shifts)
	aside := func(v float32) float32 { return v - float32(math.Copysign(1, float64(v))) }
	s.best = best
	s.tellsX = p.residue(0, window, shift{aside(best.x), best.y}).shape > 2*least
	s.tellsY = p.residue(0, window, shift{best.x, aside(best.y)}).shape > 2*least
	nearest := shift{float32(math.Round(float64(best.x))), float32(math.Round(float64(best.y)))}
	s.between = least < 0.7*p.residue(0, window, nearest).shape
	inks := p.contrasts(window, true)
	for channel, contrast := range p.contrasts(window, false) {
		if contrast > 0 {
			still, shifted := p.residue(channel, window, shift{}), p.residue(channel, window, best)
			s.still[channel] = residue{still.shape / contrast, still.shade / contrast}
			s.shifted[channel] = residue{shifted.shape / contrast, shifted.shade / contrast}
			snapped := p.residue(channel, window, nearest)
			s.snapped[channel] = residue{snapped.shape / contrast, snapped.shade / contrast}
			ink := max(inks[channel], strongInk)
			excess, _ := p.excess(channel, window, best, jitter)
			s.redrawn[channel] = residue{excess / ink, shifted.shade / ink}
		}
	}
	return s
}

// contrasts are what the noise of each channel grows with. An edge in one channel disturbs the others too.
func (p *patches) contrasts(window int, redrawn bool) (contrasts [4]float32) {
	for channel := range p.channels {
		if redrawn {
			contrasts[channel] = p.inkContrast(channel, window)
		} else {
			contrasts[channel] = p.contrast(channel, window)
		}
	}
	strongest := slices.Max(contrasts[:])
	for channel := range p.channels {
		contrasts[channel] += (strongest - contrasts[channel]) / 6
	}
	return contrasts
}

// explains reports whether some shift leaves no more in a window than noise would. It also gives the contrast in
// brightness, unless the window is too nearly equal for that to matter.
func (n *noise) explains(p *patches, window int, threshold uint8) (_ bool, contrast float32) {
	floor := n.floor + float32(threshold)
	redrawn := n.reach > 0
	var contrasts [4]float32
	fits := func(by shift) bool {
		for channel := range p.channels {
			left, rate, contrast := p.residue(channel, window, by), n.rates[channel], contrasts[channel]
			var clipped float32 // ringing is clipped at white and black, which shifts its mean
			if n.compressed {
				clipped = min(contrast/2, n.floor)
			}
			shape := floor + n.floor/2 + clipped + rate.shape*contrast
			shade := floor + max(clipped, rate.shade*contrast)
			if left.shade > shade {
				return false
			}
			mayBeJitter := redrawn && contrast > 0 && left.shape < 3*shape
			if left.shape > shape && (!mayBeJitter || !n.jittered(p, channel, window, by, shape)) {
				return false
			}
		}
		return true
	}
	if fits(shift{}) {
		return true, 0
	}
	contrasts = p.contrasts(window, redrawn)
	if redrawn && p.bothHaveEdge(window) {
		contrasts[0] = max(contrasts[0], strongInk) // as when the rates were measured, since shadows are drawn roughly
	}
	return slices.ContainsFunc(n.usual.shifts, fits) || slices.ContainsFunc(n.shifts, fits), contrasts[0]
}

// jittered reports whether what jitter leaves of a residue is within a limit. Near the limit it must be spread out
// too, since a tiny digit differs from another in a pixel or two only, but there by much.
func (n *noise) jittered(p *patches, channel, window int, by shift, limit float32) bool {
	if n.scaled && p.bold(window) {
		// Hinting snaps strokes to other rows. Thin ones may not rise so far, or small digits would pass for others.
		shape, _ := p.excess(channel, window, by, 1)
		return shape <= limit
	}
	const nearLimit, sharpPeak = 0.9, 2.4 // times the limit
	shape, peak := p.excess(channel, window, by, jitter)
	return shape <= nearLimit*limit || shape <= limit && peak <= sharpPeak*limit
}

// inspect adds the cells of a block whose windows differ by more than noise, or stray.
func (c *comparison) inspect(found *marks, p *patches, pair align.Pair, block image.Rectangle) {
	exactWherePlain := !c.noise.compressed && !c.scaled
	tolerance := int(c.rules.Threshold)
	if !exactWherePlain {
		tolerance = max(tolerance, int(c.noise.floor))
	}
	if c.alike(block, distance(pair), tolerance) {
		return
	}
	p.load(c, pair, block.Min)
	for cell := range squares(block, windowStep) {
		window := windowAround(cell, block)
		explained, contrast := c.noise.explains(p, window, c.rules.Threshold)
		switch {
		case !explained, exactWherePlain && contrast == 0 && c.holdsSpeck(pair, cell):
			found.changed = append(found.changed, cell)
		case c.noise.reach > 0 && contrast >= edgeContrast:
			if by, ok := c.noise.strays(p, window); ok {
				found.strays = append(found.strays, stray{cell, by})
			}
		}
	}
}
