package pdf

import (
	"math/rand/v2"
	"slices"
	"testing"
)

func TestLettersMakeTheirWordsInWhateverOrderTheyAreStored(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	want := []string{"-30%", "1.7", "Straße", "all", "услуга"}
	for range 500 {
		var glyphs []glyph
		x := float32(0)
		for _, word := range want {
			for _, code := range word {
				cell := box{point{x, 2}, point{x + 5, 12}}
				glyphs = append(glyphs, glyph{
					code: code, box: cell, cell: cell, origin: point{x, 10}, forward: point{1, 0}, fontSize: 10,
				})
				x += 5
			}
			x += 8
		}
		for range random.IntN(20) {
			a, b := random.IntN(len(glyphs)), random.IntN(len(glyphs))
			glyphs[a], glyphs[b] = glyphs[b], glyphs[a]
		}
		var got []string
		for _, r := range runsOf(glyphs) {
			got = append(got, string(spell(nil, r.glyphs)))
		}
		if slices.Sort(got); !slices.Equal(got, want) {
			t.Fatalf("got %q, want %q", got, want)
		}
	}
}

func TestAGapThatIsOnlyInferredDoesNotPartLettersThatAbut(t *testing.T) {
	letter := func(code rune, x, inkEnd, end float32) glyph {
		return glyph{
			code: code, box: box{point{x, 2}, point{inkEnd, 10}}, cell: box{point{x, 2}, point{end, 12}},
			origin: point{x, 10}, forward: point{1, 0}, fontSize: 10,
		}
	}
	inferred := func(code rune) glyph { return glyph{code: code, kind: addedGlyph} }
	var got []string
	for _, r := range runsOf([]glyph{
		letter('1', 0, 4, 5), inferred(' '), letter('0', 5, 9, 10), inferred('\r'), inferred('\n'),
		letter('f', 10, 17, 17), inferred(' '), letter('a', 17, 21, 22),
	}) {
		got = append(got, string(spell(nil, r.glyphs)))
	}
	if want := []string{"10f", "a"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}
