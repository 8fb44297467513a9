package render

import "viewimage/prep/internal/raster"

const (
	white     Background = "#ffffff"
	lightGrey Background = "#c0c0c0"
	midGrey   Background = "#808080"
	darkGrey  Background = "#404040"
)

// contrasting picks a background on which nothing vanishes. What borders the transparency counts first: dark arrows
// between pale boxes would vanish on dark grey, a white name beside a logo on white, and a sheet of both kinds needs
// the grey between. Failing that, a mostly light picture gets dark grey, one with a white word light grey, and any
// other white.
func contrasting(p raster.Plane) Background {
	const shortWord = 24 // pixels of border
	c := takeCensus(p)
	someWhite, someDark := 10*c.whiteBorder > c.border, 50*c.darkBorder > c.border
	switch {
	case someWhite && someDark:
		return midGrey
	case 5*c.whiteBorder > c.border, 2*c.light > c.visible && !someDark:
		return darkGrey
	case c.lostOnWhite >= shortWord:
		return lightGrey
	}
	return white
}

// census counts what a background has to set off.
type census struct {
	visible, light                  int // sums of alpha
	border, darkBorder, whiteBorder int // visible pixels beside empty ones
	lostOnWhite                     int // the white ones among those that would not show at all
}

func takeCensus(p raster.Plane) (c census) {
	stride := p.Stride()
	empty := func(at int) bool { return at >= 0 && at < len(p.Pix) && p.Pix[at+3] < 128 }
	inked := func(at int) bool { return at >= 0 && at < len(p.Pix) && !empty(at) && !isWhite(p.Pix[at:]) }
	beside := func(at int, is func(int) bool) bool { return is(at-4) || is(at+4) || is(at-stride) || is(at+stride) }
	for at := 0; at < len(p.Pix); at += 4 {
		pixel := p.Pix[at : at+4]
		alpha := int(pixel[3])
		if alpha == 0 {
			continue
		}
		c.visible += alpha
		if luma := (77*int(pixel[0]) + 150*int(pixel[1]) + 29*int(pixel[2])) >> 8; luma >= 176 {
			c.light += alpha
		}
		if alpha < 128 || !beside(at, empty) {
			continue
		}
		c.border++
		if max(pixel[0], pixel[1], pixel[2]) < 112 {
			c.darkBorder++
		} else if isWhite(pixel) && !beside(at, inked) { // and so no mere fringe of a shape
			if c.whiteBorder++; min(pixel[0], pixel[1], pixel[2]) >= 245 {
				c.lostOnWhite++
			}
		}
	}
	return c
}

func isWhite(pixel []byte) bool { return min(pixel[0], pixel[1], pixel[2]) >= 224 }
