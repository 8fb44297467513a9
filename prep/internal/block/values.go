package block

// Value is what a sheet's cell stores behind its words: a number, a formula, or both. It is compared, and not printed.
type Value struct {
	Row    int32 // from 1
	Column int16 // from 0; these are small, as there may be millions
	Form   Form
	Number float64

	// Formula, if set, spells the formula for this Row and Column, since many cells may share one.
	Formula func(row, column int) string
}

// Form is how a cell's words come from its [Value].
type Form uint8

// The forms.
const (
	NoNumber  Form = iota // a formula has given a text, which may be empty
	Digits                // the number, as it is
	Formatted             // the number, through a format that may round it
	NoResult              // the formula itself, as the file has no result for it
)

// Definition is a name that a workbook's formulas may use.
type Definition struct {
	Name, Formula string
}
