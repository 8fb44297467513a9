package revision

import (
	"cmp"
	"context"
	"fmt"
	"image"
	"maps"
	"slices"
	"strings"

	"viewimage/env/fault"
	"viewimage/prep/internal/align"
	"viewimage/prep/internal/block"
	"viewimage/prep/internal/text"
)

// inOrder reports each of two lists' keys with its partner or None. Between those that are equal, it pairs the others
// in their order.
func inOrder(ctx context.Context, before, after []string, found func(before, after int)) {
	var at [2]int
	upTo := func(end [2]int) {
		for ; at[0] < end[0] || at[1] < end[1]; at[0], at[1] = min(at[0]+1, end[0]), min(at[1]+1, end[1]) {
			pair := at
			for side := range pair {
				if pair[side] == end[side] {
					pair[side] = None
				}
			}
			found(pair[0], pair[1])
		}
	}
	align.Common(ctx, before, after, func(i, j int) {
		upTo([2]int{i, j})
		found(i, j)
		at = [2]int{i + 1, j + 1}
	})
	upTo([2]int{len(before), len(after)})
}

func keysOf[T any](list []T, key func(T) string) []string {
	keys := make([]string, len(list))
	for i, item := range list {
		keys[i] = key(item)
	}
	return keys
}

// maxFormulaBytes bounds the work on formulas that many cells share.
const maxFormulaBytes = 256 << 20

// workbooks is a comparison of two.
type workbooks struct {
	*Revision
	byPrefix     map[string]*sheetPair // by how a formula names the sheet before
	formulaBytes int
}

// sheetPair is two sheets that correspond, or one that the other workbook lacks.
type sheetPair struct {
	pages         [2]int
	moved         bool          // among the other sheets
	sheets        [2]block.Page // without their cells
	cells         [2][]cell
	rows, columns axis // each ends with the pair that follows the last lines
}

// compareSheets matches all the sheets before it compares any, since formulas refer to others.
func (r *Revision) compareSheets(ctx context.Context, sheets [2][]block.Page) error {
	w := &workbooks{Revision: r, byPrefix: map[string]*sheetPair{}}
	name := func(p block.Page) string { return p.Name + map[bool]string{true: " (hidden)"}[p.Hidden] }
	names := [2][]string{keysOf(sheets[0], name), keysOf(sheets[1], name)}
	pairs := pairSheets(ctx, names)
	for _, s := range pairs {
		if r.Sheets = append(r.Sheets, s.pages); !slices.Contains(s.pages[:], None) {
			s.match(ctx, [2]block.Page{sheets[0][s.pages[0]], sheets[1][s.pages[1]]})
			w.byPrefix[prefixOf(s.sheets[0].Name)] = s
		}
	}
	for _, s := range pairs {
		e := Edit{WholePage: slices.Contains(s.pages[:], None), Moved: s.moved}
		for side, page := range s.pages {
			if e.Sides[side].Page = page; page != None {
				e.Sides[side].Text = "sheet " + text.Line(names[side][page])
			}
		}
		if e.Sides[0].Text != e.Sides[1].Text || e.Moved {
			r.Edits = append(r.Edits, e)
		}
		if !e.WholePage {
			w.compareSheet(ctx, s)
		}
	}
	w.compareDefinitions(sheets)
	if w.formulaBytes > maxFormulaBytes {
		return fault.TooLarge.Errorf("their formulas have over %d MiB of text; give `page` for one sheet",
			maxFormulaBytes>>20)
	}
	return nil
}

// pairSheets pairs namesakes wherever they stand, and the others in their order, since they may have been renamed.
func pairSheets(ctx context.Context, names [2][]string) (pairs []*sheetPair) {
	inOrder(ctx, names[0], names[1], func(before, after int) {
		if before == None || after == None || names[0][before] != names[1][after] {
			if after != None && slices.Contains(names[0], names[1][after]) {
				pages := [2]int{slices.Index(names[0], names[1][after]), after}
				pairs, after = append(pairs, &sheetPair{pages: pages, moved: true}), None
			}
			if before != None && slices.Contains(names[1], names[0][before]) {
				before = None
			}
		}
		if before != None || after != None {
			pairs = append(pairs, &sheetPair{pages: [2]int{before, after}})
		}
	})
	return pairs
}

// match pairs the columns, and then the rows by what they have in those, so that an inserted line changes no other.
func (s *sheetPair) match(ctx context.Context, sheets [2]block.Page) {
	var rows, columns [2][]line
	for side, sheet := range sheets {
		s.cells[side], s.sheets[side] = cellsOf(sheet)
		s.sheets[side].Name = sheet.Name
		columns[side] = linesOf(s.cells[side], func(c cell) (int, int) { return c.column, 0 })
	}
	s.columns = matchLines(ctx, columns)
	for side, cells := range s.cells {
		rows[side] = linesOf(cells, func(c cell) (int, int) {
			if at, isMatched := s.columns.find(side, c.column); isMatched {
				return c.row, at
			}
			return c.row, None
		})
	}
	s.rows, s.columns = append(matchLines(ctx, rows), pastEnds(rows)), append(s.columns, pastEnds(columns))
}

func pastEnds(lines [2][]line) (numbers [2]int) {
	for side, all := range lines {
		if numbers[side] = 1; len(all) > 0 {
			numbers[side] += all[len(all)-1].number
		}
	}
	return numbers
}

func (w *workbooks) compareSheet(ctx context.Context, s *sheetPair) {
	start, left := len(w.Edits), s.cells
	loneColumns := [2]map[int][]cell{{}, {}}
	takeRow := func(side int) (row []cell) {
		end := 0
		for end < len(left[side]) && left[side][end].row == left[side][0].row {
			end++
		}
		row, left[side] = left[side][:end], left[side][end:]
		return row
	}
	for _, numbers := range s.rows {
		for side := range left {
			for len(left[side]) > 0 && left[side][0].row < numbers[side] {
				w.addLine(s, side, "", takeRow(side))
			}
		}
		if len(left[0]) > 0 && ctx.Err() == nil {
			w.compareRow(s, [2][]cell{takeRow(0), takeRow(1)}, loneColumns)
		}
	}
	inRows := slices.Clone(w.Edits[start:])
	w.Edits = w.Edits[:start] // a whole column matters more than its cells
	for side, columns := range loneColumns {
		for _, number := range slices.Sorted(maps.Keys(columns)) {
			w.addLine(s, side, "column", columns[number])
		}
	}
	w.addEmptyLines(s, s.columns, "column", func(c cell) int { return c.column })
	w.addEmptyLines(s, s.rows, "row", func(c cell) int { return c.row })
	w.Edits = append(w.Edits, inRows...)

	others := Revision{Words: [2][]Word{wordsOf(s.sheets[:1], nil), wordsOf(s.sheets[1:], nil)}}
	others.compareProse(ctx)
	for _, e := range others.Edits {
		e.Sides[0].Page, e.Sides[1].Page = s.pages[0], s.pages[1]
		w.Edits = append(w.Edits, e)
	}
}

// compareRow leaves the cells of columns that only one sheet has in lone.
func (w *workbooks) compareRow(s *sheetPair, rows [2][]cell, lone [2]map[int][]cell) {
	byColumn := map[int][2]cell{}
	for side, row := range rows {
		for _, c := range row {
			at, isMatched := s.columns.find(side, c.column)
			if !isMatched {
				lone[side][c.column] = append(lone[side][c.column], c)
				continue
			}
			cells, isKnown := byColumn[at]
			if cells[side] = c; !isKnown {
				cells[1-side] = cell{value: &noValue}
			}
			byColumn[at] = cells
		}
	}
	for _, at := range slices.Sorted(maps.Keys(byColumn)) {
		cells := byColumn[at]
		texts, differ := w.compareCells(s, cells)
		e, counts := Edit{}, [2]int{len(w.Words[0]), len(w.Words[1])}
		for side, c := range cells {
			e.Sides[side] = Span{Text: texts[side], Page: s.pages[side], Box: w.addWord(s, side, c, differ)}
			if differ && c.row > 0 {
				e.Sides[side].Cell = c.name()
			}
		}
		if differ {
			w.Edits = append(w.Edits, e)
		} else if len(w.Words[0]) > counts[0] && len(w.Words[1]) > counts[1] {
			w.link(counts[0], counts[1])
			w.Words[1][counts[1]].Pushed = cells[0].column != cells[1].column
		}
	}
}

// addWord keeps a cell that is drawn as one word.
func (w *workbooks) addWord(s *sheetPair, side int, c cell, edited bool) image.Rectangle {
	whole := Word{Word: block.Word{Text: c.text()}, Page: s.pages[side], Partner: None, Edited: edited}
	for _, word := range c.words {
		whole.Box = whole.Box.Union(word.Box)
	}
	if !whole.Box.Empty() {
		w.Words[side] = append(w.Words[side], whole)
	}
	return whole.Box
}

// addLine adds the edit of a row or a column that only one side has.
func (w *workbooks) addLine(s *sheetPair, side int, kind string, cells []cell) {
	span := Span{Page: s.pages[side], Cell: cells[0].name()}
	var texts []string
	for _, c := range cells {
		texts = append(texts, cmp.Or(c.text(), c.withFormula("", w.formulaOf(c))))
		span.Box = span.Box.Union(w.addWord(s, side, c, true))
	}
	if span.Text = strings.Join(texts, " | "); kind != "" && len(cells) > 1 {
		span.Text = "(" + kind + ") " + span.Text
	}
	w.addLone(s, side, span)
}

func (w *workbooks) addLone(s *sheetPair, side int, span Span) {
	e := Edit{Sides: [2]Span{{Page: s.pages[0]}, {Page: s.pages[1]}}}
	e.Sides[side] = span
	w.Edits = append(w.Edits, e)
}

// addEmptyLines tells where lines have shifted, and no filled one has come or gone to explain that.
func (w *workbooks) addEmptyLines(s *sheetPair, lines axis, kind string, numberOf func(cell) int) {
	isExplained := map[int]bool{}
	for side, cells := range s.cells {
		for _, c := range cells {
			if at, isMatched := lines.find(side, numberOf(c)); !isMatched {
				isExplained[at] = true
			}
		}
	}
	var last [2]int
	for at, numbers := range lines {
		if more := numbers[1] - last[1] - (numbers[0] - last[0]); more != 0 && !isExplained[at] {
			side, first := min(max(more, 0), 1), cell{row: 1, column: 1}
			if kind == "row" {
				first.row += last[side]
			} else {
				first.column += last[side]
			}
			told := fmt.Sprintf("(empty %ss: %d)", kind, max(more, -more))
			w.addLone(s, side, Span{Text: told, Page: s.pages[side], Cell: first.name()})
		}
		last = numbers
	}
}

func (w *workbooks) compareDefinitions(sheets [2][]block.Page) {
	byName := map[string][2]string{}
	for side := range sheets {
		for _, sheet := range sheets[side] {
			for _, d := range sheet.Definitions {
				formulas := byName[d.Name]
				formulas[side] = d.Formula
				byName[d.Name] = formulas
			}
		}
	}
	for _, name := range slices.Sorted(maps.Keys(byName)) {
		if formulas := byName[name]; !w.sameFormula(&sheetPair{}, formulas) {
			var e Edit
			for side, formula := range formulas {
				if formula != "" {
					e.Sides[side].Text = text.Line("name " + name + " =" + formula)
				}
			}
			w.Edits = append(w.Edits, e)
		}
	}
}
