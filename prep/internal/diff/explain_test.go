package diff

import (
	"bytes"
	"context"
	"errors"
	"image"
	"image/color"
	"image/draw"
	"image/jpeg"
	"math/rand/v2"
	"slices"
	"testing"

	codec "viewimage/prep/internal/codec/jpeg"
	"viewimage/prep/internal/raster"
	"viewimage/prep/internal/render"
	"viewimage/prep/internal/testkit"
)

var (
	paper      = color.NRGBA{250, 250, 250, 255}
	buttonBlue = color.NRGBA{40, 100, 220, 255}
	buttonBox  = image.Rect(300, 100, 380, 130)
)

func paint(m *image.NRGBA, r image.Rectangle, c color.NRGBA) *image.NRGBA {
	draw.Draw(m, r, image.NewUniform(c), image.Point{}, draw.Src)
	return m
}

// wordsPage has lines of made-up letters in its left half, and nothing in its right.
func wordsPage(seed uint64, width, height int) *image.NRGBA {
	random := rand.New(rand.NewPCG(seed, 1))
	m := image.NewNRGBA(image.Rect(0, 0, width, height))
	paint(m, m.Rect, paper)
	for y := 10; y < height-20; y += 24 {
		for x := 10; x < width/2; x += 8 + 6*(random.IntN(5)/4) {
			for range 4 {
				stroke := image.Rect(0, 0, 2+random.IntN(2), 2+random.IntN(5))
				paint(m, stroke.Add(image.Pt(x+random.IntN(4), y+random.IntN(6))), color.NRGBA{30, 30, 30, 255})
			}
		}
	}
	return m
}

func lossless(m *image.NRGBA) Picture { return Picture{Pixels: raster.FromNRGBA(m)} }

func throughJPEG(m *image.NRGBA) Picture {
	var file bytes.Buffer
	if err := jpeg.Encode(&file, m, &jpeg.Options{Quality: 80}); err != nil {
		panic(err)
	}
	return ofJPEG(file.Bytes())
}

// ofJPEG decodes a file as the server does.
func ofJPEG(file []byte) Picture {
	page := testkit.Must(testkit.Must(codec.Open(file)).Page(context.Background(), 0))
	pixels := testkit.Must(render.Render(context.Background(), page, render.Exact(page))).Pixels
	return Picture{Pixels: pixels, Lossy: true, JPEG: page.Stripped}
}

func doubled(m *image.NRGBA) Picture {
	large := image.NewNRGBA(image.Rectangle{Max: m.Rect.Max.Mul(2)})
	for dot := range squares(large.Rect, 1) {
		large.SetNRGBA(dot.Min.X, dot.Min.Y, m.NRGBAAt(dot.Min.X/2, dot.Min.Y/2))
	}
	return lossless(large)
}

// withBanner inserts rows that hold a block.
func withBanner(m *image.NRGBA, top, height int) *image.NRGBA {
	taller := image.NewNRGBA(image.Rect(0, 0, m.Rect.Dx(), m.Rect.Dy()+height))
	paint(taller, taller.Rect, paper)
	copy(taller.Pix, m.Pix[:top*m.Stride])
	copy(taller.Pix[(top+height)*m.Stride:], m.Pix[top*m.Stride:])
	return paint(taller, image.Rect(10, top+4, m.Rect.Dx()-10, top+height-4), buttonBlue)
}

func kindsOf(e Explanation) (kinds []Kind) {
	for _, change := range e.Changes {
		kinds = append(kinds, change.Kind)
	}
	return kinds
}

func TestExplainNamesEachEditUnderEachNoise(t *testing.T) {
	page := func() *image.NRGBA { return wordsPage(1, 480, 320) }
	button := func(r image.Rectangle) *image.NRGBA { return paint(page(), r, buttonBlue) }
	edits := map[string]struct {
		after *image.NRGBA
		want  []Kind
	}{
		"nothing": {button(buttonBox), nil},
		"shade":   {paint(page(), buttonBox, color.NRGBA{48, 108, 228, 255}), []Kind{Changed}},
		"move":    {button(buttonBox.Add(image.Pt(9, 0))), []Kind{Moved}},
		"removal": {page(), []Kind{Removed}},
		"banner":  {withBanner(button(buttonBox), 48, 40), []Kind{Added, Moved}},
	}
	onceJPEG := func(m *image.NRGBA) Picture { return Picture{Pixels: throughJPEG(m).Pixels} }
	noises := map[string]func(*image.NRGBA) Picture{
		"plain": lossless, "JPEG": throughJPEG, "once a JPEG": onceJPEG, "doubled": doubled,
	}
	for editName, edit := range edits {
		for noiseName, noise := range noises {
			got := testkit.Must(Explain(t.Context(), lossless(button(buttonBox)), noise(edit.after), Rules{}))
			if !slices.Equal(kindsOf(got), edit.want) {
				t.Errorf("%s, %s: got %v, want %v", editName, noiseName, got, edit.want)
			}
		}
	}
}

func TestExplainFindsAnyPixelOfAFlatArea(t *testing.T) {
	random := rand.New(rand.NewPCG(2, 2))
	before := lossless(wordsPage(2, 320, 200))
	for range 100 {
		after := wordsPage(2, 320, 200)
		dot := image.Rect(0, 0, 1, 1).Add(image.Pt(180+random.IntN(140), random.IntN(200)))
		after.Pix[after.PixOffset(dot.Min.X, dot.Min.Y)+random.IntN(4)]--
		got := testkit.Must(Explain(t.Context(), before, lossless(after), Rules{}))
		if len(got.Changes) != 1 || got.Changes[0].After != dot {
			t.Fatalf("%v: got %v", dot, got)
		}
	}
}

func TestExplainSwapsAddedAndRemoved(t *testing.T) {
	for seed := range 10 {
		page := wordsPage(uint64(seed), 400, 300)
		short, tall := lossless(page), lossless(withBanner(page, 24*(seed+1), 20+3*seed))
		forth := testkit.Must(Explain(t.Context(), short, tall, Rules{}))
		back := testkit.Must(Explain(t.Context(), tall, short, Rules{}))
		kinds := append(kindsOf(forth), kindsOf(back)...)
		want := []Kind{Added, Moved, Removed, Moved}
		if !slices.Equal(kinds, want) || forth.Changes[0].After != back.Changes[0].Before {
			t.Errorf("seed %d: got %v, and swapped %v", seed, forth, back)
		}
	}
}

func TestExplainGivesUnrelatedPicturesOneChange(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 3))
	speckles := func(width, height int) *image.NRGBA {
		m := image.NewNRGBA(image.Rect(0, 0, width, height))
		for i := range m.Pix {
			m.Pix[i] = byte(random.Uint32())
		}
		return m
	}
	for name, pair := range map[string][2]*image.NRGBA{
		"pages":    {wordsPage(1, 400, 300), wordsPage(2, 400, 300)},
		"sizes":    {wordsPage(1, 400, 300), speckles(800, 500)},
		"speckles": {speckles(300, 200), speckles(300, 200)},
		"thin":     {speckles(1, 200000), speckles(200000, 1)},
	} {
		got := testkit.Must(Explain(t.Context(), lossless(pair[0]), lossless(pair[1]), Rules{}))
		want := []Change{{Kind: Changed, Before: pair[0].Rect, After: pair[1].Rect}}
		if !slices.Equal(got.Changes, want) {
			t.Errorf("%s: got %v", name, got)
		}
	}
}

func TestExplainFollowsTheRules(t *testing.T) {
	lighter := color.NRGBA{50, 110, 230, 255}
	before := lossless(paint(wordsPage(1, 480, 320), buttonBox, buttonBlue))
	after := paint(wordsPage(1, 480, 320), buttonBox, lighter)
	got := testkit.Must(Explain(t.Context(), before, lossless(after), Rules{Threshold: 9})).Changes
	if len(got) != 1 || got[0].After != buttonBox || *got[0].Colours != [2]color.NRGBA{buttonBlue, lighter} {
		t.Errorf("got %v", got)
	}
	for name, c := range map[string]struct {
		after Picture
		rules Rules
	}{
		"threshold":      {lossless(after), Rules{Threshold: 10}},
		"ignore":         {lossless(after), Rules{Ignore: []image.Rectangle{buttonBox}}},
		"ignore exactly": {lossless(after), Rules{Ignore: []image.Rectangle{buttonBox}, Exact: true}},
		"ignore in JPEG": {throughJPEG(after), Rules{Ignore: []image.Rectangle{buttonBox}}},
		"ignore doubled": {doubled(after), Rules{Ignore: []image.Rectangle{times(buttonBox, 2)}}},
	} {
		if got := testkit.Must(Explain(t.Context(), before, c.after, c.rules)); len(got.Changes) > 0 {
			t.Errorf("%s: got %v", name, got)
		}
	}
}

func TestExplainFindsAFaintShadeEverywhere(t *testing.T) {
	after := wordsPage(1, 480, 320)
	for i := 0; i < len(after.Pix); i += 4 {
		after.Pix[i]++
	}
	got := testkit.Must(Explain(t.Context(), lossless(wordsPage(1, 480, 320)), lossless(after), Rules{}))
	if !slices.Equal(kindsOf(got), []Kind{Changed}) {
		t.Errorf("got %v", got)
	}
}

func TestExplainIgnoresInvisibleColours(t *testing.T) {
	before := paint(wordsPage(1, 480, 320), buttonBox, color.NRGBA{})
	after := paint(wordsPage(1, 480, 320), buttonBox, color.NRGBA{})
	after.Pix[after.PixOffset(310, 110)] = 200
	if got := testkit.Must(Explain(t.Context(), lossless(before), lossless(after), Rules{})); len(got.Changes) > 0 {
		t.Errorf("got %v", got)
	}
}

func TestExplainTakesAnySmallShape(t *testing.T) {
	random := rand.New(rand.NewPCG(4, 4))
	blots := func(size image.Point) Picture {
		m := image.NewNRGBA(image.Rectangle{Max: size})
		paint(m, m.Rect, paper)
		for range random.IntN(6) {
			blot := image.Rect(random.IntN(size.X), random.IntN(size.Y), random.IntN(90), random.IntN(90))
			paint(m, blot, color.NRGBA{byte(random.Uint32()), 90, 90, 255})
		}
		return Picture{Pixels: raster.FromNRGBA(m), Lossy: random.IntN(3) == 0}
	}
	for range 1000 {
		size := image.Pt(1+random.IntN(80), 1+random.IntN(80))
		before, after := blots(size), blots(size.Mul(1+random.IntN(2)).Add(image.Pt(0, random.IntN(2))))
		for _, change := range testkit.Must(Explain(t.Context(), before, after, Rules{})).Changes {
			inside := change.Before.In(image.Rectangle{Max: size}) && change.After.In(bounds(after.Pixels.Planes[0]))
			if !inside || change.Before.Empty() && change.After.Empty() {
				t.Fatalf("%v against %v: got %v", size, after.Pixels.Size(), change)
			}
		}
	}
}

func TestExplainStopsWhenCancelled(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	_, err := Explain(ctx, lossless(wordsPage(1, 200, 200)), lossless(wordsPage(2, 200, 200)), Rules{})
	if !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

func BenchmarkExplain(b *testing.B) {
	screen, half, tall := wordsPage(1, 3840, 2160), wordsPage(1, 1920, 1080), wordsPage(1, 1280, 16000)
	for name, pair := range map[string][2]Picture{
		"small change": {lossless(screen), lossless(paint(wordsPage(1, 3840, 2160), buttonBox, buttonBlue))},
		"shifted":      {lossless(screen), lossless(withBanner(screen, 240, 60))},
		"scaled":       {lossless(half), doubled(half)},
		"JPEG":         {lossless(screen), throughJPEG(screen)},
		"tall":         {lossless(tall), lossless(withBanner(tall, 240, 60))},
		"unrelated":    {lossless(screen), lossless(wordsPage(2, 3840, 2160))},
	} {
		b.Run(name, func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				testkit.Must(Explain(b.Context(), pair[0], pair[1], Rules{}))
			}
		})
	}
}
