package text

import (
	"slices"
	"strconv"
	"strings"

	"viewimage/prep/internal/block"
)

// sheetRows is how many rows of a sheet stand under one line of column letters, so that any part of a long sheet
// can be read alone, and so that a column which is empty there costs nothing.
const sheetRows = 100

func (w *writer) table(rows []block.Row) string {
	if len(rows) == 0 || rows[0].Number == 0 {
		return w.grid(rows)
	}
	var parts []string
	for some := range slices.Chunk(rows, sheetRows) {
		parts = append(parts, w.grid(some))
	}
	return strings.Join(parts, "\n\n")
}

// underHeadings writes one row of a sheet below the first that is over half as full, which mostly has the headings.
// Both have their numbers, so a wrong guess shows. It is "" if that would be long.
func underHeadings(sheet block.Page, number int, withHidden bool) string {
	const longest = 3000 // bytes
	for _, b := range sheet.Blocks {
		at := slices.IndexFunc(b.Rows, func(r block.Row) bool { return r.Number == number })
		if at < 0 {
			continue
		}
		rows := []block.Row{b.Rows[at]}
		isFull := func(r block.Row) bool { return 2*len(r.Cells) > len(b.Rows[at].Cells) }
		if first := slices.IndexFunc(b.Rows[:at], isFull); first >= 0 {
			rows = slices.Insert(rows, 0, b.Rows[first])
		}
		w := writer{withHidden: withHidden}
		if table := w.grid(rows); len(table) <= longest {
			return table
		}
	}
	return ""
}

// grid writes a pipe table. It leaves out the columns in which no row has a cell.
func (w *writer) grid(rows []block.Row) string {
	columns := usedColumns(rows)
	if len(columns) == 0 {
		return ""
	}
	isSheet := rows[0].Number > 0
	var lines [][]string
	if isSheet {
		lines = append(lines, []string{""})
		for _, column := range columns {
			lines[0] = append(lines[0], markedHidden(block.ColumnName(column.Column), column.Hidden))
		}
	}
	for _, row := range rows {
		line := make([]string, len(columns))
		for _, cell := range row.Cells {
			at, _ := slices.BinarySearchFunc(columns, cell, byColumn)
			line[at] = strings.TrimSpace(line[at] + " " + oneLine(w.words(cell.Words)))
		}
		if isSheet {
			line = slices.Insert(line, 0, markedHidden(strconv.Itoa(row.Number), row.Hidden))
		}
		lines = append(lines, line)
	}
	lines = slices.Insert(lines, 1, slices.Repeat([]string{"---"}, len(lines[0])))
	var out strings.Builder
	for _, line := range lines {
		out.WriteString("| " + strings.Join(line, " | ") + " |\n")
	}
	return strings.TrimSuffix(out.String(), "\n")
}

func byColumn(a, b block.Cell) int { return a.Column - b.Column }

// usedColumns has one cell of each.
func usedColumns(rows []block.Row) (columns []block.Cell) {
	for _, row := range rows {
		for _, cell := range row.Cells {
			if at, found := slices.BinarySearchFunc(columns, cell, byColumn); !found {
				columns = slices.Insert(columns, at, cell)
			}
		}
	}
	return columns
}

func markedHidden(name string, hidden bool) string {
	if hidden {
		return name + " (hidden)"
	}
	return name
}
