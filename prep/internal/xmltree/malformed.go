package xmltree

import (
	"bytes"
	"unicode/utf8"

	"viewimage/env/lazy"
)

// input notes whether the decoder has asked for more than there is.
type input struct {
	bytes.Reader
	ended bool
}

func (in *input) ReadByte() (byte, error) {
	letter, err := in.Reader.ReadByte()
	in.ended = err != nil
	return letter, err
}

var knownEntity = lazy.Regexp(`&(amp|lt|gt|quot|apos|nbsp|#[0-9]+|#x[0-9a-fA-F]+);`)

// mistakeIn words the usual faults of a token that the decoder gave up on. Its own message may quote the file.
func mistakeIn(token []byte) string {
	isControl := func(r rune) bool { return r < ' ' && r != '\t' && r != '\n' && r != '\r' }
	switch {
	case bytes.HasPrefix(token, []byte("<!--")):
		return ": a comment has -- in it"
	case !utf8.Valid(token):
		return ": it is not UTF-8, and declares no other known encoding"
	case bytes.ContainsFunc(token, isControl):
		return ": it has a control character"
	case bytes.ContainsRune(knownEntity().ReplaceAll(token, nil), '&'):
		return ": an & starts no known entity; write &amp; or the character itself"
	}
	return ""
}
