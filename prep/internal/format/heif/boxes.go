// Package heif reads the container of HEIC and AVIF files (ISO/IEC 23008-12).
// The codec libraries drop alpha, colour range and turns, so they get one coded
// tile at a time, and all the rest is done here.
//
// A file is nested boxes (ISO/IEC 14496-12; boxes.go). Its meta box lists items, with their properties and their
// references to each other (items.go). A page is a picture (picture.go) with a layer of colours and perhaps one of
// alpha (layer.go), and a layer is a grid of coded tiles (tile.go).
package heif

import (
	"bytes"
	"encoding/binary"
	"slices"
)

// fields reads big-endian fields. Past the end it gives zeros, and sets short.
type fields struct {
	data  []byte
	short bool
}

func (f *fields) take(n uint64) []byte {
	if n > uint64(len(f.data)) {
		f.data, f.short = nil, true
		return nil
	}
	taken := f.data[:n]
	f.data = f.data[n:]
	return taken
}

func (f *fields) number(size int) (v uint64) {
	for _, b := range f.take(uint64(size)) {
		v = v<<8 | uint64(b)
	}
	return v
}

func (f *fields) integer(size int) int { return int(f.number(size)) }

// versioned reads the start of a full box (ISO/IEC 14496-12, 4.2): a byte of version, and three of flags.
func versioned(body []byte) (f *fields, version, flags int) {
	f = &fields{data: body}
	return f, f.integer(1), f.integer(3)
}

// wideIf is the size of an id or a count, which grew in later versions.
func wideIf(later bool) int {
	if later {
		return 4
	}
	return 2
}

type box struct {
	name string
	body []byte
}

type boxes []box

const maxBoxes = 1 << 17

// split lists the boxes in data (ISO/IEC 14496-12, 4.2). The last may be cut short.
func split(data []byte) (list boxes) {
	for f := (fields{data: data}); len(f.data) >= 8 && len(list) < maxBoxes; {
		size, name, head := f.number(4), string(f.take(4)), uint64(8)
		if size == 1 { // the true size follows, in 64 bits
			size, head = f.number(8), 16
		}
		// A size of 0 means all the rest, which the subtraction gives by wrapping round.
		length := min(size-head, uint64(len(f.data)))
		list = append(list, box{name, f.take(length)})
	}
	return list
}

// find returns the body of the first box on a path of names, or nil.
func (list boxes) find(path ...string) []byte {
	i := slices.IndexFunc(list, func(b box) bool { return b.name == path[0] })
	switch {
	case i < 0:
		return nil
	case len(path) > 1:
		return split(list[i].body).find(path[1:]...)
	}
	return list[i].body
}

// pack writes a box.
func pack(name string, parts ...[]byte) []byte {
	body := bytes.Join(parts, nil)
	return slices.Concat(u32(8+len(body)), []byte(name), body)
}

func u32(v int) []byte { return binary.BigEndian.AppendUint32(nil, uint32(v)) }

// HasBrand reports whether data is a file of one of these brands, by its ftyp box (ISO/IEC 14496-12, 4.3).
func HasBrand(data []byte, brands ...string) bool {
	if len(data) < 12 || string(data[4:8]) != "ftyp" {
		return false
	}
	for brand := range slices.Chunk(split(data[:min(len(data), 256)])[0].body, 4) {
		if slices.Contains(brands, string(brand)) {
			return true
		}
	}
	return false
}
