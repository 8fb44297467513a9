package blend

import "math"

type rgb [3]float64

// Mode mixes a source colour with its backdrop, as in Compositing and Blending Level 1, section 10.
type Mode func(backdrop, source rgb) rgb

// Named returns a mode of mix-blend-mode, or nil for the normal one.
func Named(name string) Mode {
	switch name {
	case "hue":
		return func(b, s rgb) rgb { return s.withSaturation(b.saturation()).withLuminosity(b.luminosity()) }
	case "saturation":
		return func(b, s rgb) rgb { return b.withSaturation(s.saturation()).withLuminosity(b.luminosity()) }
	case "color":
		return func(b, s rgb) rgb { return s.withLuminosity(b.luminosity()) }
	case "luminosity":
		return func(b, s rgb) rgb { return b.withLuminosity(s.luminosity()) }
	}
	mix := separable(name)
	if mix == nil {
		return nil
	}
	return func(b, s rgb) rgb { return rgb{mix(b[0], s[0]), mix(b[1], s[1]), mix(b[2], s[2])} }
}

func separable(name string) func(backdrop, source float64) float64 {
	switch name {
	case "multiply":
		return func(b, s float64) float64 { return b * s }
	case "screen":
		return screen
	case "overlay":
		return func(b, s float64) float64 { return hardLight(s, b) }
	case "darken":
		return math.Min
	case "lighten":
		return math.Max
	case "color-dodge":
		return dodge
	case "color-burn":
		return func(b, s float64) float64 { return 1 - dodge(1-b, 1-s) }
	case "hard-light":
		return hardLight
	case "soft-light":
		return softLight
	case "difference":
		return func(b, s float64) float64 { return math.Abs(b - s) }
	case "exclusion":
		return func(b, s float64) float64 { return b + s - 2*b*s }
	}
	return nil
}

func screen(b, s float64) float64 { return b + s - b*s }

func dodge(b, s float64) float64 {
	if b == 0 {
		return 0
	}
	return min(1, b/(1-s))
}

func hardLight(b, s float64) float64 {
	if s <= 0.5 {
		return 2 * b * s
	}
	return screen(b, 2*s-1)
}

func softLight(b, s float64) float64 {
	switch {
	case s <= 0.5:
		return b - (1-2*s)*b*(1-b)
	case b <= 0.25:
		return b + (2*s-1)*(((16*b-12)*b+4)*b-b)
	}
	return b + (2*s-1)*(math.Sqrt(b)-b)
}

func (c rgb) luminosity() float64 { return 0.3*c[0] + 0.59*c[1] + 0.11*c[2] }
func (c rgb) lowest() float64     { return min(c[0], c[1], c[2]) }
func (c rgb) highest() float64    { return max(c[0], c[1], c[2]) }
func (c rgb) saturation() float64 { return c.highest() - c.lowest() }

// stretched moves the level from to the level to, and scales the distances from it.
func (c rgb) stretched(from, to, scale float64) rgb {
	return rgb{to + (c[0]-from)*scale, to + (c[1]-from)*scale, to + (c[2]-from)*scale}
}

func (c rgb) withSaturation(saturation float64) rgb {
	if c.saturation() == 0 {
		return rgb{}
	}
	return c.stretched(c.lowest(), 0, saturation/c.saturation())
}

func (c rgb) withLuminosity(level float64) rgb {
	own, scale := c.luminosity(), 1.0
	if below := own - c.lowest(); below > level {
		scale = level / below
	}
	if above := c.highest() - own; above > 1-level && above > 0 {
		scale = min(scale, (1-level)/above)
	}
	return c.stretched(own, level, scale)
}

func straight(pixel []byte) rgb {
	alpha := float64(pixel[3])
	return rgb{min(float64(pixel[0])/alpha, 1), min(float64(pixel[1])/alpha, 1), min(float64(pixel[2])/alpha, 1)}
}

// Mix changes the colours of source, so that putting it over backdrop then blends them.
func (m Mode) Mix(source, backdrop []byte) {
	for ; len(source) >= 4 && len(backdrop) >= 4; source, backdrop = source[4:], backdrop[4:] {
		if source[3] == 0 || backdrop[3] == 0 {
			continue
		}
		own, share := straight(source), float64(backdrop[3])/255
		for i, mixed := range m(straight(backdrop), own) {
			source[i] = uint8(min(max(own[i]+(mixed-own[i])*share, 0), 1)*float64(source[3]) + 0.5)
		}
	}
}
