package office

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"viewimage/env/lazy"
	"viewimage/prep/internal/format/office/opc"
)

// Excel fits a row that has no saved height when it opens the file. LibreOffice 7.4 draws its lines over each other,
// so the heights are estimated here, with room to spare.

// cellStyle is what a cell's size depends on.
type cellStyle struct {
	isFilled        bool
	wraps, isBold   bool
	isCentredAcross bool    // its neighbours that are so too, without being merged
	turn            int     // in degrees up to 90, and then down; or stacked
	size, scale     float64 // of its font: in points, and against the one that columns are measured in
}

func cellStyles(styles *opc.Node) (all []cellStyle) {
	fonts := slices.Collect(styles.Child("fonts").Elements)
	sizeOf := func(font *opc.Node) float64 { return cmp.Or(points(font.Child("sz").Val()), usualFontSize) }
	usualSize := sizeOf(styles.Child("fonts", "font"))
	for style := range styles.Child("cellXfs").Elements {
		var font *opc.Node
		if id := style.Int("fontId", 0); id >= 0 && id < len(fonts) {
			font = fonts[id]
		}
		alignment := style.Child("alignment")
		isSpread := func(way string) bool {
			return slices.Contains([]string{"justify", "distributed"}, alignment.Attr(way))
		}
		all = append(all, cellStyle{
			wraps: alignment.Flag("wrapText", false) || isSpread("horizontal") || isSpread("vertical"),
			turn:  alignment.Int("textRotation", 0), isBold: font.Child("b").On(),
			isFilled:        style.Int("fillId", 0) > 1, // the first two are no fills
			isCentredAcross: alignment.Attr("horizontal") == "centerContinuous",
			size:            sizeOf(font), scale: sizeOf(font) / usualSize,
		})
	}
	return all
}

const usualFontSize, tallestRow = 11, 409 // points

// points is a font's size, or 0 if it makes no sense.
func points(text string) float64 {
	if size, _ := strconv.ParseFloat(text, 64); size >= 1 && size <= tallestRow {
		return size
	}
	return 0
}

func (s cellStyle) atLeast(size float64) cellStyle {
	if size > s.size {
		s.size, s.scale = size, s.scale*size/s.size
	}
	return s
}

// height is what a text needs in a column of so many digits, or 0 if a usual row holds it.
func (s cellStyle) height(text string, column int) float64 {
	const lineHeight, digitWidth, boldWidth, stacked = 1.25, 0.64, 1.15, 255
	lines, room := 1, max(float64(column)-0.3, 1)/s.scale
	if s.isBold {
		room /= boldWidth
	}
	switch {
	case s.turn == stacked:
		lines = utf8.RuneCountInString(text)
	case s.turn > 0:
		sin, cos := math.Sincos(float64((s.turn-1)%90+1) * math.Pi / 180)
		return min(s.size*(digitsWide(text)*digitWidth*boldWidth*sin+lineHeight*cos), tallestRow)
	case s.wraps && column > 0:
		lines = wrappedLines(text, room)
	}
	if lines == 1 && s.scale < 1.15 {
		return 0
	}
	return min(float64(lines)*s.size*lineHeight+1, tallestRow)
}

func wrappedLines(text string, room float64) (lines int) {
	for paragraph := range strings.SplitSeq(text, "\n") {
		lines++
		used := 0.0
		for word := range strings.FieldsSeq(paragraph) {
			width := digitsWide(word)
			if used > 0 && used+width > room {
				lines, used = lines+1, 0
			}
			more := math.Ceil(width/room) - 1 // a long word is broken
			lines, used = lines+int(more), used+width-more*room+digitsWide(" ")
		}
	}
	return lines
}

func digitsWide(text string) (width float64) {
	for _, r := range text {
		switch {
		case strings.ContainsRune(" ijlftrI.,:;'!()-", r):
			width += 0.6
		case strings.ContainsRune("mwMW%@", r) || r >= '\u2e80':
			width += 1.7
		case unicode.IsUpper(r):
			width += 1.25
		default:
			width++
		}
	}
	return width
}

var numberedRow = lazy.Regexp(`<(?:[\w.-]+:)?row r="(\d+)"`)

// withHeights gives rows their heights, by their numbers.
func withHeights(sheet []byte, heights map[int]float64) []byte {
	if len(heights) == 0 {
		return sheet
	}
	return numberedRow().ReplaceAllFunc(sheet, func(start []byte) []byte {
		number, _ := strconv.Atoi(string(numberedRow().FindSubmatch(start)[1]))
		if heights[number] == 0 {
			return start
		}
		return fmt.Appendf(nil, `%s ht="%.1f"`, start, heights[number])
	})
}

func usualHeight(sheet *opc.Node) float64 {
	format := sheet.Child("sheetFormatPr")
	if format.Flag("customHeight", false) { // no row is fitted then
		return tallestRow
	}
	height, _ := strconv.ParseFloat(format.Attr("defaultRowHeight"), 64)
	return height
}
