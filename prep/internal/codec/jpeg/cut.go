package jpeg

import (
	"bytes"
	"io"
)

// minWholePercent is the share of its rows that a file which is cut short must have, to be shown.
const minWholePercent = 95

// failAt deals with a scan that cannot go on in a row of MCUs. It returns nil if the file merely ends there, and
// enough of the picture lies above. The rest is then grey.
func (d *decoder) failAt(s *scan, row int) error {
	ranOut := s.at > s.end && len(skipFill(s.unread)) == 0
	// Data that runs out before an end marker has lost bytes somewhere within, so that no row is sure.
	endsFile := !d.ended && s.isLast
	wholePixelRows := row * 8 * d.maxV
	switch {
	case ranOut && endsFile && 100*wholePixelRows >= minWholePercent*d.size.Y:
		d.wholeRows = row
		return nil
	case ranOut || !d.ended:
		return io.ErrUnexpectedEOF
	}
	return errPixels
}

// fillGrey makes a band mid grey.
func (d *decoder) fillGrey(b *band) {
	levels := [4]byte{128, 128, 128, 128}
	if len(b.planes) == 4 { // half black, and no other ink, as toInk reads them
		levels = [4]byte{255, 255, 255, 128}
		if d.isYCCK() {
			levels = [4]byte{0, 128, 128, 128}
		}
	}
	for i, plane := range b.planes {
		for at := range plane.Pix {
			plane.Pix[at] = levels[i]
		}
	}
}

// trimUnwritten drops the zeros that end a download whose file was made at its full size beforehand. They would decode
// without an error, to a pattern that was never in the picture.
func trimUnwritten(coded []byte) []byte {
	const minZeros = 64 // fewer may well be data
	if written := bytes.TrimRight(coded, "\x00"); len(coded)-len(written) >= minZeros {
		return written
	}
	return coded
}
