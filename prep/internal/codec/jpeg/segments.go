// Package jpeg reads and writes JPEG. Section numbers are those of ITU-T T.81.
//
// A file is a list of segments. The frame header gives the size and the components, and each scan holds Huffman-coded
// coefficients of 8x8 blocks, which the inverse DCT turns into samples. A file is decoded a row of blocks at a time.
// If it has several scans, as a progressive file does, they are read side by side. A picture that is to be shrunk gets
// a smaller inverse DCT, and its higher coefficients are only skipped.
package jpeg

import (
	"bytes"
	"encoding/binary"
	"io"

	"viewimage/env/fault"
)

// Markers (table B.1). In a file, each follows a byte 0xff. The kind of frame header names the coding process.
const (
	sof0  = 0xc0 // baseline
	sof1  = 0xc1 // extended sequential
	sof2  = 0xc2 // progressive
	dht   = 0xc4 // Huffman tables
	dac   = 0xcc // conditions for arithmetic coding
	sof15 = 0xcf // the last kind of frame header
	rst0  = 0xd0 // the first restart marker
	rst7  = 0xd7 // the last restart marker
	soi   = 0xd8 // start of image
	eoi   = 0xd9 // end of image
	sos   = 0xda // start of scan
	dqt   = 0xdb // quantisation tables
	dri   = 0xdd // restart interval
	app0  = 0xe0 // JFIF
	app1  = 0xe1 // EXIF
	app2  = 0xe2 // ICC profile
	app14 = 0xee // Adobe
)

// maxScans bounds the work: each scan of a progressive file may cost a pass
// over the whole picture, and real files have about ten.
const maxScans = 256

// segment is a marker and its parameters, without the two bytes of their length (B.1.1.4).
type segment struct {
	marker byte
	body   []byte
	coded  []byte // the entropy-coded data after a scan header
}

func (s segment) isFrame() bool {
	return s.marker >= sof0 && s.marker <= sof15 && s.marker != dht && s.marker != dac
}

// split lists the segments of the first image in data, and returns the rest from the marker that ends it, if it
// meets one. Like a viewer, it skips junk between segments.
func split(data []byte) (segments []segment, tail []byte, err error) {
	scans := 0
	for rest := data[min(2, len(data)):]; ; {
		rest = rest[nextMarker(rest):]
		if len(rest) < 2 {
			return segments, nil, nil
		}
		s := segment{marker: rest[1]}
		if s.marker == eoi || s.marker == soi {
			return segments, rest, nil
		}
		if len(rest) < 4 || int(binary.BigEndian.Uint16(rest[2:]))+2 > len(rest) {
			if scans == 0 {
				return nil, nil, io.ErrUnexpectedEOF
			}
			return segments, nil, nil
		}
		end := int(binary.BigEndian.Uint16(rest[2:])) + 2
		if end < 4 {
			return nil, nil, fault.Damaged.Errorf("a segment has an invalid length")
		}
		s.body, rest = rest[4:end], rest[end:]
		if s.marker == sos {
			scans++
			if scans > maxScans {
				return nil, nil, fault.TooLarge.Errorf("it has too many scans")
			}
			n := nextMarker(rest)
			s.coded, rest = rest[:n], rest[n:]
			if len(rest) == 0 {
				s.coded = trimUnwritten(s.coded)
			}
		}
		segments = append(segments, s)
	}
}

// nextMarker finds the next marker that is not a restart, or the end of data. A 0xff that is followed by 0 is coded
// data (B.1.1.5), and one that is followed by another is fill (B.1.1.2).
func nextMarker(data []byte) int {
	for at := 0; ; at++ {
		i := bytes.IndexByte(data[at:], 0xff)
		at += i
		if i < 0 || at+1 == len(data) {
			return len(data)
		}
		if m := data[at+1]; m >= sof0 && m != 0xff && (m < rst0 || m > rst7) {
			return at
		}
	}
}

func (s segment) appendTo(out []byte) []byte {
	out = binary.BigEndian.AppendUint16(append(out, 0xff, s.marker), uint16(len(s.body)+2))
	return append(append(out, s.body...), s.coded...)
}
