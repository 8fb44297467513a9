package webp

import "slices"

// mildFilter is the highest level of the loop filter that is worth about 0.1 dB at half size. An encoder picks a higher
// one where blocks would show: at a low quality, or in smooth gradients.
const mildFilter = 20

// withoutMildDeblocking switches a VP8 frame's loop filter off, if it is a mild one. That filter takes a third of the
// time. The header is coded arithmetically (RFC 6386, 9.2 to 9.6), but at even odds and after a first bit of 0 the
// coder writes each bit as it is.
func withoutMildDeblocking(frame []byte) []byte {
	const tagBytes, longestHeader = 10, 16
	if len(frame) < tagBytes+longestHeader {
		return frame
	}
	at := 8 * tagBytes
	read := func(count int) (value int) {
		for range count {
			value, at = value<<1|int(frame[at/8]>>(7-at%8)&1), at+1
		}
		return value
	}
	skipOptional := func(count, bits int) {
		for range count {
			read(bits * read(1))
		}
	}
	if colourSpace := read(1); colourSpace != 0 {
		return frame
	}
	read(1) // clamping
	if segmented := read(1); segmented == 1 {
		hasMap, hasData := read(1), read(1)
		read(hasData)                // whether the values are absolute
		skipOptional(4*hasData, 7+1) // quantisers
		skipOptional(4*hasData, 6+1) // filter levels
		skipOptional(3*hasMap, 8)    // probabilities
	}
	read(1) // the filter's type
	const levelBits = 6
	if read(levelBits) > mildFilter {
		return frame
	}
	frame = slices.Clone(frame)
	for bit := at - levelBits; bit < at; bit++ {
		frame[bit/8] &^= 0x80 >> (bit % 8)
	}
	return frame
}
