package prep

import (
	"errors"
	"image"

	"viewimage/prep/internal/render"
)

// Options say what the receiver of a picture can take.
type Options struct {
	Budget     Budget
	MaxBytes   int   // of the encoded picture
	MaxPixels  int64 // of the source
	Background Background
	MinSide    int // of the picture
	NoWebP     bool

	MaxShortSide int // above 0, it bounds the picture's shorter side, as some hosts do
}

// Budget is the most that a model takes: a longest side, and a number of square patches.
type Budget struct {
	Side, Patches, PatchSide int
}

// Count is the number of patches that cover an image of this size.
func (b Budget) Count(size image.Point) int { return Options{Budget: b}.budget().Count(size) }

// Background says what transparency is laid on: "auto" (or ""), "keep", "checker" or "#rrggbb".
type Background string

// Validate reports whether b is one of the allowed forms.
func (b Background) Validate() error {
	switch background := render.Background(b); background {
	case "", render.Auto, render.Keep, render.Checker:
	default:
		if _, ok := background.Colour(); !ok {
			return errors.New("must be auto, keep, checker or #rrggbb")
		}
	}
	return nil
}

func (o Options) budget() render.Budget {
	b := o.Budget
	return render.Budget{Side: b.Side, Patches: b.Patches, PatchSide: b.PatchSide, ShortSide: o.MaxShortSide}
}

func (o Options) limits() render.Limits {
	return render.Limits{Budget: o.budget(), MaxBytes: o.MaxBytes, MinSide: o.MinSide, NoWebP: o.NoWebP}
}
