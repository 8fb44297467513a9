package dom

import (
	"bytes"
	"compress/gzip"
	"errors"
	"io"

	"viewimage/env/fault"
	"viewimage/env/lazy"
	"viewimage/prep/internal/xmltree"
)

const (
	maxBytes  = 64 << 20 // once unpacked
	maxProlog = 256 << 10
)

var rootTag = lazy.Regexp(`^<([\w.-]+:)?svg[\s>/]`)

// Is reports whether data is SVG, plain or gzipped.
func Is(data []byte) bool {
	head, _ := unpack(data, maxProlog) // what can be read decides
	head = xmltree.Source(head)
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

// readSource gives a file unpacked, and as UTF-8.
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
	return xmltree.Source(source), nil
}
