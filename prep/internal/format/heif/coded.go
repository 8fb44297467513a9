package heif

import (
	"bytes"
	"encoding/binary"

	"viewimage/env/fault"
)

var errCodedData = fault.Damaged.Errorf("part of its coded picture is zeroed or missing")

// checkCoded finds data that was zeroed or cut, as by a download that stopped. The codecs would conceal that, and
// make up the rest of the picture.
func (t Tile) checkCoded() error {
	if t.AV1 && wholeAV1(t.Data) || !t.AV1 && wholeHEVC(t.Data, t.Configuration) {
		return nil
	}
	return errCodedData
}

// wholeHEVC checks the NAL units, each of which follows its length (ISO/IEC 14496-15, 4.3).
func wholeHEVC(data, configuration []byte) bool {
	const lengthSizeAt, firstNonSlice = 21, 32
	if len(configuration) <= lengthSizeAt {
		return false
	}
	lengthSize := int(configuration[lengthSizeAt]&3) + 1
	hasSlice := false
	for len(data) > lengthSize {
		length := 0
		for _, b := range data[:lengthSize] {
			length = length<<8 | int(b)
		}
		data = data[lengthSize:]
		if length < 2 || length > len(data) {
			return false
		}
		// An encoder breaks up every run of three zeros (H.265, 7.4.2). Some muxers leave a start code in, which has
		// three, so it takes four to prove damage.
		if kind := data[0] >> 1 & 63; kind < firstNonSlice {
			hasSlice = true
			if bytes.Contains(data[:length], []byte{0, 0, 0, 0}) {
				return false
			}
		}
		data = data[length:]
	}
	return hasSlice
}

// wholeAV1 checks the open bitstream units (AV1, 5.3).
func wholeAV1(data []byte) bool {
	const reserved, tileGroup, frame = 0, 4, 6
	const hasExtension, hasSize = 4, 2
	hasTiles := false
	for len(data) > 0 {
		header := data[0]
		kind := header >> 3 & 15
		if kind == reserved { // Zeros may pad the end.
			return hasTiles && len(bytes.TrimLeft(data, "\x00")) == 0
		}
		data = data[1:]
		if header&hasExtension != 0 && len(data) > 0 {
			data = data[1:]
		}
		length := uint64(len(data))
		if header&hasSize != 0 {
			stated, n := binary.Uvarint(data)
			if n <= 0 || stated > uint64(len(data)-n) {
				return false
			}
			length, data = stated, data[n:]
		}
		// Flat areas do code as runs of zeros, but a tile ends with a bit that is set (8.2.4).
		if kind == tileGroup || kind == frame {
			hasTiles = true
			if bytes.HasSuffix(data[:length], make([]byte, min(length, 8))) {
				return false
			}
		}
		data = data[length:]
	}
	return hasTiles
}
