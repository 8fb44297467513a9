package svg

import (
	"bytes"
	"context"
	"image"
	"slices"
	"strings"
	"unicode"

	"viewimage/prep/internal/block"
	"viewimage/prep/internal/format/svg/build"
	"viewimage/prep/internal/format/svg/geom"
	"viewimage/prep/internal/format/svg/paint"
	"viewimage/prep/internal/format/svg/scene"
)

// A word is unseen if the drawing looks the same without it, as it does with white on white or under a box.

// line is a text of the scene.
type line struct {
	words *scene.Words
	start int // in the text of all lines
	box   geom.Rect
	turn  int // lines that lie on each other are left out in different turns
}

const mostTurns = 4

// turnOf is one more than that of any line whose box holds the middle of a new one.
func turnOf(box geom.Rect, earlier []line) (turn int) {
	const reach = 1000 // lines; it bounds the work
	middle := geom.Pt((box.Min.X+box.Max.X)/2, (box.Min.Y+box.Max.Y)/2)
	for _, other := range earlier[max(len(earlier)-reach, 0):] {
		if other.box.Including(middle) == other.box {
			turn = max(turn, other.turn+1)
		}
	}
	return turn % mostTurns
}

// sight has a drawing whole, and without the lines of each turn.
type sight struct {
	toPixels geom.Matrix
	whole    *image.RGBA
	without  [mostTurns]*image.RGBA
}

func sightOf(ctx context.Context, s *build.Scene, lines []line) (_ *sight, err error) {
	longer := float64(max(s.Size.X, s.Size.Y))
	scale := min(max(longer, 1024), 2048) / longer
	seen := &sight{toPixels: geom.Scale(scale, scale)}
	size := seen.toPixels.Bounds(geom.XYWH(0, 0, float64(s.Size.X), float64(s.Size.Y))).Pixels().Size()
	seen.whole, err = paint.Draw(ctx, s.Root, seen.toPixels, size)
	for turn := 0; turn < mostTurns && err == nil; turn++ {
		leftOut := map[scene.Node]bool{}
		for _, l := range lines {
			if l.turn != turn {
				continue
			}
			leftOut[l.words] = true
			for _, node := range l.words.Ink {
				leftOut[node] = true
			}
		}
		if len(leftOut) > 0 {
			seen.without[turn], err = paint.Draw(ctx, without(s.Root, leftOut), seen.toPixels, size)
		}
	}
	return seen, err
}

// without is a group less some nodes. It is the same group if it has none of them.
func without(g *scene.Group, leftOut map[scene.Node]bool) *scene.Group {
	var kept []scene.Node
	for _, child := range g.Children {
		if leftOut[child] {
			continue
		}
		if group, ok := child.(*scene.Group); ok {
			child = without(group, leftOut)
		}
		kept = append(kept, child)
	}
	if slices.Equal(kept, g.Children) {
		return g
	}
	rest := *g
	rest.Children = kept
	return &rest
}

// isSure reports whether a word that shows nowhere in our drawing is unseen for a person too. Another program may draw
// what we leave out, another font may have its letters, and a large drawing has to be enlarged.
func (s *sight) isSure(found scene.Findings, word string, box geom.Rect) bool {
	const speck, legible = 2, 6 // pixels, of the source and of ours
	lacksLetters := found.NoGlyph && strings.ContainsFunc(word, func(r rune) bool { return r > unicode.MaxASCII })
	height := func(box geom.Rect) float64 { return box.Max.Y - box.Min.Y }
	isShrunk := height(box) > speck && height(s.toPixels.Bounds(box)) < legible
	return len(found.Missing) == 0 && !lacksLetters && !isShrunk
}

// shows reports whether a line changes a pixel of a box by enough to be seen.
func (s *sight) shows(l line, box geom.Rect) bool {
	part := s.toPixels.Bounds(box).Pixels().Intersect(s.whole.Rect)
	for y := part.Min.Y; y < part.Max.Y; y++ {
		from, to := s.whole.PixOffset(part.Min.X, y), s.whole.PixOffset(part.Max.X, y)
		with, other := s.whole.Pix[from:to], s.without[l.turn].Pix[from:to]
		if bytes.Equal(with, other) {
			continue
		}
		for i, level := range with {
			if max(level, other[i])-min(level, other[i]) > block.Faint {
				return true
			}
		}
	}
	return false
}
