package label

import (
	"math"
	"slices"
	"strings"

	"viewimage/prep/internal/format/svg/css"
	"viewimage/prep/internal/format/svg/geom"
	"viewimage/prep/internal/format/svg/scene"
	"viewimage/prep/internal/format/svg/style"
)

// frame holds the properties of a box that are not inherited.
type frame struct {
	width, minWidth, maxWidth    length
	height, minHeight, maxHeight length
	fitsContent                  bool // width: fit-content
	sizesBorder                  bool // box-sizing: border-box

	margin, padding [4]length
	border          [4]border
	radius          length
	background      scene.Colour
	opacity         float64
	clips           bool

	verticalAlign              string
	raise                      length // a vertical-align that is a length
	alignItems, justifyContent string
	itemGap                    geom.Point // between the items of a row, and of a column
	flexibility
}

type border struct {
	width  float64
	style  string
	colour scene.Colour
}

// thickness is in whole pixels (CSS Values 4, 6).
func (b border) thickness() float64 {
	if b.style == "" || b.style == "none" || b.style == "hidden" || b.width <= 0 {
		return 0
	}
	return max(math.Floor(b.width), 1)
}

func plainFrame() frame {
	return frame{
		width: auto, minWidth: auto, maxWidth: auto, height: auto, minHeight: auto, maxHeight: auto, opacity: 1,
	}
}

func (f *frame) takesRoomInLine() bool {
	return slices.ContainsFunc([]int{left, right}, func(side int) bool {
		return f.margin[side] != length{} || f.padding[side] != length{} || f.border[side].thickness() > 0
	})
}

func (t *setter) frameOf(s *style.Style) frame {
	size := func(property string) length { return t.sizeOf(s, property) }
	f := frame{
		width: size("width"), minWidth: size("min-width"), maxWidth: size("max-width"),
		height: size("height"), minHeight: size("min-height"), maxHeight: size("max-height"),
		radius: size("border-radius"), raise: lengthOf(s, s.Get("vertical-align")),
		fitsContent: keyword(s, "width") == "fit-content", sizesBorder: keyword(s, "box-sizing") == "border-box",
		opacity: s.Opacity("opacity"), verticalAlign: keyword(s, "vertical-align"),
		alignItems: keyword(s, "align-items"), justifyContent: keyword(s, "justify-content"),
	}
	if strings.HasSuffix(f.alignItems, "baseline") {
		t.findings.Miss("align-items")
	}
	for side := range f.border {
		f.border[side] = initialBorder(s)
	}
	for _, d := range s.Declared() {
		switch value := keyword(s, d.Name); d.Name {
		case "background", "background-color":
			f.background = t.backgroundOf(s, value)
		case "overflow", "overflow-x", "overflow-y":
			f.clips = value != "" && value != "visible"
		case "gap", "row-gap", "column-gap":
			t.setGap(&f, s, d.Name)
		case "flex", "flex-grow", "flex-shrink":
			if !f.setFlexibility(d.Name, value) {
				t.findings.Miss(d.Name)
			}
		default:
			if p, ok := edgePropertyOf(d.Name); ok {
				f.setEdges(s, p, css.Fields(value))
			}
		}
	}
	return f
}

// sizeOf reports a value that is neither a length nor automatic.
func (t *setter) sizeOf(s *style.Style, property string) length {
	value := keyword(s, property)
	l := lengthOf(s, value)
	if l.auto && !isIdle(property, value) && (property != "width" || value != "fit-content") && !isNumber(value) {
		t.findings.Miss(property)
	}
	return l
}

// lengthOf is automatic for what is not a length. Unlike SVG, HTML wants a unit on any number but 0.
func lengthOf(s *style.Style, text string) length {
	pixels, ok := s.Length(text, 0)
	if !ok || pixels != 0 && isNumber(text) {
		return auto
	}
	whole, _ := s.Length(text, 1)
	return length{pixels: bounded(pixels), share: bounded(whole - pixels)}
}

func isNumber(text string) bool {
	_, ok := css.Number(text)
	return ok
}

func (t *setter) backgroundOf(s *style.Style, value string) (background scene.Colour) {
	for _, field := range css.Fields(value) {
		if colour, ok := s.Colour(field); ok {
			background = colour
		} else if strings.Contains(field, "(") {
			t.findings.Miss("background")
		}
	}
	return background
}
