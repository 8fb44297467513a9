package vp8l

import (
	"bytes"
	"context"
	"errors"
	"image"
	"io"
	"math/rand/v2"
	"testing"

	library "golang.org/x/image/vp8l"

	"viewimage/prep/internal/testkit"
)

func decoded(ctx context.Context, data []byte) (pix []byte, err error) {
	err = Decode(ctx, data, func(rgba []byte) { pix = append(pix, rgba...) })
	return pix, err
}

func wantLikeLibrary(t *testing.T, name any, data []byte) {
	t.Helper()
	want := testkit.Must(library.Decode(bytes.NewReader(data))).(*image.NRGBA)
	if got, err := decoded(t.Context(), data); err != nil || !bytes.Equal(got, want.Pix) {
		t.Fatalf("%v, %v: the pixels differ: %v", name, want.Rect, err)
	}
}

// streamIn finds the stream in a WebP file.
func streamIn(file []byte) []byte { return file[bytes.Index(file, []byte("VP8L"))+8:] }

func TestRandomStreamsAgainstTheLibrary(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	for i := range 120 {
		wantLikeLibrary(t, i, randomStream(r, image.Pt(1+r.IntN(70), 1+r.IntN(40)), 20))
	}
}

func TestPicturesLargerThanTheWindow(t *testing.T) {
	testkit.Heavy(t)
	r := rand.New(rand.NewPCG(3, 4))
	for i := range 2 {
		wantLikeLibrary(t, i, randomStream(r, image.Pt(1501, 1500), 4096))
	}
}

func TestFilesOfLibwebp(t *testing.T) {
	t.Parallel()
	r := rand.New(rand.NewPCG(5, 6))
	for _, effort := range []string{"0", "3", "6"} {
		for _, alpha := range []bool{false, true} {
			file := testkit.Made(t, testkit.Scenery(r, alpha), "cwebp -z "+effort+" in.png -o out.webp")
			wantLikeLibrary(t, effort, streamIn(file))
		}
	}
}

func TestEveryCutIsFound(t *testing.T) {
	r := rand.New(rand.NewPCG(7, 8))
	for range 4 {
		data := randomStream(r, image.Pt(9, 7), 5)
		for end := len(data) - 1; end >= 0; end -= 1 + r.IntN(20) {
			if _, err := decoded(t.Context(), data[:end]); !errors.Is(err, io.ErrUnexpectedEOF) {
				t.Fatalf("%d of %d bytes: the error is %v", end, len(data), err)
			}
		}
	}
}

func TestDamageIsRefusedOrReadAsByTheLibrary(t *testing.T) {
	r, refused := rand.New(rand.NewPCG(13, 14)), 0
	for i := range 100 {
		const headerBytes = 5
		data := randomStream(r, image.Pt(20, 20), 5)
		data[headerBytes+r.IntN(len(data)-headerBytes)] ^= 1 << r.IntN(8)
		if _, err := decoded(t.Context(), data); err != nil {
			refused++
		} else {
			wantLikeLibrary(t, i, data)
		}
	}
	if refused == 0 {
		t.Error("no damage was found")
	}
}

func TestCancellingStopsTheRows(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	rows := 0
	err := Decode(ctx, randomStream(rand.New(rand.NewPCG(9, 10)), image.Pt(1000, 500), 4096), func([]byte) {
		rows++
		cancel()
	})
	if !errors.Is(err, context.Canceled) || rows > batchPixels/1000 {
		t.Errorf("%d rows came, and %v", rows, err)
	}
}

func TestIncompleteAndOverfullCodesAreRefused(t *testing.T) {
	for _, lengths := range [][]byte{{0, 0}, {1, 2}, {1, 1, 15}} {
		if _, err := newCode(lengths); err == nil {
			t.Errorf("%v was taken", lengths)
		}
	}
}

func FuzzDecode(f *testing.F) {
	f.Add(streamIn(testkit.Fixture("quarters-lossless.webp")))
	r := rand.New(rand.NewPCG(11, 12))
	for range 8 {
		f.Add(randomStream(r, image.Pt(9, 7), 5))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		size, err := Size(data)
		if err != nil || size.X*size.Y > 1<<16 {
			return
		}
		if pix, err := decoded(t.Context(), data); err == nil && len(pix) != 4*size.X*size.Y {
			t.Errorf("%d bytes for %v", len(pix), size)
		}
	})
}
