package svg

import (
	"context"
	"image"
	"slices"
	"sort"
	"strings"

	"viewimage/prep/internal/document"
	"viewimage/prep/internal/format/svg/build"
	"viewimage/prep/internal/format/svg/geom"
	"viewimage/prep/internal/format/svg/scene"
)

// textOf gives the words of a scene, in the order of the file, with a line for each text or label.
func textOf(s *build.Scene) *document.Text {
	return &document.Text{
		Pages: func(context.Context, int, int) ([]document.PageText, error) {
			return []document.PageText{{Text: wordsOf(s).text.String()}}, nil
		},
		Boxes: func(_ context.Context, _ int, ranges []document.Range) ([]image.Rectangle, error) {
			all, boxes := wordsOf(s), make([]image.Rectangle, len(ranges))
			for i, r := range ranges {
				boxes[i] = all.around(r).Pixels().Intersect(image.Rectangle{Max: s.Size})
			}
			return boxes, nil
		},
	}
}

// words are all those of a scene, with their cells in pixels.
type words struct {
	text    strings.Builder
	letters []scene.Letter // in the order of the text
}

func wordsOf(s *build.Scene) *words {
	var w words
	w.collect(s.Root, geom.Identity())
	slices.SortStableFunc(w.letters, func(a, b scene.Letter) int { return a.Offset - b.Offset })
	return &w
}

func (w *words) collect(g *scene.Group, outer geom.Matrix) {
	toPixels := outer.Mul(g.Transform)
	for _, child := range g.Children {
		switch child := child.(type) {
		case *scene.Group:
			if child.Opacity > 0 {
				w.collect(child, toPixels)
			}
		case *scene.Words:
			w.add(child, toPixels)
		}
	}
}

func (w *words) add(line *scene.Words, toPixels geom.Matrix) {
	if strings.TrimSpace(line.Text) == "" {
		return
	}
	if w.text.Len() > 0 {
		w.text.WriteByte('\n')
	}
	for _, letter := range line.Letters {
		letter.Offset, letter.Cell = w.text.Len()+letter.Offset, toPixels.Bounds(letter.Cell)
		w.letters = append(w.letters, letter)
	}
	w.text.WriteString(line.Text)
}

// around also takes the cell of a ligature that the range starts in.
func (w *words) around(r document.Range) geom.Rect {
	box := geom.Nowhere()
	after := sort.Search(len(w.letters), func(i int) bool { return w.letters[i].Offset > r.Start })
	for i := max(after-1, 0); i < len(w.letters) && w.letters[i].Offset < r.End; i++ {
		box = box.Union(w.letters[i].Cell)
	}
	return box
}
