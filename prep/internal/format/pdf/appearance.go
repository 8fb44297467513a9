package pdf

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"golang.org/x/text/encoding/charmap"
)

// pen writes a content stream in the page's coordinates.
type pen struct {
	strings.Builder
	width                    float64
	left, bottom, right, top float64 // of the annotation
}

// appearance is the content stream of an annotation (ISO 32000, 12.5.6), or "" if we cannot make a true one.
func appearance(a annotation) string {
	r := a.get("Rect").numbers()
	if len(r) != 4 {
		return ""
	}
	p := &pen{left: min(r[0], r[2]), bottom: min(r[1], r[3]), right: max(r[0], r[2]), top: max(r[1], r[3])}
	p.width = a.get("BS").get("W").number(a.get("Border").at(2).number(1))
	if a.get("CA").number(1) < 1 {
		p.op("/GS gs") // PDFium defines it
	}
	p.op("w", p.width)
	if style := a.get("BS"); style.get("S").text() == "D" {
		dashes := style.get("D").numbers()
		if dashes == nil {
			dashes = []float64{3}
		}
		p.op("[")
		p.op("] 0 d", dashes...)
	}
	if !p.draw(a) {
		return ""
	}
	return p.String()
}

func (p *pen) draw(a annotation) bool {
	colour, kind := a.get("C").numbers(), a.get("Subtype").text()
	p.colour(colour, true)
	paint := "s"
	if p.colour(a.get("IC").numbers(), false) {
		paint = "b"
	}
	switch kind {
	case "Line":
		return p.measure(a, paint)
	case "PolyLine":
		return p.line(a.get("Vertices").numbers(), a.get("LE"), paint)
	case "Polygon":
		return p.path(paint, a.get("Vertices").numbers()...)
	case "Caret":
		p.colour(colour, false)
		return p.path("f", p.left, p.bottom, (p.left+p.right)/2, p.top, p.right, p.bottom)
	case "Redact": // only marked: what it covers is still there
		p.frame("S")
		return true
	case "Stamp":
		p.op("1 0 0 RG 1 0 0 rg")
		p.colour(colour, true)
		p.colour(colour, false)
		p.frame("S")
		return p.write(cmp.Or(a.get("Name").text(), "Draft"), (p.top-p.bottom)/2)
	case "FreeText":
		return p.freeText(a)
	}
	return false
}

func (p *pen) op(operator string, operands ...float64) {
	for _, n := range operands {
		fmt.Fprintf(p, "%.3f ", n)
	}
	p.WriteString(operator + "\n")
}

// colour reports whether the components are grey, RGB or CMYK.
func (p *pen) colour(components []float64, stroke bool) bool {
	operator, ok := map[int]string{1: "g", 3: "rg", 4: "k"}[len(components)]
	if stroke {
		operator = strings.ToUpper(operator)
	}
	if ok {
		p.op(operator, components...)
	}
	return ok
}

func (p *pen) path(paint string, xy ...float64) bool {
	if len(xy) < 4 || len(xy)%2 != 0 {
		return false
	}
	p.op("m", xy[:2]...)
	for to := range slices.Chunk(xy[2:], 2) {
		p.op("l", to...)
	}
	p.op(paint)
	return true
}

func (p *pen) frame(paint string) {
	p.op("re "+paint, p.left+p.width/2, p.bottom+p.width/2, p.right-p.left-p.width, p.top-p.bottom-p.width)
}

// lineEndings are drawn with the end of the line at 0, 0, and the rest of it to the left, in units of its width.
var lineEndings = map[string]string{
	"OpenArrow":    "-6 3 m 0 0 l -6 -3 l S",
	"ROpenArrow":   "6 3 m 0 0 l 6 -3 l S",
	"ClosedArrow":  "-6 3 m 0 0 l -6 -3 l PAINT",
	"RClosedArrow": "6 3 m 0 0 l 6 -3 l PAINT",
	"Square":       "-3 -3 6 6 re PAINT",
	"Diamond":      "-3 0 m 0 3 l 3 0 l 0 -3 l PAINT",
	"Circle":       "-3 0 m -3 4 3 4 3 0 c 3 -4 -3 -4 -3 0 c PAINT",
	"Butt":         "0 3 m 0 -3 l S",
	"Slash":        "1.5 2.6 m -1.5 -2.6 l S",
}

func (p *pen) line(xy []float64, endings object, paint string) bool {
	if !p.path("S", xy...) {
		return false
	}
	last := len(xy) - 2
	for i, ends := range [2][2][]float64{{xy, xy[2:]}, {xy[last:], xy[last-2:]}} {
		if shape, ok := lineEndings[endings.at(i).text()]; ok {
			end, from := ends[0], ends[1]
			sin, cos := math.Sincos(math.Atan2(end[1]-from[1], end[0]-from[0]))
			unit := max(p.width, 1)
			p.op("q [] 0 d 1 w")
			p.op("cm", unit*cos, unit*sin, -unit*sin, unit*cos, end[0], end[1])
			p.op(strings.ReplaceAll(shape, "PAINT", paint) + " Q")
		}
	}
	return true
}

// measure is a line, which may stand off its ends on leaders, and have a caption.
func (p *pen) measure(a annotation, paint string) bool {
	const captionSize = 9
	ends, off := a.get("L").numbers(), a.get("LL").number(0)
	if len(ends) != 4 || off == 0 && !a.get("Cap").isTrue() {
		return p.line(ends, a.get("LE"), paint)
	}
	length := math.Hypot(ends[2]-ends[0], ends[3]-ends[1])
	sin, cos := math.Sincos(math.Atan2(ends[3]-ends[1], ends[2]-ends[0]))
	p.op("cm", cos, sin, -sin, cos, ends[0], ends[1])
	if off != 0 {
		p.path("S", 0, 0, 0, off)
		p.path("S", length, 0, length, off)
	}
	p.line([]float64{0, off, length, off}, a.get("LE"), paint)
	if !a.get("Cap").isTrue() {
		return true
	}
	caption := a.textAt("Contents")
	half := ems(caption+" ")*captionSize/2 + p.width + 2
	p.left, p.right, p.bottom, p.top = length/2-half, length/2+half, off, off+1.2*captionSize+2*p.width+2
	p.op("0 g")
	return p.write(caption, captionSize)
}

// freeText has its background in C, and its size and colour among the operators of DA.
func (p *pen) freeText(a annotation) bool {
	size, ink := 12.0, []float64{0}
	var operands []float64
	for token := range strings.FieldsSeq(a.get("DA").text()) {
		if n, err := strconv.ParseFloat(token, 32); err == nil && math.Abs(n) < 1e4 {
			operands = append(operands, n)
			continue
		}
		switch {
		case token == "Tf" && len(operands) == 1 && operands[0] > 0:
			size = operands[0]
		case token == "g", token == "rg", token == "k":
			ink = operands
		}
		operands = nil
	}
	p.colour(ink, true)
	p.path("S", a.get("CL").numbers()...) // a callout's line
	if inset := a.get("RD").numbers(); len(inset) == 4 {
		p.left, p.top, p.right, p.bottom = p.left+inset[0], p.top-inset[1], p.right-inset[2], p.bottom+inset[3]
	}
	if p.colour(a.get("C").numbers(), false) {
		p.frame("f")
	}
	if p.width > 0 {
		p.frame("S")
	}
	p.op("0 g")
	p.colour(ink, false)
	return p.write(a.textAt("Contents"), size)
}

// write sets a text in Helvetica, which PDFium takes for a font that is not defined. It makes the text smaller until
// all of it fits, and fails if it never does or if the font lacks a letter.
func (p *pen) write(text string, size float64) bool {
	const leading, smallest = 1.15, 2
	text = strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(text)
	if _, err := charmap.Windows1252.NewEncoder().String(text); err != nil {
		return false
	}
	margin := p.width + 1
	for ; size >= smallest; size *= 0.9 {
		lines, fits := wrap(text, (p.right-p.left-2*margin)/size)
		if !fits || float64(len(lines))*leading*size > p.top-p.bottom-2*margin {
			continue
		}
		p.op("BT /Helvetica")
		p.op("Tf", size)
		p.op("TL", leading*size)
		p.op("Td", p.left+margin, p.top-margin-0.9*size)
		for _, line := range lines {
			encoded, _ := charmap.Windows1252.NewEncoder().String(line) // the whole text was tried above
			p.op(fmt.Sprintf("<%x> Tj T*", encoded))
		}
		p.op("ET")
		return true
	}
	return false
}

// wrap breaks a text into lines of so many ems. It does not fit if one word is longer.
func wrap(text string, room float64) (lines []string, fits bool) {
	for paragraph := range strings.SplitSeq(text, "\n") {
		line := ""
		for word := range strings.FieldsSeq(paragraph) {
			if ems(word) > room {
				return nil, false
			}
			if ems(line+word) > room {
				lines, line = append(lines, line), ""
			}
			line += word + " "
		}
		lines = append(lines, line)
	}
	return lines, true
}

// ems is a little more than a text's width in Helvetica.
func ems(text string) (width float64) {
	for _, letter := range text {
		switch {
		case strings.ContainsRune(" !'(),-./:;I[]fijlrt", letter):
			width += 0.34
		case strings.ContainsRune("%@MWmw", letter), letter > unicode.MaxASCII:
			width += 1.02
		case unicode.IsUpper(letter), letter == '&':
			width += 0.78
		default:
			width += 0.59
		}
	}
	return width
}
