package browser

import (
	"context"
	"image"

	"viewimage/prep/internal/raster"
)

// Trial is a turn with a tab in which scripts may change the page, since no other call draws it meanwhile.
type Trial struct {
	tab   *Tab
	world int
}

// Try gives work a trial. It must put the page back, unless it fails, which discards the tab.
func (t *Tab) Try(ctx context.Context, work func(Trial) error) error {
	return t.inTurn(ctx, func() error {
		world, err := t.newWorld(ctx)
		if err != nil {
			return err
		}
		return work(Trial{t, world})
	})
}

// Evaluate is like [Tab.Evaluate], but the scripts of one trial share their globals.
func (t Trial) Evaluate(ctx context.Context, script string, value any) error {
	return t.tab.evaluate(ctx, t.world, script, value)
}

// Draw is like [Tab.Draw].
func (t Trial) Draw(ctx context.Context, want raster.Want) (*image.NRGBA, error) {
	return t.tab.draw(ctx, want)
}
