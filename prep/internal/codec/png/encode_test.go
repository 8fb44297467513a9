package png

import (
	"bytes"
	"image"
	"math/rand/v2"
	"testing"

	"viewimage/prep/internal/raster"
	"viewimage/prep/internal/testkit"
)

func TestEachKindOfPictureGetsItsFilter(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 0))
	for name, kind := range map[string]struct {
		filter byte
		sample func(x, y int) int
	}{
		"text":     {noFilter, func(x, y int) int { return 255 * min(x%40, y%9, 1) }},
		"gradient": {upFilter, func(x, y int) int { return x + y }},
		"photo":    {averageFilter, func(x, y int) int { return (x+y)/8 + r.IntN(12) }},
	} {
		for _, model := range []raster.Model{raster.Gray, raster.RGB, raster.RGBA} {
			m := raster.New(model, image.Pt(401, 350))
			for i := range m.Planes[0].Pix {
				pixel := i / model.Channels()
				m.Planes[0].Pix[i] = byte(kind.sample(pixel%401, pixel/401))
			}
			file := Encode(m, Fast)
			if !bytes.Equal(testkit.Decoded(file).Pix, m.NRGBA().Pix) {
				t.Errorf("%s, model %v: the encoder lost something", name, model)
			}
			chunks, _, _ := readChunks(file)
			filters := map[byte]int{}
			count := func(_ pass, _ int, row []byte) { filters[row[0]]++ }
			testkit.Must(0, testkit.Must(newPicture(chunks)).inflate(t.Context(), count))
			if filters[kind.filter] != 350 {
				t.Errorf("%s, model %v: the rows of each filter are %v", name, model, filters)
			}
		}
	}
}
