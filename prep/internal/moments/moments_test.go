package moments

import (
	"bytes"
	"image"
	"math/rand/v2"
	"slices"
	"testing"
	"time"
)

const rate = 20 // frames in a second

func paint(pixels []byte, r image.Rectangle, value func(x, y int) int) {
	for y := r.Min.Y; y < r.Max.Y; y++ {
		for i := 3 * r.Min.X; i < 3*r.Max.X; i++ {
			pixels[3*width*y+i] = byte(value(i/3, y))
		}
	}
}

func flat(v int) func(int, int) int { return func(int, int) int { return v } }

func texture(shift int) func(int, int) int {
	return func(x, y int) int { return 20 + (x*31+(y+shift)*(y+shift)*17+(y+shift)/7*x)%211 }
}

func watch(frames int, draw func(i int, pixels []byte)) *Finder {
	var f Finder
	for i := range frames {
		pixels := bytes.Repeat([]byte{230}, 3*width*height)
		draw(i, pixels)
		f.Add(i, time.Duration(i)*time.Second/rate, pixels)
	}
	return &f
}

func TestABriefToastIsFoundAmongDistractions(t *testing.T) {
	for seed := range uint64(8) {
		random := rand.New(rand.NewPCG(seed, 1))
		start := 500 + random.IntN(400)
		toast := image.Rect(0, 0, 14, 4).Add(image.Pt(random.IntN(140), 10+random.IntN(80)))
		opacity := [][]int{
			{4, 4, 4, 4, 4, 4}, {1, 2, 4, 4, 2, 1}, {1, 2, 3, 4, 4, 4, 4, 4, 4, 4, 4, 3, 2, 1}, {4},
		}[seed%4]
		page := make([]byte, 3*width*height)
		picked := watch(1000, func(i int, pixels []byte) {
			if i <= 400 {
				paint(page, image.Rectangle{Max: Size}, texture(max(i, 100))) // it scrolls for 15 seconds
			}
			copy(pixels, page)
			paint(pixels, image.Rect(150, 1, 158, 4), texture(i/rate))
			paint(pixels, image.Rect(20, 5, 21, 8), flat(20+i/10%2*200))
			if age := i - start; age >= 0 && age < len(opacity) {
				paint(pixels, toast, func(x, y int) int { return texture(400)(x, y)*(4-opacity[age])/4 + 5 })
			}
			for range 500 {
				at := random.IntN(len(pixels))
				pixels[at] = min(pixels[at]|3, 250)
			}
		}).Pick(12)
		isToast := func(i int) bool { return i >= start && i < start+len(opacity) && opacity[i-start] == 4 }
		if !slices.ContainsFunc(picked, isToast) || len(picked) > 12 || !slices.IsSorted(picked) || picked[0] != 0 {
			t.Errorf("seed %d: the toast is at %d, and the frames are %v", seed, start, picked)
		}
	}
}

func TestAFadeGivesOnlyItsSettledFrame(t *testing.T) {
	picked := watch(200, func(i int, pixels []byte) {
		paint(pixels, image.Rect(30, 30, 90, 60), flat(230-20*min(max(i-100, 0), 10)))
	}).Pick(36)
	if len(picked) != 2 || picked[0] != 0 || picked[1] < 110 {
		t.Error(picked)
	}
}

func TestAStillRecordingGivesOneFrame(t *testing.T) {
	if picked := watch(300, func(int, []byte) {}).Pick(36); !slices.Equal(picked, []int{0}) {
		t.Error(picked)
	}
}

func TestAFilmIsEvenlyCovered(t *testing.T) {
	const frames = 900
	f := watch(frames, func(i int, pixels []byte) { paint(pixels, image.Rectangle{Max: Size}, texture(i)) })
	if len(f.samples) > maxSamples || len(f.events) > maxEvents {
		t.Errorf("it holds %d samples and %d events", len(f.samples), len(f.events))
	}
	for _, limit := range []int{1, 2, 3, 12, 36} {
		picked := f.Pick(limit)
		if len(picked) > limit || len(picked) < limit-1 {
			t.Fatalf("%d frames: %v", limit, picked)
		}
		for i := 1; i < len(picked); i++ {
			if gap := picked[i] - picked[i-1]; gap < 1 || limit > 3 && gap > frames*3/2/(limit-1) {
				t.Fatalf("%d frames: %v", limit, picked)
			}
		}
	}
}
