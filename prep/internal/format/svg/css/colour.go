package css

import (
	"slices"
	"strconv"
	"strings"

	"golang.org/x/image/colornames"

	"viewimage/prep/internal/format/svg/scene"
)

// maxBrackets bounds how deep colours lie within colours, and brackets within a calculation.
const maxBrackets = 16

// exactColour is in sRGB from 0 to 1. It is neither rounded nor clamped, since another may be derived from it.
type exactColour struct {
	rgb   triple
	alpha float64
}

func exact(c scene.Colour) exactColour {
	return exactColour{triple{float64(c.R) / 255, float64(c.G) / 255, float64(c.B) / 255}, float64(c.A) / 255}
}

// Colour reads a colour. current is the value of currentColor.
func Colour(text string, current scene.Colour) (c scene.Colour, ok bool) {
	e, ok := colourReader{current: current}.read(text)
	toByte := func(v float64) uint8 { return uint8(clamp(v)*255 + 0.5) }
	return scene.Colour{R: toByte(e.rgb[0]), G: toByte(e.rgb[1]), B: toByte(e.rgb[2]), A: toByte(e.alpha)}, ok
}

type colourReader struct {
	current scene.Colour
	depth   int
}

func (r colourReader) read(text string) (c exactColour, ok bool) {
	text = strings.TrimSpace(text)
	if plain, ok := plainColour(text, r.current); ok {
		return exact(plain), true
	}
	text = strings.ToLower(text)
	f, rest, ok := CutFunction(text)
	if r.depth++; !ok || rest != "" || !strings.HasPrefix(text, f.Name+"(") || r.depth > maxBrackets {
		return c, false
	}
	switch f.Name {
	case "color-mix":
		return r.mix(Commas(f.Arguments))
	case "light-dark":
		if pair := Commas(f.Arguments); len(pair) == 2 {
			return r.read(pair[0])
		}
		return c, false
	}
	return r.fromChannels(f)
}

func plainColour(text string, current scene.Colour) (c scene.Colour, ok bool) {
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
	named, ok := colornames.Map[text]
	return scene.Colour(named), ok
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

// fromChannels reads a function such as rgb(), which may derive its colour from another: CSS Color 5, section 4.
func (r colourReader) fromChannels(f Function) (c exactColour, ok bool) {
	parts, alpha := channelsOf(f)
	origin, derived := exactColour{alpha: 1}, len(parts) > 2 && parts[0] == "from"
	if derived {
		if origin, ok = r.read(parts[1]); !ok {
			return c, false
		}
		parts = parts[2:]
	}
	name := f.Name
	if name == "color" && len(parts) > 0 {
		name, parts = parts[0], parts[1:]
	}
	s, ok := spaceNamed(name)
	if !ok || len(parts) != 3 {
		return c, false
	}
	known := s.fromRGB(origin.rgb)
	channel := func(text string, whole float64) float64 {
		value, valid := calculate(text, func(term string) (float64, bool) {
			switch i := slices.Index(s.channels[:], term); {
			case derived && i >= 0:
				return known[i], true
			case derived && term == "alpha":
				return origin.alpha, true
			}
			return channelValue(term, whole)
		})
		ok = ok && valid
		return value
	}
	var values triple
	for i := range values {
		values[i] = channel(parts[i], s.wholes[i])
	}
	c = exactColour{s.toRGB(values), origin.alpha}
	if alpha != "" {
		c.alpha = clamp(channel(alpha, 1))
	}
	return c, ok
}

// channelsOf parts a function's alpha from its other arguments. As in browsers, a mix of the old syntax and the new
// has none.
func channelsOf(f Function) (parts []string, alpha string) {
	if text := strings.TrimSpace(f.Arguments); strings.HasSuffix(text, ",") || strings.HasSuffix(text, "/") {
		return nil, ""
	}
	if parts = Commas(f.Arguments); len(parts) == 3 || len(parts) == 4 {
		percent := func(i int) bool { return strings.HasSuffix(parts[i], "%") }
		isRGB := strings.HasPrefix(f.Name, "rgb") && percent(0) == percent(1) && percent(1) == percent(2)
		isHSL := strings.HasPrefix(f.Name, "hsl") && percent(1) && percent(2)
		if !isRGB && !isHSL || slices.Contains(parts, "none") || strings.Contains(f.Arguments, ",,") {
			return nil, ""
		}
		return parts[:3], strings.Join(parts[3:], "")
	}
	sides := split(f.Arguments, func(c byte) bool { return c == '/' })
	if len(parts) != 1 || len(sides) == 0 || len(sides) > 2 {
		return nil, ""
	}
	return Fields(sides[0]), strings.TrimSpace(strings.Join(sides[1:], ""))
}

// channelValue reads a number, a percentage of whole, or a hue in degrees.
func channelValue(text string, whole float64) (value float64, ok bool) {
	if text == "none" {
		return 0, true
	}
	if whole == hue {
		radians, ok := Angle(text)
		return radians / degree, ok
	}
	if value, ok = Fraction(text); strings.HasSuffix(text, "%") {
		value *= whole
	}
	return value, ok
}

// clamp takes what is not a number for 0.
func clamp(v float64) float64 {
	if v > 0 {
		return min(v, 1)
	}
	return 0
}
