package web

import (
	"context"
	"fmt"
	"image"
	"strings"
	"unicode"

	"viewimage/prep/internal/block"
	"viewimage/prep/internal/browser"
	"viewimage/prep/internal/raster"
)

// maxChecked bounds the pixels that are drawn to check words. At the usual width, that is 13,000 rows.
const maxChecked = 16 << 20

// read finds the words of a page, and which of them its picture does not show. Those are flat, as white on white is,
// or covered, so that they can change while the picture stays the same.
func (t *shownText) read(ctx context.Context, trial browser.Trial, size image.Point) error {
	*t = shownText{}
	if err := trial.Evaluate(ctx, readingScript(), t); err != nil {
		return err
	}
	size.Y = min(size.Y, maxChecked/size.X)
	want := raster.Want{Region: image.Rectangle{Max: size}, Size: size}
	plain, err := trial.Draw(ctx, want)
	if err != nil {
		return err
	}
	turns := map[int][]*shownWord{}
	for w := range t.words {
		if !w.box().Empty() && !w.IsCut && w.box().In(want.Region) {
			w.isFlat, turns[w.Turn] = isFlat(plain, w.box()), append(turns[w.Turn], w)
		}
	}
	delete(turns, 0)
	drawAfter := func(script string) (*image.NRGBA, error) {
		if err := trial.Evaluate(ctx, script, nil); err != nil {
			return nil, err
		}
		return trial.Draw(ctx, want)
	}
	var faint []*shownWord
	for turn, words := range turns {
		changed, err := drawAfter(fmt.Sprintf("probe(%d)", turn))
		if err != nil {
			return err
		}
		for _, w := range words {
			box := w.box()
			ends := min(box.Dx()/8, 2) // a neighbour's line may reach into them
			box.Min.X, box.Max.X = box.Min.X+ends, box.Max.X-ends
			w.isCovered = looksAlike(plain, changed, box) ||
				w.IsLined && (hasCoveredPart(plain, changed, box) || w.AtFrost && isSmeared(plain, changed, box))
			if !w.isFlat && !w.isCovered && w.seemsBlankIn(plain) {
				faint = append(faint, w)
			}
		}
	}
	if len(faint) > 0 {
		erased, err := drawAfter(eraseScript(faint))
		if err != nil {
			return err
		}
		for _, w := range faint {
			box := w.box()
			box.Max.Y -= box.Dy() / 4 // an underline goes with the word, whatever its colour
			w.isFlat = looksAlike(plain, erased, box)
		}
	}
	return trial.Evaluate(ctx, "probe(0)", nil)
}

func eraseScript(words []*shownWord) string {
	script := []byte("erase([")
	for _, w := range words {
		script = fmt.Append(script, w.Index, ",")
	}
	return string(script) + "])"
}

// seemsBlankIn reports whether the middle of a typed word has next to no edges. The rest of its box may hold part of a
// border or of the next line.
func (w *shownWord) seemsBlankIn(m *image.NRGBA) bool {
	isLetter := func(r rune) bool { return unicode.In(r, unicode.L, unicode.N) }
	if !w.IsLined || !w.IsErasable || !strings.ContainsFunc(w.Text, isLetter) {
		return false
	}
	box, edges := w.box(), 0
	middle := image.Rect(box.Min.X+1, box.Min.Y+box.Dy()/2, box.Max.X-1, box.Max.Y-box.Dy()/3)
	for x := middle.Min.X + 1; x < middle.Max.X; x++ {
		column := image.Rect(x, middle.Min.Y, x+1, middle.Max.Y)
		if !isAllLike(m, column, block.Faint, func(offset int) uint8 { return m.Pix[offset-4] }) {
			edges++
		}
	}
	return edges <= box.Dx()/box.Dy() // a letter has two or more, and is about half as wide as its line is high
}

// hasCoveredPart reports whether a line through a word is lost for the width of a letter.
func hasCoveredPart(plain, lined *image.NRGBA, box image.Rectangle) bool {
	lost := 0
	for x := box.Min.X; x < box.Max.X && 3*lost < box.Dy(); x++ {
		if lost++; !looksAlike(plain, lined, image.Rect(x, box.Min.Y, x+1, box.Max.Y)) {
			lost = 0
		}
	}
	return 3*lost >= box.Dy()
}

// isSmeared reports whether a line through a word has lost its edges, as it does under frosted glass.
func isSmeared(plain, lined *image.NRGBA, box image.Rectangle) bool {
	const sharp = 80 // levels
	return isAllLike(plain, box, sharp, func(offset int) uint8 { return lined.Pix[offset] })
}

func isFlat(m *image.NRGBA, box image.Rectangle) bool {
	corner := m.PixOffset(box.Min.X, box.Min.Y)
	return isAllLike(m, box, block.Faint, func(offset int) uint8 { return m.Pix[corner+offset%4] })
}

// looksAlike takes pictures of one size.
func looksAlike(a, b *image.NRGBA, box image.Rectangle) bool {
	return isAllLike(a, box, block.Faint, func(offset int) uint8 { return b.Pix[offset] })
}

// isAllLike reports whether no sample in a box is further from the one that is expected at its offset than slack.
func isAllLike(m *image.NRGBA, box image.Rectangle, slack uint8, expected func(offset int) uint8) bool {
	for y := box.Min.Y; y < box.Max.Y; y++ {
		for i, end := m.PixOffset(box.Min.X, y), m.PixOffset(box.Max.X, y); i < end; i++ {
			if level, other := m.Pix[i], expected(i); max(level, other)-min(level, other) > slack {
				return false
			}
		}
	}
	return true
}
