package block

import "slices"

// Clone copies blocks down to their words, so that those which are cached stay as they are.
func Clone(blocks []Block) []Block {
	blocks = slices.Clone(blocks)
	for i := range blocks {
		b := &blocks[i]
		b.Words, b.Rows = slices.Clone(b.Words), slices.Clone(b.Rows)
		for r := range b.Rows {
			cells := slices.Clone(b.Rows[r].Cells)
			for c := range cells {
				cells[c].Words = slices.Clone(cells[c].Words)
			}
			b.Rows[r].Cells = cells
		}
	}
	return blocks
}
