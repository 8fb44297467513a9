package jpeg

import (
	"bytes"
	"slices"
)

// hasNextFrame reports whether the file goes on as Motion JPEG or an MPO does. A camera also appends a preview or a
// gain map, but it writes metadata, and makes them smaller or grey or says what they are.
func (f *file) hasNextFrame() bool {
	isListed := f.has(app2, "MPF\x00")
	gap := 256 // padding, or the headers of a part of an HTTP stream
	if isListed {
		gap = 64 << 10
	}
	at := bytes.Index(f.tail[:min(len(f.tail), gap)], []byte{0xff, soi, 0xff})
	if at < 0 || !isListed && !f.has(app1, "") {
		return at >= 0
	}
	next, err := parse(f.tail[at:])
	return err == nil && next.size == f.size && len(next.components) == len(f.components) &&
		!slices.ContainsFunc(next.segments, isAboutGain)
}

func isAboutGain(s segment) bool {
	return bytes.Contains(s.body, []byte("hdrgm")) || bytes.HasPrefix(s.body, []byte("urn:iso:std:iso:ts:21496"))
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
