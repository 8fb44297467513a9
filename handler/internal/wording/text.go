package wording

import (
	"fmt"
	"image"
	"strings"
	"unicode"
)

// MaxEcho bounds how much of a caller's own text an error repeats.
const MaxEcho = 4096

// Echo is a caller's text, or a file's name, as a message may repeat it.
func Echo(s string) string { return Escaped(Clip(s, MaxEcho)) }

// Escaped spells out the characters that could forge a line, drive a terminal or turn text round. It writes them as
// JSON does, so that a model can copy a name into its next call.
func Escaped(s string) string {
	var out strings.Builder
	for _, r := range s {
		switch {
		case r == '\n':
			out.WriteString(`\n`)
		case r == 0: // no name holds one, and programs match the error that says so
			out.WriteRune(r)
		case unicode.In(r, unicode.Cc, unicode.Zl, unicode.Zp, unicode.Bidi_Control):
			fmt.Fprintf(&out, `\u%04x`, r)
		default:
			out.WriteRune(r)
		}
	}
	return out.String()
}

// inASCII quotes names so that those which look alike can be told apart. A backslash stays single, as it is typed.
func inASCII(names ...string) string {
	quoted := strings.Trim(fmt.Sprintf("%+q", names), "[]")
	return strings.ReplaceAll(quoted, `\\`, `\`)
}

// Clip cuts a text to about so many bytes.
func Clip(s string, limit int) string {
	if len(s) <= limit {
		return s
	}
	return strings.ToValidUTF8(s[:limit], "") + "…"
}

func sentence(s string) string { return strings.ToUpper(s[:1]) + s[1:] + "." }

// Dimensions spells a size.
func Dimensions(size image.Point) string { return fmt.Sprintf("%dx%d", size.X, size.Y) }

func counted(n int, one, many string) string {
	if n == 1 {
		return "1 " + one
	}
	return fmt.Sprint(n, " ", many)
}
