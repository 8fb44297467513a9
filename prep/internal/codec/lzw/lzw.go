// Package lzw decodes the LZW of GIF (GIF89a, appendix F) and of TIFF (TIFF 6.0, section 13).
//
// A stream is a series of codes, each the number of a string in a table. The table starts with the single bytes, and
// every code adds a string: that of the code before, and the first byte of its own. The usual decoder follows a link
// for each byte of a string. Ours keeps strings in words of eight bytes, so most take one store, and unlike a decoder
// that copies from its output, it needs the same little memory for any stream.
package lzw

import (
	"encoding/binary"
	"errors"
	"io"

	"viewimage/env/fault"
)

// Dialect is a way to write the codes.
type Dialect uint8

// The dialects.
const (
	GIF  Dialect = iota // lowest bit first; also TIFF before 6.0
	TIFF                // highest bit first, and the codes widen one code early
)

// ErrCorrupt is a code that is not in the table.
var ErrCorrupt = fault.Damaged.Errorf("its compressed data is corrupt")

const (
	maxWidth  = 12
	tableSize = 1 << maxWidth // also bounds the length of a string
	wordSize  = 8
	inSize    = 4 << 10
	outSize   = 16 << 10
)

// link describes a string. From the lowest bit up, it has the first byte, the index of the last byte, and the code of
// the string that is all words but the last.
type link uint32

const lastShift, headShift = 8, 20

func (l link) last() uint { return uint(l >> lastShift % tableSize) }
func (l link) head() uint { return uint(l >> headShift) }

// Reader decodes a stream. It is large, so Reset lets one serve many streams. The zero value needs a Reset.
type Reader struct {
	source  io.Reader
	dialect Dialect
	at, end uint // the bits of in that are yet to be decoded

	literalWidth, width uint // bits to a single byte, and to the next code
	previous, next      uint // the last code, and the one that the table gains next

	ready []byte // decoded, and not yet read
	err   error  // that follows ready

	links [tableSize]link
	tails [tableSize]uint64 // each string's last word, padded with zeros
	in    [inSize + 4]byte  // codes are loaded four bytes at a time
	out   [outSize + tableSize + wordSize]byte
}

// Reset starts on a stream whose single bytes have literalWidth bits, from 2 to 8.
func (r *Reader) Reset(source io.Reader, dialect Dialect, literalWidth int) {
	r.source, r.dialect, r.literalWidth = source, dialect, uint(literalWidth)
	r.at, r.end, r.ready, r.err = 0, 0, nil, nil
	for b := range 1 << literalWidth {
		r.links[b], r.tails[b] = link(b), uint64(b)
	}
	r.clearTable()
}

// clearCode follows the single bytes, and the end code follows that.
func (r *Reader) clearCode() uint { return 1 << r.literalWidth }

// clearTable needs no special case for the first code, which adds no string: that goes to the end code's unused place.
func (r *Reader) clearTable() { r.width, r.previous, r.next = r.literalWidth+1, 0, r.clearCode()+1 }

// Read gives io.EOF at the end code, and io.ErrUnexpectedEOF if the stream stops without one.
func (r *Reader) Read(p []byte) (int, error) {
	for len(r.ready) == 0 {
		switch {
		case r.err != nil:
			return 0, r.err
		case r.at+r.width > r.end:
			r.err = r.refill()
		default:
			r.decode()
		}
	}
	n := copy(p, r.ready)
	r.ready = r.ready[n:]
	return n, nil
}

func (r *Reader) refill() error {
	kept := copy(r.in[:], r.in[r.at/8:r.end/8])
	n, err := io.ReadAtLeast(r.source, r.in[kept:inSize], 1)
	r.at, r.end = r.at%8, 8*uint(kept+n)
	if errors.Is(err, io.EOF) {
		return io.ErrUnexpectedEOF
	}
	return err
}

// decode sets ready to the next bytes, and deals with any code that is no string.
func (r *Reader) decode() {
	// Codes are of one width until the table outgrows it, so the inner loop can be told how many to take.
	count := (r.end - r.at) / r.width
	outgrown := uint(1) << r.width
	if r.dialect == TIFF {
		outgrown--
	}
	if r.width < maxWidth {
		count = min(count, outgrown-r.next)
	}
	code, stopped := r.expand(r.at + count*r.width)
	switch {
	case !stopped:
		if r.width < maxWidth && r.next == outgrown {
			r.width++
		}
	case code == r.clearCode():
		r.clearTable()
	case code == r.clearCode()+1:
		r.err = io.EOF
	default:
		r.err = ErrCorrupt
	}
}

// expand writes the strings of the codes up to bit end, or until out is full. It stops at a code that is no string.
func (r *Reader) expand(end uint) (code uint, stopped bool) {
	at, previous, next, n := r.at, r.previous, r.next, uint(0)
	mask, clearCode := uint(1)<<r.width-1, r.clearCode()
	for at < end && n < outSize {
		window := r.in[at/8%inSize:][:4]
		if r.dialect == TIFF {
			code = uint(binary.BigEndian.Uint32(window)>>((32-r.width-at%8)%32)) & mask
		} else {
			code = uint(binary.LittleEndian.Uint32(window)>>(at%8)) & mask
		}
		at += r.width
		if code&^1 == clearCode || code > next {
			stopped = true
			break
		}
		code %= tableSize // these remainders change nothing, and spare the checks of bounds
		if next < tableSize {
			grown, tail := r.links[previous%tableSize]+1<<lastShift, r.tails[previous%tableSize]
			place := grown.last() % wordSize
			if place == 0 { // the last word is full
				grown, tail = grown%(1<<headShift)|link(previous)<<headShift, 0
			}
			r.links[next] = grown // first, because code may be this very string
			r.tails[next] = tail | uint64(byte(r.links[code]))<<(8*place)
			next++
		}
		previous = code
		last := r.links[code].last()
		// The words are written from the last to the first. The next string overwrites the padding.
		for word := last &^ (wordSize - 1); word > 0; word -= wordSize {
			binary.LittleEndian.PutUint64(r.out[n+word:][:wordSize], r.tails[code])
			code = r.links[code].head()
		}
		binary.LittleEndian.PutUint64(r.out[n:][:wordSize], r.tails[code])
		n += last + 1
	}
	r.at, r.previous, r.next, r.ready = at, previous, next, r.out[:n]
	return code, stopped
}
