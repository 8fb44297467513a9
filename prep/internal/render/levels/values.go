package levels

import (
	"context"
	"image"
	"math"
	"slices"

	"viewimage/prep/internal/document"
	"viewimage/prep/internal/raster"
)

// Values describes the part of a page that looks blank.
type Values struct {
	Only            []float64 // the samples of every pixel, if all are alike
	IsIndex         bool      // the only sample is a place in a palette
	Least, Greatest float64   // of the finite values, without alpha
	LikeLabels      bool      // there are only a few, and they are small whole numbers or palette indices
}

const (
	fewLabels     = 32
	smallLabel    = 64
	maxDescribing = 16 << 20 // pixels that are decoded again, for a page that has no samples
)

// Describe finds the values in a region of stored pixels. It returns nil if it has nothing to tell.
func Describe(ctx context.Context, page *document.Page, region image.Rectangle) (*Values, error) {
	from := source{Samples: page.Samples, page: page}
	if page.Samples == nil {
		if page.Vector || raster.Bytes(region.Size(), 1) > maxDescribing {
			return nil, nil
		}
		var err error
		if from, err = decoded(ctx, page, raster.Want{Region: region, Size: region.Size()}); err != nil {
			return nil, err
		}
		region = region.Sub(region.Min)
	}
	least, greatest := math.Inf(1), math.Inf(-1)
	var first, last, distinct []float64
	alike := true
	err := from.Rows(ctx, region.Min.Y, region.Max.Y, func(_ int, values []float64) {
		for pixel := range slices.Chunk(values[region.Min.X*from.Channels:region.Max.X*from.Channels], from.Channels) {
			if slices.Equal(pixel, last) {
				continue
			}
			last = append(last[:0], pixel...)
			if first == nil {
				first = slices.Clone(pixel)
			}
			alike = alike && slices.Compare(pixel, first) == 0 // which takes NaN as equal to itself
			for _, v := range pixel[:from.colours()] {
				if !isFinite(v) || from.isHidden(pixel) {
					continue
				}
				least, greatest = min(least, v), max(greatest, v)
				if len(distinct) <= fewLabels && !slices.Contains(distinct, v) {
					distinct = append(distinct, v)
				}
			}
		}
	})
	switch {
	case err != nil:
		return nil, err
	case alike:
		for i, v := range first {
			first[i] = from.short(v)
		}
		return &Values{Only: first, IsIndex: from.Indexed}, nil
	case least > greatest:
		return nil, nil
	}
	unlikeLabel := func(v float64) bool { return v != math.Trunc(v) || math.Abs(v) >= smallLabel }
	likeLabels := from.Indexed || len(distinct) <= fewLabels && !slices.ContainsFunc(distinct, unlikeLabel)
	likeLabels = likeLabels && (from.colours() == 1 || len(distinct) <= 6) // three channels multiply the values
	return &Values{Least: from.short(least), Greatest: from.short(greatest), LikeLabels: likeLabels}, nil
}
