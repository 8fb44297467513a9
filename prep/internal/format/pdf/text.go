package pdf

import (
	"errors"

	pdferrors "github.com/klippa-app/go-pdfium/errors"

	"viewimage/prep/internal/block"
	"viewimage/prep/internal/layout"
)

// maxTextBytes ends a response early, so that many huge pages are never held at once.
const maxTextBytes = 1 << 20

func (d *openDocument) texts(q textRequest) ([]packedPage, error) {
	var pages []packedPage
	for bytes := 0; len(pages) < q.Count && bytes < maxTextBytes; {
		text, err := d.text(q.First + len(pages))
		if err != nil {
			return nil, err
		}
		pages = append(pages, text)
		bytes += len(text.Text) + len(text.Numbers)
	}
	return pages, nil
}

func (d *openDocument) text(index int) (packedPage, error) {
	p, err := d.loadPage(index)
	if errors.Is(err, pdferrors.ErrPage) {
		return packedPage{Unread: block.Damaged}, nil
	}
	if err != nil {
		return packedPage{}, err
	}
	objects := p.objects()
	words, read, err := p.words(objects)
	if err != nil {
		return packedPage{}, err
	}
	read.Blocks = layout.Blocks(words, objects.rules, layout.Point{X: float32(p.size.X), Y: float32(p.size.Y)})
	return pack(read), d.closePage()
}
