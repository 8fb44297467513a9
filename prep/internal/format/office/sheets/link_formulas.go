package sheets

import (
	"bytes"
	"strings"

	"viewimage/env/lazy"
	"viewimage/prep/internal/block"
)

var (
	typedLink    = lazy.Regexp(`^HYPERLINK\( *"((?:[^"]|"")+)" *[,)]`)
	typedLinkXML = lazy.Regexp(`>HYPERLINK\( *(?:"|&quot;)(?:[^"&<]|&amp;)+(?:"|&quot;) *[,)]`)
)

// worksOutLinks reports whether a sheet's XML has a link formula whose address is not simply typed.
func worksOutLinks(sheet []byte) bool {
	all := bytes.Count(sheet, []byte("HYPERLINK("))
	return all > 0 && all > len(typedLinkXML().FindAllIndex(sheet, -1))
}

// linkByFormula makes a link of a cell that has just been shown, if its formula spells out an address.
func (r *sheetReader) linkByFormula(c *cell) {
	formula := c.formula
	if shared := r.formulas[c.shared]; shared != nil {
		formula = shared.text
	}
	if formula == "" || c.form == block.NoResult || r.grid.last != c.place {
		return
	}
	parts := typedLink().FindStringSubmatch(formula)
	if word := &r.grid.words[len(r.grid.words)-1]; parts != nil && word.Mark == nil {
		r.spend(budget{textBytes: len(parts[1])})
		word.Mark = &block.Mark{Role: block.Link, Name: strings.ReplaceAll(unescape(parts[1]), `""`, `"`)}
	}
}
