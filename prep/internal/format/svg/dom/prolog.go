package dom

import (
	"bytes"

	"viewimage/env/lazy"
)

var entityDeclaration = lazy.Regexp(`^<!ENTITY\s+([^\s%]+)\s+(?:"([^"]*)"|'([^']*)')\s*>`)

// readProlog passes what comes before the first element. It lists the declarations of entities on the way.
func readProlog(source []byte) (end int, declarations [][]byte) {
	rest := source[:min(len(source), maxProlog)]
	size, inSubset := len(rest), false
	for {
		rest = bytes.TrimLeft(rest, " \t\r\n")
		length := opaqueLength(rest)
		switch {
		case length > 0:
		case bytes.HasPrefix(rest, []byte("<!")):
			length = declarationLength(rest)
			inSubset = inSubset || rest[length-1] == '['
			if bytes.HasPrefix(rest, []byte("<!ENTITY")) {
				declarations = append(declarations, rest[:length])
			}
		case inSubset && len(rest) > 0: // a parameter entity, or the closing "]>"
			length, inSubset = 1, rest[0] != '>'
		default:
			return size - len(rest), declarations
		}
		rest = rest[length:]
	}
}

// opaqueLength is that of the comment, instruction or CDATA section that text starts with, or 0.
func opaqueLength(text []byte) int {
	for _, marks := range [...][2]string{{"<!--", "-->"}, {"<?", "?>"}, {"<![CDATA[", "]]>"}} {
		if inside, ok := bytes.CutPrefix(text, []byte(marks[0])); ok {
			_, after, _ := bytes.Cut(inside, []byte(marks[1]))
			return len(text) - len(after)
		}
	}
	return 0
}

// declarationLength runs through the first ">" or "[" that is not in quotes.
func declarationLength(text []byte) int {
	var quote byte
	for i, c := range text {
		switch {
		case c == quote:
			quote = 0
		case quote != 0:
		case c == '"' || c == '\'':
			quote = c
		case c == '>' || c == '[':
			return i + 1
		}
	}
	return len(text)
}
