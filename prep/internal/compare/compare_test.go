package compare

import (
	"context"
	"image"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"viewimage/prep/internal/admit"
	"viewimage/prep/internal/diff"
	"viewimage/prep/internal/document"
	"viewimage/prep/internal/raster"
	"viewimage/prep/internal/render"
	"viewimage/prep/internal/revision"
	"viewimage/prep/internal/testkit"
)

func book(pages ...*image.NRGBA) *document.Document {
	page := func(_ context.Context, i int) (*document.Page, error) {
		return document.FromBitmap(raster.FromNRGBA(pages[i])), nil
	}
	return &document.Document{Pages: len(pages), Page: page}
}

func request(before, after *document.Document) Request {
	return Request{
		Documents: [2]*document.Document{before, after}, Memory: admit.NewMemory(),
		Budget: render.Budget{Side: 1568, Patches: 1568, PatchSide: 28},
	}
}

func TestInsertedAndRemovedPagesAreFound(t *testing.T) {
	r := rand.New(rand.NewPCG(13, 13))
	for range 20 {
		var before, after []*image.NRGBA
		var want []diff.Kind
		for range 4 {
			kept := testkit.Scenery(r, false)
			before, after = append(before, kept, kept), append(after, kept, kept)
			switch lone := testkit.Scenery(r, false); r.IntN(3) {
			case 0:
				after, want = append(after, lone), append(want, diff.Added)
			case 1:
				before, want = append(before, lone), append(want, diff.Removed)
			}
		}
		result := testkit.Must(Documents(t.Context(), request(book(before...), book(after...))))
		var got []diff.Kind
		for _, c := range result.Changes {
			got = append(got, c.Kind)
		}
		if !slices.Equal(got, want) || result.Differs != (want != nil) {
			t.Fatalf("got %v, want %v", got, want)
		}
	}
}

func TestPictureOfManyChangesFitsItsBudget(t *testing.T) {
	r := rand.New(rand.NewPCG(14, 14))
	var before, after []*image.NRGBA
	for range 20 {
		before, after = append(before, testkit.Scenery(r, true)), append(after, testkit.Scenery(r, false))
	}
	q := request(book(before...), book(after...))
	if size := testkit.Must(Documents(t.Context(), q)).Picture.Pixels.Size(); !q.Budget.Holds(size) {
		t.Errorf("it is %v", size)
	}
}

func TestPagesPastTheDeadlineAreLeftAndNamed(t *testing.T) {
	page := testkit.Scenery(rand.New(rand.NewPCG(1, 1)), false)
	q := request(book(page, page, page), book(page, page, page))
	q.Deadline = time.Unix(1, 0)
	if result := testkit.Must(Documents(t.Context(), q)); *result.Next != (Place{Pair: 1}) || result.Differs {
		t.Errorf("got %+v, want to go on at the second pair", result)
	}
	q.From.Pair = 2
	if result := testkit.Must(Documents(t.Context(), q)); result.Next != nil {
		t.Errorf("after the last pair it goes on at %+v, want the end", result.Next)
	}
}

func TestAZipMatchesTheFolderThatItWasMadeOf(t *testing.T) {
	named := func(labels ...string) *document.Document {
		return &document.Document{Pages: len(labels), Label: func(i int) string { return labels[i] }}
	}
	folder := named("a.png", "sub/b.png")
	for _, zip := range []*document.Document{named("run/a.png", "run/sub/b.png"), named("./a.png", "./sub/b.png")} {
		if got := byLabel(zip, folder, [2]string{}); !slices.Equal(got, []pair{{0, 0}, {1, 1}}) {
			t.Errorf("got %v", got)
		}
	}
}

func TestASheetKeepsItsGridWhileOnlyValuesChange(t *testing.T) {
	page := &document.Page{Size: image.Pt(90, 60)}
	for before, keeps := range map[string]bool{"200": true, "": false} {
		edit := revision.Edit{Sides: [2]revision.Span{{Text: before}, {Text: "250"}}}
		r := revised{Revision: &revision.Revision{Sheets: [][2]int{{0, 0}}, Edits: []revision.Edit{edit}}}
		if got := r.keepsItsGrid(pair{}, [2]*document.Page{page, page}); got != keeps {
			t.Errorf("from %q: got %t", before, got)
		}
	}
}

func TestAChangeOfSignOrCurrencyIsOneOfFigures(t *testing.T) {
	for texts, want := range map[[2]string]int{
		{"30 days", "45 days"}: figuresChanged, {"1900", "-1900"}: figuresChanged, {"250", "(250)"}: figuresChanged,
		{"$500", "€500"}: figuresChanged, {"$", "€"}: figuresChanged, {"5", "5 %"}: figuresChanged,
		{"1.5M", "1.5B"}: figuresChanged, {"1,500", "1.500"}: figuresChanged, {"½", "¼"}: figuresChanged,
		{"may", "must"}: wordsChanged, {"by 30,", "within 30"}: wordsChanged,
	} {
		edit := &revision.Edit{Sides: [2]revision.Span{{Text: texts[0]}, {Text: texts[1]}}}
		if got := rank(Change{Edit: edit}); got != want {
			t.Errorf("%q: got rank %d, want %d", texts, got, want)
		}
	}
}
