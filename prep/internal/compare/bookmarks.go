package compare

import (
	"context"
	"slices"

	"viewimage/prep/internal/revision"
	"viewimage/prep/internal/text"
)

// compareBookmarks gives the first that differs between two PDFs. Other outlines are made of their pages' words.
func (c *comparison) compareBookmarks(ctx context.Context) []revision.Edit {
	var titles [2][]string
	for side, doc := range c.Documents {
		if doc.Format != "pdf" {
			return nil
		}
		outline, _ := doc.Text.Outline(ctx) // a damaged one counts as none
		for _, h := range outline {
			titles[side] = append(titles[side], "[bookmark: "+text.Line(h.Title)+"]")
		}
		titles[side] = slices.Compact(titles[side]) // an outline drops a repeat, but only on the same page
	}
	before, after := titles[Before], titles[After]
	for len(before) > 0 && len(after) > 0 && before[0] == after[0] {
		before, after = before[1:], after[1:]
	}
	if len(before)+len(after) == 0 {
		return nil
	}
	var edit revision.Edit
	if len(before) > 0 && !slices.Contains(after, before[0]) {
		edit.Sides[Before].Text = before[0]
	}
	if len(after) > 0 && (edit.Sides[Before].Text == "" || !slices.Contains(before, after[0])) {
		edit.Sides[After].Text, edit.Moved = after[0], slices.Contains(before, after[0])
	}
	return []revision.Edit{edit}
}
