package css

import "math"

// triple holds the channels of a colour in some space.
type triple [3]float64

func (t triple) each(change func(float64) float64) triple {
	return triple{change(t[0]), change(t[1]), change(t[2])}
}

// space is a way to state a colour.
type space struct {
	channels       [3]string
	wholes         triple // what 100% of each channel is, or hue
	toRGB, fromRGB func(triple) triple
}

const (
	hue    = 0 // in place of a whole, for a channel in degrees
	degree = math.Pi / 180
)

func spaceNamed(name string) (s space, ok bool) {
	primaries := func(whole float64, to, from func(float64) float64) space {
		return space{
			[3]string{"r", "g", "b"}, triple{whole, whole, whole},
			func(t triple) triple { return t.each(to) }, func(t triple) triple { return t.each(from) },
		}
	}
	times := func(factor float64) func(float64) float64 { return func(v float64) float64 { return v * factor } }
	switch name {
	case "rgb", "rgba":
		return primaries(255, func(v float64) float64 { return clamp(v / 255) }, times(255)), true
	case "srgb":
		return primaries(1, times(1), times(1)), true
	case "srgb-linear":
		return primaries(1, encoded, linear), true
	case "hsl", "hsla":
		return space{[3]string{"h", "s", "l"}, triple{hue, 100, 100}, fromHSL, toHSL}, true
	case "oklab":
		return space{[3]string{"l", "a", "b"}, triple{1, 0.4, 0.4}, fromOklab, toOklab}, true
	case "oklch":
		return space{[3]string{"l", "c", "h"}, triple{1, 0.4, hue}, fromOklch, toOklch}, true
	}
	return s, false
}

func encoded(linear float64) float64 {
	if linear <= 0.0031308 {
		return 12.92 * linear
	}
	return 1.055*math.Pow(linear, 1/2.4) - 0.055
}

func linear(encoded float64) float64 {
	if encoded <= 0.04045 {
		return encoded / 12.92
	}
	return math.Pow((encoded+0.055)/1.055, 2.4)
}

// fromHSL gives each channel by how far the hue is from that channel's own.
func fromHSL(hsl triple) (rgb triple) {
	lightness := clamp(hsl[2] / 100)
	chroma := clamp(hsl[1]/100) * (1 - math.Abs(2*lightness-1))
	for i := range rgb {
		sixths := math.Abs(math.Remainder(hsl[0]/60-2*float64(i), 6))
		rgb[i] = lightness + chroma*(clamp(2-sixths)-0.5)
	}
	return rgb
}

func toHSL(rgb triple) triple {
	rgb = rgb.each(clamp)
	low, high := min(rgb[0], rgb[1], rgb[2]), max(rgb[0], rgb[1], rgb[2])
	hsl := triple{0, 0, 50 * (low + high)}
	for i := range rgb {
		if rgb[i] == high && high-low > 1e-9 {
			sixths := 2*float64(i) + (rgb[(i+1)%3]-rgb[(i+2)%3])/(high-low)
			hsl[0], hsl[1] = math.Mod(60*sixths+360, 360), 100*(high-low)/(1-math.Abs(low+high-1))
		}
	}
	return hsl
}

// fromOklab and toOklab have the matrices of CSS Color 4.
func fromOklab(lab triple) triple {
	lab[0] = clamp(lab[0])
	cube := func(v float64) float64 { return v * v * v }
	long := cube(lab[0] + 0.3963377774*lab[1] + 0.2158037573*lab[2])
	medium := cube(lab[0] - 0.1055613458*lab[1] - 0.0638541728*lab[2])
	short := cube(lab[0] - 0.0894841775*lab[1] - 1.2914855480*lab[2])
	return triple{
		4.0767416621*long - 3.3077115913*medium + 0.2309699292*short,
		-1.2684380046*long + 2.6097574011*medium - 0.3413193965*short,
		-0.0041960863*long - 0.7034186147*medium + 1.7076147010*short,
	}.each(encoded)
}

func toOklab(rgb triple) triple {
	rgb = rgb.each(linear)
	long := math.Cbrt(0.4122214708*rgb[0] + 0.5363325363*rgb[1] + 0.0514459929*rgb[2])
	medium := math.Cbrt(0.2119034982*rgb[0] + 0.6806995451*rgb[1] + 0.1073969566*rgb[2])
	short := math.Cbrt(0.0883024619*rgb[0] + 0.2817188376*rgb[1] + 0.6299787005*rgb[2])
	return triple{
		0.2104542553*long + 0.7936177850*medium - 0.0040720468*short,
		1.9779984951*long - 2.4285922050*medium + 0.4505937099*short,
		0.0259040371*long + 0.7827717662*medium - 0.8086757660*short,
	}
}

func fromOklch(lch triple) triple {
	sin, cos := math.Sincos(lch[2] * degree)
	chroma := max(lch[1], 0)
	return fromOklab(triple{lch[0], chroma * cos, chroma * sin})
}

func toOklch(rgb triple) triple {
	lab := toOklab(rgb)
	return triple{lab[0], math.Hypot(lab[1], lab[2]), math.Mod(math.Atan2(lab[2], lab[1])/degree+360, 360)}
}
