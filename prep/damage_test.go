package prep

import (
	"bytes"
	"context"
	"encoding/binary"
	"image"
	"image/color"
	"math/rand/v2"
	"slices"
	"testing"

	"viewimage/env/fault"
	"viewimage/prep/internal/admit"
	"viewimage/prep/internal/testkit"
)

func TestEveryCutInsideThePixelsIsRefused(t *testing.T) {
	for name, forgiven := range map[string]int{
		"quarters.png": 12, "quarters.jpg": 2, "quarters-progressive.jpg": 2, "quarters-restarts.jpg": 2,
		"quarters.gif": 1, "quarters.webp": 1, "quarters-lossless.webp": 1, "quarters.bmp": 0, "quarters.tga": 26,
		"quarters.ppm": 0, "quarters.qoi": 8, "quarters.ico": 0, "quarters.heic": 0, "quarters.avif": 0,
		"quarters.svg": 1, "quarters.tif": 80,
	} {
		data := fixture(name)
		for n := 22; n < len(data)-forgiven; n++ {
			if _, err := prepare(data[:n]); !isKind(err, fault.CutShort) && !isKind(err, fault.Damaged) {
				t.Fatalf("%s cut to %d of %d bytes: %v", name, n, len(data), err)
			}
		}
	}
}

func TestWhatViewersForgive(t *testing.T) {
	endMarkers := map[string]int{"quarters.png": 12, "quarters.jpg": 2, "quarters.gif": 1, "quarters.webp": 0}
	for name, end := range endMarkers {
		data := fixture(name)
		want := must(prepare(data))
		for _, variant := range [][]byte{data[:len(data)-end], slices.Concat(data, []byte("trailing secret"))} {
			if got, err := prepare(variant); err != nil || !bytes.Equal(got.Data, want.Data) {
				t.Errorf("%s of %d bytes differs from the clean file: %v", name, len(variant), err)
			}
		}
	}
}

func TestPNGMetadataIsRemoved(t *testing.T) {
	clean := fixture("quarters.png")
	tagged := slices.Concat(clean[:33],
		pngChunk("tEXt", "Comment\x00secret"), pngChunk("eXIf", "MM\x00*secret"), clean[33:])
	if !bytes.Equal(must(prepare(tagged)).Data, clean) {
		t.Error("the result is not the clean file")
	}
}

func TestLimitsAreJudgedFromTheHeader(t *testing.T) {
	for _, size := range []image.Point{{262145, 1}, {16385, 16384}, {1<<31 - 1, 1<<31 - 1}} {
		header := binary.BigEndian.AppendUint32(binary.BigEndian.AppendUint32(nil, uint32(size.X)), uint32(size.Y))
		file := slices.Concat([]byte("\x89PNG\r\n\x1a\n"),
			pngChunk("IHDR", string(header)+"\x08\x02\x00\x00\x00"), pngChunk("IDAT", "x"))
		if _, err := prepare(file); !isKind(err, fault.TooLarge) {
			t.Errorf("%v: %v", size, err)
		}
	}
}

func TestLossyWebPHasFullRange(t *testing.T) {
	options := testOptions
	options.Budget.Side = 32
	m := must(New(0).Inspect(t.Context(), InMemory(fixture("quarters.webp")), options, Inspection{}))
	if got := color.GrayModel.Convert(pixels(m).At(28, 20)).(color.Gray); got.Y < 250 || m.MIME != "image/jpeg" {
		t.Errorf("white is %d in %s", got.Y, m.MIME)
	}
}

func TestPanicCostsOneCall(t *testing.T) {
	if _, err := guarded(t.Context(), func() (*Image, error) { panic("oops") }); !isKind(err, fault.Crashed) {
		t.Error(err)
	}
}

// An error with no kind blames nothing, so a decoder must name the damage that it finds.
func TestDamageIsNeverAnUnknownFault(t *testing.T) {
	r := rand.New(rand.NewPCG(3, 3))
	options := testOptions
	options.MaxPixels = 1 << 18
	for _, file := range testkit.Fixtures("[qpf]*.*") {
		for range 150 {
			ctx, cancel := context.WithCancel(t.Context())
			damaged := slices.Clone(file)
			damaged[r.IntN(len(file))] ^= 1 << r.IntN(8)
			_, err := New(0).Inspect(admit.With(ctx, refuseCostly{cancel}), InMemory(damaged), options, Inspection{})
			if ctx.Err() == nil && isKind(err, fault.Unknown) {
				t.Errorf("a damaged %s gives %q, want an error with a kind", fault.Of(err).Format, err)
			}
			cancel()
		}
	}
}
