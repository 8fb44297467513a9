package prep

import (
	"context"
	"path"
	"strings"

	"viewimage/env/fault"
	"viewimage/prep/caveat"
	"viewimage/prep/internal/admit"
	"viewimage/prep/internal/document"
	"viewimage/prep/internal/text"
)

// search has a document laid out only if it has a match, since that takes seconds.
func (in reading) search(ctx context.Context, doc *document.Document, from TextPlace) (t FileText, err error) {
	search := text.Search{
		Query: text.NewQuery(in.Find), Hidden: in.Hidden, Page: from.Page, Skip: from.Offset, Limit: in.Limit,
		Deadline: in.Deadline,
	}
	source, err := in.textOf(ctx, doc)
	if err != nil {
		return t, err
	}
	t = describeText(doc)
	t.Caveats = t.Caveats.With(source.Caveats...)
	if t.Found, err = search.In(ctx, source); err != nil {
		return t, err
	}
	if len(t.Matches) == 0 {
		return t.withOutlineMatch(ctx, source, search.Query), ctx.Err()
	}
	if laidOut, err := printed(ctx, doc); err != nil {
		return t, err
	} else if laidOut != doc {
		return in.search(ctx, laidOut, from)
	}
	for i := 0; doc.Timeline != nil && doc.Pages > 1 && i < len(t.Matches); i++ {
		frame, err := describePage(ctx, doc, t.Matches[i].Page)
		if t.Matches[i].Time = frame.Time; err != nil {
			return t, err
		}
	}
	if first := t.Matches[0]; !first.Box.Empty() {
		if page, err := doc.Page(ctx, first.Page); err == nil { // a page that is too large to draw still has its text
			t.FirstMatchPage = page.Upright()
		}
	}
	return t, nil
}

// withOutlineMatch keeps "no match" from standing for bookmarks and the names of sheets, which are on no page.
func (t FileText) withOutlineMatch(ctx context.Context, source *document.Text, query text.Query) FileText {
	if source.Outline == nil || t.Total > 0 {
		return t
	}
	outline, _ := source.Outline(ctx) // a damaged one has nothing to find
	for _, heading := range outline {
		for range query.In(heading.Title) {
			t.Caveats.Add(caveat.InOutline(text.Line(heading.Title), heading.Page))
			return t
		}
	}
	return t
}

// several lists or searches the documents in a container.
func (in reading) several(ctx context.Context, container *document.Document) (*Text, error) {
	if err := admit.Costly(ctx); err != nil {
		return nil, err
	}
	members, caveats := leaves(ctx, container)
	if in.From.File >= len(members) {
		return nil, document.ErrCursor
	}
	t := &Text{IsSeveral: true, TotalFiles: len(members), FirstFile: in.From.File, Caveats: caveats}
	members = members[in.From.File:]
	const mostListed = 200
	described := 0
	taken, err := text.InOrder(ctx, in.Deadline, len(members), func(ctx context.Context, i int) (FileText, error) {
		var from TextPlace
		if i == 0 {
			from = in.From
		}
		file, err := in.member(ctx, members[i], from)
		file.Label, file.Failure = members[i].Label, err
		return file, ctx.Err()
	}, func(file FileText) bool {
		file.Matches = file.Matches[:min(len(file.Matches), in.Limit-described)]
		described += len(file.Matches)
		t.Files = append(t.Files, file)
		if in.Find == "" {
			return len(t.Files) < mostListed
		}
		if file.Failure == nil && file.End < file.Pages {
			t.Next = &TextPlace{File: in.From.File + len(t.Files) - 1, Page: file.End}
		}
		return t.Next == nil
	})
	if t.Next == nil && taken < len(members) {
		t.Next = &TextPlace{File: in.From.File + taken}
	}
	return t, err
}

func (in reading) member(ctx context.Context, member document.Member, from TextPlace) (_ FileText, err error) {
	defer fault.Catch(&err)
	doc, err := member.Open(ctx)
	switch {
	case err != nil:
		return FileText{}, asNoText(err)
	case in.Find == "":
		return describeText(doc), nil
	case isGuessed(doc) && from != (TextPlace{File: from.File}): // the place is one of the printed pages
		if doc, err = printed(ctx, doc); err != nil {
			return FileText{}, err
		}
	}
	return in.search(ctx, doc, from)
}

// leaves puts the members of each zip in its place. One that cannot be opened stays, to be reported in its turn.
func leaves(ctx context.Context, container *document.Document) (all []document.Member, caveats caveat.Set) {
	caveats = unreadCaveats(container)
	for _, member := range container.Members {
		if strings.EqualFold(path.Ext(member.Label), ".zip") {
			inner, err := member.Open(ctx)
			if err == nil && inner.IsContainer() {
				members, innerCaveats := leaves(ctx, inner)
				caveats.Add(innerCaveats...)
				for _, leaf := range members {
					all = append(all, document.Member{Label: member.Label + "/" + leaf.Label, Open: leaf.Open})
				}
				continue
			}
		}
		all = append(all, member)
	}
	return all, caveats
}
