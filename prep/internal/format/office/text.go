package office

import (
	"context"
	"path"
	"slices"
	"strings"

	"viewimage/env/fault"
	"viewimage/prep/caveat"
	"viewimage/prep/internal/align"
	"viewimage/prep/internal/block"
	"viewimage/prep/internal/convert"
	"viewimage/prep/internal/document"
	"viewimage/prep/internal/format/office/opc"
	"viewimage/prep/internal/format/office/slides"
	"viewimage/prep/internal/format/office/word"
	"viewimage/prep/internal/memo"
)

// read gives the text as its reader does.
func (f *file) read(ctx context.Context) (*document.Text, error) {
	return memo.Do(ctx, f.Kept, f.key("text"), func() (*document.Text, int64, error) {
		modern, caveats, err := f.asOpenXML(ctx)
		if err != nil {
			return nil, 0, err
		}
		text, err := f.Kind.family.read(ctx, modern.Zipped)
		if err != nil {
			return nil, 0, err
		}
		text.Caveats = text.Caveats.With(caveats...)
		var bytes int64
		for _, member := range modern.Zipped.Files {
			if path.Ext(member.Name) == ".xml" {
				bytes += 3 * int64(min(member.UncompressedSize64, 1<<30)) // as words, it is larger
			}
		}
		return text, bytes, nil
	})
}

// guessed is a text whose pages are not those of a picture.
func (f *file) guessed(text *document.Text) *document.Text {
	guessed := *text
	guessed.Guessed = true
	if f.Kind.family == texts {
		note := caveat.PartsForPages
		if convert.Installed(convert.Office) {
			note = caveat.NotLaidOut
		}
		guessed.Caveats = guessed.Caveats.With(note)
	}
	return &guessed
}

// count is the number of slides or sheets, for far less than reading them costs. It is 0 if it is not known.
func (f *file) count(ctx context.Context) (pages int) {
	if !f.Kind.isOpenXML() || f.Kind.family == texts {
		return 0
	}
	parts, err := opc.Open(ctx, f.Zipped)
	if err != nil {
		return 0
	}
	main, _ := parts.Tree(ctx, parts.Main) // the reader will report it
	for range main.Child(f.Kind.family.list).Elements {
		pages++
	}
	return pages
}

// unreadText is read only if its pages are asked for. They are slides or sheets, and any other text is one page.
func (f *file) unreadText(ctx context.Context) *document.Text {
	count := max(f.count(ctx), 1)
	read := once(f.read)
	pages := func(ctx context.Context, first, wanted int) ([]block.Page, error) {
		text, err := read(ctx)
		switch {
		case err != nil:
			return nil, err
		case text.Count == count:
			return text.Pages(ctx, first, wanted)
		case count > 1:
			return nil, errOtherPages
		}
		parts, err := allPages(ctx, text)
		var whole block.Page
		for _, part := range parts {
			whole.Blocks = append(whole.Blocks, part.Blocks...)
		}
		return []block.Page{whole}, err
	}
	return f.guessed(&document.Text{Count: count, Pages: pages})
}

var errOtherPages = fault.Refused.Errorf("it does not have one page for each of its slides or sheets")

func allPages(ctx context.Context, text *document.Text) (all []block.Page, _ error) {
	for len(all) < text.Count {
		pages, err := text.Pages(ctx, len(all), text.Count-len(all))
		if err != nil {
			return nil, err
		}
		all = append(all, pages...)
	}
	return all, nil
}

// flowedText is the reader's text, cut into the pages of its print. It is read only if it is asked for.
func (f *file) flowedText(printed *document.Text, trust align.Trust) *document.Text {
	flowed := once(func(ctx context.Context) ([]block.Page, error) {
		return memo.Do(ctx, f.Kept, f.key("pages"), func() ([]block.Page, int64, error) {
			text, err := f.read(ctx)
			if err != nil {
				return nil, 0, err
			}
			source, err := allPages(ctx, text)
			if err != nil {
				return nil, 0, err
			}
			places, err := allPages(ctx, printed)
			if err != nil {
				return nil, 0, err
			}
			modern, _, err := f.asOpenXML(ctx)
			if err != nil {
				return nil, 0, err
			}
			pages, err := align.Pages(ctx, source, places, partialIf(!word.HasWhitePaper(ctx, modern.Zipped), trust))
			return pages, bytesOf(pages...), err
		})
	})
	return &document.Text{
		Count: printed.Count,
		Pages: func(ctx context.Context, first, count int) ([]block.Page, error) {
			pages, err := flowed(ctx)
			if err != nil {
				return nil, err
			}
			return pages[first:min(first+count, len(pages))], nil
		},
		Outline: func(ctx context.Context) ([]document.Heading, error) {
			pages, err := flowed(ctx)
			return outline(pages), err
		},
	}
}

// placedText is the reader's slides or sheets, with the boxes of their print. Each is read when it is asked for.
func (f *file) placedText(printed *document.Document, trust align.Trust) *document.Text {
	read, findAnimated := once(f.read), once(f.animated)
	pages := func(ctx context.Context, index, _ int) ([]block.Page, error) {
		text, err := read(ctx)
		if err != nil {
			return nil, err
		}
		animated, err := findAnimated(ctx)
		if err != nil {
			return nil, err
		}
		if text.Count != printed.Pages {
			return nil, errOtherPages
		}
		if _, err := printed.Page(ctx, index); err != nil { // what cannot be drawn still has its words
			return text.Pages(ctx, index, 1)
		}
		return memo.Do(ctx, f.Kept, key{f.version, "page", index}, func() ([]block.Page, int64, error) {
			source, err := text.Pages(ctx, index, 1)
			if err != nil {
				return nil, 0, err
			}
			places, err := printed.Text.Pages(ctx, index, 1)
			if err != nil {
				return source, bytesOf(source...), ctx.Err()
			}
			isStillSlide := index < len(animated) && !animated[index]
			page, err := align.Page(ctx, source[0], places[0], partialIf(!isStillSlide, trust))
			return []block.Page{page}, bytesOf(page), err
		})
	}
	return &document.Text{Count: printed.Pages, Batch: 1, Pages: pages}
}

func partialIf(showsPart bool, otherwise align.Trust) align.Trust {
	if showsPart {
		return align.Partial
	}
	return otherwise
}

// animated is [slides.Animated] for a deck, and otherwise empty.
func (f *file) animated(ctx context.Context) ([]bool, error) {
	if f.Kind.family != decks {
		return nil, nil
	}
	return memo.Do(ctx, f.Kept, f.key("animated"), func() ([]bool, int64, error) {
		modern, _, err := f.asOpenXML(ctx)
		if err != nil {
			return nil, 0, err
		}
		animated, err := slides.Animated(ctx, modern.Zipped)
		return animated, int64(len(animated)), err
	})
}

// isWorthPrinting reports whether a deck has words that only its print can check, and is short enough to wait for.
func isWorthPrinting(ctx context.Context, deck *document.Text) bool {
	const mostSlides = 50
	pages, _ := allPages(ctx, deck) // they have been read, so it cannot fail
	return len(pages) <= mostSlides && slices.ContainsFunc(pages, func(p block.Page) bool { return p.Unchecked })
}

func bytesOf(pages ...block.Page) (bytes int64) {
	const perWord, perBox = 80, 32
	for _, page := range pages {
		bytes += perBox * int64(len(page.Printed))
		for _, b := range page.Blocks {
			for run := range b.Runs {
				bytes += perWord * int64(1+len(run))
			}
		}
	}
	return bytes
}

func outline(pages []block.Page) (headings []document.Heading) {
	for index, page := range pages {
		for _, b := range page.Blocks {
			if b.Kind != block.Heading {
				continue
			}
			var title strings.Builder
			title.WriteString(b.Marker + " ")
			for _, w := range b.Words {
				if m := w.Mark; !m.Has(block.Deleted) && !m.Has(block.Comment) && !m.Has(block.Hidden) {
					title.WriteString(w.Text)
				}
			}
			if words := strings.TrimSpace(title.String()); words != "" {
				headings = append(headings, document.Heading{Title: words, Depth: b.Level, Page: index})
			}
		}
	}
	return headings
}
