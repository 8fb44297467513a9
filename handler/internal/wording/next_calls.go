package wording

import (
	"fmt"

	"viewimage/handler/internal/open"
	"viewimage/prep"
	"viewimage/schema"
)

// NextCalls gives the exact calls that would show more, of the tools that are on. With atOriginal, the picture had a
// larger budget than the next call will.
func (v Voice) NextCalls(f *open.File, m *prep.Image, did schema.InspectArguments, atOriginal bool) (n Notes) {
	isOpening := did.Page == nil && did.Region == nil && did.Tile == nil
	n.add(isOpening && m.Source.Text && m.Source.Pages > 1 && v.offers(schema.ReadDocument),
		"%s reads and searches its text", schema.ReadDocument)
	if !v.offers(schema.InspectImage) {
		return n
	}
	n = append(n, v.levelsCall(f, m, did)...)
	if source := m.Source; source.MemberPages > 1 && m.SheetPages == 0 && (f.IsFolder() || source.Format == "zip") {
		member := schema.InspectArguments{Path: f.PathOf(m.Pages[0].Label), Page: new(2)}
		n.add(true, "that file has %d pages; its next: %s", source.MemberPages, v.inspectCall(f, member))
	}
	// What holds for the whole file goes on to the next call.
	same := schema.InspectArguments{Order: did.Order, MaxSide: did.MaxSide, Rotate: did.Rotate, Levels: did.Levels}
	nextTile := same
	nextTile.Page, nextTile.Time, nextTile.Region, nextTile.Units = did.Page, did.Time, did.Region, did.Units
	nextTile.Tile = new(1)
	if did.Tile != nil && *did.Tile < m.Tiles {
		nextTile.Tile = new(*did.Tile + 1)
		n.add(true, "tile %d of %d; next: %s", *did.Tile, m.Tiles, v.inspectCall(f, nextTile))
		return n
	}
	n.add(did.Tile != nil, "tile %d of %[1]d", m.Tiles)
	if m.SheetPages > 0 {
		same.Region = did.Region
	}
	if did.Region == nil || did.Tile != nil || m.SheetPages > 0 {
		n = append(n, v.nextPages(f, m, same)...)
	}
	if did.Tile == nil && did.MaxSide == 0 && m.Tiles > 1 && losesDetail(m) {
		tiles := fmt.Sprint(m.Tiles, " tiles")
		if atOriginal {
			tiles = "tiles" // there will be more of them
		}
		n.add(true, "for full detail, read its %s, or give a region: %s", tiles, v.inspectCall(f, nextTile))
	}
	return n
}

func (v Voice) nextPages(f *open.File, m *prep.Image, next schema.InspectArguments) (n Notes) {
	last := m.Source.Page + max(m.SheetPages-1, 0)
	switch {
	case m.Span != nil:
		next.Time = new(Seconds(*m.Pages[len(m.Pages)/2].Time))
		n.add(true, "for one frame, give its time, and for a shorter span add until: %s", v.inspectCall(f, next))
	case last < m.Source.Pages:
		next.Page, next.Sheet = new(last+1), m.SheetPages > 0
		n.add(true, "next %s: %s", pageWord(m.Source), v.inspectCall(f, next))
	case m.SheetPages > 1:
		next.Page = &m.Pages[0].Number
		n.add(true, "for one %s, give its number: %s", pageWord(m.Source), v.inspectCall(f, next))
	}
	return n
}

// losesDetail reports whether tiles would show more. A drawing has no pixels to lose, and its print stays legible a
// little below its own size.
func losesDetail(m *prep.Image) bool {
	shown, source := max(m.Shown.X, m.Shown.Y), max(m.Region.Dx(), m.Region.Dy())
	if m.Source.Vector {
		return 3*shown < 2*source
	}
	return shown < source
}

// MeantInspection names the call for a model that gave view_image these arguments of inspect_image.
func (v Voice) MeantInspection(f *open.File, arguments schema.InspectArguments) (n Notes) {
	n.add(true, "for what you asked, call %s", v.inspectCall(f, arguments))
	return n
}
