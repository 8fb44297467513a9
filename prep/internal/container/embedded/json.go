package embedded

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"strconv"

	"viewimage/env/fault"
	"viewimage/env/lazy"
	"viewimage/prep/internal/container"
)

const (
	maxPictures   = 100_000
	maxKeyBytes   = 60
	maxLabelBytes = 200
)

var errTooManyPictures = fault.TooLarge.Errorf("the file holds more than %d pictures, which is the limit", maxPictures)

// keyFirst is a start that only JSON has, so that a fault after it is a fault of JSON.
var keyFirst = lazy.Regexp(`^[\s\[]*\{\s*"[^"\n]*"\s*:`)

// IsJSON reports whether a file starts as JSON or JSON Lines. Prose and logs also start with a bracket or a quote, so
// those need more proof.
func IsJSON(head []byte, isPicture IsPicture) bool {
	text := bytes.TrimLeft(inUTF8(firstBytes(head, sniffBytes)), space)
	switch {
	case keyFirst().Match(text):
		return true
	case bytes.HasPrefix(text, []byte(`"`)):
		// A lone string is JSON only if it must be read so: it has escapes, or another follows it.
		isPlain := !bytes.Contains(text, []byte(`\`)) && bytes.Count(text, []byte(`"`)) <= 2
		first, _, _ := bytes.Cut(firstBytes(text[1:], headCharacters), []byte(`"`))
		if isPlain || !holdsPicture(unquoteCut(first), isPicture) {
			return false
		}
	case !bytes.HasPrefix(text, []byte("[")) && !bytes.HasPrefix(text, []byte("{")):
		return false
	}
	w := walker{ctx: context.Background(), text: text, visit: func([]step, []byte) error { return nil }}
	for w.more() {
		if err := w.value(); err != nil {
			hasBegun := w.values > 2 || bytes.Contains(text, []byte(`"`))
			return errors.Is(err, io.ErrUnexpectedEOF) && hasBegun || errors.Is(err, fault.TooLarge)
		}
	}
	return true
}

// JSON lists the pictures of a notebook, or else each picture that a string holds, in the order of the file. The
// [Notebook] is nil for other JSON.
func JSON(
	ctx context.Context, data []byte, isPicture IsPicture,
) (members []container.File, _ *Notebook, err error) {
	var book notebook
	var lines []int // on which each member's outermost value starts
	line, counted := 1, 0
	w := walker{ctx: ctx, text: inUTF8(data)}
	w.visit = func(path []step, value []byte) error {
		book.visit(path, value)
		for _, content := range picturesIn(value, isPicture) {
			members, lines = append(members, member(jqPath(path), content)), append(lines, line)
		}
		if max(len(members), len(book.pictures)) > maxPictures {
			return errTooManyPictures
		}
		return nil
	}
	records := 0
	for ; w.more(); records++ {
		line += bytes.Count(w.text[counted:w.at], []byte("\n"))
		counted = w.at
		if err := w.value(); err != nil {
			return nil, nil, err
		}
	}
	if records == 1 && book.hasCells && book.hasVersion {
		return book.members(), &Notebook{LeftOut: slices.Compact(book.leftOut), Linking: book.linking}, nil
	}
	if records > 1 {
		for i := range members {
			members[i].Label = fmt.Sprintf("line %d %s", lines[i], members[i].Label)
		}
	}
	return members, nil, nil
}

// picturesIn gives the means to decode the picture that a string is, or those within it.
func picturesIn(value []byte, isPicture IsPicture) (contents []func() ([]byte, error)) {
	switch {
	case value[0] != '"':
	case holdsPicture(unquoteStart(value, headCharacters), isPicture):
		contents = append(contents, func() ([]byte, error) { return decode(unquote(value)) })
	case bytes.Contains(value, []byte(urlStart)):
		for _, url := range urlsIn(unquote(value)) {
			contents = append(contents, func() ([]byte, error) { return decode(url) })
		}
	}
	return contents
}

var identifier = lazy.Regexp(`^[A-Za-z_]\w*$`)

// jqPath writes a path as jq does. A long one loses its start, since its end tells neighbours apart.
func jqPath(path []step) string {
	label := ""
	for _, s := range slices.Backward(path) {
		if len(label) > maxLabelBytes {
			return "..." + label
		}
		label = s.jq() + label
	}
	if label == "" || label[0] == '[' {
		return "." + label
	}
	return label
}

func (s step) jq() string {
	if s.key == nil {
		return "[" + strconv.Itoa(s.index) + "]"
	}
	key := string(bytes.ToValidUTF8(unquoteStart(s.key, maxKeyBytes), nil))
	if len(s.key) > maxKeyBytes+len(`""`) {
		key += "..."
	}
	if identifier().MatchString(key) {
		return "." + key
	}
	return "[" + strconv.Quote(key) + "]"
}
