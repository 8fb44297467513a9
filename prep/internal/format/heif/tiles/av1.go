package tiles

import (
	"bytes"
	"image"
	"slices"

	"viewimage/prep/internal/format/heif"
	"viewimage/prep/internal/raster"
)

// mostDeepPixels bounds the stills that are converted to RGB in 16 bits, which takes twice the memory for about 1 dB.
var mostDeepPixels int64 = 8 << 20

// decodeAV1 leaves the pixels in the instance's memory. If t is a later frame of a sequence, it decodes them all. The
// result gives a frame's pixels, or nil for one that failed.
func decodeAV1(i *instance, t heif.Tile) (frame func(index int) []byte) {
	// Told that a still has 8 bits, the library converts to 8 whatever it finds.
	if !t.Sequence && raster.Bytes(t.Size, 1) > mostDeepPixels && len(t.Configuration) > 2 {
		const depthFlags, highAndTwelve = 2, 0x60
		t.Configuration = slices.Clone(t.Configuration)
		t.Configuration[depthFlags] &^= highAndTwelve
	}
	const width, height, depth, count = 0, 1, 2, 3
	file, facts := i.holding(t.File(t.Size)), i.allocateWords(4)
	decode := func(headerOnly, allFrames uint64, delays, out buffer) {
		i.call("decode", file.address, uint64(len(file.data)), headerOnly, allFrames, facts.addressOf(width),
			facts.addressOf(height), facts.addressOf(depth), facts.addressOf(count), delays.address, out.address)
	}
	if decode(1, 0, buffer{}, buffer{}); i.failed {
		return nil
	}
	size, pixelBytes, frames := image.Pt(facts.get(width), facts.get(height)), 4, 1
	if facts.get(depth) > 8 {
		pixelBytes = 8
	}
	if t.Frame > 0 { // the library gives the first frame, or all
		frames = facts.get(count)
	}
	if i.failed = size.X < t.Size.X || size.Y < t.Size.Y || t.Frame >= frames; i.failed {
		return nil
	}
	frameBytes := raster.Bytes(size, pixelBytes)
	delays, out := i.allocate(8*int64(frames)), i.allocate(raster.Bytes(size, pixelBytes*frames))
	// When a frame fails, the library reports success. Only the frame's delay, which it has not written, tells.
	unwritten := bytes.Repeat([]byte{0xff}, 8)
	copy(delays.data, bytes.Repeat(unwritten, len(delays.data)/8))
	decode(0, uint64(min(t.Frame, 1)), delays, out)
	return func(index int) []byte {
		if index >= frames || bytes.HasPrefix(delays.data[8*index:], unwritten) {
			return nil
		}
		pix := out.data[int64(index)*frameBytes:][:frameBytes]
		if frames > 1 { // it may be asked for again
			pix = slices.Clone(pix)
		}
		if pixelBytes == 8 {
			pix = highBytes(pix)
		}
		pix = cropped(pix, size.X, t.Size)
		if t.Sequence { // a still's alpha is a tile of its own
			raster.Unpremultiply(pix)
		}
		return pix
	}
}

// highBytes narrows little-endian samples in place.
func highBytes(samples []byte) []byte {
	for i := range len(samples) / 2 {
		samples[i] = samples[2*i+1]
	}
	return samples[:len(samples)/2]
}

// cropped keeps the top left of RGBA pixels, in place.
func cropped(pix []byte, width int, size image.Point) []byte {
	for y := 1; y < size.Y && width > size.X; y++ {
		copy(pix[4*size.X*y:][:4*size.X], pix[4*width*y:])
	}
	return pix[:4*size.X*size.Y]
}
