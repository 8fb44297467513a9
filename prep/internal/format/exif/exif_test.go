package exif

import (
	"testing"

	"viewimage/prep/internal/raster"
)

var blocks = map[string]raster.Orientation{
	"Exif\x00\x00MM\x00*\x00\x00\x00\x08\x00\x01\x01\x12\x00\x03\x00\x00\x00\x01\x00\x06\x00\x00": 6,
	"MM\x00*\x00\x00\x00\x08\x00\x01\x01\x12\x00\x04\x00\x00\x00\x01\x00\x00\x00\x03":             3, // a LONG
	"II*\x00\x08\x00\x00\x00\x01\x00\x12\x01\x03\x00\x01\x00\x00\x00\x08\x00\x00\x00":             8,
	"II*\x00\x08\x00\x00\x00\x01\x00\x12\x01\x03\x00":                                             1, // cut short
	"II*\x00\xff\xff\xff\xff":                             1,
	"II*\x12\x01\x00\x00\x00\x00\x00\x00\x06\x00\x00\x00": 1, // the directory is said to lie in the header
}

func TestOrientation(t *testing.T) {
	for block, want := range blocks {
		if got := Orientation([]byte(block)); got != want {
			t.Errorf("%q: got %d, want %d", block, got, want)
		}
	}
}

func FuzzOrientation(f *testing.F) {
	for block := range blocks {
		f.Add(block)
	}
	f.Fuzz(func(t *testing.T, block string) {
		if got := Orientation([]byte(block)); got != 1 && len(block) < headerSize+entrySize {
			t.Errorf("found %d in a block too short for an entry", got)
		}
	})
}
