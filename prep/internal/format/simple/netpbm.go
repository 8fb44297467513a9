package simple

import (
	"bytes"
	"context"
	"errors"
	"image"
	"io"
	"strconv"

	"viewimage/env/fault"
	"viewimage/prep/caveat"
	"viewimage/prep/internal/document"
	"viewimage/prep/internal/raster"
)

// The kinds of netpbm file, by the digit after the P of their signature. The plain ones are text.
const (
	plainPBM = '1' + iota
	plainPGM
	plainPPM
	rawPBM
	rawPGM
	rawPPM
	pam
)

const longestWord = 64

// netpbm is a header, and the bytes that are still to be read. The library at hand wants its header in lines, which
// the format does not promise.
type netpbm struct {
	kind              byte
	size              image.Point
	channels, maximum int
	inks              bool // the four channels are CMYK
	rest              []byte
	err               error // the first
}

// IsNetpbm knows PBM, PGM, PPM and PAM. Since text can start with "P1", it looks for a number or a comment too.
func IsNetpbm(data []byte) bool {
	if len(data) < 4 || data[0] != 'P' || data[1] < plainPBM || data[1] > pam || !endsWord(data[2]) {
		return false
	}
	rest := bytes.TrimSpace(data[2:min(len(data), 64)])
	return data[1] == pam || len(rest) > 0 && (rest[0] == '#' || rest[0] >= '0' && rest[0] <= '9')
}

// endsWord reports whether c is space, or starts a comment.
func endsWord(c byte) bool { return c <= ' ' || c == '#' }

// word skips space and comments, and takes up to limit characters.
func (n *netpbm) word(limit int) []byte {
	for len(n.rest) > 0 && endsWord(n.rest[0]) {
		if n.rest[0] == '#' {
			_, n.rest, _ = bytes.Cut(n.rest, []byte("\n"))
		} else {
			n.rest = n.rest[1:]
		}
	}
	end := 0
	for end < min(len(n.rest), limit) && !endsWord(n.rest[end]) {
		end++
	}
	if end == 0 && n.err == nil {
		n.err = io.ErrUnexpectedEOF
	}
	word := n.rest[:end]
	n.rest = n.rest[end:]
	return word
}

func (n *netpbm) number(digits int) int {
	v, err := strconv.ParseUint(string(n.word(digits)), 10, 31)
	if err != nil && n.err == nil {
		n.err = fault.Damaged.Errorf("a number in it is invalid")
	}
	return int(v)
}

// OpenNetpbm reads the header of a netpbm file.
func OpenNetpbm(data []byte) (*document.Document, error) {
	if !IsNetpbm(data) {
		return nil, fault.Damaged.Errorf("it has no header")
	}
	n := netpbm{kind: data[1], channels: 1, maximum: 1, rest: data[2:]}
	if n.kind == pam {
		n.readNamedHeader()
	} else {
		n.readHeader()
	}
	switch {
	case n.err != nil:
		return nil, n.err
	case n.channels < 1 || n.channels > 4 || n.maximum < 1 || n.maximum > 65535:
		return nil, fault.Unsupported.Errorf("%d channels of values up to %d", n.channels, n.maximum)
	}
	n.rest = n.rest[min(1, len(n.rest)):] // the one space after the header
	page := &document.Page{Size: n.size, Deep: n.maximum > 255, Decode: n.decode}
	if n.model() != raster.CMYK {
		page.Samples = &document.Samples{
			Channels: n.channels, White: float64(n.maximum), Inverted: n.isPBM(), Rows: n.readValues,
		}
	}
	doc := document.Single(page)
	doc.Caveats = caveat.If(n.hasNext(), caveat.OtherFrames)
	return doc, nil
}

// hasNext reports whether another picture follows the pixels, as when frames are written to a pipe.
func (n *netpbm) hasNext() bool {
	if n.kind <= plainPPM {
		return bytes.Contains(n.rest, []byte{'\n', 'P', n.kind})
	}
	rowBytes := int64(n.size.X) * int64(n.channels)
	if n.isPBM() {
		rowBytes = (rowBytes + 7) / 8
	} else if n.maximum > 255 {
		rowBytes *= 2
	}
	isWhole := rowBytes > 0 && int64(n.size.Y) <= int64(len(n.rest))/rowBytes
	return isWhole && IsNetpbm(bytes.TrimSpace(n.rest[rowBytes*int64(n.size.Y):]))
}

// isPBM reports whether the pixels are single bits, of which 1 is black.
func (n *netpbm) isPBM() bool { return n.kind == plainPBM || n.kind == rawPBM }

// readHeader reads the width, the height and, but for PBM, the greatest value.
func (n *netpbm) readHeader() {
	n.size = image.Pt(n.number(longestWord), n.number(longestWord))
	if n.kind == plainPPM || n.kind == rawPPM {
		n.channels = 3
	}
	if !n.isPBM() {
		n.maximum = n.number(longestWord)
	}
}

// readNamedHeader reads PAM's header, whose fields come in any order.
func (n *netpbm) readNamedHeader() {
	for n.err == nil {
		switch string(n.word(longestWord)) {
		case "WIDTH":
			n.size.X = n.number(longestWord)
		case "HEIGHT":
			n.size.Y = n.number(longestWord)
		case "DEPTH":
			n.channels = n.number(longestWord)
		case "MAXVAL":
			n.maximum = n.number(longestWord)
		case "CMYK": // a TUPLTYPE
			n.inks = true
		case "ENDHDR":
			return
		}
	}
}

func (n *netpbm) model() raster.Model {
	if n.inks && n.channels == 4 {
		return raster.CMYK
	}
	return []raster.Model{1: raster.Gray, 2: raster.RGBA, 3: raster.RGB, 4: raster.RGBA}[n.channels]
}

func (n *netpbm) decode(ctx context.Context, _ raster.Want, sink raster.Sink) error {
	levels := make([]byte, n.maximum+1) // the 8-bit level of each value
	for v := range levels {
		levels[v] = byte((v*255 + n.maximum/2) / n.maximum)
	}
	if n.isPBM() {
		levels = []byte{255, 0}
	}
	sink.Start(n.model(), raster.Pixels(n.size))
	row := make([]byte, n.size.X*n.model().Channels())
	return n.readRows(ctx, n.size.Y, func(_ int, samples []uint16) {
		for i, v := range samples {
			row[i] = levels[min(int(v), n.maximum)]
		}
		// Grey and alpha spread out to RGBA in place, so from the right.
		for x := n.size.X - 1; n.channels == 2 && x >= 0; x-- {
			*(*[4]byte)(row[4*x:]) = [4]byte{row[2*x], row[2*x], row[2*x], row[2*x+1]}
		}
		sink.Row(0, row)
	})
}

func (n *netpbm) readValues(ctx context.Context, top, bottom int, row func(y int, values []float64)) error {
	values := make([]float64, n.size.X*n.channels)
	return n.readRows(ctx, bottom, func(y int, samples []uint16) {
		if y < top {
			return
		}
		for i, v := range samples {
			values[i] = float64(v)
		}
		row(y, values)
	})
}

// readRows gives the rows up to bottom. It works on a copy, so it can be called again.
func (n *netpbm) readRows(ctx context.Context, bottom int, row func(y int, samples []uint16)) error {
	reader, samples := *n, make([]uint16, n.size.X*n.channels)
	for y := range bottom {
		reader.readRow(samples)
		if err := errors.Join(reader.err, ctx.Err()); err != nil {
			return err
		}
		row(y, samples)
	}
	return nil
}

func (n *netpbm) readRow(samples []uint16) {
	switch {
	case n.kind <= plainPPM:
		digits := longestWord
		if n.kind == plainPBM {
			digits = 1 // they need no space between them
		}
		for i := range samples {
			samples[i] = uint16(min(n.number(digits), 65535))
		}
	case n.kind == rawPBM: // highest bit first, and each row starts on a byte
		packed := n.take((len(samples) + 7) / 8)
		for i := range min(len(samples), 8*len(packed)) {
			samples[i] = uint16(packed[i/8] >> (7 - i%8) & 1)
		}
	case n.maximum > 255: // two bytes, high first
		pairs := n.take(2 * len(samples))
		for i := range len(pairs) / 2 {
			samples[i] = uint16(pairs[2*i])<<8 | uint16(pairs[2*i+1])
		}
	default:
		for i, b := range n.take(len(samples)) {
			samples[i] = uint16(b)
		}
	}
}

// take gives nothing if the file is cut short.
func (n *netpbm) take(length int) []byte {
	if length > len(n.rest) {
		n.err = io.ErrUnexpectedEOF
		return nil
	}
	taken := n.rest[:length]
	n.rest = n.rest[length:]
	return taken
}
