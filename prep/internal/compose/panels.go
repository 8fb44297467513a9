package compose

import (
	"context"
	"image"
	"image/color"

	"viewimage/prep/internal/document"
	"viewimage/prep/internal/raster"
	"viewimage/prep/internal/render"
	"viewimage/prep/internal/render/overlay"
)

var markColour = color.NRGBA{R: 255, B: 128, A: 255}

// Panel is one rendered view in the picture of a comparison.
type Panel struct {
	*render.Picture
	Label string
	marks []mark
}

// mark is a box in a panel's pixels. It is drawn last, so that it stays bold if the panel must shrink.
type mark struct {
	box    image.Rectangle
	number string
}

// Mark boxes a part of the area that the panel shows. An empty part gets no box.
func (p *Panel) Mark(part, area image.Rectangle, number string) {
	if !part.Empty() {
		p.marks = append(p.marks, mark{render.Rescale(part.Sub(area.Min), area.Size(), p.Pixels.Size()), number})
	}
}

// leastScale is how far panels shrink to make room for more. Below it, print is no longer legible.
const leastScale = 0.7

// Panels lays groups of panels out in rows, each group's side by side. If the budget cannot hold them all legibly, the
// last groups are left out, though never the first two.
func Panels(ctx context.Context, groups [][]*Panel, budget render.Budget) (*render.Picture, error) {
	scale := 1.0
	corners, size := arrange(groups, scale, budget)
	for !budget.Holds(size) && scale > 0.01 {
		scale *= 0.9
		if scale < leastScale && len(groups) > 2 {
			groups, scale = groups[:len(groups)-1], 1
		}
		corners, size = arrange(groups, scale, budget)
	}
	canvas := image.NewNRGBA(image.Rectangle{Max: size})
	overlay.Fill(canvas, canvas.Rect, boardColour)
	whole := &render.Picture{Pixels: raster.FromNRGBA(canvas)}
	for _, group := range groups {
		for _, p := range group {
			if err := p.drawOn(ctx, canvas, corners[p], scale); err != nil {
				return nil, err
			}
			whole.Changes.Background = joinBackgrounds(whole.Changes.Background, p.Changes.Background)
		}
	}
	return whole, nil
}

// room is what a panel takes with its label.
func (p *Panel) room(scale float64) image.Point {
	size := render.Scaled(p.Pixels.Size(), scale)
	return image.Pt(max(size.X, leastWidth)+gutter, size.Y+overlay.LabelHeight+gutter)
}

// arrange tries rows of several widths, and takes the one that wastes the least, among those that fit if any does.
func arrange(
	groups [][]*Panel, scale float64, budget render.Budget,
) (corners map[*Panel]image.Point, size image.Point) {
	for width := budget.Side; width >= budget.Side/2; width -= max(budget.Side/8, 1) {
		tried, triedSize := inRows(groups, scale, width)
		fits, fitted := budget.Holds(triedSize), corners != nil && budget.Holds(size)
		if corners == nil || fits && !fitted || fits == fitted && triedSize.X*triedSize.Y < size.X*size.Y {
			corners, size = tried, triedSize
		}
	}
	return corners, size
}

func inRows(groups [][]*Panel, scale float64, width int) (corners map[*Panel]image.Point, size image.Point) {
	corners, size = map[*Panel]image.Point{}, image.Pt(gutter, gutter)
	at := size
	for _, group := range groups {
		groupWidth := 0
		for _, p := range group {
			groupWidth += p.room(scale).X
		}
		if at.X > gutter && at.X+groupWidth > width {
			at = image.Pt(gutter, size.Y)
		}
		for _, p := range group {
			corners[p] = at
			at.X += p.room(scale).X
			size = image.Pt(max(size.X, at.X), max(size.Y, at.Y+p.room(scale).Y))
		}
		at.X += 2 * gutter // groups stand further apart than their panels
	}
	return corners, size
}

func (p *Panel) drawOn(ctx context.Context, canvas *image.NRGBA, corner image.Point, scale float64) error {
	picture, size := p.Picture, render.Scaled(p.Pixels.Size(), scale)
	if scale < 1 {
		page := document.FromBitmap(p.Pixels)
		view := render.View{Region: page.Bounds(), Size: size, Glance: true}
		var err error
		if picture, err = render.Render(ctx, page, view); err != nil {
			return err
		}
	}
	m := picture.Pixels.NRGBA()
	for _, mark := range p.marks {
		box := render.Rescale(mark.box, p.Pixels.Size(), size).Inset(-4)
		overlay.Outline(m, box, markColour)
		if mark.number != "" {
			overlay.Label(m, numberCorner(box, m.Rect), mark.number, markColour)
		}
	}
	overlay.Label(canvas, corner, overlay.Shortened(p.Label, p.room(scale).X), boardColour)
	paste(canvas, corner.Add(image.Pt(0, overlay.LabelHeight)), m)
	return nil
}

// numberCorner puts a box's number above it, or inside where there is no room.
func numberCorner(box, bounds image.Rectangle) image.Point {
	const width = 28
	corner := image.Pt(min(max(box.Min.X, 0), bounds.Max.X-width), box.Min.Y-overlay.LabelHeight+2)
	corner.Y = max(corner.Y, 0)
	return corner
}
