package compare

import (
	"context"
	"errors"
	"fmt"
	"image"
	"slices"

	"viewimage/prep/internal/compose"
	"viewimage/prep/internal/diff"
	"viewimage/prep/internal/document"
	"viewimage/prep/internal/raster"
	"viewimage/prep/internal/render"
)

// The pages of a long document are not kept, so what the picture may need of each is cut out as it is compared.

const (
	maxCloseUps = 12
	margin      = 24 // around a change, so that one can tell where it is
	maxZoom     = 4
)

var (
	leastArea     = image.Pt(160, 64)  // of a close-up, in the pixels that were compared
	comfortable   = image.Pt(480, 320) // that a small close-up is magnified to
	largestPanel  = image.Pt(1000, 500)
	overviewSize  = image.Pt(800, 640)
	smallOverview = image.Pt(320, 320) // where nothing has changed
)

// closeUp is the panels of one change, by side. A side that lacks the page has none.
type closeUp [2]*compose.Panel

// overview is the first pair of pages that has changes, or else one that differs.
type overview struct {
	pages      pair
	sizes      [2]image.Point
	panels     [2]*compose.Panel
	hasChanges bool
}

// wantsCloseUp holds for a change that may yet be among the first.
func (c *comparison) wantsCloseUp(change Change) bool {
	ahead := 0
	for _, count := range c.ranked[:rank(change)+1] {
		ahead += count
	}
	return ahead < maxCloseUps && c.From.Skip == 0
}

// addLateCloseUps is for the changes that were not known to be among the first while their pixels were at hand.
func (c *comparison) addLateCloseUps(ctx context.Context) (err error) {
	for i, change := range c.Changes[:min(len(c.Changes), maxCloseUps)] {
		if change.closeUp == nil && change.Failure == nil {
			if c.Changes[i].closeUp, err = c.lateCloseUp(ctx, change); err != nil && !cannotBeDrawn(err) {
				return err
			}
		}
	}
	return nil
}

func (c *comparison) lateCloseUp(ctx context.Context, change Change) (*closeUp, error) {
	shown := &closeUp{}
	for side, box := range []image.Rectangle{change.Before, change.After} {
		if box.Empty() {
			continue
		}
		page, err := change.reopen(ctx, side)
		if err != nil {
			return nil, err
		}
		area := around(box, page.Bounds(), 1)
		if area.Empty() {
			continue
		}
		if shown[side], err = c.panel(ctx, page, area, roomFor(area, 1)); err != nil {
			return nil, err
		}
		shown[side].Mark(box, area, "")
	}
	if *shown == (closeUp{}) {
		return nil, nil
	}
	return shown, nil
}

func (c *comparison) wholePage(ctx context.Context, side int, page *document.Page) (shown *closeUp, err error) {
	shown = &closeUp{}
	shown[side], err = c.panel(ctx, page, page.Bounds(), image.Pt(largestPanel.Y, largestPanel.Y))
	return shown, err
}

// closeIn shows the same extent around a change on both sides. A side that lacks it shows the same place.
func (c *comparison) closeIn(
	ctx context.Context, sides [2]drawn, change diff.Change, scale float64,
) (shown *closeUp, err error) {
	spots := [2]image.Rectangle{change.Before, change.After}
	if change.Kind == diff.Moved && change.Before.Overlaps(change.After) && scale == 1 {
		both := change.Before.Union(change.After) // only against a fixed frame does a short move show
		spots = [2]image.Rectangle{both, both}
	}
	times := func(r image.Rectangle, f float64) image.Rectangle {
		at := func(v int) int { return int(float64(v) * f) }
		return image.Rect(at(r.Min.X), at(r.Min.Y), at(r.Max.X), at(r.Max.Y))
	}
	if spots[Before].Empty() {
		spots[Before] = times(spots[After], 1/scale)
	} else if spots[After].Empty() {
		spots[After] = times(spots[Before], scale)
	}
	shown = &closeUp{}
	var errs [2]error
	raster.Bands(len(sides), 1, func(side, _ int) {
		// The larger side shows more pixels in the same room.
		enlarged := []float64{max(1, 1/scale), max(1, scale)}[side]
		pixels := sides[side].pixels
		area := around(spots[side], whole(pixels), enlarged)
		if area.Empty() {
			return
		}
		shown[side], errs[side] = c.panel(ctx, document.FromBitmap(pixels), area, roomFor(area, enlarged))
		if errs[side] == nil {
			shown[side].Mark([]image.Rectangle{change.Before, change.After}[side], area, "")
		}
	})
	return shown, errors.Join(errs[:]...)
}

// roomFor magnifies a small area by a whole factor, and bounds a large one.
func roomFor(area image.Rectangle, enlarged float64) image.Point {
	size := render.Scaled(area.Size(), 1/enlarged)
	size = size.Mul(min(max(min(comfortable.X/size.X, comfortable.Y/size.Y), 1), maxZoom))
	return image.Pt(min(size.X, largestPanel.X), min(size.Y, largestPanel.Y))
}

// around is a spot with its surroundings, within bounds.
func around(spot, bounds image.Rectangle, enlarged float64) image.Rectangle {
	least, room := render.Scaled(leastArea, enlarged), int(margin*enlarged)
	grow := image.Pt(max(room, (least.X-spot.Dx())/2), max(room, (least.Y-spot.Dy())/2))
	return image.Rectangle{Min: spot.Min.Sub(grow), Max: spot.Max.Add(grow)}.Intersect(bounds)
}

// panel renders an area of a page as large as fits the room. Where that is a whole factor, its pixels stay square.
func (c *comparison) panel(
	ctx context.Context, page *document.Page, area image.Rectangle, room image.Point,
) (*compose.Panel, error) {
	// Checks are the same for both sides, and a change of alpha shows on them.
	view := render.View{Region: area, Background: render.Checker, Glance: true}
	if _, chosen := c.Background.Colour(); chosen {
		view.Background = c.Background
	}
	scale := min(float64(room.X)/float64(area.Dx()), float64(room.Y)/float64(area.Dy()))
	view.Size = render.Scaled(area.Size(), scale)
	if !page.Vector && (scale >= 2 || scale == 1) {
		view.Size, view.Zoom = area.Size(), min(int(scale), maxZoom)
	}
	picture, err := render.Render(ctx, page, view)
	if err != nil {
		return nil, err
	}
	return &compose.Panel{Picture: picture}, nil
}

// keepOverview shows the page after, and the one before too if something is gone from where it was.
func (c *comparison) keepOverview(ctx context.Context, p pair, sides [2]drawn, changes []diff.Change) error {
	if c.overview != nil && (c.overview.hasChanges || len(changes) == 0) {
		return nil
	}
	o, room := &overview{pages: p, hasChanges: len(changes) > 0}, overviewSize
	if !o.hasChanges {
		room = smallOverview
	}
	needsBefore := slices.ContainsFunc(changes, func(c diff.Change) bool { return c.After.Empty() })
	var errs [2]error
	raster.Bands(len(sides), 1, func(side, _ int) {
		d := sides[side]
		o.sizes[side] = d.page.Upright()
		if side == After || needsBefore {
			o.panels[side], errs[side] = c.panel(ctx, document.FromBitmap(d.pixels), whole(d.pixels), room)
		}
	})
	c.overview = o
	return errors.Join(errs[:]...)
}

// draw lays out the overview with a numbered box for each change, and then the close-ups.
func (c *comparison) draw(ctx context.Context) (*render.Picture, error) {
	var groups [][]*compose.Panel
	if c.overview != nil {
		groups = append(groups, c.labelledOverview())
	}
	for i, change := range c.Changes[:min(len(c.Changes), maxCloseUps)] {
		if change.closeUp == nil {
			continue
		}
		var group []*compose.Panel
		for side, panel := range change.closeUp {
			if panel != nil {
				panel.Label = fmt.Sprintf("%d %s", i+1, c.sideName(side, change.Pages))
				group = append(group, panel)
			}
		}
		groups = append(groups, group)
	}
	picture, err := compose.Panels(ctx, groups, c.Budget)
	if err == nil {
		picture.Caveats = c.Caveats
	}
	return picture, err
}

func (c *comparison) labelledOverview() (group []*compose.Panel) {
	o := c.overview
	for i, change := range c.Changes {
		side, box := After, change.After
		if box.Empty() {
			side, box = Before, change.Before
		}
		if change.Pages == o.pages && o.panels[side] != nil {
			o.panels[side].Mark(box, image.Rectangle{Max: o.sizes[side]}, fmt.Sprint(i+1))
		}
	}
	for side, panel := range o.panels {
		if panel != nil {
			panel.Label = c.sideName(side, o.pages)
			group = append(group, panel)
		}
	}
	return group
}

func (c *comparison) sideName(side int, p pair) string {
	name := []string{"before", "after"}[side]
	switch doc := c.Documents[side]; {
	case doc.Label != nil:
		return name + ", " + doc.Label(p[side])
	case doc.Pages > 1:
		return fmt.Sprintf("%s, page %d", name, p[side]+1)
	}
	return name
}
