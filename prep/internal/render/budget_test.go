package render

import (
	"image"
	"math/rand/v2"
	"testing"
)

var budgets = []Budget{
	{2048, 2500, 32, 0}, {6000, 10000, 32, 0}, {2000, 4784, 28, 0}, {1568, 1568, 28, 0}, {2000, 2500, 32, 768},
}

// anySize favours no order of magnitude.
func anySize(random *rand.Rand) image.Point {
	return image.Pt(1+random.IntN(1<<random.IntN(19)), 1+random.IntN(1<<random.IntN(19)))
}

func TestAnySizeEndsInsideItsBudget(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for range 200_000 {
		size, b := anySize(random), budgets[random.IntN(len(budgets))]
		got := b.Fit(size)
		patches := (got.X + b.PatchSide - 1) / b.PatchSide * ((got.Y + b.PatchSide - 1) / b.PatchSide)
		inside := min(got.X, got.Y) >= 1 && max(got.X, got.Y) <= b.Side && patches <= b.Patches
		if !inside || !b.Holds(got) || got.X > size.X || got.Y > size.Y || b.Fit(got) != got {
			t.Fatalf("%v under %v became %v", size, b, got)
		}
	}
}
