// Package inflate decodes a deflate stream that is wholly in memory. That lets it read eight bytes at a time and write
// straight into the caller's buffers, which is what makes it faster than a general reader. Section numbers are those
// of RFC 1951.
//
// A stream is a series of blocks. A block is either stored as it is, or is Huffman codes that each give a literal
// byte, or a match: the length of some earlier output to repeat, and its distance back.
package inflate

import (
	"context"
	"encoding/binary"
	"io"

	"viewimage/env/fault"
	"viewimage/prep/internal/codec/kernel"
)

const (
	// history is the farthest that a match may reach back (3.2.5).
	history = 32 << 10
	// overrun is how far decoding may write past the bytes that were asked for.
	overrun = kernel.InflateOverrun

	// Overhead is what a buffer needs beyond the bytes that it is to return.
	Overhead = history + 2*overrun
)

// ErrCorrupt is data that is not deflate.
var ErrCorrupt = fault.Damaged.Errorf("its compressed data is corrupt")

// Stream is the state of one decoding.
type Stream struct {
	input

	out    []byte // the latest buffer, as far as it is written
	handed int    // how much of out has been returned

	inBlock, final      bool
	stored              int // bytes left of a stored block
	literals, distances table
	useKernel           bool
}

// New returns a Stream over the pieces, in a row.
func New(pieces ...[]byte) *Stream {
	return &Stream{input: newInput(pieces), useKernel: kernel.CanInflate()}
}

// Next returns the next n bytes, or fewer with io.EOF. They lie in buffer,
// which has n+Overhead bytes, and must not change before the next call.
func (s *Stream) Next(ctx context.Context, buffer []byte, n int) ([]byte, error) {
	// The buffer starts with the history, and with what the last match wrote beyond the bytes that were returned.
	from := min(s.handed, history)
	s.out = buffer[:copy(buffer, s.out[s.handed-from:])]
	var err error
	for len(s.out) < from+n && err == nil {
		s.topUp()
		switch {
		case s.at > s.end: // an earlier call ran out of input
		case s.stored > 0:
			err = s.copyStored(from + n)
		case s.inBlock && s.useKernel:
			err = s.decodeWithKernel(from + n)
		case s.inBlock:
			err = s.decode(from + n)
		case s.final:
			err = io.EOF
		default:
			if err = ctx.Err(); err == nil {
				err = s.readHeader()
			}
		}
		if s.at > s.end {
			err = io.ErrUnexpectedEOF
		}
	}
	s.handed = min(len(s.out), from+n)
	return s.out[from:s.handed], err
}

// copyStored goes on with a block that is not compressed (3.2.4), until out reaches limit.
func (s *Stream) copyStored(limit int) error {
	data, err := s.Bytes(min(s.stored, limit-len(s.out), margin/2))
	s.out, s.stored = append(s.out, data...), s.stored-len(data)
	return err
}

// decodeWithKernel goes as far as the kernel can, and leaves the code that stopped it to decode.
func (s *Stream) decodeWithKernel(limit int) error {
	n, at := kernel.Inflate(s.out[:limit], len(s.out), s.in[:s.safe/8], s.at, &s.literals.quick, &s.distances.quick)
	s.out, s.at = s.out[:n], at
	return s.decode(min(limit, n+1))
}

// decode goes on to the end of the block or of the safe input, or until out reaches limit (3.2.3). Without the kernel
// it is most of the time that a PNG takes, so it keeps its state in local variables, and is unrolled for literals.
func (s *Stream) decode(limit int) error {
	in, at, out, n := s.in, s.at, s.out[:limit+overrun], len(s.out)
	for n < limit && at <= s.safe {
		// These 57 bits hold three short literals, or a length and a distance.
		window := binary.LittleEndian.Uint64(in[at/8:at/8+8]) >> (at % 8)
		e := s.literals.lookUp(window)
		if e&literal != 0 {
			out[n] = byte(e.base())
			n++
			at += e.length()
			window >>= e.length()
			if e = s.literals.lookUp(window); e&literal != 0 {
				out[n] = byte(e.base())
				n++
				at += e.length()
				window >>= e.length()
				if e = s.literals.lookUp(window); e&literal != 0 {
					out[n] = byte(e.base())
					n++
					at += e.length()
				}
			}
			continue
		}
		if e&match == 0 { // a long code, the end of the block, or no code at all
			if e = s.literals.slow(window); e&literal != 0 {
				out[n] = byte(e.base())
				n++
				at += e.length()
				continue
			}
			if e&match == 0 {
				s.at, s.out, s.inBlock = at+e.length(), out[:n], false
				return e.endOfBlock()
			}
		}
		length := e.value(window)
		window >>= e.total()
		at += e.total()
		if e = s.distances.lookUp(window); e&match == 0 {
			e = s.distances.slow(window)
		}
		distance := e.value(window)
		at += e.total()
		if e&match == 0 || distance > n {
			s.at = at
			return ErrCorrupt
		}
		// A match may overlap its own output, so no piece that is copied may be longer than the distance.
		if distance >= 16 {
			for i := n; i < n+length; i += 16 {
				*(*[16]byte)(out[i : i+16]) = [16]byte(out[i-distance : i-distance+16])
			}
		} else {
			repeat(out[n-distance:n+length], distance)
		}
		n += length
	}
	s.at, s.out = at, out[:n]
	return nil
}

// repeat fills run with its first period bytes. It may write 16 bytes past it.
func repeat(run []byte, period int) {
	end, run := len(run), run[:len(run)+16]
	if period >= 8 {
		for i := period; i < end; i += 8 {
			*(*[8]byte)(run[i:]) = [8]byte(run[i-period:])
		}
		return
	}
	once := binary.LittleEndian.Uint64(run) & (1<<(8*period) - 1)
	pattern := once * spread[period].ones
	for i, step := period, spread[period].step; i < end; i += step {
		binary.LittleEndian.PutUint64(run[i:i+8], pattern)
	}
}

// spread has, for each period, the multiplier that repeats it through a word, and the bytes of the whole periods in a
// word. For a period of 3, those are 0x0001_000001_000001 and 6.
var spread = func() (table [8]struct {
	ones uint64
	step int
}) {
	for period := 1; period < 8; period++ {
		for at := 0; at < 8; at += period {
			table[period].ones |= 1 << (8 * at)
		}
		table[period].step = 8 - 8%period
	}
	return table
}()
