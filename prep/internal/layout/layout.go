// Package layout turns the words and ruling lines of a page into blocks, by where they stand.
//
// Tables that are drawn as a grid, or that the file marks, are taken out first. The rest is cut at the gutters between
// columns of text, and each column's lines become tables, where they line up, and paragraphs. Distances are in ems, the
// size of the font.
package layout

import (
	"slices"

	"viewimage/prep/internal/block"
)

// Blocks puts each word into exactly one block, in reading order. A list's bullet or number becomes its item's marker.
func Blocks(words []Word, rules []Rule, size Point) []block.Block {
	var byTurns [4][]*Word
	var asides, stamps []*Word
	var tail *Word // of the line that last starts
	mainTurns, last := uint8(0), &Word{}
	for i := range words {
		w := &words[i]
		if direction(w.Text) >= 0 { // files have the others in either order
			w.Order = int32(i + 1)
		}
		if asideMark(w.Mark) != nil {
			asides = append(asides, w)
			last.extendOver(w)
			continue
		}
		if w.IsStamp {
			stamps = append(stamps, w)
			continue
		}
		if w.next = nil; w.Slant > 0 && i > 0 && tail == &words[i-1] {
			const steep = 20 // degrees; such a line leans over its neighbours, and its foot tells its place
			if tail.next, tail = w, w; w.Slant < steep {
				last.Bounds = last.Bounds.union(w.Bounds)
			}
			continue
		}
		tail = w
		turns := w.Turns % 4
		last, w.trail = w, 0
		if byTurns[turns] = append(byTurns[turns], w); len(byTurns[turns]) > len(byTurns[mainTurns]) {
			mainTurns = turns
		}
	}
	main := arrange(byTurns[mainTurns], rules, size, mainTurns)
	var turned []part
	for turns, some := range byTurns {
		if uint8(turns) != mainTurns && len(some) > 0 {
			turned = append(turned, arrange(main.adoptTurned(some), rules, size, uint8(turns)).parts...)
		}
	}
	main.placeAsides(asides)
	return write(slices.Concat(main.parts, turned, []part{{asides: stamps}}), words)
}

// page is the text that runs in one direction.
type page struct {
	Rect
	turns    uint8
	bodySize float32
	rules    ruling
	tokens   []*token // those outside ruled tables, and one for each of these
	parts    []part
}

// part is a block in the making.
type part struct {
	kind   block.Kind
	level  int
	marked bool // its first word is a list's marker
	lines  []line
	table  *table
	asides []*Word // they follow it
}

func arrange(words []*Word, rules []Rule, size Point, turns uint8) *page {
	p := &page{Rect: Rect{0, 0, size.X, size.Y}.turnedBack(turns), turns: turns, rules: newRuling(rules, turns)}
	store, tokens := make([]token, len(words)), make([]*token, len(words))
	for i, w := range words {
		store[i] = newToken(w, turns)
		store[i].order, tokens[i] = i, &store[i]
	}
	p.bodySize = usualSize(tokens)
	p.tokens = p.takeTagged(p.takeGrids(p.joinInitials(tokens)))
	header, body, footer := p.splitMargins(p.lines(p.tokens))
	p.addNote(header)
	p.addColumns(body, 0)
	p.markFootnotes()
	p.raiseLeadingFigures()
	p.addNote(footer)
	return p
}

// usualSize is the median of a sample.
func usualSize(tokens []*token) float32 {
	const samples = 64
	sizes := make([]float32, 0, samples)
	for i := 0; i < len(tokens); i += len(tokens)/samples + 1 {
		sizes = append(sizes, tokens[i].size)
	}
	return median(sizes)
}

// median sorts its values. It is 0 if there are none.
func median(values []float32) float32 {
	if len(values) == 0 {
		return 0
	}
	slices.Sort(values)
	return values[len(values)/2]
}
