package png

import (
	"bytes"
	"compress/zlib"
	"encoding/binary"
	"io"

	"viewimage/prep/internal/raster"
)

// colourSpace reads the chunks that say what the samples mean. The first of cICP, iCCP, sRGB, and gAMA with cHRM that
// the file has overrides the rest (4.3).
func colourSpace(chunks []chunk) raster.Colour {
	if codes, _ := find(chunks, "cICP"); len(codes) == 4 && codes[0] != 0 {
		return raster.Colour{Primaries: codes[0], Transfer: codes[1]}
	}
	if body, found := find(chunks, "iCCP"); found {
		return raster.Colour{ICC: profile(body)}
	}
	gamma, _ := find(chunks, "gAMA")
	if _, found := find(chunks, "sRGB"); found || len(gamma) != 4 {
		return raster.Colour{} // Chromium, too, ignores a cHRM that has no gAMA
	}
	c := raster.Calibration{Gamma: fraction(gamma)}
	if points, _ := find(chunks, "cHRM"); len(points) == 32 {
		c.White, c.Red = chromaticity(points), chromaticity(points[8:])
		c.Green, c.Blue = chromaticity(points[16:]), chromaticity(points[24:])
		if c.White.Y == 0 {
			return raster.Colour{} // no colour at all, for which Chromium drops the gamma as well
		}
	}
	return raster.Colour{Calibration: c}
}

// fraction reads a number of gAMA or cHRM, which is stored times 100000 (11.3.2.1, 11.3.2.2).
func fraction(b []byte) float64 { return float64(binary.BigEndian.Uint32(b)) / 100_000 }

func chromaticity(b []byte) raster.Chromaticity {
	return raster.Chromaticity{X: fraction(b), Y: fraction(b[4:])}
}

const maxProfile = 16 << 20

// profile unpacks an iCCP chunk: a name that ends in 0, the compression method 0, and a zlib stream (11.3.2.3). A
// damaged one gives a profile that is invalid.
func profile(body []byte) []byte {
	_, packed, _ := bytes.Cut(body, []byte{0, 0})
	r, err := zlib.NewReader(bytes.NewReader(packed))
	if err != nil {
		return []byte{}
	}
	data, _ := io.ReadAll(io.LimitReader(r, maxProfile))
	return data
}
