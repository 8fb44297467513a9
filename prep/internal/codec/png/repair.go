package png

import (
	"bytes"
	"unicode/utf8"
)

// maxPreamble is how far into a file the signature may start. The whole of it then lies in the first 64 KiB.
const maxPreamble = 64<<10 - 16

// Is reports whether head starts a PNG file. The file may have been captured as text, as by "adb shell screencap -p":
// warnings may come before it, and its line feeds may have gained carriage returns.
func Is(head []byte) bool {
	_, found := findSignature(head)
	return found
}

// signature is where a file's signature lies, and what became of it. It holds a CR LF and a lone LF so that a change
// of line endings shows (5.2).
type signature struct {
	start, end int
	lineEnding []byte // what the lone LF has become
}

func findSignature(data []byte) (signature, bool) {
	const name = "\x89PNG"
	start := bytes.Index(data[:min(len(data), maxPreamble+len(name))], []byte(name))
	if start < 0 || !isPreamble(data[:start]) {
		return signature{}, false
	}
	rest, found := bytes.CutPrefix(bytes.TrimLeft(data[start+len(name):], "\r"), []byte("\n\x1a"))
	returns := len(rest) - len(bytes.TrimLeft(rest, "\r"))
	if !found || returns == len(rest) || rest[returns] != '\n' {
		return signature{}, false
	}
	lineEnding := rest[:returns+1]
	return signature{start: start, end: len(data) - len(rest) + len(lineEnding), lineEnding: lineEnding}, true
}

// isPreamble reports whether text could be a program's messages. Other formats that hold a PNG file as it is start
// with binary data, except for PDF.
func isPreamble(text []byte) bool {
	const escape = 0x1b // starts a terminal's colours
	isBinary := func(r rune) bool { return r < ' ' && r != '\t' && r != '\n' && r != '\r' && r != escape }
	return utf8.Valid(text) && !bytes.ContainsFunc(text, isBinary) && !bytes.Contains(text, []byte("%PDF-"))
}

// moved reports whether the file does not start with the signature as it should be.
func (s signature) moved() bool { return s.start > 0 || s.end != len(Signature) }

// converted reports whether line endings were changed.
func (s signature) converted() bool { return s.end-s.start != len(Signature) || len(s.lineEnding) > 1 }

// chunkData returns what follows the signature, with its line feeds as they were. That is a guess until the checksums
// prove it, since some converters leave a CR LF of the original alone.
func (s signature) chunkData(data []byte) []byte {
	if len(s.lineEnding) == 1 {
		return data[s.end:]
	}
	return bytes.ReplaceAll(data[s.end:], s.lineEnding, []byte("\n"))
}
