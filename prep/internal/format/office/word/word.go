// Package word reads the text of a Word file.
package word

import (
	"context"
	"io"

	"viewimage/env/fault"
	"viewimage/prep/internal/block"
	"viewimage/prep/internal/container/archive"
	"viewimage/prep/internal/document"
	"viewimage/prep/internal/format/office/compose"
	"viewimage/prep/internal/format/office/drawing"
	"viewimage/prep/internal/format/office/opc"
)

// reader holds what all the stories of a file share.
type reader struct {
	*compose.Source
	main     compose.Part
	settings *opc.Node
	theme    drawing.Theme
	paper    ground
	styles   styles
	lists    lists
	pages    pages
	sections sections

	footnotes, endnotes, comments *asides
}

// Read gives a file's text. Its pages are parts between page breaks, or of about a page's length.
func Read(ctx context.Context, zipped *archive.Archive) (*document.Text, error) {
	file, err := opc.Open(ctx, zipped)
	if err != nil {
		return nil, err
	}
	related, err := file.Relationships(ctx, file.Main)
	if err != nil {
		return nil, err
	}
	r := newReader(compose.NewSource(ctx, file), related)
	body := r.newStory(r.main)
	body.isBody = true
	root, err := file.Stream(ctx, file.Main, "body", func(some *opc.Node) error {
		if some != nil {
			r.paper = r.paperOf((*opc.Node)(some.Parent))
		}
		body.readBlocks(some, place{ground: r.paper})
		return r.Err
	})
	if err != nil {
		return nil, err
	}
	if !root.Is("document") {
		return nil, fault.Damaged.Errorf("its main part is not a Word document")
	}
	body.finish()
	r.addUnreferenced()
	pages := r.pages.finish()
	if r.Err != nil {
		return nil, r.Err
	}
	for i, page := range pages {
		pages[i].Unchecked = page.Unchecked || len(page.Blocks) > 0 && !r.paper.colour.Known()
	}
	text := document.TextOf(pages...)
	text.Guessed, text.Caveats = true, r.Caveats
	text.Outline = func(context.Context) ([]document.Heading, error) { return outline(pages), nil }
	return text, nil
}

// HasWhitePaper reports whether a file's pages have no colour of their own, which a print may leave out.
func HasWhitePaper(ctx context.Context, zipped *archive.Archive) (white bool) {
	if file, err := opc.Open(ctx, zipped); err == nil {
		_, _ = file.Stream(ctx, file.Main, "body", func(some *opc.Node) error {
			white = some != nil && isWhite((*opc.Node)(some.Parent))
			return io.EOF // the colour comes before the body
		})
	}
	return white
}

func newReader(source *compose.Source, related opc.Relationships) *reader {
	part := func(ofType string) compose.Part { return source.Part(related.Part(ofType)) }
	r := &reader{Source: source, main: compose.Part{Relationships: related}, settings: part("settings").Root}
	r.theme = drawing.Theme{Root: part("theme").Root}
	r.pages.faint = map[*block.Mark]bool{}
	r.styles = newStyles(part("styles").Root)
	r.lists = newLists(part("numbering").Root)
	r.footnotes = newAsides(part("footnotes"), r.settings.Child("footnotePr"), "decimal")
	r.endnotes = newAsides(part("endnotes"), r.settings.Child("endnotePr"), "lowerRoman")
	r.comments = newAsides(part("comments"), nil, "")
	return r
}

func outline(pages []block.Page) (headings []document.Heading) {
	for i, page := range pages {
		for _, b := range page.Blocks {
			if b.Kind != block.Heading {
				continue
			}
			if title := compose.Title(b.Words); title != "" {
				headings = append(headings, document.Heading{Title: title, Depth: b.Level, Page: i})
			}
		}
	}
	return headings
}
