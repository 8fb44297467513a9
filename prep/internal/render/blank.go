package render

import (
	"cmp"
	"context"

	"viewimage/prep/caveat"
	"viewimage/prep/internal/document"
	"viewimage/prep/internal/raster"
	"viewimage/prep/internal/render/levels"
)

const (
	visibleSpan = 24 // the least difference in a channel that shows as a feature, of 255
	leastArea   = 64 // pixels; a speck of one colour is no surprise
)

// noteBlankness warns of a picture in which there is nothing to see, and finds the values in it.
func noteBlankness(ctx context.Context, page *document.Page, view View, p *Picture) error {
	repainted := p.Levels != nil && (p.Levels.Stretch != nil || p.Levels.Labels != nil)
	switch {
	case page.Deep && !page.Photo && !repainted && (looksFlat(p.Pixels) || isDarkButForSpecks(p.Pixels)):
		p.Caveats.Add(caveat.NarrowRange)
	case raster.Bytes(view.Region.Size(), 1) < leastArea || !looksFlat(p.Pixels):
		return nil
	case page.Enlarges() && view.Region == page.Bounds():
		p.Caveats.Add(caveat.EmptyPage)
		return nil
	default:
		p.Caveats.Add(caveat.OneColour)
	}
	if view.Glance {
		return nil
	}
	values, err := levels.Describe(ctx, page, page.Orientation.Stored(view.Region, page.Size))
	if values != nil && !page.Deep && !values.LikeLabels && values.Greatest-values.Least >= visibleSpan {
		return err // that is the range between the channels of one colour
	}
	if values != nil {
		p.Levels = cmp.Or(p.Levels, &levels.Report{})
		p.Levels.Blank = values
	} else if page.Samples != nil { // no value shows, as when all is transparent, so their range is not the cause
		p.Caveats = p.Caveats.Without(caveat.NarrowRange).With(caveat.OneColour)
	}
	return err
}

// extremes are the least and the greatest value that each channel has had.
type extremes struct {
	low, high [4]byte
}

func newExtremes() *extremes { return &extremes{low: [4]byte{255, 255, 255, 255}} }

// add takes a row of interleaved channels, and reports whether a feature has shown by now.
func (e *extremes) add(row []byte, channels int) (visible bool) {
	for c := range channels {
		low, high := e.low[c], e.high[c]
		for i := c; i < len(row); i += channels {
			low, high = min(low, row[i]), max(high, row[i])
		}
		e.low[c], e.high[c] = low, high
		visible = visible || high-low >= visibleSpan
	}
	return visible
}

// looksFlat stops at the first feature, so it costs next to nothing for most pictures.
func looksFlat(m *raster.Image) bool {
	seen, row := newExtremes(), make([]byte, 4*m.Size().X)
	for y := range m.Size().Y {
		m.RGBARow(row, y)
		raster.Premultiply(row) // the colour of an invisible pixel is no feature
		if seen.add(row, 4) {
			return false
		}
	}
	return true
}

// isDarkButForSpecks finds a sensor's data that only a few hot pixels keep from being flat.
func isDarkButForSpecks(m *raster.Image) bool {
	if m.Transparent() {
		return false
	}
	const specksInAThousand = 1
	size := m.Size()
	lit, buffer := 0, make([]byte, 4*size.X)
	for y := range size.Y {
		for _, v := range m.RGBRow(buffer, y) {
			if v >= visibleSpan {
				lit++
			}
		}
		if 1000*lit >= specksInAThousand*3*size.X*size.Y {
			return false
		}
	}
	return true
}

// showsFeature decodes an opaque page only as far as its first feature. It is false if there is none, or on any error.
func showsFeature(ctx context.Context, page *document.Page) bool {
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	finder := &featureFinder{stop: stop}
	want := raster.Want{Region: page.Bounds(), Size: Scaled(page.Size, 1.0/8)} // JPEG is cheapest at an eighth
	_ = page.Decode(ctx, want, finder)                                         // stopping it is an error too
	return finder.found
}

// featureFinder is a sink that looks at the first plane: all the colours, or else the luma.
type featureFinder struct {
	seen     *extremes
	channels int
	found    bool
	stop     func()
}

func (f *featureFinder) Start(model raster.Model, _ ...raster.Grid) {
	f.seen, f.channels = newExtremes(), model.Channels()
}

func (f *featureFinder) Row(plane int, pix []byte) {
	if plane == 0 && !f.found && f.seen.add(pix, f.channels) {
		f.found = true
		f.stop()
	}
}

func (*featureFinder) Warn(caveat.Set) {}
