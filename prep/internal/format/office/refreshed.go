package office

import (
	"bytes"

	"viewimage/env/lazy"
)

var (
	rtfField = lazy.Regexp(`\\(fldinst([\s{}]|\\[a-z]+-?\d*)*(?i:(SAVE|PRINT|CREATE)?DATE|TIME|FILENAME)\b|` +
		`chdate|chtime|chdp[al])`)
	docField = lazy.Regexp(`\x13 *(?i:(SAVE|PRINT|CREATE)?DATE|TIME|FILENAME)[ \\\x14\x15]`)
)

// hasRefreshedField reports whether a file that cannot be rewritten has a field for a date, a time or its own name.
func hasRefreshedField(kind Kind, data []byte) bool {
	switch kind {
	case RTF:
		return rtfField().Match(data)
	case doc97:
		return docField().Match(bytes.ReplaceAll(data, []byte{0}, nil)) // its text may be in UTF-16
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
