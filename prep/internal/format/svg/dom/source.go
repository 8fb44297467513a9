package dom

import (
	"bytes"
	"compress/gzip"
	"errors"
	"io"

	"golang.org/x/text/encoding/htmlindex"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"viewimage/env/fault"
	"viewimage/prep/internal/lazy"
)

const (
	maxBytes  = 64 << 20 // once unpacked
	maxProlog = 256 << 10
)

var (
	rootTag     = lazy.Regexp(`^<([\w.-]+:)?svg[\s>/]`)
	declaration = lazy.Regexp(`^\s*<\?xml\s[^<>]*\?>`)
	charset     = lazy.Regexp(`encoding\s*=\s*["']([^"']*)`)
)

// Is reports whether data is SVG, plain or gzipped.
func Is(data []byte) bool {
	head, _ := unpack(data, maxProlog) // what can be read decides
	head, _ = fromUnicode(head)
	end, _ := readProlog(head)
	return rootTag().Match(head[end:])
}

// unpack gives the start of a file that may be gzipped. The result may share its bytes with data.
func unpack(data []byte, limit int) ([]byte, error) {
	unpacked, err := gzip.NewReader(bytes.NewReader(data))
	if err != nil {
		return data[:min(len(data), limit)], nil
	}
	unpacked.Multistream(false) // padding may follow
	return io.ReadAll(io.LimitReader(unpacked, int64(limit)))
}

// fromUnicode gives UTF-8, and reports true, if the first bytes tell the encoding, as in XML 1.0, appendix F.
func fromUnicode(source []byte) ([]byte, bool) {
	order := unicode.LittleEndian
	switch string(source[:min(len(source), 2)]) {
	case "\xff\xfe", "<\x00":
	case "\xfe\xff", "\x00<":
		order = unicode.BigEndian
	default:
		return bytes.CutPrefix(source, []byte("\ufeff"))
	}
	source, _, _ = transform.Bytes(unicode.UTF16(order, unicode.UseBOM).NewDecoder(), source) // it replaces faults
	return source, true
}

// readSource gives a file as UTF-8, without its XML declaration, since the decoder refuses most of those.
func readSource(data []byte) ([]byte, error) {
	source, err := unpack(data, maxBytes+1)
	switch {
	case errors.Is(err, io.ErrUnexpectedEOF):
		return nil, io.ErrUnexpectedEOF
	case err != nil:
		return nil, fault.Damaged.Errorf("its gzip data is damaged")
	case len(source) > maxBytes:
		return nil, fault.TooLarge.Errorf("an SVG may have %d MiB", maxBytes>>20)
	}
	source, decoded := fromUnicode(source)
	declared := declaration().Find(source[:min(len(source), maxProlog)])
	source = source[len(declared):]
	if lines := bytes.Count(declared, []byte("\n")); lines > 0 { // errors name a line of the file
		source = append(bytes.Repeat([]byte("\n"), lines), source...)
	}
	if name := charset().FindSubmatch(declared); name != nil && !decoded {
		return fromCharset(source, string(name[1]))
	}
	return source, nil
}

// fromCharset takes a charset that is unknown for UTF-8. So it does UTF-16, which programs declare in error.
func fromCharset(source []byte, label string) ([]byte, error) {
	encoding, err := htmlindex.Get(label)
	if err != nil {
		return source, nil
	}
	switch name, _ := htmlindex.Name(encoding); name {
	case "utf-8", "utf-16le", "utf-16be":
		return source, nil
	}
	return encoding.NewDecoder().Bytes(source)
}
