package jpeg

import (
	"bytes"
	"encoding/binary"
	"image"
	"io"
	"slices"

	"viewimage/env/fault"
	"viewimage/prep/internal/format/exif"
	"viewimage/prep/internal/raster"
)

// component is one colour channel, as the frame header has it (B.2.2).
type component struct {
	id    byte
	table byte // the number of its quantisation table
	h, v  int  // sampling factors: its blocks across and down in an MCU (A.1.1)
}

// adobeTransform is the byte of Adobe's segment that is 0 if the colours are stored as they are, and not as YCbCr.
const adobeTransform = 11

// file is a JPEG's headers.
type file struct {
	segments    []segment
	tail        []byte // all that follows them
	ended       bool   // it has its end marker
	hasTables   bool   // for Huffman coding
	unsupported error  // the pixels need another decoder
	process     byte   // the frame's marker
	size        image.Point
	components  []component
	maxH, maxV  int // the largest sampling factors
	scans       []segment
	jfif, adobe []byte // the bodies of those segments, which say what the components mean
	orientation raster.Orientation
	icc         []byte
}

// parse reads all that can be known without decoding a scan.
func parse(data []byte) (*file, error) {
	segments, tail, err := split(data)
	if err != nil {
		return nil, err
	}
	ended := bytes.HasPrefix(tail, []byte{0xff, eoi})
	f := &file{segments: segments, tail: tail, ended: ended}
	var profile [][]byte
	for _, s := range segments {
		is := func(marker byte, prefix string, length int) bool {
			return s.marker == marker && len(s.body) >= length && bytes.HasPrefix(s.body, []byte(prefix))
		}
		switch {
		case s.isFrame():
			if err := f.parseFrame(s); err != nil {
				return nil, err
			}
		case s.marker == sos:
			// The count of components, two bytes for each, and three more (B.2.3).
			if f.process == 0 || len(s.body) < 6 || len(s.body) != 4+2*int(s.body[0]) {
				return nil, errScanHeader
			}
			f.scans = append(f.scans, s)
		case s.marker == dht:
			f.hasTables = true
		case is(app0, "JFIF\x00", 14):
			f.jfif = s.body
		case is(app1, "Exif\x00", 6) && f.orientation == 0:
			f.orientation = exif.Orientation(s.body[6:])
		case is(app2, "ICC_PROFILE\x00", 14):
			profile = append(profile, s.body[12:])
		case is(app14, "Adobe", 12):
			f.adobe = s.body[:12]
		}
	}
	// A profile may need several segments. Each piece starts with its number and the count (ICC.1, annex B).
	slices.SortStableFunc(profile, func(a, b []byte) int { return int(a[0]) - int(b[0]) })
	for _, piece := range profile {
		f.icc = append(f.icc, piece[2:]...)
	}
	if len(f.scans) == 0 && ended {
		return nil, fault.Damaged.Errorf("it has no pixel data")
	}
	if !ended && (f.unsupported != nil || !f.hasAllScans()) {
		return nil, io.ErrUnexpectedEOF
	}
	return f, nil
}

// parseFrame reads a frame header (B.2.2).
func (f *file) parseFrame(s segment) error {
	b := s.body
	if f.process != 0 || len(b) < 9 || len(b) != 6+3*int(b[5]) {
		return fault.Damaged.Errorf("its frame header is invalid")
	}
	precision, count := b[0], b[5]
	height, width := binary.BigEndian.Uint16(b[1:]), binary.BigEndian.Uint16(b[3:])
	switch {
	case s.marker > sof2:
		f.unsupported = fault.Unsupported.Errorf("arithmetic, lossless or hierarchical coding")
	case precision != 8:
		f.unsupported = fault.Unsupported.Errorf("%d-bit samples", precision)
	case count == 2 || count > 4:
		return fault.Unsupported.Errorf("%d components", count)
	}
	f.process = s.marker
	f.size = image.Pt(int(width), int(height))
	for fields := range slices.Chunk(b[6:], 3) {
		c := component{id: fields[0], h: int(fields[1] >> 4), v: int(fields[1] & 15), table: fields[2]}
		if c.h < 1 || c.h > 4 || c.v < 1 || c.v > 4 || c.table > 3 {
			return fault.Damaged.Errorf("a component is invalid")
		}
		if count == 1 {
			c.h, c.v = 1, 1 // a lone component is never interleaved (A.2.2)
		}
		f.components = append(f.components, c)
		f.maxH, f.maxV = max(f.maxH, c.h), max(f.maxV, c.v)
	}
	return nil
}

// hasAllScans reports whether the scans give every coefficient in full. It
// tells a missing end marker from a file that was cut between scans.
func (f *file) hasAllScans() bool {
	var final [256]uint64 // by component id: bit k is set once coefficient k has its lowest bit
	for _, s := range f.scans {
		h := f.readScanHeader(s)
		if h.lowBit > 0 {
			continue
		}
		upToLast, belowFirst := uint64(2)<<h.last-1, uint64(1)<<h.first-1
		for selector := range slices.Chunk(h.selectors, 2) {
			final[selector[0]] |= upToLast &^ belowFirst
		}
	}
	unfinished := func(c component) bool { return final[c.id] != 1<<64-1 }
	return len(f.scans) > 0 && !slices.ContainsFunc(f.components, unfinished)
}

// grayOrYCbCr applies libjpeg's rules for what the components mean.
func (f *file) grayOrYCbCr() bool {
	switch c := f.components; {
	case len(c) != 3:
		return len(c) == 1
	case f.jfif != nil:
		return true
	case f.adobe != nil:
		return f.adobe[adobeTransform] != 0
	default:
		return c[0].id != 'R' || c[1].id != 'G' || c[2].id != 'B'
	}
}

// strip joins the segments that make the picture, and no others.
func (f *file) strip() []byte {
	n := 1024
	for _, s := range f.scans {
		n += len(s.coded)
	}
	out := append(make([]byte, 0, n), 0xff, soi)
	if f.jfif != nil {
		out = segment{marker: app0, body: append(f.jfif[:12:12], 0, 0)}.appendTo(out) // no thumbnail
	}
	if f.adobe != nil {
		out = segment{marker: app14, body: f.adobe}.appendTo(out)
	}
	for _, s := range f.segments {
		if s.marker < app0 {
			out = s.appendTo(out)
		}
	}
	return append(out, 0xff, eoi)
}
