package video

import (
	"fmt"
	"image"
	"math"
	"slices"
	"strings"

	"viewimage/prep/internal/raster"
)

func (s stream) cropped() image.Point {
	for _, crop := range s.SideData {
		s.Width, s.Height = s.Width-crop.Left-crop.Right, s.Height-crop.Top-crop.Bottom
	}
	return image.Pt(s.Width, s.Height)
}

// size is that of a cropped frame with square pixels. The shorter side of a pixel is kept, so no detail is lost.
func (s stream) size() image.Point {
	s.Width, s.Height = s.cropped().X, s.cropped().Y
	var across, down float64
	if _, err := fmt.Sscanf(s.PixelShape, "%f:%f", &across, &down); err != nil || across <= 0 || down <= 0 {
		return image.Pt(s.Width, s.Height)
	}
	stretch := func(side int, by float64) int { return int(min(math.Round(float64(side)*max(by, 1)), math.MaxInt32)) }
	return image.Pt(stretch(s.Width, across/down), stretch(s.Height, down/across))
}

// orientation reads the display matrix, which takes (x, y) to (ax + cy, bx + dy), to the nearest quarter turn.
func (s stream) orientation() raster.Orientation {
	for _, data := range s.SideData {
		var a, b, c, d, other int64
		var row string
		_, err := fmt.Sscan(data.DisplayMatrix, &row, &a, &b, &other, &row, &c, &d)
		if err != nil {
			continue
		}
		transposes := max(b, -b) > max(a, -a)
		if transposes {
			a, d = b, c
		}
		for o := raster.Orientation(1); o <= 8; o++ {
			if flipX, flipY, transpose := o.Moves(); flipX == (a < 0) && flipY == (d < 0) && transpose == transposes {
				return o
			}
		}
	}
	return 1
}

// colour turns ffmpeg's names into the numbers of H.273. Any other is shown as sRGB, as players show it.
func (s stream) colour() raster.Colour {
	primaries := map[string]uint8{"bt2020": 9, "smpte431": 11, "smpte432": 12}
	transfers := map[string]uint8{"linear": 8, "smpte2084": 16, "arib-std-b67": 18}
	return raster.Colour{Primaries: primaries[s.Primaries], Transfer: transfers[s.Transfer]}
}

// matrix is the YCbCr matrix for ffmpeg's scaler. Players take a stream that names none to be BT.709 if it is HD.
func (s stream) matrix() string {
	isAlways601 := slices.Contains([]string{"vp8", "mjpeg", "theora"}, s.Codec)
	switch {
	case s.hasUsualMatrix():
		return "auto"
	case !isAlways601 && (s.Width >= 1280 || s.Height > 576):
		return "bt709"
	}
	return "bt601"
}

// hasUsualMatrix reports whether the stream names a matrix that every ffmpeg's scaler knows.
func (s stream) hasUsualMatrix() bool {
	return slices.Contains([]string{"bt709", "fcc", "bt470bg", "smpte170m", "smpte240m", "bt2020nc"}, s.Matrix)
}

// hasUnusedTags reports whether the stream names a way to code colours that we do not undo.
func (s stream) hasUnusedTags() bool {
	namesNoMatrix := slices.Contains([]string{"", "unknown", "reserved", "gbr"}, s.Matrix)
	return !namesNoMatrix && !s.hasUsualMatrix() || strings.HasPrefix(s.Transfer, "log")
}

// isDeep holds for a format such as yuv420p10le. Only samples of over 8 bits, and a few packed ones, have a byte order.
func (s stream) isDeep() bool {
	return (strings.HasSuffix(s.PixelFormat, "le") || strings.HasSuffix(s.PixelFormat, "be")) &&
		!strings.Contains(s.PixelFormat, "55") && !strings.Contains(s.PixelFormat, "565")
}

func (s stream) hasAlpha() bool {
	kinds := []string{"yuva", "ayuv", "vuya", "rgba", "bgra", "argb", "abgr", "gbrap", "ya", "pal8"}
	return slices.ContainsFunc(kinds, func(kind string) bool { return strings.HasPrefix(s.PixelFormat, kind) })
}

// alphaDecoder names the decoder for alpha that WebM keeps beside the frames, and that ffmpeg's own decoders ignore.
func (s stream) alphaDecoder() string {
	if s.Tags.AlphaMode != "1" {
		return ""
	}
	return map[string]string{"vp8": "libvpx", "vp9": "libvpx-vp9"}[s.Codec]
}
