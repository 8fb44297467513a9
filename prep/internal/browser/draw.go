package browser

import (
	"context"
	"image"
	"image/draw"

	"viewimage/prep/internal/codec/png"
	"viewimage/prep/internal/raster"
	"viewimage/prep/internal/render/resample"
)

// maxShot is the most pixels to a side of one screenshot. A browser may leave larger ones blank.
const maxShot = 4096

// Draw draws a region of the page anew, at the size that is wanted.
func (t *Tab) Draw(ctx context.Context, want raster.Want, sink raster.Sink) error {
	var canvas *image.NRGBA
	err := t.inTurn(ctx, func() (err error) {
		canvas, err = t.draw(ctx, want)
		return err
	})
	if err != nil {
		return err
	}
	return raster.Emit(ctx, canvas, raster.Drawn(want, sink))
}

func (t *Tab) draw(ctx context.Context, want raster.Want) (*image.NRGBA, error) {
	canvas := image.NewNRGBA(image.Rectangle{Max: want.Size})
	for y := 0; y < want.Size.Y; y += maxShot {
		for x := 0; x < want.Size.X; x += maxShot {
			part := image.Rect(x, y, x+maxShot, y+maxShot).Intersect(canvas.Rect)
			shot, err := t.shoot(ctx, want, part)
			if err != nil {
				return nil, err
			}
			draw.Draw(canvas, part, shot, image.Point{}, draw.Src)
		}
	}
	return canvas, nil
}

type clip struct {
	X      float64 `json:"x"`
	Y      float64 `json:"y"`
	Width  float64 `json:"width"`
	Height float64 `json:"height"`
	Scale  float64 `json:"scale"`
}

// shoot draws a part of the picture that is wanted.
func (t *Tab) shoot(ctx context.Context, want raster.Want, part image.Rectangle) (*image.NRGBA, error) {
	across := float64(want.Region.Dx()) / float64(want.Size.X) // CSS pixels to one of the picture
	down := float64(want.Region.Dy()) / float64(want.Size.Y)
	var shot struct{ Data []byte }
	err := t.call(ctx, "Page.captureScreenshot", struct {
		Clip   clip `json:"clip"`
		Beyond bool `json:"captureBeyondViewport"`
		Quick  bool `json:"optimizeForSpeed"`
	}{clip{
		X: float64(want.Region.Min.X) + across*float64(part.Min.X), Width: across * float64(part.Dx()),
		Y: float64(want.Region.Min.Y) + down*float64(part.Min.Y), Height: down * float64(part.Dy()),
		Scale: 1 / min(across, down) / float64(t.density),
	}, !want.Region.In(t.inView), true}, &shot)
	if err != nil {
		return nil, err
	}
	file, err := png.Open(shot.Data)
	if err != nil {
		return nil, err
	}
	page, err := file.Page(ctx, 0)
	if err != nil {
		return nil, err
	}
	m, err := resample.Whole(ctx, page)
	if err != nil {
		return nil, err
	}
	if m.Size() != part.Size() { // the browser rounds in its own way
		m = resample.Scale(m, raster.Want{Region: page.Bounds(), Size: part.Size(), FullChroma: true})
	}
	return m.NRGBA(), nil
}
