package heif

import (
	"bytes"
	"errors"
	"image"
)

// Signal says what coded samples mean, in the numbers of ITU-T H.273.
type Signal struct {
	Primaries, Transfer, Matrix uint8
	FullRange                   bool
}

const unspecified = 2

// sequence is what an HEVC sequence parameter set says.
type sequence struct {
	coded, size image.Point // before and after cropping
	depth       int
	signal      Signal
}

// bitFields reads bits. Past the end it gives zeros.
type bitFields struct {
	data []byte
	at   int
}

func (b *bitFields) bits(n int) (v int) {
	for range n {
		if v <<= 1; b.at/8 < len(b.data) {
			v |= int(b.data[b.at/8] >> (7 - b.at%8) & 1)
		}
		b.at++
	}
	return v
}

func (b *bitFields) flag() bool { return b.bits(1) == 1 }

// golomb reads an Exp-Golomb code (H.265, 9.2).
func (b *bitFields) golomb() int {
	zeros := 0
	for zeros < 30 && !b.flag() {
		zeros++
	}
	return 1<<zeros - 1 + b.bits(zeros)
}

func (b *bitFields) skipGolombs(n int) {
	for range min(n, 256) {
		b.golomb()
	}
}

// parseConfiguration finds the sequence parameter set in an hvcC box.
func parseConfiguration(body []byte) (sequence, error) {
	const sequenceParameterSet = 33
	f := fields{data: body}
	f.take(22)
	for range f.integer(1) {
		kind := f.integer(1) & 63
		for n := f.integer(2); n > 0 && !f.short; n-- {
			if unit := f.take(f.number(2)); kind == sequenceParameterSet {
				return parseSequence(&bitFields{data: bytes.ReplaceAll(unit, []byte{0, 0, 3}, []byte{0, 0})}), nil
			}
		}
	}
	return sequence{}, errors.New("its HEVC header is missing")
}

// parseSequence follows H.265, 7.3.2.2, as far as the colour description.
func parseSequence(b *bitFields) (s sequence) {
	b.bits(20)
	layers := b.bits(3)
	skipProfile(b, layers)
	b.golomb()
	chroma := b.golomb()
	if chroma == 3 {
		b.flag()
	}
	s.coded = image.Pt(b.golomb(), b.golomb())
	if s.size = s.coded; b.flag() {
		unit := [4]image.Point{{1, 1}, {2, 2}, {2, 1}, {1, 1}}[chroma%4]
		s.size = s.size.Sub(image.Pt((b.golomb()+b.golomb())*unit.X, (b.golomb()+b.golomb())*unit.Y))
	}
	s.depth = 8 + b.golomb()
	b.golomb()
	orderBits := 4 + min(b.golomb(), 12)
	b.skipGolombs(3 + 3*layers*b.bits(1) + 6) // buffering, and block sizes
	if scalingLists := b.flag(); scalingLists && b.flag() {
		skipScalingLists(b)
	}
	if b.bits(2); b.flag() { // PCM
		b.bits(8)
		b.skipGolombs(2)
		b.flag()
	}
	skipReferenceSets(b)
	if b.flag() { // long-term references
		b.bits(min(b.golomb(), 32) * (orderBits + 1))
	}
	b.bits(2)
	s.signal = readSignal(b)
	return s
}

func skipProfile(b *bitFields, layers int) {
	b.bits(1 + 96)
	later := 0
	for range layers {
		later += 88*b.bits(1) + 8*b.bits(1)
	}
	if layers > 0 {
		b.bits(2*(8-layers) + later)
	}
}

func skipScalingLists(b *bitFields) {
	for size, matrices := range []int{6, 6, 6, 2} {
		for range matrices {
			if b.flag() {
				b.skipGolombs(min(64, 16<<(2*size)) + size/2)
			} else {
				b.golomb()
			}
		}
	}
}

func skipReferenceSets(b *bitFields) {
	pictures := 0
	for set := range min(b.golomb(), 64) {
		if set == 0 || !b.flag() {
			pictures = min(b.golomb()+b.golomb(), 32)
			for range pictures {
				b.golomb()
				b.flag()
			}
			continue
		}
		b.flag()
		b.golomb()
		earlier := pictures
		pictures = 0
		for range earlier + 1 {
			if used := b.flag(); used || b.flag() {
				pictures++
			}
		}
	}
}

// readSignal reads the start of the usability information (E.2.1).
func readSignal(b *bitFields) Signal {
	s := Signal{unspecified, unspecified, unspecified, false}
	if !b.flag() {
		return s
	}
	if b.flag() && b.bits(8) == 255 { // aspect ratio
		b.bits(32)
	}
	if b.flag() { // overscan
		b.flag()
	}
	if b.flag() {
		b.bits(3)
		if s.FullRange = b.flag(); b.flag() {
			s.Primaries, s.Transfer, s.Matrix = uint8(b.bits(8)), uint8(b.bits(8)), uint8(b.bits(8))
		}
	}
	return s
}
