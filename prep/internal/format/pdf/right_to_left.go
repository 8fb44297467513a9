package pdf

import (
	"slices"
	"unicode"

	"github.com/klippa-app/go-pdfium/requests"
)

func isRightToLeft(code rune) bool {
	const firstHebrew = 0x0590
	return code >= firstHebrew && unicode.In(code, unicode.Hebrew, unicode.Arabic, unicode.Syriac, unicode.Thaana) &&
		!unicode.IsDigit(code)
}

// readingOrder lists the indices of the characters as they are read. PDFium gives the letters of a Hebrew or Arabic
// word in either order, depending on how the file draws them, so their positions decide.
func (t pageText) readingOrder(codes []rune) ([]int, error) {
	order := make([]int, len(codes))
	for i := range order {
		order[i] = i
	}
	for start := 0; start < len(codes); start++ {
		end := start
		for end < len(codes) && isRightToLeft(codes[end]) {
			end++
		}
		if end-start > 1 {
			backwards, err := t.isLeftOf(start, end-1)
			if err != nil {
				return nil, err
			}
			if backwards {
				slices.Reverse(order[start:end])
			}
		}
		start = end
	}
	return order, nil
}

// isLeftOf compares two characters along their baseline.
func (t pageText) isLeftOf(first, second int) (bool, error) {
	from, err := t.library.FPDFText_GetCharOrigin(&requests.FPDFText_GetCharOrigin{TextPage: t.handle, Index: first})
	if err != nil {
		return false, err
	}
	to, err := t.library.FPDFText_GetCharOrigin(&requests.FPDFText_GetCharOrigin{TextPage: t.handle, Index: second})
	if err != nil {
		return false, err
	}
	at, err := t.library.FPDFText_GetMatrix(&requests.FPDFText_GetMatrix{TextPage: t.handle, Index: first})
	if err != nil {
		return false, err
	}
	return (to.X-from.X)*float64(at.Matrix.A)+(to.Y-from.Y)*float64(at.Matrix.B) > 0, nil
}
