package server

import (
	"encoding/json"
	"strings"
	"testing"
	"unicode"
)

func FuzzEscapeControls(f *testing.F) {
	f.Add("é\\\x7f\u0085\u061c\u202e€\u2069")
	f.Fuzz(func(t *testing.T, text string) {
		text = strings.ToValidUTF8(text, "")
		escaped := escapeControls(marshal(text))
		var back string
		if err := json.Unmarshal(escaped, &back); err != nil || back != text {
			t.Errorf("%q came back as %q: %v", text, back, err)
		}
		isControl := func(r rune) bool { return unicode.In(r, unicode.Cc, unicode.Bidi_Control) }
		if strings.ContainsFunc(string(escaped), isControl) {
			t.Errorf("a raw control in %q", escaped)
		}
	})
}
