package revision

import "fmt"

// tableColumn is one of a table, which is known by its first word. Its number counts from 1.
type tableColumn struct{ table, number int }

// compareColumns finds the cells that stand in another column with the same words in the same order, as an amount does
// that goes from Debit to Credit. A column that has shifted as a whole is no such edit.
func (r *Revision) compareColumns() {
	type piece struct { // a page's end may cut either table
		before tableColumn
		after  int
	}
	var cells []gap
	votes := map[piece]map[int]int{} // for the column that it has become
	for i, w := range r.Words[0] {
		if w.Partner == None || w.Edited || w.Role != Running || w.column.number == 0 {
			continue
		}
		partner := r.Words[1][w.Partner]
		if partner.column.number == 0 {
			continue
		}
		if i == 0 || r.Words[0][i-1].run != w.run {
			cells = append(cells, gap{})
			at := piece{w.column, partner.column.table}
			if votes[at] == nil {
				votes[at] = map[int]int{}
			}
			votes[at][partner.column.number]++
		} else if len(cells) == 0 || r.Words[0][cells[len(cells)-1].words[0][0]].run != w.run {
			continue // the start of its cell is in an edit already
		}
		last := &cells[len(cells)-1]
		last.words[0], last.words[1] = append(last.words[0], i), append(last.words[1], w.Partner)
	}
	for _, cell := range cells {
		from, to := r.Words[0][cell.words[0][0]].column, r.Words[1][cell.words[1][0]].column
		others := votes[piece{from, to.table}]
		if from.number == to.number || others[to.number] > 1 && others[from.number] == 0 {
			continue
		}
		e := r.edit(cell, false)
		e.Sides[0].Text += fmt.Sprintf(" (column %d)", from.number)
		e.Sides[1].Text += fmt.Sprintf(" (column %d)", to.number)
		r.Edits = append(r.Edits, e)
	}
}
