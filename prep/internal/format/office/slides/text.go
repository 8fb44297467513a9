package slides

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
	"sync"

	"viewimage/prep/internal/block"
	"viewimage/prep/internal/format/office/compose"
	"viewimage/prep/internal/format/office/drawing"
	"viewimage/prep/internal/format/office/opc"
	"viewimage/prep/internal/symbol"
)

const listLevels = 9

// text reads the paragraphs of a shape or a cell.
type text struct {
	*slide
	part   compose.Part
	mark   *block.Mark
	styles []*opc.Node           // lists of a format for each level, or a shape's fontRef; the nearest first
	ground func() drawing.Colour // nil where all text is seen

	nearby    func() []drawing.Colour // what may be its ground, where that is not known
	likelyInk drawing.Colour          // that of a table's style, which the file may only name
}

func (s *slide) textOf(one *shape, mark *block.Mark) text {
	t := text{slide: s, part: one.part, mark: mark}
	t.ground = sync.OnceValue(func() drawing.Colour { return s.groundOf(one) })
	t.nearby = sync.OnceValue(func() []drawing.Colour { return s.fillsAt(one) })
	for _, n := range one.lineage {
		t.styles = append(t.styles, n.Child("txBody", "lstStyle"), n.Child("style", "fontRef"))
	}
	if kind := role(placeholder(one.node)); kind == "title" || kind == "body" {
		t.styles = append(t.styles, s.master.Root.Child("txStyles", kind+"Style"))
	}
	t.styles = append(t.styles, s.main.Root.Child("defaultTextStyle"))
	return t
}

func levelOf(p *opc.Node) int { return min(max(p.Child("pPr").Int("lvl", 0), 0), listLevels-1) }

// formats are those that apply to a paragraph, the nearest first.
func (t text) formats(p *opc.Node) []*opc.Node {
	formats, level := []*opc.Node{p.Child("pPr")}, "lvl"+strconv.Itoa(levelOf(p)+1)+"pPr"
	for _, style := range t.styles {
		if !style.Is("fontRef") {
			style = style.Child(level)
		}
		if style != nil {
			formats = append(formats, style)
		}
	}
	return formats
}

// runFormats are the same for a run. PowerPoint ignores the defaults that a paragraph itself gives.
func runFormats(run *opc.Node, ofParagraph []*opc.Node) []*opc.Node {
	formats := slices.Clone(ofParagraph)
	for i, format := range formats {
		if !format.Is("fontRef") {
			formats[i] = format.Child("defRPr")
		}
	}
	formats[0] = run.Child("rPr")
	return formats
}

// attribute is the first of some nodes that has it.
func attribute(nodes []*opc.Node, name string) *opc.Node {
	for _, n := range nodes {
		if n.Attr(name) != "" {
			return n
		}
	}
	return nil
}

func (t text) read(body *opc.Node) (blocks []block.Block) {
	var counts numbering
	line := t.NewLine()
	for p := range body.Named("p") {
		if !t.Spend(2) {
			return nil
		}
		formats := t.formats(p)
		t.runs(p, formats, line)
		b := block.Block{Words: line.Take(), Level: levelOf(p)}
		if compose.IsBlank(b.Words) {
			continue
		}
		bullet := bulletOf(formats)
		if b.Marker = counts.next(t.Source, bullet, b.Level); bullet != nil {
			b.Kind = block.Item
		}
		if !compose.IsShown(b.Words) {
			b.Marker = ""
		}
		blocks = append(blocks, b)
	}
	return blocks
}

func (t text) runs(p *opc.Node, formats []*opc.Node, line *compose.Line) {
	var link *block.Mark
	for run := range p.Elements {
		switch run.Name {
		case "br":
			line.Add("\n", t.mark)
		case "m":
			compose.Equation{
				Put:   func(text string) { line.Add(text, t.mark) },
				Other: func(run *opc.Node) { line.Add(run.Child("t").Content(), t.mark) },
			}.Write(cmp.Or(run.Child("oMathPara"), run.Child("oMath")))
		case "r", "fld":
			address := t.part.Address(run.Child("rPr", "hlinkClick").RelationshipID())
			if link == nil || link.Name != address {
				link = compose.Link(address)
			}
			words, mark := t.spelled(run), t.Within(t.mark, link)
			ofRun := runFormats(run, formats)
			if t.ground != nil && strings.TrimSpace(words) != "" && t.isUnseen(ofRun) {
				mark = t.Within(mark, compose.Unseen)
			}
			if strike := attribute(ofRun, "strike").Attr("strike"); strike != "" && strike != "noStrike" {
				mark = t.Within(mark, compose.Deleted)
			}
			if attribute(ofRun, "cap").Attr("cap") == "all" {
				words = strings.ToUpper(words)
			}
			line.AddShifted(words, shiftOf(attribute(ofRun, "baseline").Attr("baseline")), mark)
		}
	}
}

func shiftOf(baseline string) block.Shift {
	switch rise, _ := strconv.ParseFloat(strings.TrimSuffix(baseline, "%"), 64); {
	case rise > 0:
		return block.Raised
	case rise < 0:
		return block.Lowered
	}
	return block.Level
}

func (t text) spelled(run *opc.Node) string {
	words, format := run.Child("t").Content(), run.Child("rPr")
	if run.Attr("type") == "slidenum" { // what is saved may be a template's sign, or out of date
		return strconv.Itoa(t.number)
	}
	if font := format.Child("sym").Attr("typeface"); font != "" { // it is only for the private characters
		words = strings.Map(func(r rune) rune {
			if r < 0xf000 {
				return r
			}
			return []rune(symbol.InFont(string(r), font))[0]
		}, words)
	}
	return symbol.InFont(words, format.Child("latin").Attr("typeface"))
}

func bulletOf(formats []*opc.Node) *opc.Node {
	for _, format := range formats {
		for n := range format.Elements {
			switch n.Name {
			case "buNone":
				return nil
			case "buChar", "buBlip", "buAutoNum":
				return n
			}
		}
	}
	return nil
}

// numbering counts the paragraphs of each level, for as long as they are numbered alike.
type numbering [listLevels]struct {
	scheme       string
	start, count int
}

var (
	numberFormats = map[string]string{
		"arabic": "decimal", "alphaLc": "lowerLetter", "alphaUc": "upperLetter", "romanLc": "lowerRoman",
		"romanUc": "upperRoman", "circleNumDb": "decimalEnclosedCircle", "ea1Chs": "chineseCounting",
	}
	numberPatterns = map[string]string{"Period": "#.", "ParenR": "#)", "ParenBoth": "(#)", "Plain": "#"}
)

// next is the number of a paragraph, or "" if it has none.
func (n *numbering) next(s *compose.Source, bullet *opc.Node, level int) string {
	clear(n[level+1:])
	scheme, start, own := bullet.Attr("type"), bullet.Int("startAt", 1), &n[level]
	if own.scheme != scheme || own.start != start {
		own.scheme, own.start, own.count = scheme, start, 0
	}
	if !bullet.Is("buAutoNum") {
		return ""
	}
	own.count++
	for ending, pattern := range numberPatterns {
		if name, found := strings.CutSuffix(scheme, ending); found {
			return strings.Replace(pattern, "#", s.Number(cmp.Or(numberFormats[name], name), start+own.count-1), 1)
		}
	}
	return s.Number(scheme, start+own.count-1)
}
