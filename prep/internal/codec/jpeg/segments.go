// Package jpeg reads and writes JPEG. Section numbers are those of ITU-T T.81.
package jpeg

import (
	"bytes"
	"encoding/binary"
	"errors"

	"viewimage/prep/internal/raster"
)

// Markers (table B.1).
const (
	sof0  = 0xc0 // baseline
	sof1  = 0xc1 // extended sequential
	sof2  = 0xc2 // progressive
	dht   = 0xc4
	dac   = 0xcc
	sof15 = 0xcf
	rst0  = 0xd0
	rst7  = 0xd7
	soi   = 0xd8
	eoi   = 0xd9
	sos   = 0xda
	dqt   = 0xdb
	dri   = 0xdd
	app0  = 0xe0
	app1  = 0xe1
	app2  = 0xe2
	app14 = 0xee
)

// maxScans bounds the work: each scan of a progressive file may cost a pass
// over the whole picture, and real files have about ten.
const maxScans = 256

type segment struct {
	marker byte
	body   []byte
	coded  []byte // the entropy-coded data after a scan header
}

func (s segment) isFrame() bool {
	return s.marker >= sof0 && s.marker <= sof15 && s.marker != dht && s.marker != dac
}

// split lists the segments of the first image in data, and reports whether it
// met the end marker. Like a viewer, it skips junk between segments.
func split(data []byte) (segments []segment, ended bool, err error) {
	scans := 0
	for rest := data[min(2, len(data)):]; ; {
		if rest = rest[nextMarker(rest):]; len(rest) < 2 {
			return segments, false, nil
		}
		s := segment{marker: rest[1]}
		if s.marker == eoi || s.marker == soi {
			return segments, s.marker == eoi, nil
		}
		if len(rest) < 4 || int(binary.BigEndian.Uint16(rest[2:]))+2 > len(rest) {
			if scans == 0 {
				return nil, false, raster.ErrCutShort
			}
			return segments, false, nil
		}
		end := int(binary.BigEndian.Uint16(rest[2:])) + 2
		if end < 4 {
			return nil, false, errors.New("a segment has an invalid length")
		}
		s.body, rest = rest[4:end], rest[end:]
		if s.marker == sos {
			if scans++; scans > maxScans {
				return nil, false, errors.New("it has too many scans")
			}
			n := nextMarker(rest)
			s.coded, rest = rest[:n], rest[n:]
		}
		segments = append(segments, s)
	}
}

// nextMarker finds the next marker that is not a restart, or the end of data.
func nextMarker(data []byte) int {
	for at := 0; ; at++ {
		i := bytes.IndexByte(data[at:], 0xff)
		if at += i; i < 0 || at+1 == len(data) {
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
