package prep

import (
	"context"

	"viewimage/prep/caveat"
	"viewimage/prep/internal/document"
)

// inline lists, searches or reads the pictures of a notebook or JSON. Page N is picture N, as when it is looked at.
func (in reading) inline(ctx context.Context, doc *document.Document) (*Text, error) {
	if in.HasPage && (in.From.Page < 0 || in.From.Page >= doc.Pages) {
		return nil, noSuchPage(in.From.Page+1, doc.Pages)
	}
	if in.Find == "" && (in.HasPage || in.From.Offset > 0 || doc.Pages == 1) {
		return in.inlinePage(ctx, doc)
	}
	if in.HasPage {
		in.From = TextPlace{File: in.From.Page}
	}
	t, err := in.several(ctx, doc)
	if err != nil {
		return nil, err
	}
	for i := range t.Files {
		t.Files[i].OuterPage = in.From.File + i + 1
	}
	return t, nil
}

func (in reading) inlinePage(ctx context.Context, doc *document.Document) (*Text, error) {
	if in.From.Page >= doc.Pages {
		return nil, document.ErrCursor
	}
	member, err := doc.Members[in.From.Page].Open(ctx)
	if err != nil {
		return nil, asNoText(err)
	}
	in.From, in.Limit = TextPlace{}, 0 // which leaves the first page
	t, err := in.one(ctx, member)
	if err != nil {
		return nil, err
	}
	own, whole := t.Files[0], describeText(doc)
	whole.Caveats.AddIf(doc.Label != nil, caveat.OnlyPictures)
	whole.Caveats.AddIf(own.Pages > 1, caveat.LaterPagesUnread(own.Pages))
	whole.Caveats.Add(own.Caveats...)
	return &Text{Files: []FileText{whole}, TotalFiles: 1, Read: t.Read}, nil
}
