package env

import (
	"encoding/hex"
	"fmt"
	"strings"
	"unicode/utf8"

	"viewimage/env/lazy"
)

// A name may hold bytes that are not UTF-8, which JSON cannot carry. Such a byte is spelled \xe9, so that the path
// keeps its shape on its way through hooks and back from a model.

var escapedBytes = lazy.Regexp(`(\\x[89a-fA-F][0-9a-fA-F])+`)

// replaceRawBytes replaces each byte that is not part of a UTF-8 character.
func replaceRawBytes(text string, replace func(byte) string) string {
	var out strings.Builder
	for text != "" {
		r, size := utf8.DecodeRuneInString(text)
		if r == utf8.RuneError && size == 1 {
			out.WriteString(replace(text[0]))
		} else {
			out.WriteString(text[:size])
		}
		text = text[size:]
	}
	return out.String()
}

func escapeRawBytes(text string) string {
	return replaceRawBytes(text, func(b byte) string { return fmt.Sprintf(`\x%02x`, b) })
}

// unescapeRawBytes leaves alone escapes that spell a real character, or they could hide a name from a hook.
func (e *Environment) unescapeRawBytes(path string) string {
	if e.syntax().windows { // a backslash separates names there
		return path
	}
	return escapedBytes().ReplaceAllStringFunc(path, func(escapes string) string {
		raw, _ := hex.DecodeString(strings.ReplaceAll(escapes, `\x`, "")) // the pattern has checked the digits
		if utf8.RuneCount(raw) < len(raw) {
			return escapes
		}
		return string(raw)
	})
}

// nameSpellings are the ways in which a name may come back from someone who saw it: with its raw bytes escaped,
// replaced by U+FFFD, or read as Latin-1.
func nameSpellings(name string) []string {
	if utf8.ValidString(name) {
		return []string{name}
	}
	return []string{
		escapeRawBytes(name),
		replaceRawBytes(name, func(byte) string { return "\ufffd" }),
		replaceRawBytes(name, func(b byte) string { return string(rune(b)) }),
	}
}
