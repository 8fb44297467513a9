package align

import (
	"fmt"
	"image"
	"math/rand/v2"
	"slices"
	"testing"
)

// cardAt is the box of a card in a grid of three columns.
func cardAt(i int) image.Rectangle {
	return image.Rect(0, 0, 150, 110).Add(image.Pt(101+i%3*167, 50+i/3*127))
}

// gridPage has a side bar, a card of strokes for each seed, and a footer. With no height it is as long as they need.
func gridPage(height int, seeds []int) *image.RGBA {
	footer := cardAt(len(seeds)-1).Max.Y + 30
	if height == 0 {
		height = footer + 60
	}
	m := blank(620, height)
	fill(m, image.Rect(0, 0, 80, height), 120)
	strokes := func(box image.Rectangle, seed int) {
		random := rand.New(rand.NewPCG(uint64(seed), 3))
		for y := box.Min.Y; y+10 < box.Max.Y; y += 18 {
			for x := range 5 + random.IntN(box.Dx()/5-5) {
				fill(m, image.Rect(0, random.IntN(5), 2, 6+random.IntN(5)).Add(image.Pt(box.Min.X+5*x, y)), 30)
			}
		}
	}
	strokes(image.Rect(101, 15, 400, 30), 900)
	for i, seed := range seeds {
		fill(m, cardAt(i), 200)
		fill(m, cardAt(i).Inset(1), 255)
		strokes(cardAt(i).Inset(12), seed)
	}
	strokes(image.Rect(101, footer, 600, footer+36), 901)
	return m
}

func wantFlow(t *testing.T, layout Layout, added, cards int) {
	t.Helper()
	if len(layout.Removed) > 0 || len(layout.Added) != 1 || !cardAt(added).Inset(2).In(layout.Added[0]) ||
		!layout.Added[0].In(cardAt(added).Inset(-8)) {
		t.Errorf("removed %v and added %v, want only %v added", layout.Removed, layout.Added, cardAt(added))
	}
	for i := added; i < cards; i++ {
		if !slices.ContainsFunc(layout.Pairs, func(p Pair) bool {
			return p.Moved && cardAt(i).Min.In(p.Before) &&
				p.After.Min.Sub(p.Before.Min) == cardAt(i+1).Min.Sub(cardAt(i).Min)
		}) {
			t.Errorf("card %d did not move on: %v", i, layout.Pairs)
		}
	}
}

func TestCardsFlowRoundAnAddedOne(t *testing.T) {
	for _, cards := range []int{3, 5, 6} {
		for at := range cards {
			t.Run(fmt.Sprint(at, " of ", cards), func(t *testing.T) {
				seeds := count(10*at, cards)
				before, after := gridPage(0, seeds), gridPage(0, slices.Insert(seeds, at, 99))
				layout := layoutOf(t, before, after, false)
				wantFlow(t, layout, at, cards)
				wantEqualPairs(t, layout, before, after)
				wantFlow(t, layoutOf(t, before, after, true), at, cards)
			})
		}
	}
}

func TestCardsFlowPastTheViewport(t *testing.T) {
	before, after := gridPage(370, count(0, 12)), gridPage(370, slices.Insert(count(0, 12), 1, 99))
	layout := layoutOf(t, before, after, false)
	wantFlow(t, layout, 1, 8)
	wantEqualPairs(t, layout, before, after)
}

func TestChangedCardFlowsWithTheOthers(t *testing.T) {
	before, after := gridPage(0, count(0, 7)), gridPage(0, []int{0, 99, 1, 2, 3, 98, 5, 6})
	wantFlow(t, layoutOf(t, before, after, false), 1, 7)
}

func TestWhatGivesWayToACardIsRemoved(t *testing.T) {
	before, after := gridPage(0, count(0, 5)), gridPage(0, []int{99, 0, 1, 2, 3, 4})
	label := image.Rect(20, 40, 90, 52).Add(cardAt(5).Min)
	fill(before, label, 0)
	if layout := layoutOf(t, before, after, false); !slices.Equal(layout.Removed, []image.Rectangle{label}) {
		t.Errorf("removed %v, want %v", layout.Removed, label)
	}
}

func TestCardsThatStayAreNoFlow(t *testing.T) {
	for name, seeds := range map[string][]int{
		"replaced": {0, 99, 2, 3, 4}, "appended": count(0, 6), "all new": count(50, 6),
	} {
		if f, ok := findFlow(plane(gridPage(400, count(0, 5))), plane(gridPage(400, seeds)), nil); ok {
			t.Errorf("%s: found %v", name, f.cards)
		}
	}
}

func BenchmarkNoFlow(b *testing.B) {
	before, after := plane(page(1920, 1080, 200, count(0, 26))), plane(page(1920, 1080, 200, count(1, 26)))
	for b.Loop() {
		findFlow(before, after, nil)
	}
}
