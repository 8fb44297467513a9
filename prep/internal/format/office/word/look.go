package word

import (
	"cmp"
	"math"
	"strconv"
	"strings"

	"viewimage/prep/internal/block"
	"viewimage/prep/internal/format/office/compose"
	"viewimage/prep/internal/format/office/drawing"
	"viewimage/prep/internal/format/office/opc"
)

// ground is what lies behind text. The zero value is a ground that is not known, on which all text counts as seen.
type ground struct {
	colour  drawing.Colour
	isPaper bool // so a drawing may yet turn out to lie between
}

// likePaper hides words until a drawing turns up that may lie behind them.
var likePaper = &block.Mark{Role: block.Hidden, TakesRoom: true}

// paperOf does not know a page with a pattern or a picture, or with a colour that only some views show.
func (r *reader) paperOf(document *opc.Node) ground {
	switch b := document.Child("background"); {
	case isWhite(document):
		return ground{drawing.White, true}
	case b.Child("background") != nil || !r.settings.Child("displayBackgroundShape").On():
		return ground{}
	default:
		return ground{r.colour(b, "color", "themeColor", "theme"), true}
	}
}

func isWhite(document *opc.Node) bool {
	b := document.Child("background")
	return b == nil || drawing.Hex(b.Attr("color")) == drawing.White && b.Child("background") == nil
}

// shaded is the ground under some shading, which may be nil.
func (r *reader) shaded(below ground, shading *opc.Node) ground {
	switch pattern, fill := shading.Val(), shading.Attr("fill"); {
	case shading == nil, pattern == "nil":
		return below
	case pattern != "clear" && pattern != "":
		return ground{}
	case (fill == "auto" || fill == "") && shading.Attr("themeFill") == "":
		return below
	}
	return ground{colour: r.colour(shading, "fill", "themeFill", "themeFill")}
}

var (
	themeRoles = map[string]string{"background1": "bg1", "background2": "bg2", "text1": "t1", "text2": "t2"}
	themeNames = map[string]string{
		"bg1": "lt1", "bg2": "lt2", "t1": "dk1", "t2": "dk2", "light1": "lt1", "light2": "lt2", "dark1": "dk1",
		"dark2": "dk2", "hyperlink": "hlink", "followedHyperlink": "folHlink",
	}
)

// colour prefers the theme's to the saved one, as Word does. A tint or a shade of it is taken as it was saved.
func (r *reader) colour(n *opc.Node, saved, themed, change string) drawing.Colour {
	name := n.Attr(themed)
	if name == "" || r.theme.Root == nil || n.Attr(change+"Tint") != "" || n.Attr(change+"Shade") != "" {
		return drawing.Hex(n.Attr(saved))
	}
	name = cmp.Or(themeRoles[name], name)
	name = cmp.Or(r.settings.Child("clrSchemeMapping").Attr(name), name)
	return r.theme.Named(cmp.Or(themeNames[name], name))
}

// look is how a run's format bears on its text.
type look struct {
	vanishes bool        // it is marked as hidden, and takes no room
	unseen   *block.Mark // if its letters are too small or have the colour of their ground
	font     string
	shift    block.Shift
	isStruck bool
	capitals bool
}

func (r *reader) lookOf(own *opc.Node, at place) look {
	paragraph := cmp.Or(at.style, r.styles.paragraph("")).run
	character := r.styles.byID(own.Child("rStyle").Val()).run
	direct := runFormat{}.with(own)
	f := r.styles.defaults.under(paragraph).under(character).under(direct)
	l := look{vanishes: f.vanish.On(), font: f.fonts.Attr("ascii"), isStruck: f.strike.On(), capitals: f.caps.On()}
	if direct.vanish == nil && paragraph.vanish.On() && character.vanish.On() {
		l.vanishes = false // in styles it is a toggle
	}
	ink, behind := r.colour(f.colour, "val", "themeColor", "theme"), r.shaded(at.ground, f.shading)
	if name := f.highlight.Val(); name != "" && name != "none" {
		if (f.colour == nil || f.colour.Val() == "auto") && behind.colour == drawing.White {
			ink = cmp.Or(ink, drawing.Basic("black")) // it turns white on dark shading, but not on a highlight
		}
		behind = ground{colour: drawing.Basic(name)}
	}
	size := f.size
	if f.complex.On() {
		size = f.complexSize
	}
	if l.shift = block.Shifts[f.shift.Val()]; l.shift == block.Level && f.rise != nil {
		const defaultSize = 10 // points
		l.shift = block.ShiftBy((points(f.rise.Val()) - at.rise) / cmp.Or(points(size.Val()), defaultSize))
	}
	switch {
	case drawing.TooSmall(points(size.Val())):
		l.unseen = compose.Unseen
	case f.effect != nil || !ink.VanishesOn(behind.colour):
	case behind.isPaper:
		l.unseen = likePaper
	default:
		l.unseen = compose.Unseen
	}
	return l
}

// riseOf is the height of a paragraph's own line. Converters may raise all of its runs, and then it is the first one's.
func riseOf(paragraph *opc.Node, style *style) (first float64) {
	for run := range paragraph.Below("r") {
		if run.Child("t") == nil {
			continue
		}
		rise := points(cmp.Or(run.Child("rPr").Child("position"), style.run.rise).Val())
		if math.Abs(rise) <= 1 { // which nobody would take for raised
			return rise
		}
		first = cmp.Or(first, rise)
	}
	return first
}

// points reads a size, which is in half points unless it names its unit.
func points(size string) float64 {
	if size == "" {
		return 0
	}
	number, inPoints := strings.CutSuffix(size, "pt")
	value, _ := strconv.ParseFloat(number, 64)
	if inPoints {
		return value
	}
	return value / 2
}
