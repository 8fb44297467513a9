package dom

import (
	"bytes"
	"compress/gzip"
	"io"
	"strings"

	"golang.org/x/text/encoding/htmlindex"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"viewimage/prep/internal/lazy"
	"viewimage/prep/internal/raster"
)

const (
	maxBytes  = 64 << 20 // once unpacked
	maxProlog = 32 << 10
)

var start = lazy.Regexp(
	`(?s)^\s*(<\?.*?\?>\s*|<!--.*?-->\s*|<!DOCTYPE[^>\[]*(\[.*?\]\s*)?>\s*)*<(\w+:)?svg[\s>/]`)

// Is reports whether data is SVG, plain or gzipped.
func Is(data []byte) bool {
	head, _ := io.ReadAll(io.LimitReader(text(data), maxProlog)) // what can be read decides
	return start().Match(head)
}

func text(data []byte) io.Reader {
	var r io.Reader = bytes.NewReader(data)
	if unpacked, err := gzip.NewReader(bytes.NewReader(data)); err == nil {
		r = unpacked
	}
	return transform.NewReader(r, unicode.BOMOverride(transform.Nop))
}

func readSource(data []byte) ([]byte, error) {
	source, err := io.ReadAll(io.LimitReader(text(data), maxBytes+1))
	if err == nil && len(source) > maxBytes {
		err = raster.TooLarge("an SVG may have %d MiB", maxBytes>>20)
	}
	return source, err
}

func charsetReader(name string, r io.Reader) (io.Reader, error) {
	if encoding, err := htmlindex.Get(name); err == nil && !strings.HasPrefix(strings.ToLower(name), "utf-16") {
		return encoding.NewDecoder().Reader(r), nil
	}
	return r, nil // UTF-16 was decoded by its byte order mark
}

var entity = lazy.Regexp(`<!ENTITY\s+([\w.:-]+)\s+(?:"((?:[^"&]|&#)*)"|'((?:[^'&]|&#)*)')\s*>`)

// expandEntities takes those that name no file and no other entity. The use of any other is an error. The decoder
// can only take plain text, so markup is put into the source.
func expandEntities(source []byte) (expanded []byte, plain map[string]string, err error) {
	plain = map[string]string{"nbsp": "\u00a0"}
	prolog := source[:min(len(source), maxProlog)]
	if !bytes.Contains(prolog, []byte("<!ENTITY")) {
		return source, plain, nil
	}
	var markup []string
	total := 0
	for _, m := range entity().FindAllSubmatch(prolog, 256) {
		name, value := string(m[1]), string(m[2])+string(m[3])
		total += len(value) * bytes.Count(source, []byte("&"+name+";"))
		if strings.ContainsAny(value, "<&") {
			markup = append(markup, "&"+name+";", value)
		} else {
			plain[name] = value
		}
	}
	if total > maxBytes {
		return nil, nil, raster.TooLarge("its entities come to over %d MiB", maxBytes>>20)
	}
	return []byte(strings.NewReplacer(markup...).Replace(string(source))), plain, nil
}
