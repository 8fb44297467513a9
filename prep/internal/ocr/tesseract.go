package ocr

import (
	"bytes"
	"context"
	"encoding/xml"
	"fmt"
	"image"
	"strings"

	"viewimage/env/fault"
	"viewimage/prep/internal/convert"
)

// pageMode is how Tesseract looks for text.
type pageMode int

const sparseText pageMode = 11

// tesseract runs the program in languages that it has.
type tesseract struct {
	converters *convert.Runner
	languages  []string
}

// word is what Tesseract read at one place, in the pixels of the bitmap that it was given.
type word struct {
	text       string
	box        image.Rectangle
	confidence int     // from 0 to 100
	baseline   int     // of its line, under its middle
	size       float32 // of its line's font; above 0
}

// maxSide is more than any side of a bitmap that Tesseract takes.
const maxSide = 1 << 15

// recognise reads a bitmap, whose sides must be under [maxSide]. Each setting is NAME=VALUE.
func (t tesseract) recognise(ctx context.Context, grey *image.Gray, mode pageMode, settings ...string) ([]word, error) {
	size := grey.Rect.Size()
	pgm := fmt.Appendf(make([]byte, 0, size.X*size.Y+32), "P5\n%d %d\n255\n", size.X, size.Y)
	for y := range size.Y {
		pgm = append(pgm, grey.Pix[y*grey.Stride:][:size.X]...)
	}
	result, err := t.converters.Convert(ctx, convert.Job{
		Format: convert.OCR, Data: pgm, Languages: t.languages, PageMode: int(mode), Settings: settings,
	})
	if err != nil {
		return nil, err
	}
	return parseHOCR(result.Data)
}

// element is one of hOCR, whose title holds properties such as "bbox 1 2 3 4; x_wconf 96".
type element struct {
	Class    string    `xml:"class,attr"`
	Title    string    `xml:"title,attr"`
	Text     string    `xml:",chardata"`
	Children []element `xml:",any"`
}

func parseHOCR(data []byte) ([]word, error) {
	var root element
	if err := xml.NewDecoder(bytes.NewReader(data)).Decode(&root); err != nil {
		return nil, fault.Machine.Errorf("Tesseract's answer cannot be read. Check that it runs by hand.")
	}
	return root.appendWords(nil), nil
}

// property leaves the values as they are if there is none of that name.
func (e element) property(name string, values ...any) {
	for property := range strings.SplitSeq(e.Title, ";") {
		if rest, ok := strings.CutPrefix(strings.TrimSpace(property), name+" "); ok {
			_, _ = fmt.Sscan(rest, values...)
		}
	}
}

func (e element) box() (r image.Rectangle) {
	e.property("bbox", &r.Min.X, &r.Min.Y, &r.Max.X, &r.Max.Y)
	return r
}

// text includes that of children, in which some versions wrap bold and italic words.
func (e element) text() string {
	text := e.Text
	for _, child := range e.Children {
		text += child.text()
	}
	return strings.TrimSpace(text)
}

func (e element) appendWords(words []word) []word {
	line := e.box()
	slope, offset, size := float32(0), float32(0), float32(line.Dy())
	e.property("baseline", &slope, &offset)
	e.property("x_size", &size)
	for _, child := range e.Children {
		if child.Class != "ocrx_word" {
			words = child.appendWords(words)
			continue
		}
		w := word{text: child.text(), box: child.box(), size: 1}
		if size > 1 && size < maxSide {
			w.size = size
		}
		child.property("x_wconf", &w.confidence)
		w.baseline = line.Max.Y + int(offset+slope*float32((w.box.Min.X+w.box.Max.X)/2-line.Min.X))
		if w.text != "" && !w.box.Empty() {
			words = append(words, w)
		}
	}
	return words
}
