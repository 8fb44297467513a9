// Package png reads and writes PNG. Section numbers are those of the PNG specification, third edition.
//
// A file is a list of chunks. The bodies of its IDAT chunks make one zlib stream, of rows that are each coded as
// differences from their neighbours. Decoding inflates on one core and undoes those filters on another, and hands each
// row on at once, so only an interlaced picture is ever held whole.
package png

import (
	"encoding/binary"
	"hash/crc32"
	"io"

	"viewimage/env/fault"
	"viewimage/prep/caveat"
)

// Signature starts every PNG file.
const Signature = "\x89PNG\r\n\x1a\n"

// framing is the bytes of a chunk besides its body: four each for its length, its name and its CRC.
const framing = 12

// chunk is a whole chunk: length, name, body and CRC (5.3).
type chunk []byte

func (c chunk) name() string { return string(c[4:8]) }
func (c chunk) body() []byte { return c[8 : len(c)-4] }

// intact checks the CRC, which covers the name and the body (5.5).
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

var (
	errChecksum    = fault.Damaged.Errorf("a checksum is wrong")
	errLineEndings = fault.Damaged.Errorf(
		"its line endings were changed, as by a transfer as text, and that cannot be undone",
	)
)

// readChunks lists a file's sound chunks, and says what damage it has put up with.
func readChunks(data []byte) ([]chunk, caveat.Set, error) {
	start, found := findSignature(data)
	if !found {
		return nil, nil, fault.Damaged.Errorf("it has no signature")
	}
	all, err := split(start.chunkData(data))
	caveats := caveat.If(start.moved() || start.converted(), caveat.Repaired)
	sound := all[:0]
	for _, c := range all {
		if c.intact() {
			sound = append(sound, c)
			continue
		}
		if start.converted() {
			return nil, caveats, errLineEndings
		}
		switch name := c.name(); name {
		case "IDAT", "fdAT":
			// The zlib stream has a checksum of its own, and decoding fails unless that one holds.
			sound = append(sound, c)
			caveats.Add(caveat.BadChecksum)
		case "iCCP", "cICP", "sRGB", "gAMA", "cHRM":
			caveats.Add(caveat.ProfileIgnored)
		case "tEXt", "zTXt", "iTXt", "tIME", "pHYs", "bKGD", "hIST", "sBIT", "sPLT":
			// These never change the picture.
		default:
			if shapesPixels(name) {
				return nil, caveats, errChecksum
			}
			// Viewers skip it too. It may have held an orientation, or the damage may be in its name.
			caveats.Add(caveat.BadChecksum)
		}
	}
	return sound, caveats, err
}

// split lists the chunks before IEND. Like a viewer, it forgives a file that ends in its metadata.
func split(data []byte) ([]chunk, error) {
	var chunks []chunk
	for len(data) >= 8 {
		name := chunk(data).name()
		size := int64(binary.BigEndian.Uint32(data)) + framing
		if name == "IEND" {
			break
		}
		if size > int64(len(data)) {
			if shapesPixels(name) {
				return chunks, io.ErrUnexpectedEOF
			}
			break
		}
		chunks = append(chunks, chunk(data[:size]))
		data = data[size:]
	}
	return chunks, nil
}

// find returns the body of the first chunk with a name.
func find(chunks []chunk, name string) (body []byte, found bool) {
	for _, c := range chunks {
		if c.name() == name {
			return c.body(), true
		}
	}
	return nil, false
}

// appendChunk writes a chunk whose body is the pieces in a row.
func appendChunk(out []byte, name string, body ...[]byte) []byte {
	start := len(out) + 4
	out = append(append(out, 0, 0, 0, 0), name...)
	for _, piece := range body {
		out = append(out, piece...)
	}
	binary.BigEndian.PutUint32(out[start-4:], uint32(len(out)-start-4))
	return binary.BigEndian.AppendUint32(out, crc32.ChecksumIEEE(out[start:]))
}
