package paper

import (
	"image"
	"slices"

	"viewimage/prep/internal/raster"
)

// lift returns the ink of a page: without the paper's shade and grain, and with faint print as strong as the rest.
func lift(page *image.Gray) *image.Gray {
	const darkest = 64 // a darker ground is not paper, and its noise must not be amplified
	reach := min(max(min(page.Rect.Dx(), page.Rect.Dy())/80, 10), 30)
	smooth := smoothed(page)
	ink := image.NewGray(page.Rect)
	for i, ground := range closed(smooth, around, reach).Pix {
		value := (int32(page.Pix[i]) + int32(smooth.Pix[i])) / 2
		ink.Pix[i] = raster.Clamp((int32(ground) - value) * 255 / max(int32(ground), darkest))
	}
	soft := smoothed(ink)
	bare, strong := split(ink.Pix)
	least := max(grain(soft), bare+(strong-bare)/4)
	near := around(soft, 2)
	for i, peak := range around(soft, reach).Pix {
		if float64(near.Pix[i]) <= least {
			ink.Pix[i] = 0
			continue
		}
		full := max(float64(peak), strong, bare+16)
		ink.Pix[i] = raster.Clamp(int32((float64(ink.Pix[i]) - bare) * 255 / (full - bare)))
	}
	return ink
}

// grain is a strength that noise seldom reaches. It is judged by the weaker half of the pixels, which has no print.
func grain(ink *image.Gray) float64 {
	const every, deviations = 97, 6
	var sample []byte
	for i := 0; i < len(ink.Pix); i += every {
		sample = append(sample, ink.Pix[i])
	}
	slices.Sort(sample)
	median, oneBelow := float64(sample[len(sample)/2]), float64(sample[len(sample)*16/100])
	return median + deviations*(median-oneBelow)
}
