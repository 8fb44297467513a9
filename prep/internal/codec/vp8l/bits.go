package vp8l

import (
	"encoding/binary"
	"io"
)

// bitReader reads the lowest bit of each byte first (3.3). Past the end it gives zeros, and explain finds that out.
type bitReader struct {
	data []byte
	at   uint // in bits
}

// peek returns at least the next 57 bits.
func (r *bitReader) peek() uint64 {
	if i := r.at / 8; i+8 <= uint(len(r.data)) {
		return binary.LittleEndian.Uint64(r.data[i:i+8]) >> (r.at % 8)
	}
	var last [8]byte
	copy(last[:], r.data[min(r.at/8, uint(len(r.data))):])
	return binary.LittleEndian.Uint64(last[:]) >> (r.at % 8)
}

// take reads a number of n bits.
func (r *bitReader) take(n int) int {
	v := r.peek() & (1<<n - 1)
	r.at += uint(n)
	return int(v)
}

// explain returns err, unless the data has run out, which is then the true cause.
func (r *bitReader) explain(err error) error {
	if r.at > 8*uint(len(r.data)) {
		return io.ErrUnexpectedEOF
	}
	return err
}
