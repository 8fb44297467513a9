package inflate

import (
	"encoding/binary"
	"io"
)

const (
	// windowBytes keeps the copy of the input in the cache.
	windowBytes = 64 << 10
	// margin covers the longest block header.
	margin = 1024
)

// input reads pieces as one run of bits, through a window that they are copied into.
type input struct {
	in      []byte // the window, and a margin so that a look ahead needs no check
	at, end uint   // in bits
	safe    uint   // a header or a code that starts up to here does not need the window to move

	piece  []byte // what is left of the current one
	pieces [][]byte
	unread int // bytes of them all
}

func newInput(pieces [][]byte) input {
	size := 0
	for _, piece := range pieces {
		size += len(piece)
	}
	return input{in: make([]byte, min(size, windowBytes)+margin), pieces: pieces, unread: size}
}

// topUp moves the window on, if it is due to.
func (r *input) topUp() {
	if r.at < r.safe || r.unread == 0 {
		return
	}
	window := r.in[:len(r.in)-margin]
	n := copy(window, r.in[r.at/8:r.end/8])
	for n < len(window) && r.unread > 0 {
		if len(r.piece) == 0 {
			r.piece, r.pieces = r.pieces[0], r.pieces[1:]
		}
		copied := copy(window[n:], r.piece)
		r.piece, r.unread, n = r.piece[copied:], r.unread-copied, n+copied
	}
	clear(r.in[n:])
	r.at, r.end, r.safe = r.at%8, 8*uint(n), 8*uint(n)
	if r.unread > 0 {
		r.safe -= 8 * margin
	}
}

// Bytes takes up to 512 plain bytes of input, such as zlib's header or its checksum. They last until the next call.
func (r *input) Bytes(n int) ([]byte, error) {
	r.topUp()
	start := (r.at + 7) / 8
	r.at = 8 * (start + uint(n))
	if r.at > r.end {
		return nil, io.ErrUnexpectedEOF
	}
	return r.in[start:][:n], nil
}

// peek returns at least the next 57 bits. The first is the lowest, as deflate packs them (3.1.1).
func (r *input) peek() uint64 { return binary.LittleEndian.Uint64(r.in[r.at/8:]) >> (r.at % 8) }

// bits takes n bits as a plain number.
func (r *input) bits(n uint) int {
	v := r.peek() & (1<<n - 1)
	r.at += n
	return int(v)
}
