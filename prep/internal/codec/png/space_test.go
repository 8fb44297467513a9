package png

import (
	"encoding/binary"
	"image"
	"slices"
	"testing"

	"viewimage/prep/caveat"
	"viewimage/prep/internal/render/colour"
	"viewimage/prep/internal/render/resample"
	"viewimage/prep/internal/testkit"
)

func numbers(name string, values ...uint32) []byte {
	return appendChunk(nil, name, testkit.Must(binary.Append(nil, binary.BigEndian, values)))
}

var (
	usualGamma = numbers("gAMA", 45455)
	sRGB       = numbers("cHRM", 31270, 32900, 64000, 33000, 30000, 60000, 15000, 6000)
	adobeRGB   = numbers("cHRM", 31270, 32900, 64000, 33000, 21000, 71000, 15000, 6000)
	proPhoto   = numbers("cHRM", 34570, 35850, 73470, 26530, 15960, 84040, 3660, 10)
)

// swatches is a grey, a red and a green.
func swatches(chunks ...[]byte) []byte {
	h := header{size: image.Pt(3, 1), depth: 8, colourType: rgb}
	return build(h, slices.Concat(chunks...), []byte{noFilter, 128, 128, 128, 200, 60, 40, 60, 160, 90})
}

// The wanted colours are from screenshots of Chromium 156, on an sRGB screen.
func TestGammaAndChromaticitiesAgainstChromium(t *testing.T) {
	for name, c := range map[string]struct {
		file []byte
		want []byte
	}{
		"gamma 1/1.8":  {swatches(numbers("gAMA", 55556)), []byte{146, 146, 146, 210, 77, 53, 77, 176, 109}},
		"gamma 0.43":   {swatches(numbers("gAMA", 43000)), []byte{124, 124, 124, 199, 52, 31, 52, 157, 84}},
		"gamma 0.48":   {swatches(numbers("gAMA", 48000)), []byte{134, 134, 134, 204, 63, 40, 63, 165, 95}},
		"linear sRGB":  {swatches(numbers("gAMA", 100000), sRGB), []byte{188, 188, 188, 229, 133, 110, 133, 208, 160}},
		"Adobe RGB":    {swatches(usualGamma, adobeRGB), []byte{129, 129, 129, 231, 57, 34, 0, 161, 85}},
		"ProPhoto RGB": {swatches(numbers("gAMA", 55556), proPhoto), []byte{146, 146, 146, 255, 0, 43, 0, 190, 94}},
	} {
		page := codec.Page(c.file)
		m, _ := testkit.Must(colour.For(page.Colour)).Apply(testkit.Must(resample.Whole(t.Context(), page)))
		got := m.RGBRow(make([]byte, 12), 0)
		if !slices.EqualFunc(got, c.want, func(a, b byte) bool { return max(a, b)-min(a, b) <= 1 }) {
			t.Errorf("%s: got %v, want %v", name, got, c.want)
		}
	}
}

func TestChunksThatLeaveTheColoursAlone(t *testing.T) {
	for name, file := range map[string][]byte{
		"the usual gamma":     swatches(usualGamma),
		"a gamma near it":     swatches(numbers("gAMA", 47500)),
		"the usual pair":      swatches(usualGamma, sRGB),
		"no gamma":            swatches(adobeRGB),
		"a gamma of zero":     swatches(numbers("gAMA", 0), adobeRGB),
		"no chromaticities":   swatches(numbers("gAMA", 55556), numbers("cHRM", 0, 0, 0, 0, 0, 0, 0, 0)),
		"an sRGB chunk, last": swatches(numbers("gAMA", 55556), adobeRGB, appendChunk(nil, "sRGB", []byte{0})),
	} {
		page := codec.Page(file)
		transform, err := colour.For(page.Colour)
		if transform != nil || err != nil || page.Caveats != (nil) {
			t.Errorf("%s: %v, %v, %+v", name, transform, err, page.Caveats)
		}
	}
}

func TestALinearGammaAloneIsNoted(t *testing.T) {
	page := codec.Page(swatches(numbers("gAMA", 100000)))
	if !page.Caveats.Has(caveat.GammaIgnored) || page.Colour.Calibration.Gamma != 0 {
		t.Errorf("got %+v, %+v", page.Colour, page.Caveats)
	}
}
