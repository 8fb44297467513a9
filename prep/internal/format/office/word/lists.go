package word

import (
	"cmp"
	"strconv"
	"strings"

	"viewimage/prep/internal/block"
	"viewimage/prep/internal/format/office/opc"
)

const listLevels = 9

// lists are a file's numberings. Those with the same abstract definition count on from each other.
type lists struct {
	numberings, abstracts map[string]*opc.Node
	resolved              map[string]*list
	counters              map[*opc.Node]*counters // by abstract definition
}

type counters [listLevels]struct {
	value   int
	started bool
}

type list struct {
	levels [listLevels]level
	counts *counters
}

type level struct {
	format, text, style string
	start               int
	restartAfter        int  // the deepest level, from 1, that restarts this one
	isLegal             bool // all of its numbers are in digits
	startsAnew          bool // at its first use
}

func newLists(root *opc.Node) lists {
	return lists{
		numberings: byAttribute(root, "num", "numId"), abstracts: byAttribute(root, "abstractNum", "abstractNumId"),
		resolved: map[string]*list{}, counters: map[*opc.Node]*counters{},
	}
}

func byAttribute(parent *opc.Node, name, attribute string) map[string]*opc.Node {
	found := map[string]*opc.Node{}
	for n := range parent.Named(name) {
		found[n.Attr(attribute)] = n
	}
	return found
}

func (r *reader) list(id string) *list {
	all := r.lists
	if all.resolved[id] != nil || all.numberings[id] == nil {
		return all.resolved[id]
	}
	abstractOf := func(id string) *opc.Node { return all.abstracts[all.numberings[id].Child("abstractNumId").Val()] }
	abstract := abstractOf(id)
	if linked := abstract.Child("numStyleLink"); linked != nil {
		abstract = abstractOf(r.styles.byID(linked.Val()).paragraph.list.Val())
	}
	if all.counters[abstract] == nil {
		all.counters[abstract] = &counters{}
	}
	l := &list{counts: all.counters[abstract]}
	levels, starts := byAttribute(abstract, "lvl", "ilvl"), map[string]*opc.Node{}
	for override := range all.numberings[id].Named("lvlOverride") { // LibreOffice writes several for one level
		at := override.Attr("ilvl")
		levels[at] = cmp.Or(override.Child("lvl"), levels[at])
		starts[at] = cmp.Or(override.Child("startOverride"), starts[at])
	}
	for i := range l.levels {
		n, anew := levels[strconv.Itoa(i)], starts[strconv.Itoa(i)]
		l.levels[i] = level{
			format: n.Child("numFmt").Val(), text: n.Child("lvlText").Val(), style: n.Child("pStyle").Val(),
			start: anew.Int("val", n.Child("start").Int("val", 0)), restartAfter: n.Child("lvlRestart").Int("val", i),
			isLegal: n.Child("isLgl").On(), startsAnew: anew != nil,
		}
	}
	all.resolved[id] = l
	return l
}

// item counts a paragraph that is in a list, and gives its depth and its number.
func (r *reader) item(format paragraphFormat, style *style) block.Block {
	l := r.list(format.list.Val())
	if l == nil {
		return block.Block{}
	}
	depth := min(max(format.level.Int("val", 0), 0), listLevels-1)
	for i, level := range l.levels {
		if format.level == style.paragraph.level && level.style != "" && level.style == style.listStyle {
			depth = i
		}
	}
	l.count(depth)
	item := block.Block{Kind: block.Item, Level: depth}
	if l.levels[depth].format == "bullet" {
		if strings.TrimSpace(l.levels[depth].text) == "" { // it only indents
			return block.Block{}
		}
		item.Marker = checkBoxes[l.levels[depth].text]
	} else if item.Marker = r.marker(l, depth); item.Marker == "" {
		return block.Block{}
	}
	return item
}

// checkBoxes are the bullets that say something.
var checkBoxes = map[string]string{"☐": "☐", "☑": "☑", "☒": "☒"}

func (l *list) count(depth int) {
	for i := range l.levels {
		level, counter := &l.levels[i], &l.counts[i]
		switch {
		case i > depth:
			counter.started = counter.started && depth >= level.restartAfter
		case !counter.started, i == depth && level.startsAnew:
			counter.value, counter.started, level.startsAnew = level.start, true, false
		case i == depth:
			counter.value++
		}
	}
}

// marker fills in a pattern such as "%1.%2)".
func (r *reader) marker(l *list, depth int) string {
	const longestPattern = 1000
	text := l.levels[depth].text
	text = strings.ToValidUTF8(text[:min(len(text), longestPattern)], "")
	for i, level := range l.levels[:depth+1] {
		slot := "%" + strconv.Itoa(i+1)
		if !strings.Contains(text, slot) {
			continue
		}
		if l.levels[depth].isLegal && level.format != "decimalZero" {
			level.format = "decimal"
		}
		text = strings.ReplaceAll(text, slot, r.Number(level.format, l.counts[i].value))
	}
	r.SpendText(text)
	return strings.TrimSpace(text)
}
