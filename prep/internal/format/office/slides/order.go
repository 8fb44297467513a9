package slides

import (
	"cmp"
	"image"
	"slices"

	"viewimage/prep/internal/block"
)

// piece is what one shape or group says.
type piece struct {
	box    image.Rectangle
	blocks []block.Block
}

// inReadingOrder cuts the pieces in two at the widest gap, across or down, and so on within each half.
func inReadingOrder(pieces []piece) (blocks []block.Block) {
	if len(pieces) > 1 && len(pieces) <= mostCompared/2 {
		rows, atRow, rowGap := widestGap(pieces, func(p image.Point) int { return p.Y })
		columns, atColumn, columnGap := widestGap(pieces, func(p image.Point) int { return p.X })
		switch {
		case atColumn > 0 && (atRow == 0 || columnGap > rowGap && !isTabular(rows)):
			return append(inReadingOrder(columns[:atColumn]), inReadingOrder(columns[atColumn:])...)
		case atRow > 0:
			return append(inReadingOrder(rows[:atRow]), inReadingOrder(rows[atRow:])...)
		}
	}
	slices.SortStableFunc(pieces, func(a, b piece) int {
		return cmp.Or(cmp.Compare(a.box.Min.Y, b.box.Min.Y), cmp.Compare(a.box.Min.X, b.box.Min.X))
	})
	for _, p := range pieces {
		blocks = append(blocks, p.blocks...)
	}
	return blocks
}

// isTabular holds for three or more rows of single paragraphs side by side, such as labels and their values.
func isTabular(fromTop []piece) bool {
	rows := 0
	for i := 0; i < len(fromTop); rows++ {
		first := i
		for ; i < len(fromTop) && (i == first || fromTop[i].box.Min.Y < fromTop[first].box.Max.Y); i++ {
			if len(fromTop[i].blocks) > 1 {
				return false
			}
		}
		if i-first != 2 {
			return false
		}
	}
	return rows >= 3
}

// widestGap sorts pieces along an axis, and finds the one after the widest gap. That is 0 if there is no gap.
func widestGap(pieces []piece, along func(image.Point) int) (sorted []piece, at, width int) {
	sorted = slices.SortedStableFunc(slices.Values(pieces), func(a, b piece) int {
		return cmp.Compare(along(a.box.Min), along(b.box.Min))
	})
	const slack = 50_000 // boxes often overlap by their margins, of about 4 points
	end := along(sorted[0].box.Max)
	for i, p := range sorted[1:] {
		if gap := along(p.box.Min) - end + slack; gap > width {
			at, width = i+1, gap
		}
		end = max(end, along(p.box.Max))
	}
	return sorted, at, width
}
