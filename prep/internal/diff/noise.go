package diff

import (
	"image"
	"slices"

	"viewimage/prep/internal/diff/align"
)

const (
	faint        = 24 // levels: the contrast of a shadow or a stripe, and less than that of text
	leastSamples = 12 // fewer may all lie on one changed thing, and prove no noise in a lossless pair

	// These allow for what the samples may have missed, such as the one dense word of a sparse page.
	leastRipple = 4 // about that of a JPEG of quality 80
	leastShare  = 0.052

	// Hinting can leave more than this in small bold capitals, but a small digit that changed leaves little more.
	mostHinting  = 0.107
	leastHinting = 0.06
)

// noise is what may make equal content differ. In the zero value, equal content has equal pixels.
type noise struct {
	// ripple is the most that compression leaves in a busy window, in levels. It does not grow with the contrast.
	ripple float32
	// repeats says that both were compressed alike, so that equal content in the same place has equal pixels.
	repeats bool

	// Drawing a page anew shifts each window by one of these, and leaves a share of its contrast.
	shifts []shift
	share  float32
	reach  int  // the longest shift
	offset bool // all of it is shifted, so the outermost pixels do not correspond

	// hinting is the most that is left of a window's contrast across scales, by [patches.unwarped].
	hinting float32
	// resized says that no shift helps anywhere, so one picture was made from the other, maybe by a filter that rings.
	resized bool
}

func (n noise) kind() align.Noise {
	switch {
	case n.reach > 0:
		return align.Redrawn
	case n.ripple > 0:
		return align.Compressed
	default:
		return align.Exact
	}
}

// sample is what one window with an edge tells about the noise in brightness.
type sample struct {
	still          residue // as it lies
	best           shift
	least, whole   float32 // what is left at the best shift, and at the nearest whole one
	share          float32 // of the contrast, that is left at the best shift beyond jitter
	unwarped       float32 // across scales only
	alike          bool    // it shows the same in both pictures
	tellsX, tellsY bool    // an edge tells nothing about a shift along it
}

// measureNoise is the second stage. Most of a pair is unchanged, so what most of its windows show is noise. It also
// reports whether the pictures are alike at all.
func (c *comparison) measureNoise() (n noise, related bool) {
	reach := 1
	if c.scaled {
		reach = maxShift // a baseline is rounded, and so is the box that holds it
	}
	samples := c.samples(shiftsUpTo(reach))
	share := func(holds func(sample) bool) float64 {
		others := slices.DeleteFunc(slices.Clone(samples), holds)
		return 1 - float64(len(others))/float64(max(len(samples), 1))
	}
	enough := len(samples) >= leastSamples
	if share(func(s sample) bool { return s.alike }) < 0.5 && (c.scaled || enough) {
		return noise{}, false
	}
	equal := share(func(s sample) bool { return s.still.shape == 0 })
	disturbed := enough && equal < 2.0/3
	// Compression moves no edge, and layout moves it by whole pixels. If many lie between, the picture was drawn anew.
	between := disturbed && share(func(s sample) bool { return s.least < 0.7*s.whole }) > 0.2
	// Compression errs both ways within a window. A difference that leans one way is a change of shade.
	rippled := disturbed && share(func(s sample) bool { return s.still.shade < s.still.shape/2 }) > 0.4

	switch {
	case c.scaled || c.twoRenderers || between:
		n.reach, n.shifts = reach, shiftsUpTo(reach)
		if c.scaled { // only baselines are rounded twice
			n.shifts = slices.DeleteFunc(slices.Clone(n.shifts), func(by shift) bool { return abs(by.x) > 1 })
			usual := quantile(samples, func(s sample) float32 { return s.unwarped }, 0.8)
			n.hinting = min(max(4*usual, leastHinting), mostHinting)
			n.resized = share(func(s sample) bool { return s.least >= s.still.shape/2 }) > 0.97
		} else if !c.twoRenderers {
			n.shifts = usualShifts(samples, n.shifts)
		}
		n.offset = !c.scaled || liesHigherOrLower(samples)
		n.share = ceiling(samples, func(s sample) float32 { return s.share }, leastShare)
		if c.lossy {
			n.ripple = leastRipple
		}
	case c.lossy || rippled:
		n.ripple = ceiling(samples, func(s sample) float32 { return s.whole }, leastRipple)
		n.repeats = enough && equal > 0.9
	}
	return n, true
}

// ceiling is a value that noise like that of the samples stays under. It builds on a quantile, which real changes
// barely move. On a sparse page the changes may be most of the samples, so it is also bounded.
func ceiling(samples []sample, of func(sample) float32, least float32) float32 {
	const headroom = 2.5
	return min(max(headroom*quantile(samples, of, 0.8), least), headroom*least)
}

func quantile(samples []sample, of func(sample) float32, part float32) float32 {
	if len(samples) == 0 {
		return 0
	}
	values := make([]float32, len(samples))
	for i, s := range samples {
		values[i] = of(s)
	}
	slices.Sort(values)
	return values[int(part*float32(len(values)))]
}

// liesHigherOrLower reports whether most level edges are a pixel off, and all to one side. The corner of an element's
// screenshot is rounded anew at each scale.
func liesHigherOrLower(samples []sample) bool {
	level := slices.DeleteFunc(slices.Clone(samples), func(s sample) bool { return !s.tellsY })
	rise := func(s sample) float32 { return s.best.y }
	return len(level) >= leastSamples && (quantile(level, rise, 0.2) > 0.5 || quantile(level, rise, 0.8) < -0.5)
}

// usualShifts keeps the shifts that most samples have. A thing that lies at another one has moved.
func usualShifts(samples []sample, all []shift) []shift {
	usual := func(tells func(sample) bool, of func(sample) float32) func(float32) bool {
		telling := slices.DeleteFunc(slices.Clone(samples), func(s sample) bool { return !tells(s) })
		low, high := quantile(telling, of, 0.1), quantile(telling, of, 0.9)
		return func(v float32) bool { return min(low, 0) <= v && v <= max(high, 0) }
	}
	usualX := usual(func(s sample) bool { return s.tellsX }, func(s sample) float32 { return s.best.x })
	usualY := usual(func(s sample) bool { return s.tellsY }, func(s sample) float32 { return s.best.y })
	return slices.DeleteFunc(slices.Clone(all), func(by shift) bool { return !usualX(by.x) || !usualY(by.y) })
}

// samples measures a few hundred windows with edges, spread over all pairs.
func (c *comparison) samples(shifts []shift) (samples []sample) {
	const blocks = 600
	stride := area(bounds(c.after))/(blockSide*blockSide*blocks) | 1
	var p patches
	count := 0
	for _, pair := range c.layout.Pairs {
		for block := range squares(pair.After, blockSide) {
			if count++; block.Min.X == pair.After.Min.X {
				count++ // so that the chosen blocks form no columns
			}
			if count%stride != 0 || c.blank(block, distance(pair), gradientStep) {
				continue
			}
			p.load(c, pair.After, distance(pair), block.Min)
			for at := 0; at < min(block.Dx(), block.Dy()); at += 2 * cellSide {
				if window := windowAt(image.Pt(at, at)); p.contrast(0, window) >= faint {
					s := p.sample(window, shifts)
					if c.scaled {
						s.unwarped = p.unwarped(window)
					}
					samples = append(samples, s)
				}
			}
		}
	}
	return samples
}

func (p *patches) sample(window int, shifts []shift) sample {
	const likeness = 0.12 // other content keeps more of its contrast than this, however it is shifted
	best, least := p.bestShift(window, shifts)
	aside := func(v float32) float32 {
		if v < 0 {
			return v + 1
		}
		return v - 1
	}
	beyondJitter, _ := p.excess(0, window, best, jitter)
	return sample{
		still: p.residue(0, window, shift{}), best: best, least: least,
		whole:  p.residue(0, window, best.rounded()).shape,
		share:  beyondJitter / max(p.inkContrast(0, window, 1), strongInk),
		alike:  least < likeness*p.contrast(0, window),
		tellsX: p.residue(0, window, shift{aside(best.x), best.y}).shape > 2*least,
		tellsY: p.residue(0, window, shift{best.x, aside(best.y)}).shape > 2*least,
	}
}
