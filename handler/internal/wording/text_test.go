package wording

import (
	"encoding/json"
	"image"
	"math"
	"math/rand/v2"
	"strings"
	"testing"
)

func TestEscapedNamesCanBeCopiedIntoJSON(t *testing.T) {
	const name = "a\nb\x1b[2J\u202egnp.\u0085\u2028é 猫"
	var back string
	spelled := Escaped(name)
	if err := json.Unmarshal([]byte(`"`+spelled+`"`), &back); err != nil || back != name {
		t.Errorf("%s reads as %q: %v", spelled, back, err)
	}
	if strings.ContainsAny(spelled, "\n\x1b\u202e\u0085\u2028") || !strings.HasSuffix(spelled, "é 猫") {
		t.Errorf("got %q", spelled)
	}
}

func TestFactorsMapTheFarEdgeBack(t *testing.T) {
	r := rand.New(rand.NewPCG(8, 8))
	for range 10_000 {
		source, sent := 1+r.IntN(1<<18), 1+r.IntN(6000)
		if off := math.Abs(factor(source, sent)*float64(sent) - float64(source)); off >= 1 {
			t.Fatalf("%d from %d is off by %v", source, sent, off)
		}
	}
	if got := scaleBack(image.Pt(4000, 3), image.Pt(2000, 2)); got != "multiply x by 2 and y by 1.5" {
		t.Error(got)
	}
}
