package diff

import (
	"context"
	"image"
	"slices"

	"viewimage/prep/internal/codec/jpeg"
	"viewimage/prep/internal/raster"
	"viewimage/prep/internal/render/resample"
)

const hueBlock = 16 // the side of the squares for which a codec stores colour

// otherHues marks the blocks whose mean colour changed. Compression smears a coloured hairline beyond what a window
// can judge, but keeps that mean, except where it halves or clips the colour. To learn what that does to a block, it is
// really compressed.
func (d detector) otherHues(ctx context.Context, part image.Rectangle) (marks []image.Rectangle) {
	const least, share = 2.5, 0.35 // levels, and a share of the ripple, which is more at a low quality
	limit := max(least, share*d.noise.ripple) + float32(d.threshold)
	onGrid := func(p image.Point) image.Point {
		return p.Add(image.Pt(hueBlock-1, hueBlock-1)).Div(hueBlock).Mul(hueBlock)
	}
	for block := range squares(image.Rectangle{Min: onGrid(part.Min), Max: onGrid(part.Max)}, hueBlock) {
		if !block.In(d.seen) || d.touchesIgnored(block.Inset(-1)) || d.alike(block, image.Point{}, int(limit)) {
			continue
		}
		before, after := hueOf(d.before, block), hueOf(d.after, block)
		if before.apart(after) > limit && compressedHue(ctx, d.before, block).apart(after) > limit &&
			compressedHue(ctx, d.after, block).apart(before) > limit {
			marks = append(marks, block)
		}
	}
	return marks
}

// hue is a mean colour without its brightness.
type hue struct{ blue, red float32 }

func (h hue) apart(other hue) float32 { return max(abs(h.blue-other.blue), abs(h.red-other.red)) }

func hueOf(p raster.Plane, block image.Rectangle) (mean hue) {
	for y := block.Min.Y; y < block.Max.Y; y++ {
		for pixel := range slices.Chunk(span(p, block.Min.X, block.Max.X, y), p.Channels) {
			_, blue, red := lumaAndChroma(pixel)
			mean = hue{mean.blue + blue, mean.red + red}
		}
	}
	return hue{mean.blue / float32(area(block)), mean.red / float32(area(block))}
}

// compressedHue is the hue that a block has as a usual JPEG, with its neighbours.
func compressedHue(ctx context.Context, p raster.Plane, block image.Rectangle) hue {
	const quality = 80
	around := block.Inset(-hueBlock).Intersect(bounds(p))
	crop := raster.New(raster.RGB, around.Size())
	for y := range around.Dy() {
		from, to := span(p, around.Min.X, around.Max.X, around.Min.Y+y), crop.Planes[0].Row(y)
		for x := range around.Dx() {
			copy(to[3*x:3*x+3], from[x*p.Channels:])
		}
	}
	file, err := jpeg.Open(jpeg.Encode(crop, quality, false))
	if err != nil {
		return hueOf(p, block)
	}
	page, err := file.Page(ctx, 0)
	if err == nil {
		crop, err = resample.Whole(ctx, page)
	}
	if err != nil { // the context ended, which Explain reports
		return hueOf(p, block)
	}
	return hueOf(asRGB(crop), block.Sub(around.Min))
}
