package webp

import (
	"bytes"
	"math/rand/v2"
	"testing"

	"golang.org/x/image/vp8"

	"viewimage/prep/internal/testkit"
)

func lumaOf(frame []byte) (luma []byte, err error) {
	d := vp8.NewDecoder()
	d.Init(bytes.NewReader(frame), len(frame))
	if _, err := d.DecodeFrameHeader(); err != nil {
		return nil, err
	}
	m, err := d.DecodeFrame()
	if err != nil {
		return nil, err
	}
	for y := range m.Rect.Dy() {
		luma = append(luma, m.Y[y*m.YStride:][:m.Rect.Dx()]...)
	}
	return luma, nil
}

func TestOnlyAMildFilterIsSwitchedOff(t *testing.T) {
	testkit.NeedPrograms(t, "sh", "cwebp", "dwebp")
	for options, isMild := range map[string]bool{
		"-q 88": true, "-q 88 -segments 1": true, "-q 85 -nostrong -sharpness 5": true,
		"-q 0 -f 100 -segments 1": false,
	} {
		source := testkit.Scenery(rand.New(rand.NewPCG(1, 1)), false)
		encode := "cwebp -quiet " + options + " in.png -o "
		frame := testkit.Made(t, source, encode+"out.webp")[20:]
		decode := " && dwebp -quiet -yuv a.webp -o out.yuv"
		if isMild {
			decode += " -nofilter"
		}
		want := testkit.Made(t, source, encode+"a.webp"+decode)
		got := testkit.Must(lumaOf(withoutMildDeblocking(frame)))
		if !bytes.HasPrefix(want, got) || bytes.Equal(got, testkit.Must(lumaOf(frame))) == isMild {
			t.Errorf("%s: the pixels are not those of dwebp, or the filter made no difference", options)
		}
	}
}

func FuzzWithoutMildDeblocking(f *testing.F) {
	f.Add(testkit.Fixture("quarters.webp")[20:])
	f.Add(append(make([]byte, 10), append([]byte{0x7f}, bytes.Repeat([]byte{0xff}, 15)...)...))
	f.Fuzz(func(t *testing.T, frame []byte) {
		changed := 0
		for i, b := range withoutMildDeblocking(frame) {
			if b != frame[i] {
				changed++
			}
		}
		if changed > 2 {
			t.Errorf("%d bytes were changed", changed)
		}
	})
}
