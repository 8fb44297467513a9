package sheets

import (
	"context"
	"math"
	"strconv"

	"viewimage/prep/caveat"
	"viewimage/prep/internal/block"
	"viewimage/prep/internal/format/office/numfmt"
	"viewimage/prep/internal/format/office/opc"
	"viewimage/prep/internal/symbol"
)

// color is 0xRRGGBB, or one of the values below.
type color int32

const (
	white color = 0xffffff

	unknown   color = -1 // or automatic; it is like no other
	inherited color = -2 // a run takes that of its cell
	palette   color = -3 // and below: an entry of the standard palette, which is only like itself
)

var (
	plainColors = [8]color{0, white, 0xff0000, 0x00ff00, 0x0000ff, 0xffff00, 0xff00ff, 0x00ffff}
	namedColors = map[string]color{
		"black": 0, "white": white, "red": 0xff0000, "green": 0x00ff00, "blue": 0x0000ff, "yellow": 0xffff00,
		"magenta": 0xff00ff, "cyan": 0x00ffff, "color1": 0, "color2": white,
	}
	themeOrder = [...]string{
		"lt1",
		"dk1",
		"lt2",
		"dk2",
		"accent1",
		"accent2",
		"accent3",
		"accent4",
		"accent5",
		"accent6",
		"hlink",
		"folHlink",
	}
)

func hexColor(text string) color {
	value, err := strconv.ParseUint(text, 16, 32)
	if err != nil {
		return unknown
	}
	return color(value & 0xffffff)
}

// isLike reports whether a person cannot tell two colours apart.
func (c color) isLike(other color) bool {
	if c < 0 || other < 0 {
		return c == other && c != unknown
	}
	for shift := 0; shift < 24; shift += 8 {
		if difference := c>>shift&0xff - other>>shift&0xff; max(difference, -difference) > block.Faint {
			return false
		}
	}
	return true
}

// tinted mixes in white, or for a negative amount black.
func (c color) tinted(amount float64) (mixed color) {
	if !(math.Abs(amount) > 0 && math.Abs(amount) <= 1) {
		return c
	} else if c < 0 {
		return unknown
	}
	for shift := 0; shift < 24; shift += 8 {
		mixed |= color(float64(c>>shift&0xff)*(1-math.Abs(amount))+255*max(amount, 0)) << shift
	}
	return mixed
}

type style struct {
	format func() *numfmt.Format
	pen
	ground color
}

// pen is what matters of a font.
type pen struct {
	ink      color
	isStruck bool
	isTiny   bool
	symbols  string // its name, if it shows other signs than its letters
}

func symbolFont(name string) string {
	if !symbol.IsFont(name) {
		return ""
	}
	return name
}

type styles struct {
	cells   []style
	theme   [len(themeOrder)]color
	indexed []color

	conditions conditions
	caveats    caveat.Set // of the number formats
}

var plainStyle = style{format: numfmt.Lazily(""), pen: pen{ink: unknown}, ground: white}

func (s *styles) at(index int) *style {
	if index < 0 || index >= len(s.cells) {
		return &plainStyle
	}
	return &s.cells[index]
}

func (l *loader) styles(ctx context.Context, related opc.Relationships) (s styles, _ error) {
	theme, err := l.Tree(ctx, related.Part("theme"))
	if err != nil {
		return s, err
	}
	scheme := theme.Child("themeElements", "clrScheme")
	for i, name := range themeOrder {
		entry := scheme.Child(name)
		s.theme[i] = hexColor(entry.Child("srgbClr").Val() + entry.Child("sysClr").Attr("lastClr"))
	}
	root, err := l.Tree(ctx, related.Part("styles"))
	for entry := range root.Child("colors", "indexedColors").Named("rgbColor") {
		s.indexed = append(s.indexed, hexColor(entry.Attr("rgb")))
	}
	s.readCells(root)
	s.conditions = s.readConditions(root.Child("dxfs"))
	return s, err
}

func (s *styles) readCells(root *opc.Node) {
	formats := map[int]func() *numfmt.Format{}
	for format := range root.Child("numFmts").Named("numFmt") {
		if len(formats) < maxFormats {
			formats[format.Int("numFmtId", -1)] = numfmt.Lazily(format.Attr("formatCode"))
		}
	}
	var pens []pen
	var grounds []color
	for font := range root.Child("fonts").Named("font") {
		const tiny = 2 // points
		size, err := strconv.ParseFloat(font.Child("sz").Val(), 64)
		isTiny := err == nil && size <= tiny
		symbols := symbolFont(font.Child("name").Val())
		pens = append(pens, pen{s.color(font.Child("color").Attr), font.Child("strike").On(), isTiny, symbols})
	}
	for fill := range root.Child("fills").Named("fill") {
		grounds = append(grounds, s.ground(fill))
	}
	for xf := range root.Child("cellXfs").Named("xf") {
		id := xf.Int("numFmtId", 0)
		if formats[id] == nil {
			formats[id] = numfmt.Lazily(numfmt.BuiltIn(id))
			s.caveats.AddIf(numfmt.LacksCurrency(id), caveat.CurrencyLeftOut)
		}
		s.caveats.AddIf(formats[id]().IsForeign(), caveat.DatesInEnglish)
		font := pick(pens, xf.Int("fontId", 0), plainStyle.pen)
		s.cells = append(s.cells, style{formats[id], font, pick(grounds, xf.Int("fillId", 0), unknown)})
	}
}

func pick[T any](all []T, index int, otherwise T) T {
	if index < 0 || index >= len(all) {
		return otherwise
	}
	return all[index]
}

func (s *styles) ground(fill *opc.Node) color {
	switch pattern := fill.Child("patternFill"); pattern.Attr("patternType") {
	case "solid":
		if pattern.Child("fgColor") == nil {
			return 0 // black
		}
		return s.color(pattern.Child("fgColor").Attr)
	case "", "none":
		if fill.Child("gradientFill") == nil {
			return white
		}
	}
	return unknown
}

// color reads the attributes of an element that gives one.
func (s *styles) color(attr func(name string) string) color {
	c := hexColor(attr("rgb"))
	if index, err := strconv.Atoi(attr("theme")); err == nil {
		c = pick(s.theme[:], index, unknown)
	} else if index, err := strconv.Atoi(attr("indexed")); err == nil && index >= 0 && index < 64 {
		switch {
		case index < len(s.indexed):
			c = s.indexed[index]
		case index < 2*len(plainColors):
			c = plainColors[index%len(plainColors)]
		default:
			c = palette - color(index)
		}
	}
	if tint := attr("tint"); tint != "" {
		amount, _ := strconv.ParseFloat(tint, 64)
		c = c.tinted(amount)
	}
	return c
}
