package label

import (
	"cmp"
	"slices"
	"strings"
	"unicode/utf8"

	"viewimage/prep/internal/format/svg/fonts"
)

// paragraph is the inline content between two blocks, as a flat list.
type paragraph struct {
	text    []byte // with white space collapsed
	units   []unit
	inSpace bool // a collapsible space here would be dropped
	lines   []*fragment
}

type unitKind uint8

const (
	letter  unitKind = iota // a cluster of characters
	space                   // a plain space
	atom                    // an inline block
	newline                 // a forced break
	opening                 // the start of an inline element
	closing                 // its end
)

// unit is a part of a paragraph that no line break divides.
type unit struct {
	kind       unitKind
	startsWord bool // a line may break before it
	box        *box // the element that holds the text, or that the unit stands for
	start, end int  // in the paragraph's text
	advance    float64
}

func (u unit) isEdge() bool { return u.kind == opening || u.kind == closing }

// holder is the element that the unit lies in.
func (u unit) holder() *box {
	if u.kind == atom {
		return u.box.parent
	}
	return u.box
}

// objectReplacement stands for an inline block when line breaks are sought.
const objectReplacement = "\uFFFC"

func (p *paragraph) add(kind unitKind, b *box, text string) {
	p.units = append(p.units, unit{kind: kind, box: b, start: len(p.text), end: len(p.text) + len(text)})
	p.text = append(p.text, text...)
	if text != "" {
		p.inSpace = kind == newline
	}
}

// addText appends a text node, by the rules of CSS Text 3, 4.1.
func (t *setter) addText(p *paragraph, b *box, text string) {
	if !t.spend(len(text)) {
		return
	}
	if !b.keepsNewlines {
		text = strings.ReplaceAll(text, "\n", " ")
	}
	for i, line := range strings.Split(strings.ToValidUTF8(text, "\uFFFD"), "\n") {
		if i > 0 {
			p.add(newline, b, "\n")
		}
		if b.spaces == collapsed {
			line = collapse(line, p.inSpace)
		} else {
			line = expandTabs(line)
		}
		if line != "" {
			p.addClusters(b, line, t.shaper.Shape(line, b.font))
		}
	}
}

func (p *paragraph) addClusters(b *box, text string, visual []fonts.Cluster) {
	logical := slices.SortedStableFunc(slices.Values(visual), func(a, b fonts.Cluster) int {
		return cmp.Compare(a.Start, b.Start)
	})
	base := len(p.text)
	for _, c := range logical {
		u := unit{kind: letter, box: b, start: base + c.Start, end: base + c.End, advance: c.Advance}
		if text[c.Start:c.End] == " " {
			u.kind = space
		}
		p.units = append(p.units, u)
	}
	p.text = append(p.text, text...)
	p.inSpace = b.spaces == collapsed && strings.HasSuffix(text, " ")
}

// collapse turns each run of white space into one space, or none if it follows another.
func collapse(text string, inSpace bool) string {
	var kept strings.Builder
	for _, r := range text {
		isSpace := r == ' ' || r == '\t' || r == '\r'
		switch {
		case !isSpace:
			kept.WriteRune(r)
		case !inSpace:
			kept.WriteByte(' ')
		}
		inSpace = isSpace
	}
	return kept.String()
}

// expandTabs counts columns, which is exact for indentation and for a monospace font.
func expandTabs(text string) string {
	const tabSize = 8
	var expanded strings.Builder
	for {
		before, after, found := strings.Cut(text, "\t")
		expanded.WriteString(before)
		if !found {
			return expanded.String()
		}
		expanded.WriteString(strings.Repeat(" ", tabSize-utf8.RuneCountInString(before)%tabSize))
		text = after
	}
}

// reordersAcrossElements reports whether right-to-left text on a line crosses the edge of an element. Each element's
// text is put in order by itself, which is then not enough.
func (p *paragraph) reordersAcrossElements(line []unit) bool {
	start, end := line[0].start, line[len(line)-1].end
	var edges []int
	for _, u := range line {
		if u.isEdge() || u.kind == atom {
			edges = append(edges, u.start-start)
		}
	}
	if len(edges) == 0 {
		return false
	}
	return slices.ContainsFunc(fonts.Runs(string(p.text[start:end]), false), func(run fonts.Run) bool {
		next, _ := slices.BinarySearch(edges, run.Start+1)
		return run.RightToLeft() && next < len(edges) && edges[next] < run.End
	})
}

// hasContent reports whether units make a line of any height (CSS 2, 9.4.2).
func hasContent(units []unit) bool {
	return slices.ContainsFunc(units, func(u unit) bool { return !u.isEdge() || u.advance != 0 })
}
