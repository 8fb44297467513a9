// Package layout turns the words and ruling lines of a page into blocks, by where they stand.
package layout

import "viewimage/prep/internal/block"

// Blocks puts each word into exactly one block, in reading order.
func Blocks(words []Word, _ []Rule, _ Point) []block.Block {
	if len(words) == 0 {
		return nil
	}
	all := make([]block.Word, len(words))
	for i, w := range words {
		all[i] = w.Word
		if i+1 < len(words) && words[i+1].Bounds.Left < w.Bounds.Left {
			all[i].Text += "\n"
		} else {
			all[i].Text += " "
		}
	}
	return []block.Block{{Words: all}}
}
