package web

import (
	"context"
	"image"
	"strings"

	"viewimage/prep/internal/block"
	"viewimage/prep/internal/document"
	"viewimage/prep/internal/render/resample"
)

// maxChecked bounds the pixels that are drawn to check words. At the usual width, that is 13,000 rows.
const maxChecked = 16 << 20

// flatBoxes are those of the words of which the picture shows nothing, such as white ones on white. Styles cannot tell,
// since anything may lie behind a word.
func (v *view) flatBoxes(ctx context.Context, page block.Page) (map[image.Rectangle]bool, error) {
	size := v.size()
	size.Y = min(size.Y, maxChecked/size.X)
	drawn, err := resample.Whole(ctx, &document.Page{Size: size, Vector: true, Decode: v.draw})
	if err != nil {
		return nil, err
	}
	pixels, flat := drawn.NRGBA(), map[image.Rectangle]bool{}
	for _, b := range page.Blocks {
		for words := range b.Runs {
			for _, w := range words {
				if !w.Box.Empty() && w.Box.In(pixels.Rect) && isFlat(pixels, w.Box) {
					flat[w.Box] = true
				}
			}
		}
	}
	return flat, nil
}

// hideUnseen marks the words whose boxes are flat.
func hideUnseen(page block.Page, flat map[image.Rectangle]bool) {
	hider := block.Hider{}
	for _, b := range page.Blocks {
		for words := range b.Runs {
			for i, w := range words {
				isLetters := strings.TrimSpace(w.Text) != "" && !w.Mark.Has(block.Picture) && !w.Mark.Has(block.Field)
				if isLetters && flat[w.Box] {
					hider.Hide(&words[i])
				}
			}
		}
	}
}

func isFlat(m *image.NRGBA, box image.Rectangle) bool {
	const unseen = 4 // levels
	corner := m.Pix[m.PixOffset(box.Min.X, box.Min.Y):][:4]
	for y := box.Min.Y; y < box.Max.Y; y++ {
		for i, level := range m.Pix[m.PixOffset(box.Min.X, y):][:4*box.Dx()] {
			if max(level, corner[i%4])-min(level, corner[i%4]) > unseen {
				return false
			}
		}
	}
	return true
}
