package xmltree

import (
	"strings"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/htmlindex"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"viewimage/env/lazy"
)

var (
	declaration = lazy.Regexp(`^\s*<\?xml\s[^<>]*\?>`)
	charset     = lazy.Regexp(`encoding\s*=\s*["']([^"']*)`)
)

// Source gives a file as UTF-8 for [Parse]. It blanks the XML declaration, since the decoder refuses most of those.
func Source(data []byte) []byte {
	declared, _ := declaredCharset(data)
	source, _, _ := transform.Bytes(unicode.BOMOverride(declared.NewDecoder()), data) // it replaces faults
	for i, letter := range declaration().Find(source) {
		if letter != '\n' { // errors name a line of the file
			source[i] = ' '
		}
	}
	return source
}

// HasUnknownCharset reports whether a file declares a charset that [Source] does not know, and so takes for UTF-8.
func HasUnknownCharset(data []byte) bool {
	_, err := declaredCharset(data)
	return err != nil
}

// declaredCharset takes UTF-16 for UTF-8: a declaration that can be read before decoding names it in error.
func declaredCharset(data []byte) (encoding.Encoding, error) {
	label := charset().FindSubmatch(declaration().Find(data))
	if label == nil {
		return encoding.Nop, nil
	}
	declared, err := htmlindex.Get(string(label[1]))
	if name, _ := htmlindex.Name(declared); err != nil || strings.HasPrefix(name, "utf-") {
		return encoding.Nop, err
	}
	return declared, nil
}
