// Package sheets reads an Excel workbook's text from the file itself. Each sheet is one page.
package sheets

import (
	"bytes"
	"context"
	"errors"
	"slices"
	"strings"
	"sync"
	"unicode/utf8"

	"viewimage/env/fault"
	"viewimage/prep/caveat"
	"viewimage/prep/internal/admit"
	"viewimage/prep/internal/block"
	"viewimage/prep/internal/container/archive"
	"viewimage/prep/internal/document"
	"viewimage/prep/internal/format/office/compose"
	"viewimage/prep/internal/format/office/opc"
	"viewimage/prep/internal/xmltree"
)

// workbook holds what it needs of the archive, which lasts for one call only.
type workbook struct {
	styles   styles
	from1904 bool
	isStale  bool              // the writer left it to Excel to work out the formulas
	byName   map[string]*sheet // in lower case

	mu            sync.Mutex
	sheets        []*sheet
	stringsSource []byte // until it is parsed
	strings       []richText
	used          budget
}

type sheet struct {
	page     block.Page
	isParsed bool

	source        []byte       // until it is parsed
	cells         *sheetReader // once they are read, which a drawing may need first
	relationships opc.Relationships
	comments      []comment
	tables        []area
	drawings      []block.Block
	covers        []area // the cells under those
}

// loader takes from the archive all that a workbook needs.
type loader struct {
	*opc.Package
	drawn        *compose.Source
	people       map[string]string // the names of those who wrote comments, by id
	unreadable   map[*sheet]bool
	unpacked     uint64
	commentBytes int
}

// Read opens a workbook. A sheet's cells are parsed when its page is first asked for.
func Read(ctx context.Context, zipped *archive.Archive) (*document.Text, error) {
	parts, err := opc.Open(ctx, zipped)
	if err != nil {
		return nil, err
	}
	l := &loader{Package: parts, drawn: compose.NewSource(ctx, parts), unreadable: map[*sheet]bool{}}
	w, err := l.workbook(ctx)
	if err != nil {
		return nil, err
	}
	l.drawn.Caveats.Add(w.styles.caveats...)
	var outline []document.Heading
	for i, s := range w.sheets {
		l.drawn.Caveats.Add(w.styles.conditions.caveats(s.source)...)
		outline = append(outline, document.Heading{Title: s.page.Name, Page: i})
	}
	return &document.Text{
		Count: len(w.sheets), Caveats: l.drawn.Caveats, Batch: 1, Pages: w.pages,
		Outline: func(context.Context) ([]document.Heading, error) { return outline, nil },
	}, nil
}

func (l *loader) workbook(ctx context.Context) (*workbook, error) {
	root, err := l.Tree(ctx, l.Main)
	if err != nil {
		return nil, err
	}
	related, err := l.Relationships(ctx, l.Main)
	if err != nil {
		return nil, err
	}
	w := &workbook{
		from1904: root.Child("workbookPr").Flag("date1904", false),
		isStale:  root.Child("calcPr").Flag("fullCalcOnLoad", false),
		byName:   map[string]*sheet{},
	}
	if w.styles, err = l.styles(ctx, related); err != nil {
		return nil, err
	}
	if w.stringsSource, err = l.source(ctx, related.Part("sharedStrings")); err != nil {
		return nil, err
	}
	if err := l.findPeople(ctx, related.Part("person")); err != nil {
		return nil, err
	}
	for entry := range root.Child("sheets").Named("sheet") {
		if len(w.sheets) == maxSheets {
			return nil, errManySheets
		}
		s, err := l.sheet(ctx, related.ByID(entry.RelationshipID()).Target)
		if err != nil {
			return nil, err
		}
		state := entry.Attr("state")
		s.page.Name, s.page.Hidden = unescape(entry.Attr("name")), state == "hidden" || state == "veryHidden"
		w.sheets, w.byName[strings.ToLower(s.page.Name)] = append(w.sheets, s), s
	}
	if len(w.sheets) == 0 {
		return nil, fault.Damaged.Errorf("it has no sheets")
	}
	l.drawn.Caveats.AddIf(slices.ContainsFunc(w.sheets, w.lacksResults), caveat.ResultsUnsaved)
	for _, s := range w.sheets {
		l.drawn.Cells = func(name string) ([]compose.Cell, bool) { return l.shownCells(ctx, w, s, name) }
		s.drawings, s.covers = drawings(l.drawn, s.relationships, l.hasControls(ctx, s.relationships))
	}
	w.define(root.Child("definedNames"))
	return w, l.drawn.Err
}

// define leaves out the names that programs keep for themselves, such as a print area's.
func (w *workbook) define(names *opc.Node) {
	for entry := range names.Named("definedName") {
		name := entry.Attr("name")
		if strings.HasPrefix(name, "_xl") || entry.Flag("hidden", false) {
			continue
		}
		if scope := entry.Int("localSheetId", -1); scope >= 0 && scope < len(w.sheets) {
			name = w.sheets[scope].page.Name + "!" + name
		}
		first := &w.sheets[0].page
		first.Definitions = append(first.Definitions, block.Definition{Name: name, Formula: entry.Content()})
	}
}

func (l *loader) sheet(ctx context.Context, name string) (*sheet, error) {
	s := &sheet{}
	err := l.fill(ctx, s, name)
	if errors.Is(err, fault.Damaged) {
		s.page.Unread, err = block.Damaged, nil
	}
	return s, err
}

func (l *loader) fill(ctx context.Context, s *sheet, name string) (err error) {
	if s.source, err = l.source(ctx, name); err != nil || s.source == nil {
		return err
	}
	if s.relationships, err = l.Relationships(ctx, name); err != nil {
		return err
	}
	for _, r := range s.relationships.All {
		if r.Type == "table" {
			table, err := l.Tree(ctx, r.Target)
			if err != nil {
				return err
			}
			s.tables = append(s.tables, areas(table.Attr("ref"))...)
		}
	}
	s.comments, err = l.comments(ctx, s.relationships)
	return err
}

// source unpacks a part for a [scanner].
func (l *loader) source(ctx context.Context, name string) ([]byte, error) {
	if file := l.File(name); file != nil {
		if l.unpacked += min(file.UncompressedSize64, maxXMLBytes+1); l.unpacked > maxXMLBytes {
			return nil, errMuchXML
		}
	}
	data, err := l.Read(ctx, name)
	if !utf8.Valid(data) { // which spares a large part a copy
		data = xmltree.Source(data)
	}
	return data, err
}

func (w *workbook) pages(ctx context.Context, first, _ int) ([]block.Page, error) {
	s := w.sheets[first]
	if w.isCostly(s) { // before the lock, since it may wait for a call that needs the lock
		if err := admit.Costly(ctx); err != nil {
			return nil, err
		}
	}
	w.mu.Lock()
	defer w.mu.Unlock()
	if !s.isParsed {
		if err := w.parse(ctx, s); err != nil {
			return nil, err
		}
	}
	return []block.Page{s.page}, nil
}

func (w *workbook) isCostly(s *sheet) bool {
	w.mu.Lock()
	defer w.mu.Unlock()
	return len(s.source)+len(w.stringsSource) > cheapXMLBytes
}

// cellsOf leaves the sheet as it was if it fails, so a call that was cancelled does no harm. Damage is no failure.
func (w *workbook) cellsOf(ctx context.Context, s *sheet) (_ *sheetReader, err error) {
	if s.cells != nil {
		return s.cells, nil
	}
	if len(w.stringsSource) > 0 {
		if w.strings, err = w.styles.sharedStrings(scan(ctx, w.stringsSource)); err != nil {
			return nil, err
		}
		w.stringsSource = nil
	}
	r := &sheetReader{scanner: scan(ctx, s.source), book: w, sheet: s, used: w.used}
	r.values = make([]block.Value, 0, min(bytes.Count(s.source, []byte("</c>")), maxCells)) // growing costs twice that
	if r.read(); r.err != nil && !errors.Is(r.err, fault.Damaged) {
		return nil, r.err
	}
	s.cells, w.used = r, r.used
	return r, nil
}

func (w *workbook) parse(ctx context.Context, s *sheet) error {
	r, err := w.cellsOf(ctx, s)
	if err != nil {
		return err
	}
	page := s.page
	r.used = w.used
	page.Blocks, page.Values, page.Unchecked = r.blocks(), r.values, r.hasCoveredCells()
	if errors.Is(r.err, fault.Damaged) {
		page.Unread = block.Damaged
	} else if r.err != nil {
		return r.err
	}
	*s, w.used = sheet{page: page, isParsed: true}, r.used
	return nil
}
