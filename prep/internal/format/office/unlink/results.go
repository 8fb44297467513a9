package unlink

import (
	"encoding/xml"
	"slices"
	"strings"

	"viewimage/env/lazy"
	"viewimage/prep/caveat"
	"viewimage/prep/internal/container/archive"
)

var (
	volatileFunction = lazy.Regexp(`(?i)\b(NOW|TODAY|RAND[A-Z]*|CELL|INFO)\s*\(`)
	formulaWord      = lazy.Regexp(`[\pL\pN_.]+`)
	calculatesOnLoad = lazy.Regexp(`fullCalcOnLoad=["'](1|true)`)
)

// IsVolatile reports whether a formula's result depends on when or where it is calculated.
func IsVolatile(formula string) bool { return volatileFunction().MatchString(formula) }

// keepResults drops formulas, so that LibreOffice cannot replace the results that were saved.
func (c *cleaner) keepResults(n *node) {
	switch n.Name {
	case "sheetData":
		c.caveats.AddIf(dropCalculated(n, c.zeroIsResult), caveat.ResultsUnsure)
	case "spreadsheet":
		dropVolatile(n)
	case "cfRule", "condition", "date-is": // a conditional format saves no result
		isByDate := n.Name == "date-is" || attribute(n, "type") == "timePeriod"
		c.caveats.AddIf(isByDate || IsVolatile(n.Content()+attribute(n, "value")), caveat.ConditionsOfToday)
	}
}

// workbookPart is the XML of a workbook's settings. It is nil if that cannot be read.
func workbookPart(zipped *archive.Archive) []byte {
	if main := zipped.Find("xl/workbook.xml"); main != nil {
		if text, err := archive.Head(main, maxPartBytes); err == nil {
			return text
		}
	}
	return nil
}

// dropCalculated drops each formula of an OOXML sheet that has a result, unless a cell with none shares it.
// The others are left to be calculated.
func dropCalculated(sheet *node, zeroIsResult bool) (leavesSome bool) {
	var calculated []*node
	needed := map[string]bool{}
	for n := range sheet.All() {
		if n.Name != "c" {
			continue
		}
		isResult := func(v *node) bool {
			text := ownText(v)
			return v.Name == "is" ||
				v.Name == "v" && (text != "" || attribute(n, "t") == "str") && (text != "0" || zeroIsResult)
		}
		switch at := slices.IndexFunc(n.Children, func(child *node) bool { return child.Name == "f" }); {
		case at < 0:
		case slices.ContainsFunc(n.Children, isResult):
			calculated = append(calculated, n.Children[at])
		default:
			if attribute(n.Children[at], "t") == "shared" {
				needed[attribute(n.Children[at], "si")] = true
			}
			n.Children, leavesSome = n.Children[at:at+1], true // LibreOffice would take a 0 for its result
		}
	}
	for _, formula := range calculated {
		formula.Dropped = ownText(formula) == "" || !needed[attribute(formula, "si")]
	}
	return leavesSome
}

// dropVolatile leaves OpenDocument's other formulas, because they are read and compared from the copy.
func dropVolatile(book *node) {
	names, anyIsVolatile := map[string]bool{}, false
	for n := range book.All() {
		if n.Name == "named-expression" { // one may use another
			names[strings.ToUpper(attribute(n, "name"))] = true
			anyIsVolatile = anyIsVolatile || IsVolatile(attribute(n, "expression"))
		}
	}
	usesName := func(formula string) bool {
		words := formulaWord().FindAllString(strings.ToUpper(formula), -1)
		return slices.ContainsFunc(words, func(word string) bool { return names[word] })
	}
	for n := range book.All() {
		if strings.HasSuffix(n.Name, "table-cell") && attribute(n, "value-type") != "" {
			n.Attrs = slices.DeleteFunc(n.Attrs, func(a xml.Attr) bool {
				return a.Name.Local == "formula" && !isDeclaration(a) &&
					(IsVolatile(a.Value) || anyIsVolatile && usesName(a.Value))
			})
		}
	}
}
