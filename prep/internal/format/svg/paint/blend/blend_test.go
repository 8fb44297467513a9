package blend

import (
	"bytes"
	"testing"
)

func TestTimesRoundsToNearest(t *testing.T) {
	for value := range uint32(256) {
		for share := range uint32(256) {
			if got, want := Pixel(value*0x01010101).Times(share), Pixel((value*share+127)/255*0x01010101); got != want {
				t.Fatalf("%d times %d is %08x, want %08x", value, share, got, want)
			}
		}
	}
}

func TestModes(t *testing.T) {
	backdrop := []byte{51, 102, 204, 255}
	for name, want := range map[string][]byte{
		"multiply":    {41, 61, 41},
		"screen":      {214, 194, 214},
		"overlay":     {82, 122, 173},
		"darken":      {51, 102, 51},
		"lighten":     {204, 153, 204},
		"color-dodge": {255, 255, 255},
		"color-burn":  {0, 0, 0},
		"hard-light":  {173, 133, 82},
		"soft-light":  {89, 114, 180},
		"difference":  {153, 51, 153},
		"exclusion":   {173, 133, 173},
		"hue":         {141, 94, 0},
		"saturation":  {51, 102, 204},
		"color":       {141, 94, 0},
		"luminosity":  {114, 161, 255},
	} {
		source := []byte{204, 153, 51, 255}
		if Named(name).Mix(source, backdrop); !bytes.Equal(source[:3], want) {
			t.Errorf("%s gives %v, want %v", name, source[:3], want)
		}
	}
}
