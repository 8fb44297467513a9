package jpeg

import (
	"bytes"
	"encoding/binary"
	"errors"
	"image"
	"slices"

	"viewimage/prep/internal/format/exif"
	"viewimage/prep/internal/raster"
)

type component struct {
	id, table byte
	h, v      int // sampling factors
}

// file is a JPEG's headers.
type file struct {
	segments    []segment
	ended       bool
	hasTables   bool
	unsupported error // the pixels need another decoder
	process     byte  // the frame's marker
	size        image.Point
	components  []component
	maxH, maxV  int
	scans       []segment
	jfif        []byte
	adobe       []byte
	orientation raster.Orientation
	icc         []byte
}

func parse(data []byte) (*file, error) {
	segments, ended, err := split(data)
	if err != nil {
		return nil, err
	}
	f := &file{segments: segments, ended: ended}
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
			if f.process == 0 || len(s.body) < 6 || len(s.body) != 4+2*int(s.body[0]) {
				return nil, errors.New("a scan header is invalid")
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
	// Each piece of a profile starts with its number and the count.
	slices.SortStableFunc(profile, func(a, b []byte) int { return int(a[0]) - int(b[0]) })
	for _, piece := range profile {
		f.icc = append(f.icc, piece[2:]...)
	}
	if len(f.scans) == 0 && ended {
		return nil, errors.New("it has no pixel data")
	}
	if !ended && (f.unsupported != nil || !f.hasAllScans()) {
		return nil, raster.ErrCutShort
	}
	return f, nil
}

// parseFrame reads a frame header (B.2.2).
func (f *file) parseFrame(s segment) error {
	b := s.body
	if f.process != 0 || len(b) < 9 || len(b) != 6+3*int(b[5]) {
		return errors.New("its frame header is invalid")
	}
	switch {
	case s.marker > sof2:
		f.unsupported = raster.Unsupported("arithmetic, lossless or hierarchical coding")
	case b[0] != 8:
		f.unsupported = raster.Unsupported("%d-bit samples", b[0])
	case b[5] == 2 || b[5] > 4:
		return raster.Unsupported("%d components", b[5])
	}
	f.process = s.marker
	f.size = image.Pt(int(binary.BigEndian.Uint16(b[3:])), int(binary.BigEndian.Uint16(b[1:])))
	for c := range slices.Chunk(b[6:], 3) {
		h, v := int(c[1]>>4), int(c[1]&15)
		if h < 1 || h > 4 || v < 1 || v > 4 || c[2] > 3 {
			return errors.New("a component is invalid")
		}
		if b[5] == 1 {
			h, v = 1, 1 // a lone component is never interleaved (A.2.2)
		}
		f.components = append(f.components, component{id: c[0], table: c[2], h: h, v: v})
		f.maxH, f.maxV = max(f.maxH, h), max(f.maxV, v)
	}
	return nil
}

// hasAllScans reports whether the scans give every coefficient in full. It
// tells a missing end marker from a file that was cut between scans.
func (f *file) hasAllScans() bool {
	var final [256]uint64
	for _, s := range f.scans {
		tail := s.body[len(s.body)-3:]
		first, last, lowBit := tail[0], tail[1], tail[2]&15
		if f.process != sof2 {
			first, last, lowBit = 0, 63, 0
		}
		for i := 1; i < len(s.body)-3 && lowBit == 0; i += 2 {
			final[s.body[i]] |= (uint64(2)<<last - 1) &^ (uint64(1)<<first - 1)
		}
	}
	return len(f.scans) > 0 && !slices.ContainsFunc(f.components, func(c component) bool { return final[c.id] != 1<<64-1 })
}

// grayOrYCbCr applies libjpeg's rules for what the components mean.
func (f *file) grayOrYCbCr() bool {
	switch c := f.components; {
	case len(c) != 3:
		return len(c) == 1
	case f.jfif != nil:
		return true
	case f.adobe != nil:
		return f.adobe[11] != 0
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
