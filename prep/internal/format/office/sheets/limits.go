package sheets

import "viewimage/env/fault"

// The size of a sheet in Excel.
const (
	maxRows    = 1 << 20
	maxColumns = 1 << 14
)

const (
	maxDepth      = 100
	maxAttributes = 1000
	maxCellBytes  = 1 << 20
	cheapXMLBytes = 1 << 20

	commentOverhead = 200  // bytes of memory
	stepsToSort     = 1000 // for a cell that comes before the last one
)

// These hold for a whole workbook.
const (
	maxSheets    = 10_000
	maxFormats   = 5000      // Excel allows about 250; the rest show plain values
	maxXMLBytes  = 128 << 20 // of the sheets and the shared strings
	maxCells     = 2_000_000 // that hold something; so do a shared formula and a piece in a colour of its own
	maxTextBytes = 64 << 20  // a shared string, a link or a formula counts wherever it is used
	maxSteps     = 100_000_000
)

var (
	errTangled = fault.TooLarge.Errorf(
		"its XML nests over %d deep, or has a tag with over %d attributes", maxDepth, maxAttributes,
	)
	errLongCell   = fault.TooLarge.Errorf("one of its cells has over %d MiB of text", maxCellBytes>>20)
	errManySheets = fault.TooLarge.Errorf("it has over %d sheets, which is the limit", maxSheets)
	errMuchXML    = fault.TooLarge.Errorf("its sheets have over %d MiB of XML, which is the limit", maxXMLBytes>>20)
	errManyCells  = fault.TooLarge.Errorf("it has over %d million filled cells, which is the limit", maxCells/1_000_000)
	errMuchText   = fault.TooLarge.Errorf("its cells have over %d MiB of text, which is the limit", maxTextBytes>>20)
	errMuchWork   = fault.TooLarge.Errorf("its ranges, formats, formulas or unsorted cells take too much work")
)

// budget is what a workbook's sheets have taken so far.
type budget struct {
	cells, textBytes int
	steps            int // through ranges, formats and formulas
}

func (r *sheetReader) spend(more budget) {
	r.used.cells += more.cells
	r.used.textBytes += more.textBytes
	r.used.steps += more.steps
	switch {
	case r.used.cells > maxCells:
		r.err = errManyCells
	case r.used.textBytes > maxTextBytes:
		r.err = errMuchText
	case r.used.steps > maxSteps:
		r.err = errMuchWork
	}
}
