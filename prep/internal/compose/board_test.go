package compose

import (
	"image"
	"math/rand/v2"
	"testing"

	"viewimage/prep/internal/render"
)

func TestBoardsFitTheBudgetAndHoldEveryCell(t *testing.T) {
	r, budget := rand.New(rand.NewPCG(7, 7)), render.Budget{Side: 1568, Patches: 1568, PatchSide: 28}
	for range 100 {
		count, ideal := 1+r.IntN(MaxCells), image.Pt(1+r.IntN(1<<r.IntN(18)), 1+r.IntN(1<<r.IntN(18)))
		b := newBoard(count, ideal, budget)
		size := b.canvas.Rect.Size()
		cells := size.X / b.pitch().X * (size.Y / b.pitch().Y)
		if !budget.Holds(size) || cells < count || b.cell.X > ideal.X || b.cell.Y > ideal.Y {
			t.Fatalf("%d cells of %v became %d of %v on %v", count, ideal, cells, b.cell, size)
		}
	}
}
