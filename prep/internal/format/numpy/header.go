package numpy

import (
	"encoding/binary"
	"errors"
	"io"
	"strconv"
	"strings"

	"viewimage/env/fault"
	"viewimage/env/lazy"
)

// Magic starts every .npy file.
const Magic = "\x93NUMPY"

const (
	maxHeaderBytes = 64 << 10
	maxArrayBytes  = 1 << 40 // far past any limit, and far from overflow
)

// header describes an array.
type header struct {
	element element
	fortran bool // the first axis varies fastest
	shape   []int
	offset  int // of the data
	bytes   int // of the data
}

// The header is a Python dictionary with these three keys. It is only ever matched, never evaluated.
var (
	descrField = lazy.Regexp(`['"]descr['"]\s*:\s*(?:\[|['"]([<>|=]?)([A-Za-z?])(\d*)[^'"]*['"])`)
	orderField = lazy.Regexp(`['"]fortran_order['"]\s*:\s*(True|False)`)
	shapeField = lazy.Regexp(`['"]shape['"]\s*:\s*\(([\d\s,L]*)\)`)
)

var errHeader = fault.Damaged.Errorf("its array header is not valid")

func readHeader(r io.Reader) (*header, error) {
	text, offset, err := readHeaderText(r)
	if errors.Is(err, io.EOF) {
		err = io.ErrUnexpectedEOF
	}
	if err != nil {
		return nil, err
	}
	descr, order := descrField().FindStringSubmatch(text), orderField().FindStringSubmatch(text)
	shape := shapeField().FindStringSubmatch(text)
	if descr == nil || order == nil || shape == nil {
		return nil, errHeader
	}
	h := &header{fortran: order[1] == "True", offset: offset}
	if h.element, err = newElement(descr[1], descr[2], descr[3]); err != nil {
		return nil, err
	}
	h.bytes = h.element.size
	for field := range strings.FieldsSeq(strings.ReplaceAll(shape[1], ",", " ")) {
		length, err := strconv.Atoi(strings.TrimSuffix(field, "L")) // as Python 2 wrote it
		if err != nil || float64(h.bytes)*float64(length) > maxArrayBytes {
			return nil, errHeader
		}
		h.shape, h.bytes = append(h.shape, length), h.bytes*length
	}
	switch {
	case len(h.shape) < 2:
		return nil, fault.Unsupported.Errorf("an array with fewer than two axes, which is no picture")
	case h.bytes == 0:
		return nil, fault.Unsupported.Errorf("an empty array")
	}
	return h, nil
}

func readHeaderText(r io.Reader) (text string, end int, err error) {
	var start [len(Magic) + 2]byte
	if _, err := io.ReadFull(r, start[:]); err != nil {
		return "", 0, err
	}
	version := start[len(Magic)]
	if string(start[:len(Magic)]) != Magic || version < 1 || version > 3 {
		return "", 0, errHeader
	}
	var length [4]byte
	lengthBytes := 4
	if version == 1 {
		lengthBytes = 2
	}
	if _, err := io.ReadFull(r, length[:lengthBytes]); err != nil {
		return "", 0, err
	}
	size := binary.LittleEndian.Uint32(length[:])
	if size > maxHeaderBytes {
		return "", 0, fault.TooLarge.Errorf("an array's header may have at most %d bytes", maxHeaderBytes)
	}
	data := make([]byte, size)
	_, err = io.ReadFull(r, data)
	return string(data), len(start) + lengthBytes + len(data), err
}
