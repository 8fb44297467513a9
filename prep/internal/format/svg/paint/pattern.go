package paint

import (
	"image"
	"math"

	"viewimage/prep/internal/format/svg/geom"
	"viewimage/prep/internal/format/svg/scene"
)

// maxLargeTiles is how many tiles may be drawn one by one.
const maxLargeTiles = 16

type tileKey struct {
	content *scene.Group
	tile    geom.Point
	size    image.Point
}

// pattern returns a shader that is right within an area of pixels, or nil.
func (p *painter) pattern(pattern *scene.Pattern, area geom.Rect, v *view) shader {
	toPixels := v.toPixels.Mul(pattern.Transform)
	fromPixels, ok := toPixels.Inverse()
	if !ok || !(pattern.Tile.X > 0 && pattern.Tile.Y > 0) {
		return nil
	}
	exact := geom.Pt(pattern.Tile.X*toPixels.Stretch().X, pattern.Tile.Y*toPixels.Stretch().Y)
	scale := p.coarsening(exact)
	if !(scale > 0) {
		return nil
	}
	if scale < 1 {
		tiles := geom.Scale(1/pattern.Tile.X, 1/pattern.Tile.Y).Mul(fromPixels).Bounds(area).Pixels()
		if tiles.Dx()*tiles.Dy() <= maxLargeTiles {
			return p.largeTiles(pattern, tiles, area, v)
		}
	}
	size := image.Pt(max(int(math.Round(exact.X*scale)), 1), max(int(math.Round(exact.Y*scale)), 1))
	toTile := geom.Scale(float64(size.X)/pattern.Tile.X, float64(size.Y)/pattern.Tile.Y)
	key := tileKey{pattern.Content, pattern.Tile, size}
	tile := p.bitmaps.bitmaps[key]
	if tile == nil {
		if tile = p.newLayer(image.Rectangle{Max: size}); tile == nil {
			return nil
		}
		inner := viewOf(tile, toTile)
		inner.root = toTile.Mul(fromPixels).Mul(v.root)
		p.group(pattern.Content, inner)
		p.release(tile)
		p.bitmaps.put(key, tile)
	}
	return &sampler{bitmap: tile, fromPixels: toTile.Mul(fromPixels), repeat: true}
}

// largeTiles draws only what an area shows of some tiles, so that a deep zoom stays sharp.
func (p *painter) largeTiles(pattern *scene.Pattern, tiles image.Rectangle, area geom.Rect, v *view) shader {
	layer := p.newLayer(area.Pixels())
	if layer == nil {
		return nil
	}
	defer p.release(layer)
	inner := v.on(layer)
	inner.clip = rectOf(layer.Rect)
	clip := scene.ClipTo(geom.RectPath(geom.Rect{Max: pattern.Tile}))
	clip.Children[0].(*scene.Shape).Crisp = true // soft edges would leave seams
	for y := tiles.Min.Y; y < tiles.Max.Y; y++ {
		for x := tiles.Min.X; x < tiles.Max.X; x++ {
			place := geom.Translate(float64(x)*pattern.Tile.X, float64(y)*pattern.Tile.Y)
			tile := scene.NewGroup(pattern.Transform.Mul(place), pattern.Content)
			tile.Clip = clip
			p.group(tile, inner)
			delete(p.inks, tile)
		}
	}
	return aligned{layer}
}
