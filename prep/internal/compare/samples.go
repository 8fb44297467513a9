package compare

import (
	"context"
	"image"
	"math"
	"reflect"
	"slices"
	"strings"

	"golang.org/x/sync/errgroup"

	"viewimage/env/fault"
	"viewimage/prep/internal/diff"
	"viewimage/prep/internal/document"
	"viewimage/prep/internal/raster"
	"viewimage/prep/internal/render"
)

// differences are the pixels in which two pages differ, aligned top left.
type differences struct {
	pixels diff.Changes  // by more than the threshold
	data   bool          // the samples are measurements, and no brightness
	any    bool          // some sample differs, by however little
	mask   *raster.Image // if the samples were compared at full depth, white where they differ
}

func (c *comparison) findDifferences(ctx context.Context, sides [2]drawn) (found differences, err error) {
	before, after := sides[Before], sides[After]
	found.pixels = diff.Find(before.pixels, after.pixels, c.Rules.Threshold)
	found.any = found.pixels.Count > 0 || c.Rules.Threshold > 0 && diff.Find(before.pixels, after.pixels, 0).Count > 0
	if !before.page.Deep && !after.page.Deep {
		return c.lookBeyondSRGB(ctx, found, sides)
	}
	if before.page.Upright() != after.page.Upright() || !haveLikeSamples(before.page, after.page) {
		if !c.areSameFile() {
			c.DeepUnknown, c.Clipped = true, c.Clipped || before.clipped || after.clipped
		}
		return found, nil
	}
	isData := func(d drawn) bool { return d.stretched || d.clipped || strings.HasPrefix(d.page.Format, "np") }
	found.data = isData(before) || isData(after)
	mask, differ, err := c.compareSamples(ctx, before.page, after.page, found.data)
	found.any = found.any || differ
	// What a deep picture has beyond an 8-bit copy of it is lost to rounding, and is no change.
	if err != nil || !found.data && (!before.page.Deep || !after.page.Deep) {
		return found, err
	}
	if reflect.DeepEqual(before.page.Colour, after.page.Colour) { // or else equal samples need not be equal colours
		found.pixels, found.mask, found.any = diff.Find(raster.New(raster.Gray, mask.Size()), mask, 0), mask, differ
	}
	return found, nil
}

// lookBeyondSRGB turns to the stored samples if two converted pictures look the same.
func (c *comparison) lookBeyondSRGB(ctx context.Context, found differences, sides [2]drawn) (differences, error) {
	before, after := sides[Before].page, sides[After].page
	if !sides[Before].converted && !sides[After].converted || c.areSameFile() {
		return found, nil
	}
	if found.any || !haveLikeSamples(before, after) || !reflect.DeepEqual(before.Colour, after.Colour) {
		c.InSRGB = true
		return found, nil
	}
	mask, differ, err := c.compareSamples(ctx, before, after, false)
	if err != nil || !differ {
		return found, err
	}
	return differences{diff.Find(raster.New(raster.Gray, mask.Size()), mask, 0), true, true, mask}, nil
}

// explainDifferences trusts the samples where they were compared: data has no noise to forgive, and its change may not
// show in 8 bits at all. Only a deep picture in which something has moved is explained by its looks.
func (c *comparison) explainDifferences(
	ctx context.Context, d differences, sides [2]drawn, rules diff.Rules,
) (explanation diff.Explanation, err error) {
	before, after := sides[Before].picture(), sides[After].picture()
	if d.mask == nil || !d.data {
		explanation, err = diff.Explain(ctx, before, after, rules)
		moved := slices.ContainsFunc(explanation.Changes, func(c diff.Change) bool { return c.Kind == diff.Moved })
		if err != nil || d.mask == nil || moved {
			c.DeepUnknown = c.DeepUnknown || d.mask != nil
			return explanation, err
		}
	}
	before, after = diff.Picture{Pixels: raster.New(raster.Gray, d.mask.Size())}, diff.Picture{Pixels: d.mask}
	explanation, err = diff.Explain(ctx, before, after, diff.Rules{Ignore: rules.Ignore, Exact: true})
	for i := range explanation.Changes {
		explanation.Changes[i].Colours = nil // they are the mask's
	}
	return explanation, err
}

func haveLikeSamples(a, b *document.Page) bool {
	sameTurn := a.Orientation == b.Orientation || !a.Orientation.Turns() && !b.Orientation.Turns()
	return a.Samples != nil && b.Samples != nil && sameTurn && a.Samples.Channels == b.Samples.Channels &&
		a.Samples.Inverted == b.Samples.Inverted && !a.Samples.Indexed && !b.Samples.Indexed
}

// compareSamples reads the two pages in step, so that neither is held at its full depth. The mask is upright, and
// marks what differs by more than the threshold, of 255.
func (c *comparison) compareSamples(
	ctx context.Context, before, after *document.Page, isData bool,
) (mask *raster.Image, differ bool, err error) {
	mask = raster.New(raster.Gray, after.Size)
	mayRound := (!before.Samples.Float || !after.Samples.Float) && !c.areSameFile()
	rows := make(chan []float64, 8)
	group, groupCtx := errgroup.WithContext(ctx)
	group.Go(func() (err error) {
		defer fault.Catch(&err)
		defer close(rows)
		return before.Samples.Rows(groupCtx, 0, before.Size.Y, func(_ int, values []float64) {
			select {
			case rows <- slices.Clone(values):
			case <-groupCtx.Done():
			}
		})
	})
	group.Go(func() (err error) {
		defer fault.Catch(&err)
		a, b := *before.Samples, *after.Samples
		if isData { // 3 is 3, in whatever type it is stored
			a.White = min(a.White, b.White)
			b.White = a.White
		}
		return b.Rows(groupCtx, 0, after.Size.Y, func(y int, values []float64) {
			for i, earlier := range <-rows {
				// Each is multiplied by the other's white, which keeps whole numbers exact.
				was, is := earlier*b.White, values[i]*a.White
				if was == is || math.IsNaN(was) && math.IsNaN(is) {
					c.Rounded = c.Rounded || mayRound && math.Abs(earlier) >= document.ExactIntegers
					continue
				}
				differ = true
				if within := math.Abs(was-is)*255 <= float64(c.Rules.Threshold)*a.White*b.White; !within {
					mask.Planes[0].Row(y)[i/b.Channels] = 255
				}
			}
		})
	})
	if err := group.Wait(); err != nil {
		return nil, false, err
	}
	stored := document.FromBitmap(mask)
	stored.Orientation = after.Orientation
	upright, err := render.Render(ctx, stored, render.Exact(stored))
	if err != nil {
		return nil, false, err
	}
	return upright.Pixels, differ, nil
}

// whole is all of a bitmap.
func whole(m *raster.Image) image.Rectangle { return image.Rectangle{Max: m.Size()} }
