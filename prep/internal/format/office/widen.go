package office

import (
	"bytes"
	"context"
	"encoding/xml"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"viewimage/env/lazy"
	"viewimage/prep/internal/block"
	"viewimage/prep/internal/format/office/opc"
)

// widener makes room for text that runs on past a sheet's last column, where LibreOffice would end the page.
type widener struct {
	parts   *opc.Package
	styles  []cellStyle
	decoder *xml.Decoder
	strings []string        // the shared ones, as far as they have been needed
	sizes   map[int]float64 // of the largest run in each of those
	used    map[int]bool
}

func newWidener(ctx context.Context, parts *opc.Package, related opc.Relationships) (*widener, error) {
	shared, err := parts.Read(ctx, related.Part("sharedStrings"))
	if err != nil {
		return nil, err
	}
	w := &widener{parts: parts, decoder: xml.NewDecoder(bytes.NewReader(shared)), used: map[int]bool{}}
	w.sizes = map[int]float64{}
	styles, err := parts.Tree(ctx, related.Part("styles"))
	w.styles = cellStyles(styles)
	return w, err
}

var (
	endOfCells = lazy.Regexp(`</([\w.-]+:)?sheetData\s*>`)

	// scrolled matches where a window was left, from which LibreOffice would start the page.
	scrolled = lazy.Regexp(`(<(?:[\w.-]+:)?(?:sheetView|pane)\s[^<>]*?)topLeftCell="\w*"`)
)

// widened is a sheet with one more cell, which holds a space, in the column that its text reaches, and with the
// heights that its rows lack.
func (w *widener) widened(ctx context.Context, name string) (data []byte, e extent, err error) {
	data, err = w.parts.Read(ctx, name)
	if err != nil {
		return nil, e, err
	}
	data = scrolled().ReplaceAll(data, []byte("$1"))
	sheet, err := w.parts.Tree(ctx, name)
	if err != nil {
		return nil, e, err
	}
	e = w.measure(sheet)
	data = withHeights(data, e.heights)
	end := endOfCells().FindSubmatchIndex(data)
	if e.reached == e.filled || end == nil {
		return data, e, nil
	}
	prefix := data[max(end[2], 0):max(end[3], 0)]
	const spacer = `<%[1]srow r="%[2]d"><%[1]sc r="%[3]s%[4]d" t="inlineStr"><%[1]sis>` +
		`<%[1]st xml:space="preserve"> </%[1]st></%[1]sis></%[1]sc></%[1]srow>`
	below := e.reached.row + 1 // where it cuts no text
	row := fmt.Appendf(nil, spacer, prefix, e.lastNumber+1, block.ColumnName(e.reached.column), below)
	return slices.Insert(data, end[0], row...), e, nil
}

const maxColumns = 16384

// columnOf is the column, from 0, of a cell's name.
func columnOf(name string, fallback int) int {
	column := 0
	for _, r := range strings.TrimRight(name, "0123456789") {
		column = min(26*column+int(r-'A')+1, maxColumns)
	}
	if column < 1 {
		return min(fallback, maxColumns-1)
	}
	return column - 1
}

// widths are those of a sheet's columns, in digits.
type widths []int

func columnWidths(sheet *opc.Node) widths {
	const usual = 8
	all := slices.Repeat(widths{usual}, maxColumns)
	next := 0
	for columns := range sheet.Child("cols").Elements {
		width, _ := strconv.ParseFloat(columns.Attr("width"), 64)
		if columns.Flag("hidden", false) {
			width = 0
		}
		for next = max(next, columns.Int("min", 1)-1); next < min(columns.Int("max", 0), maxColumns); next++ {
			all[next] = int(width)
		}
	}
	return all
}

func (w widths) across(first, last int) (sum int) {
	for _, width := range w[first : last+1] {
		sum += width
	}
	return sum
}

// mostColumns is how far one cell may widen its sheet.
const mostColumns = 64

// reach is the last column that a text covers.
func (w widths) reach(column int, text string, scale float64) int {
	const longest = 300
	letters := utf8.RuneCountInString(text)
	rest := min(max(letters*5/4, len(text)*3/4), longest) // with room for bold type, or for wide characters
	rest = int(float64(rest) * max(scale, 1))
	last := min(column+mostColumns, maxColumns-1)
	for ; rest > w[column] && column < last; column++ {
		rest -= w[column]
	}
	return column
}
