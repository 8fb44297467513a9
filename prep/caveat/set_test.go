package caveat

import (
	"fmt"
	"testing"
)

func TestASetHasEachCaveatOnceAndJoinsItsNames(t *testing.T) {
	first := Set{LeftOut.Naming("video", "feImage")}
	joined := first.With(HDR, LeftOut.Naming("feImage", "audio"), HDR)
	if got, want := fmt.Sprint(joined), "[not drawn: audio, feImage, video "+HDR.Note+"]"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
	if got, want := fmt.Sprint(first), "[not drawn: feImage, video]"; got != want {
		t.Errorf("the first set became %s, want %s", got, want)
	}
}
