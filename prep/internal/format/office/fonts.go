package office

import (
	"maps"
	"path"
	"slices"
	"strings"

	"viewimage/env/lazy"
	"viewimage/prep/internal/container/archive"
)

var (
	namedFont   = lazy.Regexp(`(?:latin typeface|w:ascii|svg:font-family)="(?:&apos;)?([^"&+]+)`)
	printedFont = lazy.Regexp(`/BaseFont ?/(?:[A-Z]{6}\+)?([\w-]+)`)
)

// twins are the free fonts whose letters have the widths of Office's.
var twins = map[string]string{
	"calibri": "carlito", "calibrilight": "carlito", "cambria": "caladea", "georgia": "gelasio",
	"arial": "liberationsans", "helvetica": "liberationsans", "arialnarrow": "liberationsansnarrow",
	"timesnewroman": "liberationserif", "times": "liberationserif", "couriernew": "liberationmono",
}

// hasOtherFonts reports whether a print has a font that its file does not name, and lacks one that it does. Its words
// then stand elsewhere than their author saw them. zipped is nil for an old format, whose names are not known.
func hasOtherFonts(zipped *archive.Archive, pdf []byte) bool {
	named := slices.Collect(maps.Keys(twins))
	if zipped != nil {
		named = namedFonts(zipped)
	}
	isUsed, hasStranger := map[string]bool{}, false
	for _, found := range printedFont().FindAllSubmatch(pdf, -1) {
		printed := fontKey(string(found[1]))
		isNamed := printed == "opensymbol" // LibreOffice's bullets
		for _, name := range named {
			if strings.HasPrefix(printed, name) || twins[name] != "" && strings.HasPrefix(printed, twins[name]) {
				isUsed[name], isNamed = true, true
			}
		}
		hasStranger = hasStranger || !isNamed
	}
	return hasStranger && len(isUsed) < len(named)
}

func namedFonts(zipped *archive.Archive) []string {
	const mostBytes, mostFonts = 4 << 20, 200
	names := map[string]bool{}
	for _, part := range zipped.Files {
		if path.Ext(part.Name) != ".xml" {
			continue
		}
		text, _ := archive.Head(part, mostBytes) // the copy has told of any fault
		for _, found := range namedFont().FindAllSubmatch(text, -1) {
			if name := fontKey(string(found[1])); name != "" && len(names) < mostFonts {
				names[name] = true
			}
		}
	}
	return slices.Collect(maps.Keys(names))
}

var inFontNames = strings.NewReplacer(" ", "", "-", "")

func fontKey(name string) string { return strings.ToLower(inFontNames.Replace(name)) }
