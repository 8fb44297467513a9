package compare

import (
	"context"

	"viewimage/prep/internal/revision"
	"viewimage/prep/internal/text"
)

// compareBookmarks gives the first that differs between two PDFs. Other outlines are made of their pages' words.
func (c *comparison) compareBookmarks(ctx context.Context) []revision.Edit {
	var spans [2][]revision.Span
	for side, doc := range c.Documents {
		if doc.Format != "pdf" {
			return nil
		}
		outline, _ := doc.Text.Outline(ctx) // a damaged one counts as none
		for _, h := range outline {
			spans[side] = append(spans[side], revision.Span{Text: "[bookmark: " + text.Line(h.Title) + "]"})
		}
	}
	for i := range max(len(spans[Before]), len(spans[After])) {
		var sides [2]revision.Span
		for side, all := range spans {
			if i < len(all) {
				sides[side] = all[i]
			}
		}
		if sides[Before].Text != sides[After].Text {
			return []revision.Edit{{Sides: sides}}
		}
	}
	return nil
}
