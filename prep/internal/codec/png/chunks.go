// Package png reads and writes PNG. Section numbers are those of the PNG
// specification, third edition.
package png

import (
	"bytes"
	"encoding/binary"
	"errors"
	"hash/crc32"

	"viewimage/prep/internal/raster"
)

// Signature starts every PNG file.
const Signature = "\x89PNG\r\n\x1a\n"

// chunk is a whole chunk: length, name, body and CRC (5.3).
type chunk []byte

func (c chunk) name() string { return string(c[4:8]) }
func (c chunk) body() []byte { return c[8 : len(c)-4] }

func (c chunk) intact() bool {
	return crc32.ChecksumIEEE(c[4:len(c)-4]) == binary.BigEndian.Uint32(c[len(c)-4:])
}

// shapesPixels tells the chunks that the picture cannot do without.
func shapesPixels(name string) bool {
	switch name {
	case "IHDR", "PLTE", "tRNS", "IDAT", "fdAT", "fcTL":
		return true
	}
	return false
}

// split lists the chunks before IEND. Like a viewer it forgives a missing end
// and skips damaged metadata.
func split(data []byte) ([]chunk, error) {
	var chunks []chunk
	for rest := bytes.TrimPrefix(data, []byte(Signature)); len(rest) >= 8; {
		name, n := chunk(rest).name(), int64(binary.BigEndian.Uint32(rest))+12
		if name == "IEND" {
			break
		}
		if n > int64(len(rest)) {
			if shapesPixels(name) {
				return nil, raster.ErrCutShort
			}
			break
		}
		if c := chunk(rest[:n]); c.intact() {
			chunks = append(chunks, c)
		} else if shapesPixels(name) {
			return nil, errors.New("a checksum is wrong")
		}
		rest = rest[n:]
	}
	return chunks, nil
}

func appendChunk(out []byte, name string, body ...[]byte) []byte {
	start := len(out) + 4
	out = append(append(out, 0, 0, 0, 0), name...)
	for _, piece := range body {
		out = append(out, piece...)
	}
	binary.BigEndian.PutUint32(out[start-4:], uint32(len(out)-start-4))
	return binary.BigEndian.AppendUint32(out, crc32.ChecksumIEEE(out[start:]))
}
