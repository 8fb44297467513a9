package compare

import (
	"cmp"
	"context"
	"errors"
	"image"
	"math"
	"slices"

	"viewimage/env/fault"
	"viewimage/prep/caveat"
	"viewimage/prep/internal/diff"
	"viewimage/prep/internal/document"
	"viewimage/prep/internal/raster"
	"viewimage/prep/internal/render"
	"viewimage/prep/internal/render/levels"
)

// drawn is a page and its pixels, as they are compared.
type drawn struct {
	page   *document.Page
	pixels *raster.Image

	stretched bool // it is data, whose values mean themselves and no brightness
	clipped   bool
	converted bool // to sRGB, which cannot tell apart the colours outside it
	asStored  bool // nothing has turned it, or converted its colours
}

func (d drawn) picture() diff.Picture {
	picture := diff.Picture{Pixels: d.pixels, Lossy: d.page.Photo, Drawing: d.page.Vector}
	if d.asStored && d.page.Format == "jpeg" {
		picture.JPEG = d.page.Stripped
	}
	return picture
}

// toSource maps a rectangle of the pixels to the page. They differ only for a drawing.
func (d drawn) toSource(r image.Rectangle) image.Rectangle {
	if r.Empty() {
		return image.Rectangle{}
	}
	return render.Rescale(r, d.pixels.Size(), d.page.Upright())
}

func (d drawn) toPixels(r image.Rectangle) image.Rectangle {
	return render.Rescale(r.Intersect(d.page.Bounds()), d.page.Upright(), d.pixels.Size())
}

func (c *comparison) comparePair(ctx context.Context, p pair) (err error) {
	defer fault.Catch(&err)
	files, pages, err := c.open(ctx, p)
	haveText := files[Before] != nil && files[After] != nil && files[Before].Text != nil && files[After].Text != nil
	if haveText && (err == nil || cannotBeDrawn(err)) {
		return c.compareMembers(ctx, p, files)
	}
	if err != nil {
		return err
	}
	if p[Before] == absent || p[After] == absent {
		return c.addLonePage(ctx, p, pages)
	}
	if files[Before].Pages > 1 || files[After].Pages > 1 {
		return c.compareMembers(ctx, p, files)
	}
	return c.withBoth(ctx, pages, c.sizes(pages), func(ctx context.Context, sides [2]drawn) error {
		return c.explain(ctx, p, sides, sides)
	})
}

func (c *comparison) addLonePage(ctx context.Context, p pair, pages [2]*document.Page) error {
	side, change := After, Change{Change: diff.Change{Kind: diff.Added}, Pages: p, WholePage: true}
	if p[After] == absent {
		side, change.Kind = Before, diff.Removed
		change.Before = pages[Before].Bounds()
	} else {
		change.After = pages[After].Bounds()
	}
	change.PageSize = pages[side].Upright()
	if c.wantsCloseUp(change) {
		var err error
		if change.closeUp, err = c.wholePage(ctx, side, pages[side]); err != nil {
			return OnSide(side, err)
		}
	}
	c.add(change)
	return nil
}

// sizes are those at which two pages are compared. A web page has its own. Other drawings share the scale at which the
// larger is shown, and one that meets a picture of its own shape is drawn at that picture's size.
func (c *comparison) sizes(pages [2]*document.Page) [2]image.Point {
	sizes := [2]image.Point{pages[Before].Upright(), pages[After].Upright()}
	if pages[Before].Density+pages[After].Density > 0 {
		for side, page := range pages {
			sizes[side] = sizes[side].Mul(max(page.Density, 1))
		}
		return sizes
	}
	if pages[Before].Vector && pages[After].Vector {
		scale := math.Inf(1)
		for side, page := range pages {
			shown := render.Fitted(page, page.Bounds(), c.Budget).Size
			scale = min(scale, float64(max(shown.X, shown.Y))/float64(max(sizes[side].X, sizes[side].Y)))
		}
		if scale > 1 { // in whole pixels, a block that moves by whole points is drawn just as before
			scale = math.Max(math.Floor(scale), 2)
		}
		return [2]image.Point{render.Scaled(sizes[Before], scale), render.Scaled(sizes[After], scale)}
	}
	for side, page := range pages {
		other := sizes[1-side]
		scaled := render.Scaled(sizes[side], float64(other.X)/float64(sizes[side].X))
		if page.Vector && !c.Rules.Exact && max(scaled.Y-other.Y, other.Y-scaled.Y) <= 2 {
			sizes[side] = other
		}
	}
	return sizes
}

// withBoth renders two pages once there is memory for them, for the time of use.
func (c *comparison) withBoth(
	ctx context.Context, pages [2]*document.Page, sizes [2]image.Point, use func(context.Context, [2]drawn) error,
) error {
	bitmaps := raster.Bytes(sizes[Before], 4) + raster.Bytes(sizes[After], 4)
	if bitmaps > raster.MaxMemory {
		return fault.TooLarge.Errorf("comparing them would take %d MiB where the limit is %d; "+
			"give inspect_image the same `region` of each",
			bitmaps>>20, raster.MaxMemory>>20)
	}
	memory := bitmaps + pages[Before].Memory + pages[After].Memory
	return c.Memory.Reserve(ctx, memory, func(ctx context.Context) error {
		var pictures [2]*render.Picture
		var errs [2]error
		draw := func(side int, how levels.Request) {
			view := render.Exact(pages[side])
			view.Size, view.Levels = sizes[side], how
			if pictures[side], errs[side] = render.Render(ctx, pages[side], view); errs[side] != nil {
				errs[side] = OnSide(side, errs[side])
			}
		}
		drawBoth := func(how levels.Request) {
			if memory > raster.MaxMemory {
				draw(Before, how)
				draw(After, how)
			} else {
				raster.Together(func() { draw(Before, how) }, func() { draw(After, how) })
			}
		}
		drawBoth(levels.Request{})
		shared, stretched := sharedLevels(pictures)
		if stretched {
			drawBoth(shared)
		}
		if err := errors.Join(errs[:]...); err != nil {
			return err
		}
		c.Caveats = c.Caveats.With(pictures[Before].Caveats...).With(pictures[After].Caveats...)
		isUndrawn := func(c caveat.Caveat) bool { return c.Undrawn }
		c.PartsUndrawn = c.PartsUndrawn || slices.ContainsFunc(c.Caveats, isUndrawn) && !c.areSameFile()
		var sides [2]drawn
		for side, p := range pictures {
			asStored := !p.Changes.Turned && !p.Changes.Converted && !stretched
			clipped := p.Caveats.Has(caveat.Floats)
			sides[side] = drawn{pages[side], p.Pixels, stretched, clipped, p.Changes.Converted, asStored}
		}
		return use(ctx, sides)
	})
}

// sharedLevels is the one range for both, if either needed a stretch. Stretched apart, they would not compare.
func sharedLevels(pictures [2]*render.Picture) (shared levels.Request, stretched bool) {
	shared = levels.Request{Mode: levels.Fixed, Min: math.Inf(1), Max: math.Inf(-1)}
	for _, p := range pictures {
		if p != nil && p.Levels != nil && p.Levels.Stretch != nil {
			shared.Min, shared.Max = min(shared.Min, p.Levels.Stretch.Min), max(shared.Max, p.Levels.Stretch.Max)
		}
	}
	return shared, shared.Min < shared.Max
}

// explain tells how the compared pixels differ, and shows the sides.
func (c *comparison) explain(ctx context.Context, p pair, sides, compared [2]drawn) error {
	rules := c.Rules
	rules.Ignore = nil
	for _, r := range c.Rules.Ignore {
		rules.Ignore = append(rules.Ignore, sides[After].toPixels(r))
	}
	found, err := c.findDifferences(ctx, compared)
	if err != nil {
		return err
	}
	if p == c.firstPair() && sides == compared && sides[Before].pixels.Size() == sides[Before].page.Upright() &&
		sides[After].pixels.Size() == sides[After].page.Upright() {
		c.setFirst(p, sides, found.pixels)
	}
	c.Differs = c.Differs || found.any
	if found.pixels.Count == 0 {
		c.scales = append(c.scales, sourceScale(1, sides))
		return nil
	}
	explanation, err := c.explainDifferences(ctx, found, compared, rules)
	if err != nil {
		return err
	}
	scale := sourceScale(explanation.Scale, sides)
	if c.scales = append(c.scales, scale); scale != 1 && explanation.Scale == 1 && !rules.Exact {
		explanation.Changes = withoutSlightMoves(explanation.Changes, sides)
	}
	if c.areVideoFrames(sides) && !rules.Exact {
		explanation.Changes = withoutGrain(explanation.Changes, compared)
	}
	c.Lossy = c.Lossy || !rules.Exact && (sides[Before].page.Photo || sides[After].page.Photo)
	c.Redrawn = c.Redrawn || explanation.Redrawn
	for _, change := range explanation.Changes {
		if err := c.addOnPage(ctx, p, sides, change, explanation.Scale); err != nil {
			return err
		}
	}
	return c.keepOverview(ctx, p, sides, explanation.Changes)
}

// withoutSlightMoves is for a page that is drawn at a picture's scale. Programs round its places differently there:
// a dense screen to its own pixels, and a browser that only emulates one to the page's.
func withoutSlightMoves(changes []diff.Change, sides [2]drawn) []diff.Change {
	const slight = 2 // source pixels
	reach := int(slight * max(sides[Before].enlargement(), sides[After].enlargement(), 1))
	return slices.DeleteFunc(slices.Clone(changes), func(change diff.Change) bool {
		by := change.After.Min.Sub(change.Before.Min)
		return change.Kind == diff.Moved && max(by.X, -by.X, by.Y, -by.Y) <= reach
	})
}

func (c *comparison) addOnPage(
	ctx context.Context, p pair, sides [2]drawn, inPixels diff.Change, scale float64,
) (err error) {
	change := Change{Change: inPixels, Pages: p, PageSize: sides[After].page.Upright()}
	change.Scale = sourceScale(scale, sides)
	change.Before, change.After = sides[Before].toSource(inPixels.Before), sides[After].toSource(inPixels.After)
	if inPixels.After.Empty() {
		change.PageSize = sides[Before].page.Upright()
	}
	if c.wantsCloseUp(change) {
		change.closeUp, err = c.closeIn(ctx, sides, inPixels, scale)
	}
	c.add(change)
	return err
}

// sourceScale turns a scale between pixels into one between the pages, to two decimals.
func sourceScale(scale float64, sides [2]drawn) float64 {
	return math.Round(100*scale*sides[Before].enlargement()/sides[After].enlargement()) / 100
}

func (d drawn) enlargement() float64 { return float64(d.pixels.Size().X) / float64(d.page.Upright().X) }

// firstPair is the pages whose pixels are counted.
func (c *comparison) firstPair() pair {
	if c.Page == nil {
		return pair{0, 0}
	}
	return c.onePair(*c.Page)
}

func (c *comparison) setFirst(p pair, sides [2]drawn, pixels diff.Changes) {
	c.First, c.FirstPages = [2]*document.Page{sides[Before].page, sides[After].page}, p
	c.Pixels = pixels
}

// countFirstPixels is for first pages that were not compared with each other, or not at their own size.
func (c *comparison) countFirstPixels(ctx context.Context) error {
	if c.First[After] != nil {
		return nil
	}
	p := c.firstPair()
	_, pages, err := c.open(ctx, p)
	if err == nil && (p[Before] == absent || p[After] == absent) {
		lone := cmp.Or(pages[Before], pages[After])
		c.First, c.FirstPages = [2]*document.Page{lone, lone}, p
		c.Pixels = diff.Changes{Count: lone.Size.X * lone.Size.Y, Boxes: []image.Rectangle{lone.Bounds()}}
		return nil
	}
	if err == nil {
		sizes := [2]image.Point{pages[Before].Upright(), pages[After].Upright()}
		err = c.withBoth(ctx, pages, sizes, func(ctx context.Context, sides [2]drawn) error {
			found, err := c.findDifferences(ctx, sides)
			c.setFirst(p, sides, found.pixels)
			return err
		})
	}
	if c.spoilsOnlyItsPage(ctx, err) ||
		cannotBeDrawn(err) && c.Documents[Before].Text != nil && c.Documents[After].Text != nil {
		c.First, c.FirstPages = [2]*document.Page{{}, {}}, p
		return nil
	}
	return err
}
