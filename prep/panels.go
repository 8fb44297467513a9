package prep

import (
	"context"
	"image"
	"image/color"

	"viewimage/prep/internal/diff"
	"viewimage/prep/internal/raster"
	"viewimage/prep/internal/render/overlay"
	"viewimage/prep/internal/render/resample"
)

// closeIn is the area to show: all changes, with enough around them to tell where they are.
func closeIn(changes diff.Changes) image.Rectangle {
	var area image.Rectangle
	for _, box := range changes.Boxes {
		area = area.Union(box)
	}
	const margin, leastSide = 32, 128
	grow := image.Pt(max(margin, (leastSide-area.Dx())/2), max(margin, (leastSide-area.Dy())/2))
	return image.Rectangle{Min: area.Min.Sub(grow), Max: area.Max.Add(grow)}.Intersect(image.Rectangle{Max: changes.Size})
}

const panelSide = 512 // that a small area is magnified to

var markColour = color.NRGBA{R: 255, B: 128, A: 255}

// drawPanels shows the job's region before, after, and with its changes marked.
func drawPanels(before, after *raster.Image, changes diff.Changes) step {
	return func(ctx context.Context, j *job) error {
		area := j.region
		zoom := min(max(panelSide/max(area.Dx(), area.Dy()), 1), maxZoom)
		board := overlay.NewBoard(3, area.Size().Mul(zoom), j.options.Budget.holds)
		var panels [2]*image.NRGBA
		raster.Bands(len(panels), 1, func(i, _ int) { panels[i] = j.panel(ctx, []*raster.Image{before, after}[i], board.Cell) })
		board.Place(0, "before", panels[0])
		board.Place(1, "after", panels[1])

		marked := overlay.Faded(panels[1], board.Cell)
		onPanel := func(r image.Rectangle) image.Rectangle { return rescale(r.Sub(area.Min), area.Size(), board.Cell) }
		for run := range changes.Runs {
			overlay.Fill(marked, onPanel(run), markColour)
		}
		for _, box := range changes.Boxes {
			overlay.Outline(marked, onPanel(box).Inset(-6), markColour)
		}
		board.Place(2, "changes", marked)
		j.pixels = raster.FromNRGBA(board.Canvas)
		return nil
	}
}

// panel scales what m has of the job's region, all of which becomes cell.
func (j *job) panel(ctx context.Context, m *raster.Image, cell image.Point) *image.NRGBA {
	part := j.region.Intersect(image.Rectangle{Max: m.Size()})
	if part.Empty() {
		return &image.NRGBA{}
	}
	one := &job{zoom: 1, out: &Image{}}
	want := raster.Want{Region: part, Size: rescale(part.Sub(part.Min), j.region.Size(), cell).Size(), FullChroma: true}
	if cell.X%j.region.Dx() == 0 && cell == j.region.Size().Mul(cell.X/j.region.Dx()) {
		one.zoom, want.Size = cell.X/j.region.Dx(), part.Size()
	}
	one.pixels = resample.Scale(m, want)
	background := j.options.Background
	if _, chosen := background.colour(); !chosen {
		background = "checker" // the same for both, and a change of alpha shows
	}
	one.layOn(background)
	_ = magnify(ctx, one) // it cannot fail
	return one.pixels.NRGBA()
}
