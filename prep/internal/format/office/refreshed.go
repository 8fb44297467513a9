package office

import (
	"archive/zip"
	"bytes"
	"context"
	"path"
	"slices"

	"viewimage/env/lazy"
	"viewimage/prep/internal/container/archive"
	"viewimage/prep/internal/document"
	"viewimage/prep/internal/format/office/unlink"
)

var (
	// These capture the start of a field's code.
	rtfField = lazy.Regexp(`\\fldinst(?:[\s{}]|\\[a-z]+-?\d*|\\\*)*([^\\{}]{1,20})`)
	docField = lazy.Regexp(`\x13( *(?:=[ -~]{3}|[A-Z]{2,} |[a-z]{3,} )[ -~]{0,20})[ -~]*[\x13\x14]`)
	rtfClock = lazy.Regexp(`\\(chdate|chtime|chdp[al])`)

	// steadyField is one that LibreOffice leaves as it was saved, or that has to follow its pages.
	steadyField = lazy.Regexp(`^\s*(?i:(HYPERLINK|TOC|PAGE|NUMPAGES|SECTIONPAGES|FORM[A-Z]+|SYMBOL|EMBED|SHAPE|XE|TC|` +
		`ADDIN)\b|PAGEREF +_Toc|$)`)

	savedFormula = lazy.Regexp(`<(f|definedName)( [^>]*)?>[^<]+`) // as LibreOffice writes it
)

// hasVolatileFormula looks in the xlsx file that LibreOffice made, where formulas are text.
func hasVolatileFormula(ctx context.Context, converted document.Blob) bool {
	const mostBytes = 256 << 20
	zipped, err := archive.Open(ctx, converted)
	return err != nil || slices.ContainsFunc(zipped.Files, func(part *zip.File) bool {
		if part.Name != "xl/workbook.xml" && path.Dir(part.Name) != "xl/worksheets" {
			return false
		}
		text, err := archive.Head(part, mostBytes)
		return err != nil || slices.ContainsFunc(savedFormula().FindAll(text, -1), func(formula []byte) bool {
			return unlink.IsVolatile(string(formula))
		})
	})
}

// hasRefreshedField reports whether a file that cannot be rewritten has a field that LibreOffice fills anew.
func hasRefreshedField(kind Kind, data []byte) bool {
	isRefreshed := func(field [][]byte) bool { return !steadyField().Match(field[1]) }
	switch kind {
	case RTF:
		return rtfClock().Match(data) || slices.ContainsFunc(rtfField().FindAllSubmatch(data, -1), isRefreshed)
	case doc97:
		narrow := bytes.ReplaceAll(data, []byte{0}, nil) // its text may be in UTF-16
		return slices.ContainsFunc(docField().FindAllSubmatch(narrow, -1), isRefreshed)
	case ppt97:
		const dateTime = "\x00\x00\xf7\x0f\x08\x00\x00\x00" // the header of a DateTimeMCAtom in [MS-PPT]
		return bytes.Contains(data, []byte(dateTime)) || hasTodayInFooter(data)
	}
	return false
}

func hasTodayInFooter(data []byte) bool {
	const footers, flagsAt, showsToday = "\x00\x00\xda\x0f\x04\x00\x00\x00", 2, 0b11 // HeadersFootersAtom
	for len(data) > 0 {
		_, data, _ = bytes.Cut(data, []byte(footers))
		if len(data) > flagsAt && data[flagsAt]&showsToday == showsToday {
			return true
		}
	}
	return false
}
