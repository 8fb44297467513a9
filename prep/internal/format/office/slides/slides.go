// Package slides reads the text of a PowerPoint file.
package slides

import (
	"context"
	"image"

	"viewimage/env/fault"
	"viewimage/prep/internal/block"
	"viewimage/prep/internal/container/archive"
	"viewimage/prep/internal/document"
	"viewimage/prep/internal/format/office/compose"
	"viewimage/prep/internal/format/office/drawing"
	"viewimage/prep/internal/format/office/opc"
)

// deck holds what the slides of a file share.
type deck struct {
	*compose.Source
	file      *opc.Package
	main      compose.Part
	bounds    image.Rectangle // of a slide, or empty
	authors   map[string]string
	number    int                  // of the slide that is being read
	templates map[string]*template // by the name of their part
	opaque    map[string]bool      // the pictures, likewise
}

// slide is one that is being read.
type slide struct {
	*deck
	part           compose.Part
	layout, master *template
	theme          drawing.Theme
	background     drawing.Colour
	hasBackdrop    bool     // its background is a picture
	isUnchecked    bool     // some of its text may be covered
	isAnimated     bool     // so any shape may move, or be uncovered
	drawn          []*shape // from the back to the front, with those of the templates
}

// Read gives a file's text, with a page for each slide.
func Read(ctx context.Context, zipped *archive.Archive) (*document.Text, error) {
	file, err := opc.Open(ctx, zipped)
	if err != nil {
		return nil, err
	}
	d := &deck{
		Source: compose.NewSource(ctx, file), file: file, templates: map[string]*template{}, opaque: map[string]bool{},
	}
	if d.main = d.Part(file.Main); d.Err == nil && !d.main.Root.Is("presentation") {
		return nil, fault.Damaged.Errorf("its main part is not a presentation")
	}
	size := d.main.Root.Child("sldSz")
	d.bounds, d.authors = image.Rect(0, 0, size.Int("cx", 0), size.Int("cy", 0)), d.readAuthors()
	var pages []block.Page
	var outline []document.Heading
	for id := range d.main.Root.Child("sldIdLst").Named("sldId") {
		const slideCost = 100 // words, since even an empty one takes time
		if !d.Spend(slideCost) {
			break
		}
		d.number = d.main.Root.Int("firstSlideNum", 1) + len(pages)
		page := d.page(d.Part(d.main.ByID(id.RelationshipID()).Target))
		if len(page.Blocks) > 0 && page.Blocks[0].Kind == block.Heading {
			if title := compose.Title(page.Blocks[0].Words); title != "" {
				outline = append(outline, document.Heading{Title: title, Page: len(pages)})
			}
		}
		pages = append(pages, page)
	}
	switch {
	case d.Err != nil:
		return nil, d.Err
	case len(pages) == 0:
		return nil, fault.NoText.Errorf("it has no slides")
	}
	text := document.TextOf(pages...)
	text.Caveats = d.Caveats
	text.Outline = func(context.Context) ([]document.Heading, error) { return outline, nil }
	return text, nil
}

func (d *deck) page(part compose.Part) block.Page {
	if part.Root == nil {
		return block.Page{Unread: block.Damaged}
	}
	s := &slide{deck: d, part: part, layout: d.template(part.Part("slideLayout"))}
	s.master = d.template(s.layout.Part.Part("slideMaster"))
	s.isAnimated = isAnimated(part.Root)
	s.readColours()

	var inherited []*shape
	if part.Root.Flag("showMasterSp", true) {
		if s.layout.Root.Flag("showMasterSp", true) {
			inherited = s.shapes(s.master.Part, true)
		}
		inherited = append(inherited, s.shapes(s.layout.Part, true)...)
	}
	own := s.shapes(part, false)

	page := block.Page{Slide: true, Hidden: !part.Root.Flag("show", true), Blocks: s.blocks(own)}
	for _, b := range s.blocks(inherited) {
		page.Blocks = append(page.Blocks, s.note([]block.Block{b}, nil)...)
	}
	if s.hasBackdrop {
		page.Blocks = append(page.Blocks, block.Block{Words: s.Picture("background", nil)})
	}
	page.Unchecked = s.isUnchecked
	page.Blocks = append(append(page.Blocks, s.speakerNotes()...), s.comments()...)
	return page
}
