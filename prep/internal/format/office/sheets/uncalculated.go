package sheets

import (
	"bytes"
	"slices"
)

// lacksResult reports whether a formula was never worked out. Some writers save a 0 for it.
func (r *sheetReader) lacksResult(c *cell) bool {
	if c.formula == "" && c.shared < 0 {
		return false
	}
	return !c.hasValue || c.value.text == "" && string(c.kind) != "str" || r.book.isStale && c.value.text == "0" &&
		string(c.kind) != "s" && string(c.kind) != "b"
}

// joinArray gives an array formula that has no result to all its cells, which its writer has filled with zeros.
func (r *sheetReader) joinArray(c *cell) {
	r.spend(budget{steps: len(r.arrays)})
	r.arrays = slices.DeleteFunc(r.arrays, func(first cell) bool { return first.fills[0].last.row < c.row })
	for _, first := range r.arrays {
		if a := first.fills[0]; c.formula == "" && c.column >= a.first.column && c.column <= a.last.column {
			c.formula = first.formula
		}
	}
	if len(c.fills) > 0 && r.lacksResult(c) {
		r.arrays = append(r.arrays, *c)
	}
}

// lacksResults tells the same of a sheet before it is parsed, by what follows its formulas.
func (w *workbook) lacksResults(s *sheet) bool {
	for rest := s.source; ; {
		before, after, found := bytes.Cut(rest, []byte("</f>"))
		if !found {
			return false
		}
		rest = bytes.TrimSpace(after)
		follows := func(text string) bool { return bytes.HasPrefix(rest, []byte(text)) }
		isText := func() bool { // which may well be empty
			return bytes.Contains(before[max(bytes.LastIndex(before, []byte("<c ")), 0):], []byte(`t="str"`))
		}
		if follows("</c>") || w.isStale && follows("<v>0</v>") ||
			slices.ContainsFunc([]string{"<v/>", "<v />", "<v></v>"}, follows) && !isText() {
			return true
		}
	}
}
