package paint

import (
	"image"
	"math"

	"viewimage/prep/internal/format/svg/geom"
	"viewimage/prep/internal/format/svg/paint/blend"
	"viewimage/prep/internal/format/svg/scene"
)

type pictureKey struct {
	picture *scene.Picture
	region  image.Rectangle
	size    image.Point
}

func (p *painter) picture(picture *scene.Picture, v *view) {
	whole := image.Rectangle{Max: picture.Size}
	toPixels := v.toPixels.Mul(geom.UnitSquareTo(picture.Rect)).
		Mul(geom.Scale(1/float64(whole.Dx()), 1/float64(whole.Dy())))
	fromPixels, ok := toPixels.Inverse()
	if !ok || !toPixels.Bounds(rectOf(whole)).Intersect(v.clip).HasArea() {
		return
	}
	// The margin is for the neighbours that interpolation reads.
	region := fromPixels.Bounds(v.clip.Grow(1)).Grow(1).Pixels().Intersect(whole)
	if region.Empty() {
		return
	}
	full, stretch := rectOf(region).Size(), toPixels.Stretch()
	wanted := geom.Pt(full.X*min(stretch.X, 1), full.Y*min(stretch.Y, 1))
	wanted = wanted.Times(p.coarsening(wanted))
	size := image.Pt(max(int(math.Round(wanted.X)), 1), max(int(math.Round(wanted.Y)), 1))
	bitmap := p.decode(pictureKey{picture, region, size})
	if bitmap == nil {
		return
	}
	toUnit, _ := geom.UnitSquareTo(rectOf(region)).Inverse()
	source := &sampler{bitmap: bitmap, nearest: picture.Pixelated}
	source.fromPixels = geom.UnitSquareTo(rectOf(bitmap.Rect)).Mul(toUnit).Mul(fromPixels)
	p.brush.dip(v.canvas, source, v.opacity)
	p.polygons.Fill(geom.RectPath(picture.Rect), v.toPixels, v.clip)
	p.scanPolygons(false, v)
}

func (p *painter) decode(key pictureKey) *image.RGBA {
	if bitmap := p.bitmaps.bitmaps[key]; bitmap != nil {
		return bitmap
	}
	if !p.spend(workPerShade * key.region.Dx() * key.region.Dy()) {
		return nil
	}
	straight, err := key.picture.Decode(p.ctx, key.region, key.size)
	if p.fail(err); err != nil || straight == nil {
		return nil
	}
	box := straight.Rect
	bitmap := p.newLayer(box)
	if bitmap == nil {
		return nil
	}
	defer p.release(bitmap)
	for y := box.Min.Y; y < box.Max.Y; y++ {
		in, out := straight.Pix[straight.PixOffset(box.Min.X, y):], row(bitmap, y, box.Min.X, box.Max.X)
		for i := 0; i < len(out); i += 4 {
			blend.Premultiply(in[i], in[i+1], in[i+2], in[i+3]).Store(out[i:])
		}
	}
	p.bitmaps.put(key, bitmap)
	return bitmap
}
