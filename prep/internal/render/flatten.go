package render

import (
	"context"
	"encoding/hex"
	"errors"
	"slices"
	"strings"

	"viewimage/prep/internal/document"
	"viewimage/prep/internal/raster"
)

// Background says what transparency is laid on: one of these, or "#rrggbb". Empty means Auto.
type Background string

// The backgrounds that are no colour.
const (
	Auto    Background = "auto"
	Keep    Background = "keep"
	Checker Background = "checker"
)

// Colour is the red, green and blue of a background that is a colour.
func (b Background) Colour() (rgb []byte, ok bool) {
	digits, ok := strings.CutPrefix(string(b), "#")
	rgb, err := hex.DecodeString(digits)
	return rgb, ok && err == nil && len(rgb) == 3
}

// flatten lays transparency on the background, since providers drop or blacken it.
func flatten(_ context.Context, _ *document.Page, view View, p *Picture) error {
	if view.Background != Keep {
		p.layOn(view.Background)
	}
	return nil
}

const checkerSide = 8

func (p *Picture) layOn(background Background) {
	if !p.Pixels.Transparent() {
		return
	}
	plane := p.Pixels.Planes[0]
	if _, chosen := background.Colour(); !chosen && background != Checker {
		background = contrasting(plane)
	}
	p.Changes.Background = string(background)
	squares := [2][]byte{{0xcc, 0xcc, 0xcc}, {0x99, 0x99, 0x99}}
	if rgb, ok := background.Colour(); ok {
		squares = [2][]byte{rgb, rgb}
	}
	raster.Bands(plane.Height, 64, func(top, bottom int) {
		for y := top; y < bottom; y++ {
			row := plane.Row(y)
			for x := range plane.Width {
				if pixel := row[4*x : 4*x+4]; pixel[3] != 255 {
					blend(pixel, squares[(x/checkerSide+y/checkerSide)%2])
				}
			}
		}
	})
}

// blend makes an RGBA pixel opaque, over the colour behind it.
func blend(pixel, behind []byte) {
	alpha := int(pixel[3])
	for c := range 3 {
		pixel[c] = byte((int(pixel[c])*alpha + int(behind[c])*(255-alpha) + 127) / 255)
	}
	pixel[3] = 255
}

// Validate reports whether b is one of the allowed forms.
func (b Background) Validate() error {
	if _, isColour := b.Colour(); !isColour && !slices.Contains([]Background{"", Auto, Keep, Checker}, b) {
		return errors.New("must be auto, keep, checker or #rrggbb")
	}
	return nil
}
