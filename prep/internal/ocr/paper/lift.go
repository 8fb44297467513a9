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
	near, peaks := around(soft, 2), around(soft, reach)
	mean, deviation := grain(soft, peaks)
	bare, least := mean+deviation, max(mean+6*deviation, faintest)
	for i, peak := range peaks.Pix {
		if float64(near.Pix[i]) <= least {
			ink.Pix[i] = 0
			continue
		}
		full := max(float64(peak), 1.5*least, 3*faintest)
		ink.Pix[i] = raster.Clamp(int32((float64(ink.Pix[i]) - bare) * 255 / (full - bare)))
	}
	return ink
}

// faintest is the least contrast of print. What shows through from the back has less.
const faintest = 18

// grain measures the noise of the paper. It looks only near marks, since a slip may lie on a blank page, and only at
// the weakest pixels there, which are not print.
func grain(ink, peaks *image.Gray) (mean, deviation float64) {
	const every = 31
	sample := []byte{0}
	for i := 0; i < len(ink.Pix); i += every {
		if peaks.Pix[i] >= faintest {
			sample = append(sample, ink.Pix[i])
		}
	}
	slices.Sort(sample)
	// Of normal noise, 7% lies 1.5 deviations below the mean or further, and 31% half of one.
	low, high := float64(sample[len(sample)*7/100]), float64(sample[len(sample)*31/100])
	return high + (high-low)/2, high - low
}
