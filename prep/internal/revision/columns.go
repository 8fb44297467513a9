package revision

import "fmt"

// compareColumns finds the cells that stand in another column with the same words in the same order, as an amount does
// that goes from Debit to Credit. A column that has shifted as a whole is no such edit.
func (r *Revision) compareColumns() {
	type piece struct{ table, column, otherTable int } // a page's end may cut either table
	var cells []gap
	votes := map[piece]map[int]int{} // for the column that it has become
	for i, w := range r.Words[0] {
		if w.Partner == None || w.Edited || w.Role != Running || w.Table == 0 {
			continue
		}
		partner := r.Words[1][w.Partner]
		if partner.Table == 0 {
			continue
		}
		if i == 0 || r.Words[0][i-1].run != w.run {
			cells = append(cells, gap{})
			at := piece{w.Table, w.column, partner.Table}
			if votes[at] == nil {
				votes[at] = map[int]int{}
			}
			votes[at][partner.column]++
		} else if len(cells) == 0 || r.Words[0][cells[len(cells)-1].words[0][0]].run != w.run {
			continue // the start of its cell is in an edit already
		}
		last := &cells[len(cells)-1]
		last.words[0], last.words[1] = append(last.words[0], i), append(last.words[1], w.Partner)
	}
	for _, cell := range cells {
		from, to := r.Words[0][cell.words[0][0]], r.Words[1][cell.words[1][0]]
		others := votes[piece{from.Table, from.column, to.Table}]
		if from.column == to.column || others[to.column] > 1 && others[from.column] == 0 {
			continue
		}
		e := r.edit(cell, false)
		e.Sides[0].Text += fmt.Sprintf(" (column %d)", from.column)
		e.Sides[1].Text += fmt.Sprintf(" (column %d)", to.column)
		r.Edits = append(r.Edits, e)
	}
}
