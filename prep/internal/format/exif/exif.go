// Package exif reads the one EXIF tag that changes how a picture looks.
package exif

import (
	"bytes"
	"encoding/binary"

	"viewimage/prep/internal/raster"
)

const (
	orientationTag = 0x0112
	typeLong       = 4 // the tag should be a SHORT, but some writers use this
	headerSize     = 8
	entrySize      = 12 // a tag (2 bytes), a type (2), a count (4) and a value (4)
)

// Orientation finds the orientation in an EXIF block. Like a viewer, it takes
// a damaged block to mean upright.
//
// The block is a small TIFF file (TIFF 6.0, section 2): "II" or "MM" for the byte order, the number 42, and the
// offset of a directory, which is a count and then the entries.
func Orientation(block []byte) raster.Orientation {
	block = bytes.TrimPrefix(block, []byte("Exif\x00\x00"))
	if len(block) < headerSize {
		return 1
	}
	var order binary.ByteOrder = binary.BigEndian
	if block[0] == 'I' {
		order = binary.LittleEndian
	}
	directory := int64(order.Uint32(block[4:]))
	if directory < headerSize || directory+2 > int64(len(block)) {
		return 1
	}
	entries := block[directory+2:]
	for n := order.Uint16(block[directory:]); n > 0 && len(entries) >= entrySize; n-- {
		if order.Uint16(entries) == orientationTag {
			if order.Uint16(entries[2:]) == typeLong {
				return raster.Orientation(order.Uint32(entries[8:]))
			}
			return raster.Orientation(order.Uint16(entries[8:]))
		}
		entries = entries[entrySize:]
	}
	return 1
}
