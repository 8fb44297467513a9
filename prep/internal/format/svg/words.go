package svg

import (
	"context"
	"image"
	"slices"
	"sort"
	"strings"

	"viewimage/prep/internal/block"
	"viewimage/prep/internal/document"
	"viewimage/prep/internal/format/svg/build"
	"viewimage/prep/internal/format/svg/geom"
	"viewimage/prep/internal/format/svg/scene"
	"viewimage/prep/internal/strike"
)

// textOf has a page for each scene.
func textOf(count int, sceneAt func(context.Context, int) (*build.Scene, error)) *document.Text {
	read := func(ctx context.Context, index, _ int) ([]block.Page, error) {
		s, err := sceneAt(ctx, index)
		if err != nil {
			return nil, err
		}
		page := readScene(ctx, s)
		page.Blocks = append(page.Blocks, undrawnBlocks(s.Findings)...)
		return []block.Page{page}, ctx.Err()
	}
	return &document.Text{Count: count, Pages: read}
}

// undrawnBlocks has the words that are not displayed, as in a hidden layer, and the addresses of links.
func undrawnBlocks(found scene.Findings) (blocks []block.Block) {
	for _, text := range found.Undisplayed {
		blocks = append(blocks, block.Block{Words: block.Split(text, &block.Mark{Role: block.Hidden})})
	}
	for _, address := range found.Addresses {
		blocks = append(blocks, block.Block{Words: []block.Word{{Mark: &block.Mark{Role: block.Link, Name: address}}}})
	}
	return blocks
}

// readScene gives its words in the order of the file, with a line for each text or label.
func readScene(ctx context.Context, s *build.Scene) block.Page {
	all := wordsOf(s)
	drawing := geom.XYWH(0, 0, float64(s.Size.X), float64(s.Size.Y))
	words := all.split(drawing)
	switch {
	case len(s.Root.Children) == 0 && len(s.Findings.Missing) == 0:
		return block.Page{}
	case len(words) == 0:
		return block.Page{Unread: block.Wordless}
	}
	seen, err := sightOf(ctx, s, all.lines)
	unchecked := err != nil // it is too heavy to draw, but can be read
	hider, start := block.Hider{}, 0
	for i, word := range words {
		box := all.around(start, start+len(strings.TrimSpace(word.Text)))
		words[i].Box = box.Pixels().Intersect(image.Rectangle{Max: s.Size})
		switch core := all.core(start, word.Text, box); {
		case err != nil || strings.TrimSpace(word.Text) == "":
		case hasMiddleIn(box, drawing) && seen.shows(all.lineAt(start), core) &&
			!all.lacksLetters(seen, start, word.Text):
		case !seen.isSure(s.Findings, word.Text, box):
			unchecked = true
		default:
			hider.Hide(&words[i])
		}
		start += len(word.Text)
	}
	// What is missing from the scene, another program may draw.
	drawn := s.Findings.Drawn || len(s.Findings.Missing) > 0
	formula := slices.ContainsFunc(all.lines, func(l line) bool { return l.words.HasStack })
	return block.Page{Blocks: []block.Block{{Words: words}}, Drawn: drawn, Unchecked: unchecked, Formula: formula}
}

// words are all those of a scene, with their cells in pixels.
type words struct {
	text    strings.Builder
	letters []letter // in the order of the text
	lines   []line   // in that order too
	figures figures
}

type letter struct {
	Offset int
	Cell   geom.Rect
	Struck bool // by its style
	placed strike.Letter
}

func wordsOf(s *build.Scene) *words {
	var w words
	w.collect(s.Root, geom.Identity(), false)
	slices.SortStableFunc(w.letters, func(a, b letter) int { return a.Offset - b.Offset })
	return &w
}

func (w *words) collect(g *scene.Group, outer geom.Matrix, isClear bool) {
	toPixels := outer.Mul(g.Transform)
	for _, child := range g.Children {
		switch child := child.(type) {
		case *scene.Group:
			w.collect(child, toPixels, isClear || child.Opacity == 0)
		case *scene.Shape:
			if !isClear {
				w.figures.add(child, toPixels)
			}
		case *scene.Words:
			w.add(child, toPixels)
		}
	}
}

func (w *words) add(node *scene.Words, toPixels geom.Matrix) {
	if strings.TrimSpace(node.Text) == "" {
		return
	}
	if w.text.Len() > 0 {
		w.text.WriteByte('\n')
	}
	box, spelled := toPixels.Bounds(node.Box()), spellShifted(node)
	w.lines = append(w.lines, line{node, w.text.Len(), box, turnOf(box, w.lines)})
	for _, l := range spelled.Letters {
		placed := w.figures.place(l, toPixels)
		w.letters = append(w.letters, letter{w.text.Len() + l.Offset, toPixels.Bounds(l.Cell), l.Struck, placed})
	}
	w.text.WriteString(spelled.Text)
}

func (w *words) lineAt(offset int) line {
	return w.lines[sort.Search(len(w.lines), func(i int) bool { return w.lines[i].start > offset })-1]
}

// split marks the struck words, and parts a word where it leaves the drawing.
func (w *words) split(drawing geom.Rect) (all []block.Word) {
	text, start := w.text.String(), 0
	inked := slices.DeleteFunc(slices.Clone(w.letters), func(l letter) bool { return text[l.Offset] == ' ' })
	placed := make([]strike.Letter, len(inked))
	for i, l := range inked {
		placed[i] = l.placed
	}
	last, wasInside := strike.Live, true
	for i, verdict := range strike.Judge(placed, w.figures.lines) {
		if inked[i].Struck {
			verdict = strike.Struck
		}
		isInside := hasMiddleIn(inked[i].Cell, drawing)
		if end := inked[i].Offset; verdict != last || isInside != wasInside {
			all, start = append(all, block.Split(text[start:end], last.Mark())...), end
		}
		last, wasInside = verdict, isInside
	}
	return append(all, block.Split(text[start:], last.Mark())...)
}

func hasMiddleIn(box, drawing geom.Rect) bool {
	return drawing.Including(geom.Pt((box.Min.X+box.Max.X)/2, (box.Min.Y+box.Max.Y)/2)) == drawing
}

// lacksLetters reports whether a letter of a word shows nothing although it lies in the drawing.
func (w *words) lacksLetters(seen *sight, start int, word string) bool {
	for offset, r := range word {
		cell := w.around(start+offset, start+offset+1)
		middle := w.core(start+offset, string(r), cell)
		edge := (middle.Max.X - middle.Min.X) / 5
		middle.Min.X, middle.Max.X = middle.Min.X+edge, middle.Max.X-edge
		isInside := !seen.toPixels.Bounds(middle).Pixels().Intersect(seen.whole.Rect).Empty()
		if block.FillsItsHeight(r) && isInside && !seen.shows(w.lineAt(start), middle) {
			return true
		}
	}
	return false
}

// core leaves out the tips of a level word's letters, which may stick out of a bar that hides it.
func (w *words) core(start int, word string, box geom.Rect) geom.Rect {
	at := sort.Search(len(w.letters), func(i int) bool { return w.letters[i].Offset >= start })
	if at == len(w.letters) || !strings.ContainsFunc(word, block.FillsItsHeight) {
		return box
	}
	first := w.letters[at]
	if height := box.Max.Y - box.Min.Y; first.placed.From.Y == first.placed.To.Y && first.Cell.Max.Y == box.Max.Y {
		box.Min.Y, box.Max.Y = box.Min.Y+height/4, box.Max.Y-height/3
		if end := height / 5; box.Max.X-box.Min.X > 6*end { // so that a letter is left in the middle
			box.Min.X, box.Max.X = box.Min.X+end, box.Max.X-end
		}
	}
	return box
}

// around also takes the cell of a ligature that the range starts in.
func (w *words) around(start, end int) geom.Rect {
	box := geom.Nowhere()
	after := sort.Search(len(w.letters), func(i int) bool { return w.letters[i].Offset > start })
	for i := max(after-1, 0); i < len(w.letters) && w.letters[i].Offset < end; i++ {
		box = box.Union(w.letters[i].Cell)
	}
	return box
}
