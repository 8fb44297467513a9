package text

import (
	"strings"
	"unicode"

	"viewimage/prep/internal/block"
)

// Printable drops the characters of a file's text that could drive a terminal or turn text round.
func Printable(s string) string {
	return strings.Map(func(r rune) rune {
		switch {
		case r >= ' ' && r <= '~', r == '\n', r == '\t':
			return r
		case unicode.IsSpace(r):
			return ' '
		case unicode.In(r, unicode.Cc, unicode.Bidi_Control):
			return -1
		}
		return r
	}, s)
}

// escape keeps a file's own characters from posing as our markup. A closing bracket can do so only within a mark.
func escape(s string, inMark bool) string {
	s = Printable(s)
	special := "[|"
	if inMark {
		special += "]"
	}
	if !strings.ContainsAny(s, special) && !strings.HasSuffix(s, `\`) {
		return s
	}
	var out strings.Builder
	for i := range len(s) {
		// A backslash stays single where it cannot reach markup, as in a Windows path.
		rest := strings.TrimLeft(s[i:min(i+64, len(s))], `\`)
		if rest == "" || strings.Contains(special, rest[:1]) {
			out.WriteByte('\\')
		}
		out.WriteByte(s[i])
	}
	return out.String()
}

// escapeLines keeps a line from posing as a heading or as the start of a page.
func escapeLines(s string) string {
	lines := strings.Split(s, "\n")
	for i, line := range lines {
		line = strings.TrimRightFunc(line, unicode.IsSpace)
		lines[i] = line // code needs its indents
		start := strings.TrimLeftFunc(
			line,
			func(r rune) bool { return unicode.IsSpace(r) || unicode.Is(unicode.Cf, r) },
		)
		if strings.HasPrefix(start, "---") ||
			strings.HasPrefix(start, "#") && strings.HasPrefix(strings.TrimLeft(start, "#"), " ") {
			lines[i] = line[:len(line)-len(strings.TrimLeft(line, " \t"))] + `\` + start
		}
	}
	return strings.Join(lines, "\n")
}

// Line is a file's own text, such as a title, as one line that cannot pose as markup.
func Line(s string) string { return escapeLines(strings.Join(strings.Fields(escape(s, false)), " ")) }

// Name is that of a page, fit to stand within a mark.
func Name(page block.Page) string { return oneLine(escape(page.Name, true)) }
