package compose

import (
	"context"
	"errors"
	"image"
	"image/color"

	"viewimage/prep/internal/diff"
	"viewimage/prep/internal/document"
	"viewimage/prep/internal/raster"
	"viewimage/prep/internal/render"
	"viewimage/prep/internal/render/levels"
	"viewimage/prep/internal/render/overlay"
)

// CloseIn is the area to show: all changes, with enough around them to tell where they are.
func CloseIn(changes diff.Changes) image.Rectangle {
	var area image.Rectangle
	for _, box := range changes.Boxes {
		area = area.Union(box)
	}
	const margin, leastSide = 32, 128
	grow := image.Pt(max(margin, (leastSide-area.Dx())/2), max(margin, (leastSide-area.Dy())/2))
	grown := image.Rectangle{Min: area.Min.Sub(grow), Max: area.Max.Add(grow)}
	return grown.Intersect(image.Rectangle{Max: changes.Size})
}

// Style is what the panels share.
type Style struct {
	Budget     render.Budget
	Background render.Background
}

const panelSide = 512 // that a small area is magnified to

var markColour = color.NRGBA{R: 255, B: 128, A: 255}

// Panels shows the area that has changes before, after, and with the changes marked.
func Panels(ctx context.Context, pair [2]*document.Page, changes diff.Changes, style Style) (*render.Picture, error) {
	area := CloseIn(changes)
	zoom := min(max(panelSide/max(area.Dx(), area.Dy()), 1), render.MaxZoom)
	b := newBoard(3, area.Size().Mul(zoom), style.Budget)
	var panels [2]*render.Picture
	var errs [2]error
	raster.Bands(len(pair), 1, func(i, _ int) {
		panels[i], errs[i] = panel(ctx, pair[i], area, b.cell, style.Background)
	})
	if err := errors.Join(errs[:]...); err != nil {
		return nil, err
	}
	b.put(0, "before", panels[0].Pixels.NRGBA())
	b.put(1, "after", panels[1].Pixels.NRGBA())

	marked := overlay.Faded(panels[1].Pixels.NRGBA(), b.cell)
	onPanel := func(r image.Rectangle) image.Rectangle { return render.Rescale(r.Sub(area.Min), area.Size(), b.cell) }
	for run := range changes.Runs {
		overlay.Fill(marked, onPanel(run), markColour)
	}
	for _, box := range changes.Boxes {
		overlay.Outline(marked, onPanel(box).Inset(-6), markColour)
	}
	b.put(2, "changes", marked)
	background := joinBackgrounds(panels[0].Changes.Background, panels[1].Changes.Background)
	return &render.Picture{Pixels: raster.FromNRGBA(b.canvas), Changes: render.Changes{Background: background}}, nil
}

// panel draws what a page has of an area, all of which becomes cell.
func panel(
	ctx context.Context, page *document.Page, area image.Rectangle, cell image.Point, background render.Background,
) (*render.Picture, error) {
	part := area.Intersect(page.Bounds())
	if part.Empty() {
		return &render.Picture{Pixels: raster.New(raster.RGBA, image.Point{})}, nil
	}
	view := render.View{Region: part, Size: render.Rescale(part.Sub(part.Min), area.Size(), cell).Size()}
	if zoom := cell.X / area.Dx(); cell == area.Size().Mul(zoom) {
		view.Size, view.Zoom = part.Size(), zoom
	}
	view.Levels.Mode, view.Glance = levels.None, true // stretched apart, the two would not compare
	view.Background = render.Checker                  // it is the same for both, and a change of alpha shows on it
	if _, chosen := background.Colour(); chosen {
		view.Background = background
	}
	return render.Render(ctx, page, view)
}
