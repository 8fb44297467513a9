package diff

import "slices"

const strongInk = 128 // the contrast of text, at which a window has all of the ripple

// floor is what noise may leave in a window that holds nothing: gradients are dithered, and means are rounded.
func (n noise) floor() float32 {
	const flatPart = 0.45 // of the ripple
	if n.reach > 0 {
		return 2 + flatPart*n.ripple
	}
	return flatPart * n.ripple
}

// limits are the most that noise leaves in each channel of a window.
func (n noise) limits(p *patches, window int) (limits [4]residue) {
	var inks, nearby [4]float32
	for channel := range p.channels {
		inks[channel] = p.inkContrast(channel, window, 1)
		if n.ripple > 0 {
			nearby[channel] = p.inkContrast(channel, window, patchMargin-1) // ripples fill a block of the codec
		}
	}
	strongest := slices.Max(inks[:])
	if n.reach > 0 && p.bothHaveEdge(window) {
		inks[0] = max(inks[0], strongInk/float32(n.reach)) // faint edges are drawn roughly, unless a longer shift fits
	}
	ripple := n.ripple * min(slices.Max(nearby[:])/strongInk, 1)
	for channel, ink := range inks[:p.channels] {
		limit := max(n.floor(), 1) + n.share*(ink+max(strongest-ink, 0)/6) // an edge in one channel disturbs the others
		limits[channel] = residue{shape: limit + ripple, shade: limit + ripple/2}
		if n.ripple > 0 {
			bleed := bleeding(channel, max(inks[1], inks[2]), max(nearby[1], nearby[2]))
			limits[channel].shape += bleed.shape
			limits[channel].shade += bleed.shade
		}
	}
	return limits
}

// bleeding is what compression adds where a window, or its surroundings, have contrasts of colour. It stores colour at
// half the size, and coarsely. Where that is clipped, the brightness changes too.
func bleeding(channel int, within, nearby float32) residue {
	if channel == 0 {
		clipped := 0.05 * max(within, nearby/3)
		return residue{shape: clipped, shade: clipped}
	}
	return residue{shape: 1 + 0.22*nearby, shade: 1 + 0.15*nearby}
}

// explains reports whether some shift leaves no more in a window than noise would, or than the threshold beyond that.
// A difference of shade counts only by what exceeds the given one.
func (n noise) explains(p *patches, window int, threshold, shade float32) bool {
	floor := residue{n.floor(), n.floor()}
	limits := [4]residue{floor, floor, floor, floor}
	fits := func(by shift) bool {
		for channel := range p.channels {
			left, limit := p.residue(channel, window, by).lessShade(shade), limits[channel].shape+threshold
			shadeFits := left.shade <= limits[channel].shade+threshold
			if shadeFits && left.shape <= limit {
				continue
			}
			mayBeJitter := n.reach > 0 && limits[channel] != floor && left.shape < 3*limit && p.inBoth(window)
			if !mayBeJitter || !n.isJitter(p, channel, window, by, limit, shadeFits) {
				return false
			}
		}
		return true
	}
	if fits(shift{}) {
		return true
	}
	limits = n.limits(p, window)
	if n.reach > 0 && p.contrast(0, window) < 2*faint {
		return slices.ContainsFunc(shiftsUpTo(n.reach), fits) // a shadow is rounded apart from the box that casts it
	}
	return n.reach == 0 && fits(shift{}) || slices.ContainsFunc(n.shifts, fits)
}

// isJitter reports whether what jitter leaves of a residue is within a limit. Near the limit it must be spread out
// too, since a tiny digit differs from another in a pixel or two only, but there by much.
func (n noise) isJitter(p *patches, channel, window int, by shift, limit float32, shadeFits bool) bool {
	if n.reach == maxShift && p.bold(window) {
		// Hinting snaps strokes to other rows. Thin ones may not rise so far, or small digits would pass for others.
		shape, _ := p.excess(channel, window, by, 1)
		return shape <= limit
	}
	const nearLimit, sharpPeak = 0.9, 2.4 // times the limit
	shape, peak := p.excess(channel, window, by, jitter)
	return shadeFits && (shape <= nearLimit*limit || shape <= limit && peak <= sharpPeak*limit)
}
