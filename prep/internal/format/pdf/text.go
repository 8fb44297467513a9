package pdf

import (
	"errors"
	"image"
	"slices"
	"sort"
	"unicode/utf16"
	"unicode/utf8"

	pdferrors "github.com/klippa-app/go-pdfium/errors"
	"github.com/klippa-app/go-pdfium/requests"
)

// maxTextBytes ends a response early, so that many huge pages are never held at once.
const maxTextBytes = 1 << 20

func (d *openDocument) texts(q textRequest) ([]PageText, error) {
	var pages []PageText
	for bytes := 0; len(pages) < q.Count && bytes < maxTextBytes; {
		var text string
		err := d.withText(q.First+len(pages), func(_ requests.Page, t pageText) error {
			spelled, err := t.spell()
			text = spelled.text
			return err
		})
		damaged := errors.Is(err, pdferrors.ErrPage)
		if err != nil && !damaged {
			return nil, err
		}
		pages = append(pages, PageText{Text: text, Damaged: damaged})
		bytes += len(text)
	}
	return pages, nil
}

// withText frees nothing if use fails, because the whole instance is then discarded.
func (d *openDocument) withText(index int, use func(requests.Page, pageText) error) error {
	loaded, err := d.library.FPDF_LoadPage(&requests.FPDF_LoadPage{Document: d.handle, Index: index})
	if err != nil {
		return err
	}
	page := requests.Page{ByReference: &loaded.Page}
	text, err := d.loadText(page)
	if err != nil {
		return err
	}
	if err := use(page, text); err != nil {
		return err
	}
	text.close()
	_, err = d.library.FPDF_ClosePage(&requests.FPDF_ClosePage{Page: loaded.Page})
	return err
}

// spelling is a page's text, and the way back from it to PDFium's characters.
type spelling struct {
	text    string
	indices []int // of the characters, in reading order
	offsets []int // the byte of text at which each of those starts
}

// characters is the span of PDFium's indices that covers a range of the text.
func (s spelling) characters(r Range) (first, end int) {
	covered := s.indices[sort.SearchInts(s.offsets, r.Start+1)-1 : sort.SearchInts(s.offsets, r.End)]
	return slices.Min(covered), slices.Max(covered) + 1
}

func (t pageText) spell() (spelling, error) {
	codes, err := t.codes()
	if err != nil {
		return spelling{}, err
	}
	indices, err := t.readingOrder(codes)
	if err != nil {
		return spelling{}, err
	}
	spelled := make([]byte, 0, len(codes))
	offsets := make([]int, len(codes))
	for position, i := range indices {
		offsets[position] = len(spelled)
		switch code := codes[i]; {
		case code == 0x02, code == 0xfffe: // PDFium's two marks for a hyphen that ends a line
			spelled = append(spelled, "-\n"...)
		case code == '\r', code == 0:
		case utf16.IsSurrogate(code):
			if i+1 < len(codes) && utf16.DecodeRune(code, codes[i+1]) != utf8.RuneError {
				spelled = utf8.AppendRune(spelled, utf16.DecodeRune(code, codes[i+1]))
			}
		default:
			spelled = utf8.AppendRune(spelled, code)
		}
	}
	return spelling{string(spelled), indices, offsets}, nil
}

// codes returns one code for each of PDFium's characters. Some are halves of a surrogate pair.
func (t pageText) codes() ([]rune, error) {
	count, err := t.library.FPDFText_CountChars(&requests.FPDFText_CountChars{TextPage: t.handle})
	if err != nil || count.Count < 1 {
		return nil, err
	}
	whole, err := t.library.FPDFText_GetText(&requests.FPDFText_GetText{TextPage: t.handle, Count: count.Count})
	if err != nil {
		return nil, err
	}
	if codes := []rune(whole.Text); len(codes) == count.Count {
		return codes, nil
	}
	// The quick call has left characters out, or joined them, so its text does not line up with their boxes.
	codes := make([]rune, count.Count)
	for i := range codes {
		code, err := t.library.FPDFText_GetUnicode(&requests.FPDFText_GetUnicode{TextPage: t.handle, Index: i})
		if err != nil {
			return nil, err
		}
		codes[i] = rune(code.Unicode)
	}
	return codes, nil
}

func (d *openDocument) boxes(q boxesRequest) ([]image.Rectangle, error) {
	size, err := d.measure(q.Page)
	if err != nil {
		return nil, err
	}
	boxes := make([]image.Rectangle, len(q.Ranges))
	err = d.withText(q.Page, func(page requests.Page, t pageText) error {
		spelled, err := t.spell()
		if err != nil {
			return err
		}
		for i, r := range q.Ranges {
			first, end := spelled.characters(r)
			if boxes[i], err = t.box(page, size, first, end); err != nil {
				return err
			}
		}
		return nil
	})
	return boxes, err
}

// box is the rectangle around the characters from first up to end, on a page that is drawn at this size.
func (t pageText) box(page requests.Page, size image.Point, first, end int) (image.Rectangle, error) {
	count, err := t.library.FPDFText_CountRects(&requests.FPDFText_CountRects{
		TextPage: t.handle, StartIndex: first, Count: end - first,
	})
	if err != nil {
		return image.Rectangle{}, err
	}
	var around image.Rectangle
	for i := range count.Count {
		r, err := t.library.FPDFText_GetRect(&requests.FPDFText_GetRect{TextPage: t.handle, Index: i})
		if err != nil {
			return image.Rectangle{}, err
		}
		var corners [2]image.Point
		for j, corner := range [2][2]float64{{r.Left, r.Top}, {r.Right, r.Bottom}} {
			at, err := t.library.FPDF_PageToDevice(&requests.FPDF_PageToDevice{
				Page: page, SizeX: size.X, SizeY: size.Y, PageX: corner[0], PageY: corner[1],
			})
			if err != nil {
				return image.Rectangle{}, err
			}
			corners[j] = image.Pt(int(int32(at.DeviceX)), int(int32(at.DeviceY))) // the binding loses the sign
		}
		// The corners were rounded to the nearest pixel, which may have cut ink off.
		outer := image.Rectangle{Min: corners[0], Max: corners[1]}.Canon().Inset(-1)
		around = around.Union(outer.Intersect(image.Rectangle{Max: size}))
	}
	return around, nil
}
