package heif

import (
	"bytes"
	"image"

	"viewimage/env/fault"
)

// This file reads an HEVC sequence parameter set, for the true size of a tile and for its colours. Section numbers,
// and the names in comments, are those of ITU-T H.265. Loops are bounded, since the counts come from the file.

// Signal says what coded samples mean, in the numbers of ITU-T H.273.
type Signal struct {
	Primaries, Transfer, Matrix uint8
	FullRange                   bool
}

const unspecified = 2

// sequence is what a sequence parameter set says.
type sequence struct {
	coded, size image.Point // before and after cropping
	depth       int
	signal      Signal
}

// bitFields reads bits, highest first. Past the end it gives zeros.
type bitFields struct {
	data []byte
	at   int
}

func (b *bitFields) bits(n int) (v int) {
	for range n {
		v <<= 1
		if b.at/8 < len(b.data) {
			v |= int(b.data[b.at/8] >> (7 - b.at%8) & 1)
		}
		b.at++
	}
	return v
}

func (b *bitFields) skip(n int) { b.at += n }

func (b *bitFields) flag() bool { return b.bits(1) == 1 }

// golomb reads an Exp-Golomb code (9.2): some zeros, a one, and as many bits as there were zeros.
func (b *bitFields) golomb() int {
	zeros := 0
	for zeros < 30 && !b.flag() {
		zeros++
	}
	return 1<<zeros - 1 + b.bits(zeros)
}

func (b *bitFields) skipGolombs(n int) {
	for range n {
		b.golomb()
	}
}

// parseConfiguration finds the sequence parameter set in an hvcC box (ISO/IEC 14496-15, 8.3.3). After its fixed
// fields, that has lists of NAL units, one for each type.
func parseConfiguration(body []byte) (sequence, error) {
	const fixedBytes, sequenceParameterSet = 22, 33
	f := fields{data: body}
	f.take(fixedBytes)
	for range f.integer(1) {
		unitType := f.integer(1) & 63
		for n := f.integer(2); n > 0 && !f.short; n-- {
			if unit := f.take(f.number(2)); unitType == sequenceParameterSet {
				// A 3 is put after two zeros so that no payload looks like a start code (7.4.2).
				payload := bytes.ReplaceAll(unit, []byte{0, 0, 3}, []byte{0, 0})
				return parseSequence(&bitFields{data: payload}), nil
			}
		}
	}
	return sequence{}, fault.Damaged.Errorf("its HEVC header is missing")
}

// chromaSteps are the pixels to a chroma sample in grey, 4:2:0, 4:2:2 and 4:4:4 (table 6-1).
var chromaSteps = [4]image.Point{{1, 1}, {2, 2}, {2, 1}, {1, 1}}

// parseSequence follows 7.3.2.2 as far as the colour description, which comes last.
func parseSequence(b *bitFields) (s sequence) {
	b.skip(16 + 4)         // the NAL unit's header, and sps_video_parameter_set_id
	subLayers := b.bits(3) // besides the first
	b.skip(1)              // sps_temporal_id_nesting_flag
	skipProfile(b, subLayers)
	b.golomb() // sps_seq_parameter_set_id
	chromaFormat := b.golomb()
	if chromaFormat == 3 {
		b.skip(1) // separate_colour_plane_flag
	}
	s.coded = image.Pt(b.golomb(), b.golomb())
	s.size = s.coded
	if b.flag() { // the conformance window, in chroma samples
		left, right, top, bottom := b.golomb(), b.golomb(), b.golomb(), b.golomb()
		step := chromaSteps[chromaFormat%4]
		s.size = s.coded.Sub(image.Pt((left+right)*step.X, (top+bottom)*step.Y))
	}
	s.depth = 8 + b.golomb()
	b.golomb()                           // bit_depth_chroma_minus8
	orderBits := 4 + min(b.golomb(), 12) // of a picture order count
	if b.flag() {                        // each sub-layer has its own buffering
		b.skipGolombs(3 * subLayers)
	}
	b.skipGolombs(3 + 6) // the last sub-layer's buffering, and the sizes and depths of blocks
	if scalingLists := b.flag(); scalingLists && b.flag() {
		skipScalingLists(b)
	}
	b.skip(2)     // amp_enabled_flag and sample_adaptive_offset_enabled_flag
	if b.flag() { // PCM: two depths, two sizes and a flag
		b.skip(8)
		b.skipGolombs(2)
		b.skip(1)
	}
	skipReferenceSets(b)
	if b.flag() { // long-term references: an order count and a flag for each
		b.skip(min(b.golomb(), 32) * (orderBits + 1))
	}
	b.skip(2) // sps_temporal_mvp_enabled_flag and strong_intra_smoothing_enabled_flag
	s.signal = readSignal(b)
	return s
}

// skipProfile skips profile_tier_level (7.3.3).
func skipProfile(b *bitFields, subLayers int) {
	const profileBits, levelBits = 88, 8
	b.skip(profileBits + levelBits)
	if subLayers == 0 {
		return
	}
	// Two flags say what each sub-layer has of its own. They are padded to eight pairs.
	ownBits := 0
	for range subLayers {
		ownBits += profileBits*b.bits(1) + levelBits*b.bits(1)
	}
	b.skip(2*(8-subLayers) + ownBits)
}

// skipScalingLists skips scaling_list_data (7.3.4), which has matrices for blocks of 4, 8, 16 and 32 pixels.
func skipScalingLists(b *bitFields) {
	for _, size := range []struct{ matrices, values int }{{6, 16}, {6, 64}, {6, 1 + 64}, {2, 1 + 64}} {
		for range size.matrices {
			if b.flag() {
				b.skipGolombs(size.values)
			} else {
				b.golomb() // which matrix it copies
			}
		}
	}
}

// skipReferenceSets skips each st_ref_pic_set (7.3.7). The length of one may depend on the one before.
func skipReferenceSets(b *bitFields) {
	pictures := 0
	for set := range min(b.golomb(), 64) {
		if predicted := set > 0 && b.flag(); !predicted {
			pictures = min(b.golomb()+b.golomb(), 32) // those before, and those after
			for range pictures {
				b.golomb() // its distance
				b.skip(1)  // whether it is used
			}
			continue
		}
		b.skip(1)  // delta_rps_sign
		b.golomb() // abs_delta_rps_minus1
		candidates := pictures + 1
		pictures = 0
		for range candidates {
			if used := b.flag(); used || b.flag() {
				pictures++
			}
		}
	}
}

// readSignal reads the start of the video usability information (E.2.1), each part of which is optional.
func readSignal(b *bitFields) Signal {
	const extendedAspectRatio = 255
	s := Signal{Primaries: unspecified, Transfer: unspecified, Matrix: unspecified}
	if !b.flag() {
		return s
	}
	if b.flag() && b.bits(8) == extendedAspectRatio {
		b.skip(32)
	}
	if b.flag() { // overscan
		b.skip(1)
	}
	if !b.flag() { // video_signal_type_present_flag
		return s
	}
	b.skip(3) // video_format
	s.FullRange = b.flag()
	if b.flag() {
		s.Primaries, s.Transfer, s.Matrix = uint8(b.bits(8)), uint8(b.bits(8)), uint8(b.bits(8))
	}
	return s
}
