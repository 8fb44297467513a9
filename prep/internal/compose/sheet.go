package compose

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"image"
	"image/color"
	"strconv"
	"time"

	"github.com/disintegration/imaging"

	"viewimage/env/fault"
	"viewimage/prep/caveat"
	"viewimage/prep/internal/document"
	"viewimage/prep/internal/raster"
	"viewimage/prep/internal/render"
	"viewimage/prep/internal/render/levels"
	"viewimage/prep/internal/render/overlay"
)

// MaxCells is the most pages on a sheet.
const MaxCells = 36

// The longest side of a cell, before the budget shrinks it.
const (
	leastCellSide    = 160
	greatestCellSide = 800
)

// maxOpenBytes bounds the members of a container that are in memory at once.
const maxOpenBytes = 64 << 20

// Cell is one page to put on a sheet.
type Cell struct {
	Index int
	Label string
	Time  *time.Duration
}

// Sheet is a picture of several pages, each under its number, label and time.
type Sheet struct {
	*render.Picture
	First    document.Page // the header of the first page that could be opened
	Failures []error       // for each cell, why it shows no page; a cell that is withheld is left out
}

// NewSheet draws each cell as look says, at the size that the budget leaves for it. If look has a region, each cell
// shows that part of its page.
func NewSheet(
	ctx context.Context, doc *document.Document, cells []Cell, look render.View, budget render.Budget,
) (*Sheet, error) {
	s := sheetMaker{Sheet: Sheet{Failures: make([]error, len(cells))}, doc: doc, cells: cells, look: look}
	for s.done < len(cells) {
		pages, err := s.openBatch(ctx)
		if err != nil {
			return nil, err
		}
		if s.board == nil {
			s.layOut(pages, budget)
		}
		if err := s.draw(ctx, pages); err != nil {
			return nil, err
		}
	}
	if s.filled == 0 {
		return nil, s.Failures[0]
	}
	s.Levels = levels.Join(s.reports)
	return &s.Sheet, s.shrinkInto(ctx, budget)
}

type sheetMaker struct {
	Sheet
	doc     *document.Document
	cells   []Cell
	look    render.View
	board   *board
	reports []*levels.Report // of the cells that show a page
	done    int              // cells that have been drawn or left out
	filled  int              // places on the board
}

// openBatch opens as many of the next pages as memory allows. One that has failed is nil.
func (s *sheetMaker) openBatch(ctx context.Context) (pages []*document.Page, _ error) {
	for i, bytes := s.done, int64(0); i < len(s.cells) && bytes < maxOpenBytes; i++ {
		page, err := s.open(ctx, s.cells[i])
		if err == nil && s.part(page).Empty() {
			page, err = nil, fault.OutOfRange.Errorf("the region is outside page %d", s.cells[i].Index+1)
		}
		if err == nil {
			bytes += page.MemberBytes
		} else if s.failsSheet(ctx, err) {
			return nil, err
		}
		pages, s.Failures[i] = append(pages, page), err
	}
	return pages, nil
}

func (s *sheetMaker) open(ctx context.Context, cell Cell) (_ *document.Page, err error) {
	defer fault.Catch(&err)
	return s.doc.Page(ctx, cell.Index)
}

func (s *sheetMaker) render(ctx context.Context, page *document.Page) (_ *render.Picture, err error) {
	defer fault.Catch(&err)
	return render.Render(ctx, page, s.view(page))
}

func (s *sheetMaker) part(page *document.Page) image.Rectangle {
	if s.look.Region.Empty() {
		return page.Bounds()
	}
	return s.look.Region.Intersect(page.Bounds())
}

// failsSheet is false for what is only one member's fault.
func (s *sheetMaker) failsSheet(ctx context.Context, err error) bool {
	return err != nil && !s.doc.SpoilsOnlyItsPage(ctx, err)
}

// layOut gives the cells the shape that holds each of the first pages.
func (s *sheetMaker) layOut(pages []*document.Page, budget render.Budget) {
	count, shape := len(s.cells), image.Pt(1, 1)
	for i, page := range pages {
		if errors.Is(s.Failures[i], fault.Withheld) {
			count--
		}
		if page == nil {
			continue
		}
		if s.First.Size == (image.Point{}) {
			s.First = document.Page{Size: page.Upright(), Vector: page.Enlarges(), Photo: page.Photo}
		}
		size := s.look.Turn.Size(s.part(page).Size())
		shape = image.Pt(max(shape.X, size.X), max(shape.Y, size.Y))
	}
	longest := max(shape.X, shape.Y)
	side := min(max(longest, leastCellSide), greatestCellSide)
	if s.First.Vector {
		side = greatestCellSide
	}
	budget.Side = max(budget.Side, greatestCellSide) // labels need room, so a smaller sheet is shrunk as a whole
	s.board = newBoard(max(count, 1), render.Scaled(shape, float64(side)/float64(longest)), budget)
	s.Picture = &render.Picture{Pixels: raster.FromNRGBA(s.board.canvas), Photo: s.First.Photo}
}

func (s *sheetMaker) draw(ctx context.Context, pages []*document.Page) error {
	cells, failures := s.cells[s.done:], s.Failures[s.done:]
	pictures := make([]*render.Picture, len(pages))
	pagesToACore := len(pages)
	if s.doc.Independent {
		pagesToACore = 1
	}
	raster.Bands(len(pages), pagesToACore, func(from, to int) {
		for i := from; i < to && !s.failsSheet(ctx, failures[max(i-1, from)]); i++ {
			if page := pages[i]; page != nil {
				pages[i] = nil // a decoded page may keep its pixels
				pictures[i], failures[i] = s.render(ctx, page)
			}
		}
	})
	for i, picture := range pictures {
		switch {
		case s.failsSheet(ctx, failures[i]):
			return failures[i]
		case errors.Is(failures[i], fault.Withheld):
			continue
		case failures[i] != nil:
			s.board.put(s.filled, cells[i].caption(), s.failedCell())
		default:
			s.board.put(s.filled, cells[i].caption(), picture.Pixels.NRGBA())
			s.reports, s.Photo = append(s.reports, picture.Levels), s.Photo && s.look.Levels.Mode != levels.Labels
			s.Caveats.Add(s.ofPage(cells[i].Index, picture.Caveats)...)
			s.Changes.Background = joinBackgrounds(s.Changes.Background, picture.Changes.Background)
		}
		s.filled++
	}
	s.done += len(pages)
	return nil
}

// ofPage makes the notes of one file among several say which it is.
func (s *sheetMaker) ofPage(index int, caveats caveat.Set) (named caveat.Set) {
	for _, c := range caveats {
		isOwn := s.doc.IsContainer() && !s.doc.Caveats.Has(c)
		if isOwn && c.Names == "" && c != caveat.OneColour && c != caveat.NarrowRange {
			c.Note += ", on page"
			c = c.Naming(strconv.Itoa(index + 1))
		}
		named.Add(c)
	}
	return named
}

func (s *sheetMaker) view(page *document.Page) render.View {
	size, cell := s.part(page).Size(), s.look.Turn.Size(s.board.cell)
	view := s.look
	view.Region, view.Photo, view.Glance = s.part(page), page.Photo, true
	view.Size = render.Scaled(size, min(float64(cell.X)/float64(size.X), float64(cell.Y)/float64(size.Y)))
	return view
}

func (c Cell) caption() string {
	text := strconv.Itoa(c.Index + 1)
	if c.Time != nil {
		text += fmt.Sprintf(" at %g s", float64(c.Time.Milliseconds())/1000)
	}
	if c.Label != "" {
		text += ": " + c.Label
	}
	return text
}

func (s *sheetMaker) failedCell() *image.NRGBA {
	grey := color.NRGBA{90, 90, 90, 255}
	m := imaging.New(s.board.cell.X, s.board.cell.Y, grey)
	overlay.Label(m, image.Pt(4, 4), "cannot be shown", grey)
	return m
}

func (s *sheetMaker) shrinkInto(ctx context.Context, budget render.Budget) error {
	if budget.Holds(s.Pixels.Size()) {
		return nil
	}
	whole := document.FromBitmap(s.Pixels)
	shrunk, err := render.Render(ctx, whole, render.Fitted(whole, whole.Bounds(), budget))
	if err == nil {
		s.Pixels = shrunk.Pixels
	}
	return err
}

// joinBackgrounds is what the transparency of two cells was laid on, where "" means that a cell has none.
func joinBackgrounds(a, b string) string {
	if a == "" || b == "" || a == b {
		return cmp.Or(a, b)
	}
	return "white or grey"
}
