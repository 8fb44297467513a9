package pdf

import (
	"math"
	"slices"

	"github.com/klippa-app/go-pdfium/enums"
	"github.com/klippa-app/go-pdfium/requests"
)

// loadText reads a page's text as if the page were turned so that the text is upright. PDFium sorts the pieces of a
// line from left to right as the page is shown, which scrambles a line that runs in another direction.
func (d *openDocument) loadText(page requests.Page) (pageText, error) {
	text, err := d.loadTextAsShown(page)
	if err != nil {
		return pageText{}, err
	}
	shown, err := d.library.FPDFPage_GetRotation(&requests.FPDFPage_GetRotation{Page: page})
	if err != nil {
		return pageText{}, err
	}
	upright, err := text.uprightRotation(shown.PageRotation)
	if err != nil || upright == shown.PageRotation {
		return text, err
	}
	text.close()
	if err := d.rotate(page, upright); err != nil {
		return pageText{}, err
	}
	if text, err = d.loadTextAsShown(page); err != nil {
		return pageText{}, err
	}
	return text, d.rotate(page, shown.PageRotation)
}

func (d *openDocument) loadTextAsShown(page requests.Page) (pageText, error) {
	loaded, err := d.library.FPDFText_LoadPage(&requests.FPDFText_LoadPage{Page: page})
	if err != nil {
		return pageText{}, err
	}
	return pageText{d.library, loaded.TextPage}, nil
}

func (d *openDocument) rotate(page requests.Page, to enums.FPDF_PAGE_ROTATION) error {
	_, err := d.library.FPDFPage_SetRotation(&requests.FPDFPage_SetRotation{Page: page, Rotate: to})
	return err
}

// uprightRotation is the page rotation under which most of a sample of the characters are upright.
func (t pageText) uprightRotation(shown enums.FPDF_PAGE_ROTATION) (enums.FPDF_PAGE_ROTATION, error) {
	const samples = 15
	count, err := t.library.FPDFText_CountChars(&requests.FPDFText_CountChars{TextPage: t.handle})
	if err != nil || count.Count < 1 {
		return shown, err
	}
	var votes [4]int
	for i := range samples {
		at, err := t.library.FPDFText_GetMatrix(&requests.FPDFText_GetMatrix{
			TextPage: t.handle, Index: i * count.Count / samples,
		})
		if err != nil {
			return shown, err
		}
		quarterTurns := math.Atan2(float64(at.Matrix.B), float64(at.Matrix.A)) / (math.Pi / 2)
		votes[int(math.Round(quarterTurns))&3]++
	}
	return enums.FPDF_PAGE_ROTATION(slices.Index(votes[:], slices.Max(votes[:]))), nil
}
