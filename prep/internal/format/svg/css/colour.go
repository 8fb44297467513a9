package css

import (
	"math"
	"strconv"
	"strings"

	"golang.org/x/image/colornames"

	"viewimage/prep/internal/format/svg/scene"
)

// Colour reads a colour. current is the value of currentColor.
func Colour(text string, current scene.Colour) (c scene.Colour, ok bool) {
	text = strings.TrimSpace(text)
	if digits, isHex := strings.CutPrefix(text, "#"); isHex {
		return hexColour(digits)
	}
	switch text = strings.ToLower(text); text {
	case "currentcolor":
		return current, true
	case "transparent":
		return scene.Colour{}, true
	case "rebeccapurple": // it is newer than the library's list
		return hexColour("639")
	case "canvas", "field", "window":
		return hexColour("fff")
	case "buttonface":
		return hexColour("efefef")
	case "graytext":
		return hexColour("808080")
	case "linktext":
		return hexColour("00e")
	case "canvastext", "fieldtext", "windowtext", "buttontext":
		return scene.Black, true
	}
	if named, ok := colornames.Map[text]; ok {
		return scene.Colour(named), true
	}
	f, rest, ok := CutFunction(text)
	if !ok || rest != "" || !strings.HasPrefix(text, f.Name+"(") {
		return c, false
	}
	if f.Name != "light-dark" {
		return functionColour(f)
	}
	if pair := Commas(f.Arguments); len(pair) == 2 && !strings.HasPrefix(pair[0], f.Name) {
		return Colour(pair[0], current)
	}
	return c, false
}

func hexColour(digits string) (c scene.Colour, ok bool) {
	if len(digits) == 3 || len(digits) == 6 {
		digits += "ff"[:len(digits)/3]
	}
	v, err := strconv.ParseUint(digits, 16, 32)
	if len(digits) == 4 {
		doubled := func(shift int) uint8 { return uint8(v>>shift&15) * 17 }
		return scene.Colour{R: doubled(12), G: doubled(8), B: doubled(4), A: doubled(0)}, err == nil
	}
	c = scene.Colour{R: uint8(v >> 24), G: uint8(v >> 16), B: uint8(v >> 8), A: uint8(v)}
	return c, err == nil && len(digits) == 8
}

func functionColour(f Function) (c scene.Colour, ok bool) {
	parts, ok := components(f)
	if !ok {
		return c, false
	}
	number := func(i int, whole float64) float64 {
		value, valid := Fraction(parts[i])
		ok = ok && valid
		if strings.HasSuffix(parts[i], "%") {
			return value * whole
		}
		return value
	}
	hue := func(i int) float64 {
		radians, valid := Angle(parts[i])
		ok = ok && valid
		return radians
	}
	var rgb [3]float64
	switch f.Name {
	case "rgb", "rgba":
		rgb = [3]float64{number(0, 255) / 255, number(1, 255) / 255, number(2, 255) / 255}
	case "hsl", "hsla":
		rgb = fromHSL(hue(0), clamp(number(1, 100)/100), clamp(number(2, 100)/100))
	case "oklab":
		rgb = fromOklab(clamp(number(0, 1)), number(1, 0.4), number(2, 0.4))
	case "oklch":
		sin, cos := math.Sincos(hue(2))
		chroma := max(number(1, 0.4), 0)
		rgb = fromOklab(clamp(number(0, 1)), chroma*cos, chroma*sin)
	default:
		return c, false
	}
	toByte := func(v float64) uint8 { return uint8(clamp(v)*255 + 0.5) }
	c = scene.Colour{R: toByte(rgb[0]), G: toByte(rgb[1]), B: toByte(rgb[2]), A: toByte(number(3, 1))}
	return c, ok
}

// components gives three channels and an alpha. As in browsers, a mix of the old syntax and the new is invalid.
func components(f Function) (parts []string, ok bool) {
	if commas := strings.Count(f.Arguments, ","); commas > 0 {
		parts = Commas(f.Arguments)
		if commas > 3 || len(parts) != commas+1 || len(parts) < 3 {
			return nil, false
		}
		percent := func(i int) bool { return strings.HasSuffix(parts[i], "%") }
		if strings.HasPrefix(f.Name, "rgb") {
			ok = percent(0) == percent(1) && percent(1) == percent(2)
		} else {
			ok = strings.HasPrefix(f.Name, "hsl") && percent(1) && percent(2)
		}
		return append(parts, "1")[:4], ok
	}
	channels, alpha, hasAlpha := strings.Cut(f.Arguments, "/")
	if !hasAlpha {
		alpha = "1"
	}
	parts = append(Fields(channels), strings.TrimSpace(alpha))
	for i, part := range parts {
		if part == "none" {
			parts[i] = "0"
		}
	}
	return parts, len(parts) == 4
}

func clamp(v float64) float64 { return min(max(v, 0), 1) }

// fromHSL gives each channel by how far the hue is from that channel's own.
func fromHSL(hue, saturation, lightness float64) (rgb [3]float64) {
	chroma := saturation * (1 - math.Abs(2*lightness-1))
	for i := range rgb {
		sixths := math.Abs(math.Remainder(hue*3/math.Pi-2*float64(i), 6))
		rgb[i] = lightness + chroma*(clamp(2-sixths)-0.5)
	}
	return rgb
}

// fromOklab has the matrices of CSS Color 4.
func fromOklab(lightness, a, b float64) [3]float64 {
	cube := func(v float64) float64 { return v * v * v }
	long := cube(lightness + 0.3963377774*a + 0.2158037573*b)
	medium := cube(lightness - 0.1055613458*a - 0.0638541728*b)
	short := cube(lightness - 0.0894841775*a - 1.2914855480*b)
	encoded := func(linear float64) float64 {
		if linear <= 0.0031308 {
			return 12.92 * linear
		}
		return 1.055*math.Pow(linear, 1/2.4) - 0.055
	}
	return [3]float64{
		encoded(4.0767416621*long - 3.3077115913*medium + 0.2309699292*short),
		encoded(-1.2684380046*long + 2.6097574011*medium - 0.3413193965*short),
		encoded(-0.0041960863*long - 0.7034186147*medium + 1.7076147010*short),
	}
}
