package tiff

import (
	"context"
	"image"
	"image/color"

	"viewimage/env/fault"
	"viewimage/prep/internal/raster"
	"viewimage/prep/internal/render/colour"
)

// decode hands on only the rows that are wanted.
func (l *layout) decode(ctx context.Context, want raster.Want, sink raster.Sink) error {
	if err := l.checkSamples(); err != nil {
		return err
	}
	model, convert, err := l.converter()
	if err != nil {
		return err
	}
	// The rows start with the first of a tile, since those are decompressed in any case.
	top, bottom := want.Region.Min.Y-want.Region.Min.Y%l.tile.Y, want.Region.Max.Y
	grid := raster.Pixels(image.Pt(l.size.X, bottom-top))
	grid.Top = float64(top)
	sink.Start(model, grid)
	return l.readBytes(ctx, top, bottom, func(samples []byte) { sink.Row(0, convert(samples)) })
}

// directModels are for the kinds of sample that are pixels already. openTile turns YCbCr into RGB.
var directModels = map[int]raster.Model{blackIsZero: raster.Gray, rgb: raster.RGB, yCbCr: raster.RGB, inks: raster.CMYK}

// converter returns what turns a row of the page's 8-bit channels into pixels. That may change the row.
func (l *layout) converter() (raster.Model, func(samples []byte) []byte, error) {
	colourOf := l.colourReader()
	if colourOf == nil {
		return 0, nil, fault.Unsupported.Errorf("colour kind %d with %d samples", l.photometric, l.samples)
	}
	if model, ok := directModels[l.photometric]; ok && !l.hasAlpha {
		return model, func(samples []byte) []byte { return samples }, nil
	}
	if l.photometric == whiteIsZero && !l.hasAlpha {
		return raster.Gray, invert, nil
	}
	if l.photometric == rgb && !l.premultiplied {
		return raster.RGBA, func(samples []byte) []byte { return samples }, nil
	}
	channels, pixels := len(l.channels), make([]byte, 4*l.size.X)
	return raster.RGBA, func(samples []byte) []byte {
		for x := range l.size.X {
			pixel := colourOf(samples[x*channels:])
			if l.hasAlpha {
				pixel[3] = samples[(x+1)*channels-1]
			}
			*(*[4]byte)(pixels[4*x:]) = pixel
		}
		if l.premultiplied {
			raster.Unpremultiply(pixels)
		}
		return pixels
	}, nil
}

func invert(samples []byte) []byte {
	for i, v := range samples {
		samples[i] = ^v
	}
	return samples
}

// colourReader returns what gives the opaque RGBA of a pixel's channels, or nil for a kind that we lack.
func (l *layout) colourReader() func(s []byte) [4]byte {
	const cmyk = 1 // the usual set of inks
	switch {
	case l.photometric == whiteIsZero:
		return func(s []byte) [4]byte { return [4]byte{^s[0], ^s[0], ^s[0], 255} }
	case l.photometric == blackIsZero:
		return func(s []byte) [4]byte { return [4]byte{s[0], s[0], s[0], 255} }
	case l.photometric == rgb, l.photometric == yCbCr && !l.planar:
		return func(s []byte) [4]byte { return [4]byte{s[0], s[1], s[2], 255} }
	case l.photometric == inks && l.value(inkSet, cmyk) == cmyk:
		return func(s []byte) [4]byte {
			r, g, b := color.CMYKToRGB(s[0], s[1], s[2], s[3])
			return [4]byte{r, g, b, 255}
		}
	case l.photometric == lab && l.depth >= 8: // L* spans 0 to 100, and a* and b* are signed
		const whitePoint, xOfD50, xOfD65 = 318, 0.3457, 0.3127
		isD65 := l.fractions(whitePoint, xOfD50, 0)[0] < (xOfD50+xOfD65)/2
		return func(s []byte) [4]byte {
			c := colour.FromLab(float64(s[0])*100/255, float64(int8(s[1])), float64(int8(s[2])), isD65)
			return [4]byte{c[0], c[1], c[2], 255}
		}
	case l.photometric == palette && l.depth <= 8 && l.values(colorMap).count() == 3<<l.depth:
		table := readPalette(l.values(colorMap))
		return func(s []byte) [4]byte { return table[s[0]] }
	}
	return nil
}

// readPalette reads a colour map (section 5): all the reds, then the greens, then the blues, of 16 bits each.
func readPalette(colours values) (table [256][4]byte) {
	shift := 0 // some writers store 8-bit values
	for i := range colours.count() {
		if colours.at(i) > 255 {
			shift = 8
		}
	}
	entries := colours.count() / 3
	for i := range entries {
		for c := range 3 {
			table[i][c] = byte(colours.at(c*entries+i) >> shift)
		}
		table[i][3] = 255
	}
	return table
}
