// Package colour converts pictures to sRGB. The ICC library is exact but slow,
// so it only fills tables.
package colour

import (
	"bytes"
	"errors"
	"fmt"
	"sync"

	lru "github.com/hashicorp/golang-lru/v2"
	"github.com/kovidgoyal/imaging/prism/meta/icc"

	"viewimage/prep/internal/raster"
)

// Transform converts from one colour space.
type Transform struct {
	inks    bool                // it is for CMYK
	convert func(pixels []byte) // in place, on four bytes to a pixel
	HDR     bool                // highlights are compressed
}

// A user's pictures have few profiles between them.
var transforms = sync.OnceValue(func() *lru.Cache[string, *Transform] {
	cache, _ := lru.New[string, *Transform](4) // it fails only on a size below 1
	return cache
})

// For returns the transform from a colour space, or nil if that is sRGB already.
func For(space raster.Colour) (*Transform, error) {
	if space.Calibration.Gamma > 0 {
		return fromCalibration(space.Calibration)
	}
	if space.ICC == nil {
		return fromCodes(space.Primaries, space.Transfer)
	}
	if t, ok := transforms().Get(string(space.ICC)); ok {
		return t, nil
	}
	t, err := fromProfile(space.ICC)
	if err == nil {
		transforms().Add(string(space.ICC), t)
	}
	return t, err
}

// fromProfile reads an ICC profile. One that is curves and a matrix becomes three tables, and any other a grid.
func fromProfile(data []byte) (t *Transform, err error) {
	defer func() {
		if r := recover(); r != nil { // viewers show a picture whose profile is broken
			t, err = nil, fmt.Errorf("%v", r)
		}
	}()
	if !tagsFit(data) {
		return nil, errors.New("the profile is cut short")
	}
	profile, err := icc.DecodeProfile(bytes.NewReader(data))
	if err != nil {
		return nil, err
	}
	space, hasTable := profile.Header.DataColorSpace, profile.TagTable.Has(icc.AToB0TagSignature)
	if space == icc.ColorSpaceRGB && !hasTable {
		pipeline, err := profile.CreateTransformerToPCS(icc.RelativeColorimetricRenderingIntent, 3, true)
		if err != nil {
			return nil, err
		}
		return fromMatrix(func(v vector) vector {
			x, y, z := pipeline.Transform(v[0], v[1], v[2])
			return fromD50.times(vector{x, y, z})
		}), nil
	}
	channels := map[icc.ColorSpace]int{icc.ColorSpaceGray: 1, icc.ColorSpaceRGB: 3, icc.ColorSpaceCMYK: 4}[space]
	pipeline, err := profile.CreateTransformerToSRGB(icc.PerceptualRenderingIntent, false, channels, true, false, true)
	if err != nil {
		return nil, err
	}
	exact := func(in [4]float64) vector {
		var out [4]float64
		pipeline.TransformGeneral(out[:], in[:])
		return vector(out[:3])
	}
	if channels == 1 {
		return fromMatrix(func(v vector) vector {
			light := func(c int) float64 { return decodeSRGB(exact([4]float64{v[c]})[1]) }
			return vector{light(0), light(1), light(2)}
		}), nil
	}
	return fromGrid(channels, exact), nil
}

// tagsFit keeps the library from allocating what a lying header asks for. The count of tags follows 128 bytes of
// header, and each tag then has a name, an offset and a size (ICC.1, 7.3).
func tagsFit(data []byte) bool {
	number := func(at int) int {
		return int(data[at])<<24 | int(data[at+1])<<16 | int(data[at+2])<<8 | int(data[at+3])
	}
	if len(data) < 132 || number(128) > (len(data)-132)/12 {
		return false
	}
	for tag := range number(128) {
		if number(136+12*tag)+number(140+12*tag) > len(data) {
			return false
		}
	}
	return true
}

// Apply returns m in sRGB. It reports false, and does nothing, if the profile
// is for other channels than m has.
func (t *Transform) Apply(m *raster.Image) (*raster.Image, bool) {
	if t.inks != (m.Model == raster.CMYK) {
		return m, false
	}
	if m.HalfChroma() { // a photo on its way to JPEG is spared a bitmap
		m.FillYCbCr(func(row []byte, y int) {
			m.RGBARow(row, y)
			t.convert(row)
		})
		return m, true
	}
	out := &raster.Image{Model: raster.RGBA, Planes: m.Planes}
	inPlace := m.Model.Channels() == 4
	if !inPlace {
		out = raster.New(raster.RGBA, m.Size())
	}
	raster.Bands(m.Size().Y, 32, func(top, bottom int) {
		for y := top; y < bottom; y++ {
			if !inPlace {
				m.RGBARow(out.Planes[0].Row(y), y)
			}
			t.convert(out.Planes[0].Row(y))
		}
	})
	return out, true
}
