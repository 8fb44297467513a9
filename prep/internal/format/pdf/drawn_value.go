package pdf

import (
	"strings"
	"unicode"

	"viewimage/env/lazy"
)

var (
	chosenFont  = lazy.Regexp(`/(\S+)\s+[\d.]+\s+Tf`)
	shownString = lazy.Regexp(`\(((?:[^()\\]|\\[()\\])*)\)\s*Tj`)
	unescaper   = strings.NewReplacer(`\(`, "(", `\)`, ")", `\\`, `\`)
)

// withDrawnValue adds what a text field's saved appearance shows, if that is not its value. A form may format the
// value, and a script may change one of the two alone.
func withDrawnValue(widget object, value string) string {
	drawn := drawnValue(widget)
	squeezed := func(s string) string { return strings.Join(strings.Fields(s), "") }
	isWhole := squeezed(drawn) == squeezed(value)
	isStartOfLongText := len(drawn) > 20 && strings.HasPrefix(squeezed(value), squeezed(drawn))
	if drawn == "" || isWhole || isStartOfLongText {
		return value
	}
	return value + " (drawn as " + drawn + ")"
}

// drawnValue is "" unless all of it is ASCII in the field's own font. Another font may number its letters in any way.
func drawnValue(widget object) string {
	content := widget.get("AP").textAt("N")
	own := chosenFont().FindStringSubmatch(holder(widget, "DA").textAt("DA"))
	for _, font := range chosenFont().FindAllStringSubmatch(content, -1) {
		if own == nil || font[1] != own[1] {
			return ""
		}
	}
	var pieces []string
	for _, shown := range shownString().FindAllStringSubmatch(content, -1) {
		pieces = append(pieces, unescaper.Replace(shown[1]))
	}
	drawn := strings.TrimSpace(strings.Join(pieces, " "))
	isWhole := len(pieces) == strings.Count(content, "Tj")+strings.Count(content, "TJ")
	if !isWhole || strings.ContainsFunc(drawn, func(r rune) bool { return r < ' ' || r >= unicode.MaxASCII }) {
		return ""
	}
	return drawn
}
