package embedded

import (
	"bytes"
	"context"
	"encoding/json"
	"io"
	"slices"

	"viewimage/env/fault"
)

const maxDepth = 1000

// step leads into an object by a key, which is a string as written, or into an array by an index.
type step struct {
	key   []byte
	index int
}

// is reports whether the step is this key.
func (s step) is(name string) bool { return s.key != nil && string(unquote(s.key)) == name }

// walker visits each value of a JSON text. Unlike encoding/json it copies no string, which here may be most of a large
// file, and it takes the NaN and Infinity that Python writes.
type walker struct {
	ctx    context.Context
	text   []byte
	at     int
	path   []step
	values int

	// visit gets each value as it is written, after the values inside it. It must not keep path.
	visit func(path []step, value []byte) error
}

// more skips white space, and reports whether anything follows.
func (w *walker) more() bool {
	for w.at < len(w.text) && isSpace(w.text[w.at]) {
		w.at++
	}
	return w.at < len(w.text)
}

// take passes over c, if that comes next.
func (w *walker) take(c byte) bool {
	if !w.more() || w.text[w.at] != c {
		return false
	}
	w.at++
	return true
}

// fault is the error for what comes next.
func (w *walker) fault() error {
	if !w.more() {
		return io.ErrUnexpectedEOF
	}
	return fault.Damaged.Errorf("it is malformed on line %d", 1+bytes.Count(w.text[:w.at], []byte("\n")))
}

func (w *walker) value() error {
	w.values++
	if w.values%4096 == 0 && w.ctx.Err() != nil {
		return w.ctx.Err()
	}
	if !w.more() {
		return w.fault()
	}
	start := w.at
	var err error
	switch w.text[start] {
	case '{':
		err = w.items('}')
	case '[':
		err = w.items(']')
	case '"':
		_, err = w.quoted()
	default:
		err = w.literal()
	}
	if err != nil {
		return err
	}
	return w.visit(w.path, w.text[start:w.at])
}

// items walks an object or an array.
func (w *walker) items(closer byte) error {
	if len(w.path) == maxDepth {
		return fault.TooLarge.Errorf("the JSON is nested more than %d deep, which is the limit", maxDepth)
	}
	w.at++
	if w.take(closer) {
		return nil
	}
	for index := 0; ; index++ {
		next := step{index: index}
		if closer == '}' {
			var err error
			if next.key, err = w.quoted(); err != nil {
				return err
			}
			if !w.take(':') {
				return w.fault()
			}
		}
		w.path = append(w.path, next)
		if err := w.value(); err != nil {
			return err
		}
		w.path = w.path[:len(w.path)-1]
		if w.take(closer) {
			return nil
		}
		if !w.take(',') {
			return w.fault()
		}
	}
}

// quoted passes over a string, and returns it with its quotes. What is inside is checked only if it is used.
func (w *walker) quoted() ([]byte, error) {
	if !w.take('"') {
		return nil, w.fault()
	}
	start := w.at - 1
	for {
		length := bytes.IndexByte(w.text[w.at:], '"')
		if length < 0 {
			return nil, io.ErrUnexpectedEOF
		}
		part := w.text[w.at : w.at+length]
		w.at += length + 1
		if backslashes := len(part) - len(bytes.TrimRight(part, `\`)); backslashes%2 == 0 {
			return w.text[start:w.at], nil
		}
	}
}

// literal passes over a number or a word.
func (w *walker) literal() error {
	end := w.at
	for end < len(w.text) && isLiteralByte(w.text[end]) {
		end++
	}
	word := w.text[w.at:end]
	switch string(word) {
	case "true", "false", "null", "NaN", "Infinity", "-Infinity":
	default:
		if end == len(w.text) && len(w.path) > 0 {
			return io.ErrUnexpectedEOF
		}
		if !json.Valid(word) {
			return w.fault()
		}
	}
	w.at = end
	return nil
}

func isLiteralByte(c byte) bool { return c == '.' || standardDigits[c] != 0 }

// unquote is the text of a string. One with a bad escape stays as it is written.
func unquote(quoted []byte) []byte {
	inside := quoted[1 : len(quoted)-1]
	if bytes.IndexByte(inside, '\\') < 0 {
		return inside
	}
	var text string
	if json.Unmarshal(quoted, &text) != nil {
		return inside
	}
	return []byte(text)
}

// unquoteStart is the text of about the first n bytes of a string.
func unquoteStart(quoted []byte, n int) []byte {
	if len(quoted) <= n+2 {
		return unquote(quoted)
	}
	return unquoteCut(quoted[1 : n+1])
}

// unquoteCut is the text of the start of a string's inside, which may end in the middle of an escape.
func unquoteCut(start []byte) []byte {
	last := bytes.LastIndexByte(start, '\\')
	if last < 0 {
		return start
	}
	const longestEscape = len(`\u0000`)
	if last > len(start)-longestEscape {
		start = bytes.TrimRight(start[:last], `\`)
	}
	return unquote(slices.Concat([]byte(`"`), start, []byte(`"`)))
}
