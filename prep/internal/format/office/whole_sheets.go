package office

import (
	"context"
	"slices"

	"viewimage/env/fault"
	"viewimage/prep/caveat"
	"viewimage/prep/internal/container/archive"
	"viewimage/prep/internal/document"
	"viewimage/prep/internal/format/office/opc"
)

const (
	maxSheetBytes = 4 << 20 // of XML, which is about 100,000 cells
	maxSheetSide  = 262144  // in points, which is about 20,000 rows
	maxDrawnRows  = 1000    // LibreOffice 7.4 leaves a page blank after 1,022

	sheetsNamespace = "http://schemas.openxmlformats.org/spreadsheetml/2006/main"
)

var errLargeSheet = fault.Refused.Errorf("this sheet is too large to draw. Read or search it with read_document")

// sheetSizes names, by their index, the sheets that cannot be drawn in full.
type sheetSizes struct {
	leftBlank map[int]bool
	caveats   map[int]caveat.Set
}

type pageFunc = func(context.Context, int) (*document.Page, error)

// checked refuses such a sheet, or warns of it.
func (s sheetSizes) checked(page pageFunc) pageFunc {
	return func(ctx context.Context, index int) (*document.Page, error) {
		if s.leftBlank[index] {
			return nil, errLargeSheet
		}
		p, err := page(ctx, index)
		if err != nil {
			return nil, err
		}
		if max(p.Size.X, p.Size.Y) > maxSheetSide {
			return nil, errLargeSheet
		}
		p.Caveats.Add(s.caveats[index]...)
		return p, nil
	}
}

// readySheets gives the parts to replace in a workbook whose sheets are to be printed whole. A sheet that is too large
// is left blank, so that it holds up no other.
func readySheets(ctx context.Context, zipped *archive.Archive) (replaced map[string][]byte, sizes sheetSizes, _ error) {
	parts, err := opc.Open(ctx, zipped)
	if err != nil {
		return nil, sizes, err
	}
	main, err := parts.Tree(ctx, parts.Main)
	if err != nil {
		return nil, sizes, err
	}
	related, err := parts.Relationships(ctx, parts.Main)
	if err != nil {
		return nil, sizes, err
	}
	w, err := newWidener(ctx, parts, related)
	if err != nil {
		return nil, sizes, err
	}
	empty := func(root string) []byte { return []byte("<" + root + ` xmlns="` + sheetsNamespace + `"/>`) }
	replaced, sizes = map[string][]byte{}, sheetSizes{map[int]bool{}, map[int]caveat.Set{}}
	listed := slices.Collect(main.Child("sheets").Elements)
	for index, sheet := range listed {
		name := related.ByID(sheet.RelationshipID()).Target
		switch member := parts.File(name); {
		case member == nil:
		case member.UncompressedSize64 > maxSheetBytes:
			replaced[member.Name], sizes.leftBlank[index] = empty("worksheet"), true
		case replaced[member.Name] == nil:
			var e extent
			if replaced[member.Name], e, err = w.widened(ctx, name); err != nil {
				return nil, sizes, err
			}
			replaced[member.Name] = withNamedTotals(ctx, parts, name, replaced[member.Name])
			e.caveats.AddIf(e.filled.row > maxDrawnRows, caveat.RowsLeftBlank)
			sizes.caveats[index] = e.caveats
		}
	}
	if chain := parts.File(related.Part("calcChain")); chain != nil { // it lists every formula, and is of no use here
		replaced[chain.Name] = empty("calcChain")
	}
	switch shared := parts.File(related.Part("sharedStrings")); {
	case len(sizes.leftBlank) == 0:
	case len(sizes.leftBlank) == len(listed):
		return nil, sizes, errLargeSheet
	case shared != nil && shared.UncompressedSize64 > maxSheetBytes:
		replaced[shared.Name] = w.usedStrings()
	}
	return replaced, sizes, nil
}
