package server

import (
	"fmt"
	"unicode"
	"unicode/utf8"
)

// escapeControls writes as \uXXXX what JSON allows raw in a string, but a terminal or a reader of lines would act on:
// DEL, the C1 controls, the bidirectional controls, and the line and paragraph separators.
func escapeControls(text []byte) []byte {
	const del = 0x7f
	var escaped []byte
	copied := 0
	for i, b := range text {
		if b < del || !utf8.RuneStart(b) {
			continue
		}
		r, size := utf8.DecodeRune(text[i:])
		if unicode.In(r, unicode.Cc, unicode.Bidi_Control, unicode.Zl, unicode.Zp) {
			escaped = fmt.Appendf(append(escaped, text[copied:i]...), `\u%04x`, r)
			copied = i + size
		}
	}
	if escaped == nil {
		return text
	}
	return append(escaped, text[copied:]...)
}
