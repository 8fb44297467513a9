package tiff

import "viewimage/prep/caveat"

// Photometric interpretations, which say what the first samples of a pixel mean.
const (
	whiteIsZero = 0 // section 4
	blackIsZero = 1
	rgb         = 2 // section 6
	palette     = 3 // section 5
	inks        = 5 // section 16
	yCbCr       = 6 // section 21
	lab         = 8 // section 23
)

// The values of the extraSamples tag that declare alpha (section 18). A 0 there is unspecified data.
const premultiplied, notPremultiplied = 1, 2

const (
	maxSamples = 1<<16 - 1 // the tag is a SHORT
	noAlpha    = -1
)

// bands says what the samples of a pixel are for. Maps and microscopes store any number of measurements as a grey
// image with extra samples. Each of those is a band, and all of them must be within reach.
type bands struct {
	photometric   int
	samples       int
	colours       int // the samples that the photometric interpretation accounts for
	alpha         int // a sample's index, or noAlpha
	premultiplied bool
	guessed       bool // no tag declares the alpha
}

func (d directory) bands() bands {
	b := bands{
		photometric: d.value(photometric, whiteIsZero),
		samples:     min(d.value(samplesPerPixel, 1), maxSamples),
		colours:     1,
		alpha:       noAlpha,
	}
	switch b.photometric {
	case rgb, yCbCr, lab:
		b.colours = 3
	case inks:
		b.colours = 4
	}
	extras := d.values(extraSamples)
	if extras.count() == 0 && b.samples > b.colours && !b.grey() {
		b.alpha, b.guessed = b.colours, true // old writers leave the tag out of RGBA
	}
	// A colour image with unspecified samples is one page however many it has, so the search needs a bound.
	searched := min(extras.count(), b.samples-b.colours)
	if !b.grey() {
		searched = min(searched, 64)
	}
	for i := range searched {
		if kind := extras.at(i); kind == premultiplied || kind == notPremultiplied {
			b.alpha = b.colours + i
			b.premultiplied = kind == premultiplied
			break
		}
	}
	return b
}

func (b bands) grey() bool { return b.photometric == whiteIsZero || b.photometric == blackIsZero }

// count is the number of samples besides alpha.
func (b bands) count() int {
	if b.alpha != noAlpha {
		return b.samples - 1
	}
	return b.samples
}

// asColours reports whether the image has three bands, to be shown as red, green and blue.
func (b bands) asColours() bool { return b.photometric == blackIsZero && b.count() == 3 }

// caveats tell of each band that is not shown as the file declares it.
func (b bands) caveats() (caveats caveat.Set) {
	caveats.AddIf(b.asColours(), caveat.BandsAsColours)
	caveats.AddIf(b.guessed, caveat.AlphaGuessed)
	caveats.AddIf(!b.grey() && b.count() > b.colours, caveat.BandsLeftOut)
	return caveats
}

// pages is the number of pages that the image makes: one for each band, unless it is shown in colour.
func (b bands) pages() int {
	if !b.grey() || b.asColours() {
		return 1
	}
	return max(b.count(), 1)
}

// channels lists the samples that one of those pages shows, with alpha last.
func (b bands) channels(page int) (indices []int) {
	count := b.colours
	if b.asColours() {
		count = 3
	}
	for band := page; band < page+count; band++ {
		if b.alpha != noAlpha && band >= b.alpha {
			indices = append(indices, band+1)
		} else {
			indices = append(indices, band)
		}
	}
	if b.alpha != noAlpha {
		indices = append(indices, b.alpha)
	}
	return indices
}
