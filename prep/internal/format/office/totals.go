package office

import (
	"context"
	"slices"
	"strings"

	"viewimage/env/lazy"
	"viewimage/prep/internal/format/office/opc"
)

// bareTotal captures the column and the row of a table's total that names its column but not its table.
var bareTotal = lazy.Regexp(`<c r="([A-Z]+)(\d+)"[^<>]*><f>SUBTOTAL\(\d+,\[`)

// withNamedTotals puts the table's name into each total of a sheet. XlsxWriter leaves it out, and LibreOffice needs it.
func withNamedTotals(ctx context.Context, parts *opc.Package, sheet string, data []byte) []byte {
	const mostTables, longestName = 100, 255
	related, _ := parts.Relationships(ctx, sheet) // the copy tells of any fault
	tables := slices.DeleteFunc(slices.Clone(related.All), func(r opc.Relationship) bool { return r.Type != "table" })
	for _, r := range tables[:min(len(tables), mostTables)] {
		table, _ := parts.Tree(ctx, r.Target)
		first, last, _ := strings.Cut(table.Attr("ref"), ":")
		name := table.Attr("displayName")
		if table.Int("totalsRowCount", 0) == 0 || len(name) > longestName || strings.ContainsAny(name, "<&") {
			continue
		}
		data = bareTotal().ReplaceAllFunc(data, func(start []byte) []byte {
			cell := bareTotal().FindStringSubmatch(string(start))
			if column := columnOf(cell[1], 0); rowOf(cell[2]) != rowOf(last) ||
				column < columnOf(first, 0) || column > columnOf(last, 0) {
				return start
			}
			return slices.Concat(start[:len(start)-1], []byte(name+"["))
		})
	}
	return data
}
