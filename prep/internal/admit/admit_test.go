package admit

import (
	"context"
	"errors"
	"testing"

	"viewimage/prep/internal/raster"
)

// impatient ends its call instead of waiting.
type impatient struct {
	costly int
	end    func()
}

func (s *impatient) Costly() { s.costly++ }

func (s *impatient) Waiting() func() {
	s.end()
	return func() {}
}

func TestOnlyLargeReservationsWait(t *testing.T) {
	m, nothing := NewMemory(), func(context.Context) error { return nil }
	other, cancel := context.WithCancel(t.Context())
	defer cancel()
	s := &impatient{end: cancel}
	other = With(other, s)
	err := m.Reserve(t.Context(), raster.MaxMemory, func(ctx context.Context) error {
		if err := m.Reserve(other, smallBitmap, nothing); err != nil || s.costly != 0 {
			t.Errorf("a small bitmap waited, or counted as costly: %v", err)
		}
		if err := m.Reserve(other, smallBitmap+1, nothing); !errors.Is(err, context.Canceled) || s.costly != 1 {
			t.Errorf("a large bitmap did not wait: %v", err)
		}
		return m.Reserve(ctx, raster.MaxMemory, nothing) // inside the first, so it passes
	})
	if err != nil {
		t.Error(err)
	}
}
