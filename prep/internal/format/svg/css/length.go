package css

import (
	"strings"

	"viewimage/prep/internal/format/svg/geom"
)

// Units are what relative lengths refer to, in pixels.
type Units struct {
	FontSize     float64
	RootFontSize float64
	Window       geom.Point // the size of the whole drawing
}

// DefaultFontSize is a browser's.
const DefaultFontSize = 16

// Length reads a length as pixels. A percentage is of whole.
func (u Units) Length(text string, whole float64) (pixels float64, ok bool) {
	value, unit, ok := CutNumber(strings.TrimSpace(text))
	if !ok || unit == "" {
		return value, ok
	}
	factor, ok := u.pixelsPer(strings.ToLower(unit), whole)
	if !ok || !inRange(value*factor) {
		return 0, false
	}
	return value * factor, true
}

func (u Units) pixelsPer(unit string, whole float64) (pixels float64, known bool) {
	const inch = 96.0
	switch unit {
	case "px":
		pixels = 1
	case "%":
		pixels = whole / 100
	case "em":
		pixels = u.FontSize
	case "rem":
		pixels = u.RootFontSize
	case "ex", "ch":
		pixels = u.FontSize / 2 // CSS Values 4, 6.1.1, for when the font is not consulted
	case "pt":
		pixels = inch / 72
	case "pc":
		pixels = inch / 6
	case "in":
		pixels = inch
	case "cm":
		pixels = inch / 2.54
	case "mm":
		pixels = inch / 25.4
	case "q":
		pixels = inch / 101.6
	case "vw":
		pixels = u.Window.X / 100
	case "vh":
		pixels = u.Window.Y / 100
	case "vmin":
		pixels = min(u.Window.X, u.Window.Y) / 100
	case "vmax":
		pixels = max(u.Window.X, u.Window.Y) / 100
	default:
		return 0, false
	}
	return pixels, true
}
