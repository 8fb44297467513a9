package simple

import (
	"bytes"
	"context"
	"errors"
	"image"
	"strconv"

	"viewimage/prep/internal/document"
	"viewimage/prep/internal/raster"
)

// netpbm is a header, and the bytes that are still to be read. The library at
// hand wants its header in lines, which the format does not promise.
type netpbm struct {
	kind              byte // the digit of the signature
	size              image.Point
	channels, maximum int
	inks              bool
	rest              []byte
	err               error // the first
}

// IsNetpbm knows PBM, PGM, PPM and PAM.
func IsNetpbm(data []byte) bool {
	if len(data) < 4 || data[0] != 'P' || data[1] < '1' || data[1] > '7' || data[2] > ' ' && data[2] != '#' {
		return false
	}
	rest := bytes.TrimSpace(data[2:min(len(data), 64)])
	return data[1] == '7' || len(rest) > 0 && (rest[0] == '#' || rest[0] >= '0' && rest[0] <= '9')
}

// word skips space and comments, and takes up to limit characters.
func (n *netpbm) word(limit int) []byte {
	for len(n.rest) > 0 && (n.rest[0] <= ' ' || n.rest[0] == '#') {
		if n.rest[0] == '#' {
			_, n.rest, _ = bytes.Cut(n.rest, []byte("\n"))
		} else {
			n.rest = n.rest[1:]
		}
	}
	end := 0
	for end < min(len(n.rest), limit) && n.rest[end] > ' ' && n.rest[end] != '#' {
		end++
	}
	if end == 0 && n.err == nil {
		n.err = raster.ErrCutShort
	}
	word := n.rest[:end]
	n.rest = n.rest[end:]
	return word
}

func (n *netpbm) number(digits int) int {
	v, err := strconv.ParseUint(string(n.word(digits)), 10, 31)
	if err != nil && n.err == nil {
		n.err = errors.New("a number in it is invalid")
	}
	return int(v)
}

const longestWord = 64

// OpenNetpbm reads the header of a netpbm file.
func OpenNetpbm(data []byte) (*document.Document, error) {
	if !IsNetpbm(data) {
		return nil, errors.New("it has no header")
	}
	n := netpbm{kind: data[1], channels: 1, maximum: 1, rest: data[2:]}
	fields := map[string]*int{"WIDTH": &n.size.X, "HEIGHT": &n.size.Y, "DEPTH": &n.channels, "MAXVAL": &n.maximum}
	for word := ""; n.kind == '7' && word != "ENDHDR" && n.err == nil; word = string(n.word(longestWord)) {
		if n.inks = n.inks || word == "CMYK"; fields[word] != nil {
			*fields[word] = n.number(longestWord)
		}
	}
	if n.kind != '7' {
		n.size = image.Pt(n.number(longestWord), n.number(longestWord))
		if n.kind == '3' || n.kind == '6' {
			n.channels = 3
		}
		if n.kind != '1' && n.kind != '4' {
			n.maximum = n.number(longestWord)
		}
	}
	switch {
	case n.err != nil:
		return nil, n.err
	case n.channels < 1 || n.channels > 4 || n.maximum < 1 || n.maximum > 65535:
		return nil, raster.Unsupported("%d channels of values up to %d", n.channels, n.maximum)
	}
	n.rest = n.rest[min(1, len(n.rest)):] // the one space after the header
	return document.Single(&document.Page{Size: n.size, Deep: n.maximum > 255, Decode: n.decode}), nil
}

// decode works on a copy, so it can be called again.
func (n netpbm) decode(ctx context.Context, _ raster.Want, sink raster.Sink) error {
	model := []raster.Model{raster.Gray, raster.RGBA, raster.RGB, raster.RGBA}[n.channels-1]
	if n.inks && n.channels == 4 {
		model = raster.CMYK
	}
	sink.Start(model, raster.Pixels(n.size))
	row := make([]byte, n.size.X*model.Channels())
	for range n.size.Y {
		if n.readRow(row[:n.size.X*n.channels]); n.err != nil || ctx.Err() != nil {
			return errors.Join(n.err, ctx.Err())
		}
		for x := n.size.X - 1; n.channels == 2 && x >= 0; x-- {
			*(*[4]byte)(row[4*x:]) = [4]byte{row[2*x], row[2*x], row[2*x], row[2*x+1]}
		}
		sink.Row(0, row)
	}
	return nil
}

func (n *netpbm) readRow(row []byte) {
	length := len(row) * (1 + min(n.maximum>>8, 1))
	if n.kind <= '3' {
		length = 0 // it is text
	} else if n.kind == '4' {
		length = (len(row) + 7) / 8
	}
	if length > len(n.rest) {
		n.err = raster.ErrCutShort
		return
	}
	raw := n.rest[:length]
	n.rest = n.rest[length:]
	for i := range row {
		var v int
		switch {
		case n.kind == '1':
			v = 1 - min(n.number(1), 1)
		case n.kind <= '3':
			v = n.number(longestWord)
		case n.kind == '4':
			v = int(^raw[i/8] >> (7 - i%8) & 1)
		case n.maximum > 255:
			v = int(raw[2*i])<<8 | int(raw[2*i+1])
		default:
			v = int(raw[i])
		}
		row[i] = byte((min(v, n.maximum)*255 + n.maximum/2) / n.maximum)
	}
}
