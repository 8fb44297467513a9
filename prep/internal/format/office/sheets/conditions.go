package sheets

import (
	"bytes"
	"maps"
	"slices"

	"viewimage/prep/caveat"
	"viewimage/prep/internal/format/office/opc"
)

// conditions is what a workbook's conditional formats, which are not applied, may do to a cell.
type conditions struct {
	reword bool // strike it, or give it another number format
	hide   bool // give it the colour of its ground
}

func (s *styles) readConditions(formats *opc.Node) (c conditions) {
	const black, mostCompared = 0, 1000
	inks, grounds := map[color]bool{black: true}, map[color]bool{white: true}
	for _, cell := range s.cells {
		inks[cell.ink], grounds[cell.ground] = true, true
	}
	isAmong := func(one color, all map[color]bool) bool {
		return len(all) > mostCompared || slices.ContainsFunc(slices.Collect(maps.Keys(all)), one.isLike)
	}
	for format := range formats.Named("dxf") {
		c.reword = c.reword || format.Child("numFmt") != nil || format.Child("font", "strike").On()
		switch ink, ground := format.Child("font", "color"), format.Child("fill", "patternFill", "bgColor"); {
		case c.hide:
		case ink != nil && ground != nil:
			c.hide = s.color(ink.Attr).isLike(s.color(ground.Attr))
		case ink != nil:
			c.hide = isAmong(s.color(ink.Attr), grounds)
		case ground != nil:
			c.hide = isAmong(s.color(ground.Attr), inks)
		}
	}
	return c
}

// caveats are those of a sheet with this XML.
func (c conditions) caveats(sheet []byte) (set caveat.Set) {
	has := func(text string) bool { return bytes.Contains(sheet, []byte(text)) }
	if has("conditionalFormatting") {
		set.AddIf(c.reword, caveat.ConditionsIgnored)
		onlyBarsOrIcons := has(`showValue="0"`) || has(`showValue="false"`)
		set.AddIf(c.hide || onlyBarsOrIcons, caveat.ConditionsMayHide)
	}
	set.AddIf(worksOutLinks(sheet), caveat.LinksWorkedOut)
	return set
}
