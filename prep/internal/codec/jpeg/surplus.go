package jpeg

import (
	"bytes"
	"slices"
)

// hasNextFrame reports whether the file goes on as Motion JPEG does. A camera also appends pictures, such as a preview
// or a gain map, but it writes metadata, and either lists them there or makes them smaller.
func (f *file) hasNextFrame() bool {
	const longestGap = 256 // padding, or the headers of a part of an HTTP stream
	at := bytes.Index(f.tail[:min(len(f.tail), longestGap)], []byte{0xff, soi, 0xff})
	if at < 0 || f.has(app2, "MPF\x00") {
		return false
	}
	if !f.has(app1, "") {
		return true
	}
	next, err := parse(f.tail[at:])
	return err == nil && next.size == f.size
}

func (f *file) has(marker byte, prefix string) bool {
	return slices.ContainsFunc(f.segments, func(s segment) bool {
		return s.marker == marker && bytes.HasPrefix(s.body, []byte(prefix))
	})
}

// endInterval notes data that the interval's MCUs did not use. Damage that still decodes often leaves some, since the
// blocks after it come too early. Sound encoders leave a few bytes too, or pad with zeros.
func (s *scan) endInterval() {
	const mostStrayBytes = 7
	unused := s.data[min((s.at+7)/8, s.end/8) : s.end/8]
	s.hasSurplus = s.hasSurplus || len(bytes.TrimRight(unused, "\x00\xff")) > mostStrayBytes
}

// hasSurplus reports whether a scan has left data unused, as far as it was read.
func (d *decoder) hasSurplus(scans []*scan) bool {
	return slices.ContainsFunc(scans, func(s *scan) bool {
		if !d.leftEarly && d.wholeRows == d.units.Y {
			s.endInterval()
		}
		return s.hasSurplus
	})
}
