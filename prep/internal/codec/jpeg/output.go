package jpeg

import (
	"image"
	"image/color"

	"viewimage/prep/internal/raster"
)

// grid says where the samples of the window lie, for a channel with these sampling factors.
func (d *decoder) grid(h, v, side int) raster.Grid {
	unit := image.Pt(8*d.maxH, 8*d.maxV)
	corner := image.Pt(d.window.Min.X*unit.X, d.window.Min.Y*unit.Y)
	// The last MCUs are padded beyond the picture's edge (A.2.4).
	end := image.Pt(min(d.window.Max.X*unit.X, d.size.X), min(d.window.Max.Y*unit.Y, d.size.Y))
	pixels := end.Sub(corner)
	return raster.Grid{
		Size: image.Pt(ceilDiv(pixels.X*h*side, unit.X), ceilDiv(pixels.Y*v*side, unit.Y)),
		Left: float64(corner.X), Top: float64(corner.Y),
		StepX: float64(unit.X) / float64(h*side), StepY: float64(unit.Y) / float64(v*side),
		Subsampled: d.subsampled(),
	}
}

// start starts the sink, and returns the function that gives it a band.
func (d *decoder) start(sink raster.Sink) func(*band) {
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
	return func(b *band) {
		for i, p := range b.planes {
			rowsAbove := (b.row - d.window.Min.Y) * p.Height
			for y := range min(p.Height, grids[i].Size.Y-rowsAbove) {
				sink.Row(i, p.Row(y)[:grids[i].Size.X])
			}
		}
	}
}

// startInterleaved is start for RGB, CMYK and YCCK files. They are rarely subsampled, so samples are just repeated.
func (d *decoder) startInterleaved(sink raster.Sink) func(*band) {
	model, n, side := raster.RGB, len(d.channels), d.channels[0].side
	if n == 4 {
		model = raster.CMYK
	}
	grid, height := d.grid(d.maxH, d.maxV, side), d.maxV*side
	sink.Start(model, grid)
	row := make([]byte, n*grid.Size.X)
	return func(b *band) {
		rowsAbove := (b.row - d.window.Min.Y) * height
		for y := range min(height, grid.Size.Y-rowsAbove) {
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
	}
}

// toInk undoes Adobe's conventions, which viewers assume of every such file:
// inks are inverted, and may be coded as YCC.
func (f *file) toInk(row []byte) {
	ycck := f.isYCCK()
	for p := row; len(p) >= 4; p = p[4:] {
		p[3] = ^p[3]
		if ycck {
			p[0], p[1], p[2] = color.YCbCrToRGB(p[0], p[1], p[2])
		} else {
			p[0], p[1], p[2] = ^p[0], ^p[1], ^p[2]
		}
	}
}

// isYCCK reports whether the first three of four components are coded as YCbCr.
func (f *file) isYCCK() bool { return f.adobe != nil && f.adobe[adobeTransform] != 0 }
