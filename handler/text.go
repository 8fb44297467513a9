package handler

import (
	"fmt"
	"image"
	"strings"
	"unicode"
)

// maxEcho bounds how much of a caller's own text an error repeats.
const maxEcho = 4096

// echo is a caller's text, or a file's name, as a message may repeat it.
func echo(s string) string { return escaped(clip(s, maxEcho)) }

// escaped spells out the characters that could forge a line, drive a terminal or turn text round. It writes them as
// JSON does, so that a model can copy a name into its next call.
func escaped(s string) string {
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

func clip(s string, limit int) string {
	if len(s) <= limit {
		return s
	}
	return strings.ToValidUTF8(s[:limit], "") + "…"
}

func sentence(s string) string { return strings.ToUpper(s[:1]) + s[1:] + "." }

func dimensions(size image.Point) string { return fmt.Sprintf("%dx%d", size.X, size.Y) }
