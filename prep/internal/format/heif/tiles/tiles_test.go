package tiles

import (
	"context"
	"errors"
	"fmt"
	"image"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"viewimage/env/fault"
	"viewimage/prep/internal/format/heif"
	"viewimage/prep/internal/testkit"

	"viewimage/prep/internal/worker"
)

func inThisProcess(_ context.Context, tiles []heif.Tile, row func([]byte)) error {
	return Decode(tiles, func(pix []byte) error {
		for r := range slices.Chunk(pix, 4*tiles[0].Size.X) {
			row(r)
		}
		return nil
	})
}

// greyNoise has no sample that its neighbours could stand in for, and no chroma to be upsampled in different ways.
func greyNoise(size image.Point) *image.Gray {
	m := image.NewGray(image.Rectangle{Max: size})
	_, _ = rand.NewChaCha8([32]byte{}).Read(m.Pix)
	return m
}

func TestEverySampleMatchesTheReferenceDecoders(t *testing.T) {
	testkit.Heavy(t)
	testkit.NeedPrograms(t, "sh", "convert", "heif-enc", "heif-convert", "avifenc", "avifdec")
	defer func(usual int64) { mostDeepPixels = usual }(mostDeepPixels)
	const heic, avif = " && heif-convert a.heic out.png", " && avifdec --depth 8 a.avif out.png"
	for _, test := range []struct{ encode, file, decode string }{
		{"heif-enc in.png -o ", "heic", heic},
		{"convert in.png PNG24:rgb.png && heif-enc rgb.png -o ", "heic", heic},
		{"avifenc -s 10 -j 1 -y 420 in.png ", "avif", avif},
		{"avifenc -s 10 -j 1 -d 10 -r limited in.png ", "avif", avif},
		{"avifenc -s 10 -j 1 -d 12 -y 400 in.png ", "avif", avif},
		{"avifenc -s 10 -j 1 --grid 2x2 in.png ", "avif", avif},
	} {
		source := greyNoise(image.Pt(140, 132))
		file := testkit.Made(t, source, test.encode+"out."+test.file)
		want := testkit.Decoded(testkit.Made(t, source, test.encode+"a."+test.file+test.decode))
		page := testkit.Must(testkit.Must(heif.Open(file, inThisProcess)).Page(t.Context(), 0))
		for _, mostDeepPixels = range []int64{0, 1 << 20} {
			got := testkit.Must(testkit.PagePixels(t.Context(), page)).NRGBA()
			for i, v := range want.Pix {
				if max(v, got.Pix[i])-min(v, got.Pix[i]) > 2 {
					t.Fatalf("%s: byte %d is %d, not %d", test.encode, i, got.Pix[i], v)
				}
			}
		}
	}
	if worker.OffHeap.Load() != 0 {
		t.Errorf("%d bytes are still held", worker.OffHeap.Load())
	}
}

func firstTile(t *testing.T, file []byte) (tile heif.Tile) {
	t.Helper()
	keep := func(_ context.Context, tiles []heif.Tile, _ func([]byte)) error {
		tile = tiles[0]
		return errCodec
	}
	page := testkit.Must(testkit.Must(heif.Open(file, keep)).Page(t.Context(), 0))
	_, _ = testkit.PagePixels(t.Context(), page)
	return tile
}

func TestATileReservesLittleAndGetsMoreIfItMust(t *testing.T) {
	testkit.Heavy(t)
	testkit.NeedPrograms(t, "sh", "heif-enc", "avifenc")
	source := image.NewGray(image.Rect(0, 0, 1024, 1024))
	source.Pix[0] = 255
	for _, encode := range []string{"heif-enc in.png -o out.heic", "avifenc -s 10 in.png out.avif"} {
		tile := firstTile(t, testkit.Made(t, source, encode))
		usual, cramped := decode(tile, likelyRoom(tile)), decode(tile, growthStep)
		if usual.err != nil || cramped.err != nil || !slices.Equal(usual.pix, cramped.pix) {
			t.Fatalf("%s: the pixels differ, with %v and %v", encode, usual.err, cramped.err)
		}
		if a, b := len(usual.instance.memory.reserved), len(cramped.instance.memory.reserved); a > 128<<20 || b < a {
			t.Errorf("%s: they reserved %d and %d bytes", encode, a, b)
		}
		usual.instance.close()
		if cramped.instance.close(); worker.OffHeap.Load() != 0 {
			t.Errorf("%d bytes are still held", worker.OffHeap.Load())
		}
	}
}

func TestTheFramesOfAnAnimationAreDecodedOnce(t *testing.T) {
	testkit.Heavy(t)
	defer func(usual time.Duration) { keepFrames = usual }(keepFrames)
	keepFrames = time.Hour
	defer lastSequence.forget()
	instances := map[*instance]bool{}
	for _, order := range [][]int{{0, 128, 255}, {200, 90, 30}} {
		file := testkit.Made(t, greyNoise(image.Pt(8, 8)), fmt.Sprintf(
			`convert -size 64x64 "xc:gray(%d)" "xc:gray(%d)" "xc:gray(%d)" PNG24:%%d.png && `+
				"avifenc -s 8 -j 1 -d 10 --min 0 --max 0 0.png 1.png 2.png out.avif", order[0], order[1], order[2]))
		animation := testkit.Must(heif.Open(file, inThisProcess))
		for _, index := range []int{1, 2, 1} {
			page := testkit.Must(animation.Page(t.Context(), index))
			got := int(testkit.Must(testkit.PagePixels(t.Context(), page)).NRGBA().Pix[0])
			if want := order[index]; got < want-3 || got > want+3 {
				t.Errorf("frame %d of %v: got %d, want %d", index+1, order, got, want)
			}
			instances[lastSequence.frames.instance] = true
		}
	}
	if len(instances) != 2 {
		t.Errorf("got %d decodes, want one for each of 2 files", len(instances))
	}
}

func TestADamagedLaterFrameIsNotShownBlank(t *testing.T) {
	testkit.Heavy(t)
	file := testkit.Made(t, greyNoise(image.Pt(64, 64)),
		"convert in.png -negate b.png && avifenc -s 10 -j 1 in.png b.png out.avif")
	clear(file[len(file)-200:])
	animation := testkit.Must(heif.Open(file, inThisProcess))
	for index, want := range []error{nil, errCodec} {
		_, err := testkit.PagePixels(t.Context(), testkit.Must(animation.Page(t.Context(), index)))
		if !errors.Is(err, want) {
			t.Errorf("frame %d: got %v, want %v", index+1, err, want)
		}
	}
}

func TestAFailedTileStopsTheRestAndHoldsNothing(t *testing.T) {
	testkit.Heavy(t)
	sound := firstTile(t, testkit.Fixture("quarters.avif"))
	damaged := sound
	damaged.Data = sound.Data[:len(sound.Data)/2]
	emitted := 0
	err := Decode([]heif.Tile{sound, sound, damaged, sound, sound, sound}, func([]byte) error {
		emitted++
		return nil
	})
	if !errors.Is(err, errCodec) || emitted != 2 || worker.OffHeap.Load() != 0 {
		t.Errorf("got %v after %d tiles, with %d bytes held", err, emitted, worker.OffHeap.Load())
	}
}

func TestTheLimitIsForAllMemoriesTogether(t *testing.T) {
	first, second := testkit.Must(newMemory(worker.MemoryLimit)), testkit.Must(newMemory(worker.MemoryLimit))
	first.Reallocate(1)[0] = 7
	if grown := first.Reallocate(worker.MemoryLimit / 2); len(grown) != worker.MemoryLimit/2 || grown[0] != 7 {
		t.Error("it did not grow in place")
	}
	if second.Reallocate(worker.MemoryLimit/2+1) != nil || !errors.Is(second.refusal, fault.TooLarge) {
		t.Errorf("the refusal is %v", second.refusal)
	}
	first.Free()
	if second.Reallocate(worker.MemoryLimit/2+1) == nil {
		t.Error("what was freed still counts")
	}
	if second.Free(); worker.OffHeap.Load() != 0 {
		t.Errorf("%d bytes are still held", worker.OffHeap.Load())
	}
}
