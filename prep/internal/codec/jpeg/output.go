package jpeg

import (
	"image"
	"image/color"

	"viewimage/prep/internal/raster"
)

// grid places the samples of the window for a channel with these sampling factors.
func (d *decoder) grid(h, v, side int) raster.Grid {
	corner := image.Pt(d.window.Min.X*8*d.maxH, d.window.Min.Y*8*d.maxV)
	pixels := image.Pt(min(d.window.Max.X*8*d.maxH, d.size.X), min(d.window.Max.Y*8*d.maxV, d.size.Y)).Sub(corner)
	return raster.Grid{
		Size: image.Pt(ceilDiv(pixels.X*h*side, 8*d.maxH), ceilDiv(pixels.Y*v*side, 8*d.maxV)),
		Left: float64(corner.X), Top: float64(corner.Y),
		StepX: float64(8*d.maxH) / float64(h*side), StepY: float64(8*d.maxV) / float64(v*side),
		Subsampled: d.subsampled(),
	}
}

// start starts the sink, and returns the function that gives it a band.
func (d *decoder) start(sink raster.Sink) func(*band) error {
	if !d.grayOrYCbCr() {
		return d.startInterleaved(sink)
	}
	model, grids := raster.YCbCr, []raster.Grid{}
	if len(d.channels) == 1 {
		model = raster.Gray
	}
	for _, c := range d.channels {
		grids = append(grids, d.grid(c.h, c.v, c.side))
	}
	sink.Start(model, grids...)
	return func(b *band) error {
		for i, p := range b.planes {
			for y := range min(p.Height, grids[i].Size.Y-(b.row-d.window.Min.Y)*p.Height) {
				sink.Row(i, p.Row(y)[:grids[i].Size.X])
			}
		}
		return nil
	}
}

// startInterleaved is start for RGB, CMYK and YCCK files.
func (d *decoder) startInterleaved(sink raster.Sink) func(*band) error {
	model, n, side := raster.RGB, len(d.channels), d.channels[0].side
	if n == 4 {
		model = raster.CMYK
	}
	grid, height := d.grid(d.maxH, d.maxV, side), d.maxV*side
	sink.Start(model, grid)
	row := make([]byte, n*grid.Size.X)
	return func(b *band) error {
		for y := range min(height, grid.Size.Y-(b.row-d.window.Min.Y)*height) {
			for i, c := range d.channels {
				samples := b.planes[i].Row(y * c.v / d.maxV)
				for x := range grid.Size.X {
					row[n*x+i] = samples[x*c.h/d.maxH]
				}
			}
			if model == raster.CMYK {
				d.toInk(row)
			}
			sink.Row(0, row)
		}
		return nil
	}
}

// toInk undoes Adobe's conventions, which viewers assume of every such file:
// inks are inverted, and may be coded as YCC.
func (f *file) toInk(row []byte) {
	ycck := f.adobe != nil && f.adobe[11] != 0
	for p := row; len(p) >= 4; p = p[4:] {
		if p[3] = ^p[3]; ycck {
			p[0], p[1], p[2] = color.YCbCrToRGB(p[0], p[1], p[2])
		} else {
			p[0], p[1], p[2] = ^p[0], ^p[1], ^p[2]
		}
	}
}
