package diff

import (
	"image"
	"image/color"
	"image/draw"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/disintegration/imaging"

	"viewimage/prep/internal/testkit"
)

// withWords writes a line that its seed decides.
func withWords(m *image.NRGBA, seed uint64, at image.Point, width int) *image.NRGBA {
	draw.Draw(m, image.Rect(0, 0, width, 16).Add(at), wordsPage(seed, 2*width, 40), image.Pt(8, 8), draw.Src)
	return m
}

// cardColumn has cards that differ only in their titles.
func cardColumn(titles ...uint64) *image.NRGBA {
	m := blankPage()
	for i, title := range titles {
		card := image.Rect(20, 20, 300, 180).Add(image.Pt(0, 180*i))
		paint(paint(m, card, buttonBlue), card.Inset(4), paper)
		withWords(m, title, card.Min.Add(image.Pt(20, 16)), 60)
		withWords(m, title+10, card.Min.Add(image.Pt(180, 16)), 60)
		withWords(m, 99, card.Min.Add(image.Pt(20, 60)), 240)
	}
	return m
}

func TestACardInThePlaceOfOneLikeItIsAdded(t *testing.T) {
	one, two, card := lossless(cardColumn(1)), lossless(cardColumn(2, 1)), image.Rect(20, 20, 300, 180)
	got := explained(t, one, two)
	if !slices.Equal(kindsOf(got), []Kind{Added, Moved}) || !card.Inset(4).In(got.Changes[0].After) {
		t.Errorf("added: got %v, want a card at %v and a move", got, card)
	}
	got = explained(t, two, one)
	if !slices.Equal(kindsOf(got), []Kind{Removed, Moved}) || !card.Inset(4).In(got.Changes[0].Before) {
		t.Errorf("removed: got %v, want a card at %v and a move", got, card)
	}
	got = explained(t, lossless(cardColumn(1, 2)), lossless(cardColumn(2, 1)))
	if slices.Contains(kindsOf(got), Added) || len(got.Changes) == 0 {
		t.Errorf("swapped: got %v, want changes but nothing new", got)
	}
}

func TestWhatIsPushedOutBesideAMoveIsNotRemoved(t *testing.T) {
	// The right half has lines that stay, and a footer that goes with the left half.
	page := func(left *image.NRGBA, footer bool) *image.NRGBA {
		m := imaging.Paste(blankPage(), left, image.Point{})
		draw.Draw(m, image.Rect(290, 0, 480, 380), wordsPage(5, 380, 380), image.Point{}, draw.Src)
		if footer {
			withWords(m, 7, image.Pt(380, 430), 60)
		}
		return m
	}
	words := wordsPage(1, 480, 400)
	before, after := page(words, true), page(withBanner(imaging.Crop(words, image.Rect(0, 0, 260, 400)), 48, 60), false)
	if got := explained(t, lossless(before), lossless(after)); !slices.Equal(kindsOf(got), []Kind{Added, Moved}) {
		t.Errorf("got %v, want a banner and a move", got)
	}
	dot := image.Rect(270, 300, 271, 301)
	dotted := paint(imaging.Clone(after), dot, color.NRGBA{249, 250, 250, 255})
	if got := explained(t, lossless(before), lossless(dotted)); len(got.Changes) != 3 {
		t.Errorf("got %v, want a faint pixel at %v too", got, dot)
	}
	stays := image.Pt(380, 456)
	got := explained(t, lossless(withWords(before, 8, stays, 60)), lossless(withWords(after, 8, stays, 60)))
	if !slices.Contains(kindsOf(got), Removed) {
		t.Errorf("above a line that stays: got %v, want it removed", got)
	}
}

func TestALabelThatGoesHalfAsFarAsItsNeighbourIsOnAButtonThatGrew(t *testing.T) {
	buttons := func(growth int) Picture {
		m := withWords(blankPage(), 1, image.Pt(40+growth/2, 100), 80)
		return lossless(withWords(m, 2, image.Pt(160+growth, 100), 200))
	}
	if got := explained(t, buttons(0), buttons(12)); !slices.Equal(kindsOf(got), []Kind{Changed, Moved}) {
		t.Errorf("got %v, want a change and a move", got)
	}
}

func TestARowIsAsWideAsItsTable(t *testing.T) {
	table := func(rows ...uint64) Picture {
		m := blankPage()
		for i, row := range rows {
			withWords(m, row, image.Pt(340, 28+32*i), 100)
			paint(m, image.Rect(300, 51, 460, 52).Add(image.Pt(0, 32*i)), color.NRGBA{200, 200, 200, 255})
		}
		return lossless(withWords(m, 9, image.Pt(10, 100+32*len(rows)), 440))
	}
	got, within := explained(t, table(1, 2, 3, 4, 5), table(1, 3, 4, 5)), image.Rect(290, 40, 470, 100)
	if !slices.Equal(kindsOf(got), []Kind{Removed, Moved}) || !got.Changes[0].Before.In(within) {
		t.Errorf("got %v, want a row within %v and a move", got, within)
	}
}

func TestASolidBannerIsOneChangeHoweverCalmItsSurroundings(t *testing.T) {
	testkit.Heavy(t)
	random := rand.New(rand.NewPCG(4, 4))
	for range 40 {
		top, below, grey := 40+random.IntN(120), random.IntN(40), uint8(238-random.IntN(30)*random.IntN(8))
		page := func(banner image.Rectangle) *image.NRGBA {
			m := paint(withWords(blankPage(), 1, image.Pt(20, 20), 400), banner, color.NRGBA{grey, grey, grey, 255})
			for line := range 6 {
				withWords(m, uint64(2+line), image.Pt(20, top+banner.Dy()+below+20*line), 400)
			}
			return m
		}
		banner := image.Rect(20, top, 440, top+20+random.IntN(60))
		for _, noise := range []func(*image.NRGBA) Picture{lossless, throughJPEG} {
			got := explained(t, lossless(page(image.Rectangle{})), noise(page(banner)))
			if !slices.Equal(kindsOf(got), []Kind{Added, Moved}) || !got.Changes[0].After.In(banner.Inset(-wordGap)) {
				t.Errorf("got %v, want %v of grey %d added, and a move", got, banner, grey)
			}
		}
	}
}

func TestACardThatPushesItsLikeToTheEdgeIsAdded(t *testing.T) {
	column := func(titles ...uint64) Picture {
		m := blankPage()
		for i, title := range titles {
			card := image.Rect(20, 20, 300, 260).Add(image.Pt(0, 260*i))
			paint(paint(m, card, buttonBlue), card.Inset(4), paper)
			withWords(m, 99, card.Min.Add(image.Pt(20, 24)), 240)
			withWords(m, title, card.Min.Add(image.Pt(20, 160)), 60)
			withWords(m, title+10, card.Min.Add(image.Pt(180, 160)), 60)
		}
		return lossless(imaging.Crop(m, image.Rect(0, 0, 480, 360)))
	}
	got := explained(t, column(1), column(2, 1))
	if !slices.Equal(kindsOf(got), []Kind{Added, Moved}) || got.Changes[0].After.Min.Y != 20 {
		t.Errorf("got %v, want the upper card added and a move", got)
	}
}

func TestAFlatBannerAtTheVeryTopComesAndGoes(t *testing.T) {
	page := func(banner int) Picture {
		m := blankPage()
		paint(m, image.Rect(0, 0, m.Rect.Dx(), banner), color.NRGBA{220, 38, 38, 255})
		for line := range 6 {
			withWords(m, uint64(2+line), image.Pt(20, 60+banner+20*line), 400)
		}
		return lossless(m)
	}
	if got := explained(t, page(0), page(56)); !slices.Equal(kindsOf(got), []Kind{Added, Moved}) {
		t.Errorf("got %v, want it added", got)
	}
	if got := explained(t, page(56), page(0)); !slices.Equal(kindsOf(got), []Kind{Removed, Moved}) {
		t.Errorf("got %v, want it removed", got)
	}
}
