package tiff

import (
	"encoding/binary"
	"io"

	"viewimage/env/fault"
)

// Tags (appendix A). jpegTables is from TIFF Technical Note 2, and iccProfile from the ICC specification.
const (
	subfileType       = 254
	imageWidth        = 256
	imageLength       = 257
	bitsPerSample     = 258
	compression       = 259
	photometric       = 262
	fillOrder         = 266
	description       = 270
	stripOffsets      = 273
	orientation       = 274
	samplesPerPixel   = 277
	rowsPerStrip      = 278
	stripByteCounts   = 279
	xResolution       = 282
	yResolution       = 283
	planarConfig      = 284
	t4Options         = 292
	predictor         = 317
	colorMap          = 320
	tileWidth         = 322
	tileLength        = 323
	tileOffsets       = 324
	tileByteCounts    = 325
	inkSet            = 332
	extraSamples      = 338
	sampleFormat      = 339
	jpegTables        = 347
	lumaCoefficients  = 529
	chromaSubsampling = 530
	referenceRange    = 532
	iccProfile        = 34675
)

// typeSizes gives the bytes of one value, by the number of its type (section 2).
var typeSizes = [...]uint64{
	1: 1, 2: 1, 3: 2, 4: 4, 5: 8, // BYTE, ASCII, SHORT, LONG, RATIONAL
	6: 1, 7: 1, 8: 2, 9: 4, 10: 8, // SBYTE, UNDEFINED, SSHORT, SLONG, SRATIONAL
	11: 4, 12: 8, 13: 4, // FLOAT, DOUBLE, IFD
	16: 8, 17: 8, 18: 8, // BigTIFF's LONG8, SLONG8 and IFD8
}

const (
	bigTIFF    = 43   // in the header, where a plain file has 42
	maxEntries = 1024 // of a directory
)

// file is the bytes, and how its numbers are written.
type file struct {
	data  []byte
	order binary.ByteOrder
	word  uint64 // bytes of an offset: 4, or 8 in BigTIFF

	broken bool // the chain of directories leads out of the file
}

// entrySize is the bytes of a directory's entry: a tag (2), a type (2), a count, and a value or its offset.
func (f *file) entrySize() uint64 { return 4 + 2*f.word }

// slice reports false if the bytes are not all in the file.
func (f *file) slice(offset, length uint64) ([]byte, bool) {
	if offset > uint64(len(f.data)) || length > uint64(len(f.data))-offset {
		return nil, false
	}
	return f.data[offset:][:length], true
}

// number reads an unsigned number that fills b. It is 0 if b is empty.
func (f *file) number(b []byte) uint64 {
	switch len(b) {
	case 1:
		return uint64(b[0])
	case 2:
		return uint64(f.order.Uint16(b))
	case 4:
		return uint64(f.order.Uint32(b))
	case 8:
		return f.order.Uint64(b)
	}
	return 0
}

// directory is the tags of one image.
type directory struct {
	*file
	offset  uint64
	entries []byte
}

// directories follows the chain (section 2). A directory is a count, that many entries, and the offset of the next.
// Like a viewer, it keeps what comes before a break.
func directories(data []byte) ([]directory, error) {
	if len(data) < 16 {
		return nil, io.ErrUnexpectedEOF
	}
	f, countSize := &file{data: data, order: binary.BigEndian, word: 4}, uint64(2)
	if data[0] == 'I' {
		f.order = binary.LittleEndian
	}
	if f.number(data[2:4]) == bigTIFF {
		f.word, countSize = 8, 8
	}
	var all []directory
	seen := map[uint64]bool{0: true} // 0 ends the chain, and so does a loop
	for at := f.number(data[f.word : 2*f.word]); !seen[at] && len(all) < maxPages; {
		seen[at] = true
		count, ok := f.slice(at, countSize)
		entries, fits := f.slice(at+countSize, min(f.number(count), maxEntries)*f.entrySize())
		if !ok || !fits {
			f.broken = true
			break
		}
		all = append(all, directory{f, at, entries})
		next, _ := f.slice(at+countSize+uint64(len(entries)), f.word)
		at = f.number(next)
	}
	if all == nil {
		return nil, io.ErrUnexpectedEOF
	}
	return all, nil
}

// values are those of one tag.
type values struct {
	*file
	bytes []byte
	size  int // of one
}

func (v values) count() int { return len(v.bytes) / v.size }

// at is 0 past the end.
func (v values) at(i int) uint64 {
	if i >= v.count() {
		return 0
	}
	return v.number(v.bytes[i*v.size:][:v.size])
}

var errTag = fault.Damaged.Errorf("a tag's value is missing")

// lookUp gives no values for a tag that is absent, and an error for one whose values are outside the file.
func (d directory) lookUp(tag uint16) (values, error) {
	for e := d.entries; len(e) > 0; e = e[d.entrySize():] {
		kind := d.order.Uint16(e[2:])
		if d.order.Uint16(e) != tag || int(kind) >= len(typeSizes) || typeSizes[kind] == 0 {
			continue
		}
		count := min(d.number(e[4:][:d.word]), 1<<40) // so that the length cannot overflow
		length, field := count*typeSizes[kind], e[4+d.word:][:d.word]
		if length <= d.word { // values that fit take the place of their offset
			return values{d.file, field[:length], int(typeSizes[kind])}, nil
		}
		if elsewhere, ok := d.slice(d.number(field), length); ok {
			return values{d.file, elsewhere, int(typeSizes[kind])}, nil
		}
		return values{size: 1}, errTag
	}
	return values{size: 1}, nil
}

func (d directory) values(tag uint16) values {
	v, _ := d.lookUp(tag) // newLayout has checked those that matter
	return v
}

// value is the first of a tag's values.
func (d directory) value(tag uint16, absent int) int {
	if v := d.values(tag); v.count() > 0 {
		return int(min(v.at(0), 1<<31-1))
	}
	return absent
}

// fractions returns a tag's rationals, or absent unless it has as many.
func (d directory) fractions(tag uint16, absent ...float64) []float64 {
	parts := values{d.file, d.values(tag).bytes, 4}
	if parts.count() != 2*len(absent) {
		return absent
	}
	all := make([]float64, len(absent))
	for i := range all {
		all[i] = float64(parts.at(2*i)) / float64(max(parts.at(2*i+1), 1))
	}
	return all
}

// squashed reports whether the two resolutions differ enough to see.
func (d directory) squashed() bool {
	x, y := d.fractions(xResolution, 0)[0], d.fractions(yResolution, 0)[0]
	return x > 0 && y > 0 && (x/y > 1.25 || x/y < 0.8)
}
