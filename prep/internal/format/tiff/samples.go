package tiff

import (
	"encoding/binary"
	"image/color"
	"math"
	"slices"

	"viewimage/prep/internal/raster"
	"viewimage/prep/internal/render/colour"
)

// Photometric interpretations.
const (
	whiteIsZero = 0
	blackIsZero = 1
	rgb         = 2
	palette     = 3
	inks        = 5
	yCbCr       = 6
	lab         = 8
)

// Sample formats, predictors and kinds of extra sample.
const (
	unsigned, signed, floating      = 1, 2, 3
	differences, floatDifferences   = 2, 3
	premultiplied, notPremultiplied = 1, 2
)

// unpack turns one row of a tile into bytes. Those of a plane are spread out
// between the other planes'. It may change packed.
func (l *layout) unpack(dst, packed []byte) {
	channels, size := l.samples/l.planes, l.depth/8
	n, order, prediction := l.tile.X*channels, l.order, l.value(predictor, 1)
	if !slices.Contains([]int{lzwCompression, deflate, oldDeflate, zstdCompression}, l.compression) {
		prediction = 1
	}
	if prediction == floatDifferences || prediction == differences && l.depth == 8 {
		for i := channels; i < len(packed); i++ {
			packed[i] += packed[i-channels]
		}
	}
	if l.depth == 8 && l.planes == 1 && l.format != signed {
		copy(dst, packed)
		return
	}
	var previous [64]uint64
	for i, numbers := 0, (file{order: order}); i < n; i++ {
		var v uint64
		switch {
		case prediction == floatDifferences: // the bytes of each significance lie together
			for b := range size {
				v = v<<8 | uint64(packed[b*n+i])
			}
		case l.depth == 24:
			v = uint64(packed[3*i+2]) << 16
			if order == binary.BigEndian {
				v = uint64(packed[3*i]) << 16
			}
		case l.depth%8 == 0:
			if v = numbers.number(packed[i*size:][:size]); prediction == differences && size > 1 {
				v = (v + previous[i%channels]) << (64 - l.depth) >> (64 - l.depth)
				previous[i%channels] = v
			}
		default:
			at := i * l.depth
			v = binary.BigEndian.Uint64(packed[at/8:at/8+8]) << (at % 8) >> (64 - l.depth)
		}
		dst[i*l.planes] = l.toByte(v)
	}
}

func (l *layout) toByte(v uint64) byte {
	switch {
	case l.format == floating:
		value := math.Float64frombits(v)
		switch l.depth {
		case 32:
			value = float64(math.Float32frombits(uint32(v)))
		case 16:
			value = math.Ldexp(float64(v&1023|1024), int(v>>10&31)-25) * (1 - 2*float64(v>>15))
		}
		if value > 0 { // and so not NaN
			return byte(min(value, 1)*255 + 0.5)
		}
		return 0
	case l.photometric == palette:
		return byte(v)
	case l.format == signed && l.photometric != lab:
		v ^= 1 << (l.depth - 1)
	}
	if l.depth < 8 {
		return byte(v * 255 / (1<<l.depth - 1))
	}
	return byte(v >> (l.depth - 8))
}

func (l *layout) hasAlpha(channels int) bool {
	extra := l.value(extraSamples, notPremultiplied)
	return l.samples > channels && (extra == premultiplied || extra == notPremultiplied)
}

// inksWithAlpha has five channels, so it becomes RGBA at once, without its profile.
func (l *layout) inksWithAlpha() bool { return l.photometric == inks && l.hasAlpha(4) }

// converter returns what turns a row of samples into pixels.
func (l *layout) converter() (raster.Model, func(samples []byte) []byte, error) {
	channels, pixel := l.pixelReader()
	wholeBytes := slices.Contains([]int{8, 16, 24, 32, 64}, l.depth)
	switch {
	case pixel == nil || l.samples < channels:
		return 0, nil, raster.Unsupported("colour kind %d with %d samples", l.photometric, l.samples)
	case !wholeBytes && (l.depth > 32 || l.format == floating), l.format > floating+1, l.depth == 24 && l.format == floating:
		return 0, nil, raster.Unsupported("%d-bit samples of format %d", l.depth, l.format)
	}
	extra, hasAlpha := l.value(extraSamples, notPremultiplied), l.hasAlpha(channels)
	direct := map[int]raster.Model{blackIsZero: raster.Gray, rgb: raster.RGB, yCbCr: raster.RGB, inks: raster.CMYK}
	if model, ok := direct[l.photometric]; ok && l.samples == channels {
		return model, func(samples []byte) []byte { return samples }, nil
	}
	model := raster.RGBA
	if channels == 4 && !hasAlpha {
		model = raster.CMYK
	} else if l.photometric <= blackIsZero && !hasAlpha {
		model = raster.Gray
	}
	n := model.Channels()
	out := make([]byte, l.size.X*n+3)
	return model, func(samples []byte) []byte {
		for x := range l.size.X {
			p := pixel(samples[x*l.samples:])
			if hasAlpha {
				p[3] = samples[x*l.samples+channels]
			}
			*(*[4]byte)(out[x*n:]) = p
		}
		if hasAlpha && extra == premultiplied {
			raster.Unpremultiply(out)
		}
		return out[:l.size.X*n]
	}, nil
}

// pixelReader says how many samples make a colour. It gives nil for a kind
// that we lack.
func (l *layout) pixelReader() (int, func(s []byte) [4]byte) {
	colours := l.values(colorMap)
	switch {
	case l.photometric == whiteIsZero:
		return 1, func(s []byte) [4]byte { return [4]byte{^s[0], ^s[0], ^s[0], 255} }
	case l.photometric == blackIsZero:
		return 1, func(s []byte) [4]byte { return [4]byte{s[0], s[0], s[0], 255} }
	case l.photometric == rgb, l.photometric == yCbCr && l.planes == 1:
		return 3, func(s []byte) [4]byte { return [4]byte{s[0], s[1], s[2], 255} }
	case l.inksWithAlpha():
		return 4, func(s []byte) [4]byte {
			r, g, b := color.CMYKToRGB(s[0], s[1], s[2], s[3])
			return [4]byte{r, g, b, 255}
		}
	case l.photometric == inks && l.value(inkSet, 1) == 1:
		return 4, func(s []byte) [4]byte { return [4]byte(s) }
	case l.photometric == lab && l.depth >= 8:
		return 3, func(s []byte) [4]byte {
			c := colour.FromLab(float64(s[0])*100/255, float64(int8(s[1])), float64(int8(s[2])))
			return [4]byte{c[0], c[1], c[2], 255}
		}
	case l.photometric == palette && l.depth <= 8 && colours.count() == 3<<l.depth:
		var table [256][4]byte
		shift := 0 // some writers store 8-bit values
		for i := range colours.count() {
			if colours.at(i) > 255 {
				shift = 8
			}
		}
		for i := range colours.count() {
			entry := &table[i%(1<<l.depth)]
			entry[i>>l.depth], entry[3] = byte(colours.at(i)>>shift), 255
		}
		return 1, func(s []byte) [4]byte { return table[s[0]] }
	}
	return 0, nil
}
