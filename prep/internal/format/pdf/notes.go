package pdf

import (
	"cmp"
	"html"
	"regexp"
	"slices"
	"strings"

	"viewimage/prep/internal/block"
	"viewimage/prep/internal/layout"
	"viewimage/prep/internal/strike"
)

// notes are what a page's annotations add to its text.
type notes struct {
	fields, comments []layout.Word
	filledIn         []filledField
	links            []link
	covers           []shape // they may hide the text under them
	lines            []strike.Line
}

type link struct {
	areas []box
	mark  *block.Mark
}

func (p *page) readNotes() (n notes) {
	toPixels := p.toPixels().matrix()
	for a := range p.annotations {
		at := areaOf(a.get("Rect").numbers(), toPixels)
		var within *block.Mark
		if a.hidden() || !at.empty() && !at.meets(p.box()) {
			within = &block.Mark{Role: block.Hidden}
		}
		kind := a.get("Subtype").text()
		if within == nil && kind != "Link" && kind != "Popup" {
			n.covers = append(n.covers, shape{box: at, kind: pathKind, filled: true})
		}
		switch kind {
		case "Popup": // it shows its parent's text
		case "Link":
			if l := linkOf(a, at, toPixels); l.mark.Name != "" && within == nil {
				n.links = append(n.links, l)
			}
		case "Widget":
			mark := &block.Mark{Role: block.Field, Name: fieldName(a.object), Within: within}
			field := p.marked(fieldValue(a.object), at, mark)
			if n.fields = append(n.fields, field); within == nil && field.Text != "" && showsLetters(a.object) {
				n.filledIn = append(n.filledIn, filledField{mark, insideFrame(a.object, at)})
			}
		default:
			if within == nil && len(n.lines) < mostRules {
				n.lines = append(n.lines, linesOf(a, kind, toPixels)...)
			}
			if a.get("IRT").exists() { // a reply stands with its comment, and is listed there whatever its flags
				at, within = areaOf(firstOfThread(a.object).get("Rect").numbers(), toPixels), nil
			}
			if kind == "FileAttachment" {
				file := cmp.Or(a.get("FS").textAt("UF"), a.get("FS").textAt("F"), a.textAt("FS"))
				mark := &block.Mark{Role: block.Picture, Within: within} // so a search says that it was not searched
				n.comments = append(n.comments, p.marked(file, at, mark))
			}
			if text := commentOf(a); strings.TrimSpace(text) != "" {
				mark := &block.Mark{Role: block.Comment, Name: a.textAt("T"), Within: within}
				n.comments = append(n.comments, p.marked(text, at, mark))
			}
		}
	}
	return n
}

// areaOf is the box around some pairs of coordinates.
func areaOf(xy []float64, toPixels matrix) (area box) {
	for i := 0; i+1 < len(xy); i += 2 {
		corner := toPixels.place(point{float32(xy[i]), float32(xy[i+1])})
		if i == 0 {
			area = box{corner, corner}
		}
		area = area.with(corner)
	}
	return area
}

// longestChain ends a walk along references that may form a loop.
const longestChain = 32

func firstOfThread(comment object) object {
	for range longestChain {
		if earlier := comment.get("IRT"); earlier.exists() {
			comment = earlier
		}
	}
	return comment
}

var richTextTag = regexp.MustCompile(`<[^>]*>`)

func commentOf(a annotation) string {
	if text := a.textAt("Contents"); text != "" {
		return text
	}
	rich := richTextTag.ReplaceAllString(strings.ReplaceAll(a.textAt("RC"), "</p>", " "), "")
	switch a.get("Subtype").text() {
	case "Stamp":
		return cmp.Or(html.UnescapeString(rich), a.textAt("Name"))
	case "StrikeOut":
		return cmp.Or(html.UnescapeString(rich), "(struck out)")
	}
	return html.UnescapeString(rich)
}

// linkOf has no address for a link that leads to a place in the same file.
func linkOf(a annotation, at box, toPixels matrix) link {
	action := a.get("A")
	address := cmp.Or(
		action.textAt("URI"),
		action.get("F").textAt("UF"),
		action.get("F").textAt("F"),
		action.textAt("F"),
	)
	l := link{mark: &block.Mark{Role: block.Link, Name: address}}
	for corners := range slices.Chunk(a.get("QuadPoints").numbers(), 8) {
		if area := areaOf(corners, toPixels); area.meets(at) {
			l.areas = append(l.areas, area)
		}
	}
	if l.areas == nil {
		l.areas = []box{at}
	}
	return l
}

// linked marks the words that links lie on. A link that lies on none is added with no words.
func (p *page) linked(words []layout.Word, links []link) []layout.Word {
	typed := len(words)
	for i, l := range links {
		if i > 0 && links[i-1].mark.Name == l.mark.Name { // one link is often split at the end of a line
			l.mark, links[i].mark = links[i-1].mark, links[i-1].mark
		}
		used := false
		for j := range words[:typed] {
			w := &words[j]
			if !slices.ContainsFunc(l.areas, boxOf(w.Bounds).liesUnder) {
				continue
			}
			if used = true; w.Mark == nil {
				w.Mark = l.mark
			} else if w.Mark.Role == block.Picture {
				w.Mark.Within = l.mark
			}
		}
		if !used {
			words = append(words, p.marked("", l.areas[0], l.mark))
		}
	}
	return words
}

// liesUnder allows for a link on part of a word, such as one that a bracket follows.
func (b box) liesUnder(link box) bool {
	return link.holds(b.centre()) || b.holds(link.centre()) && link.area() > b.area()/8
}
