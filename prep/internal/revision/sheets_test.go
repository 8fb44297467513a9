package revision

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"viewimage/prep/internal/block"
)

func sheetOf(grid [][]string) block.Page {
	var rows []block.Row
	for i, texts := range grid {
		row := block.Row{Number: i + 1}
		for column, text := range texts {
			row.Cells = append(row.Cells, block.Cell{Column: column, Words: []block.Word{{Text: text}}})
		}
		rows = append(rows, row)
	}
	return block.Page{Name: "Sheet", Blocks: []block.Block{{Kind: block.Table, Rows: rows}}}
}

func editedCells(t testing.TB, before, after block.Page) (cells []string) {
	r, err := Compare(t.Context(), [2][]block.Page{{before}, {after}}, false)
	if err != nil {
		t.Fatal(err)
	}
	for _, e := range r.Edits {
		cells = append(cells, e.Sides[0].Cell+">"+e.Sides[1].Cell)
	}
	return cells
}

// changedGrid has headings over random values of so many kinds. It then gets an edit, a column and a row.
func changedGrid(r *rand.Rand, rows, columns, kinds int) (before, after block.Page) {
	grid := make([][]string, rows)
	for i := range grid {
		for column := range columns {
			if grid[i] = append(grid[i], fmt.Sprint(r.IntN(kinds))); i == 0 {
				grid[i][column] = fmt.Sprint("heading", column)
			}
		}
	}
	before = sheetOf(grid)
	grid[1+r.IntN(rows-1)][r.IntN(columns)] = "edited"
	column := r.IntN(columns + 1)
	for i := range grid {
		grid[i] = slices.Insert(grid[i], column, fmt.Sprint(r.IntN(kinds)))
	}
	return before, sheetOf(slices.Insert(grid, 1+r.IntN(rows), slices.Repeat([]string{"new"}, columns+1)))
}

func TestARowAColumnAndACellAreThreeEdits(t *testing.T) {
	r := rand.New(rand.NewPCG(3, 4))
	for range 500 {
		before, after := changedGrid(r, 8+r.IntN(40), 4+r.IntN(8), []int{5, 100, 1e6}[r.IntN(3)])
		if got := editedCells(t, before, after); len(got) != 3 {
			t.Fatalf("got the edits %q, want 3", got)
		}
	}
}

func TestDefinedNamesAreCompared(t *testing.T) {
	before, after := sheetOf([][]string{{"a"}}), sheetOf([][]string{{"new"}, {"a"}})
	before.Definitions = []block.Definition{{Name: "Rate", Formula: "Sheet!$A$1"}}
	for formula, want := range map[string]int{"'Sheet'!$A$2": 1, "Sheet!$B$2": 2} {
		after.Definitions = []block.Definition{{Name: "Rate", Formula: formula}}
		if got := editedCells(t, before, after); len(got) != want {
			t.Errorf("%s: got the edits %q, want %d", formula, got, want)
		}
	}
}

func FuzzSameFormula(f *testing.F) {
	f.Add(`SUM('a b'!$A$1:B2,"x",T[c])*1E3`, `sum(A:A,1:2)`)
	f.Fuzz(func(t *testing.T, before, after string) {
		var w workbooks
		sheet := &sheetPair{rows: axis{{1, 2}}}
		if w.sameFormula(sheet, [2]string{before, after}); !w.sameFormula(sheet, [2]string{before, " " + before}) {
			t.Errorf("a space has changed %q", before)
		}
	})
}

func BenchmarkAMillionCells(b *testing.B) {
	before, after := changedGrid(rand.New(rand.NewPCG(3, 4)), 100_000, 10, 1e6)
	for b.Loop() {
		editedCells(b, before, after)
	}
}
