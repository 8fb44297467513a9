package natural

import (
	"slices"
	"strings"
	"testing"
)

func TestOrder(t *testing.T) {
	want := []string{"1.png", "a/z.png", "a.png", "a2.png", "A03.png", "a10.png", "a99999999999999999999999.png", "b"}
	got := slices.Sorted(slices.Values(want))
	slices.SortFunc(got, func(a, b string) int { return strings.Compare(Key(a), Key(b)) })
	if !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}
