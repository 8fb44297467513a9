// Package levels makes data visible. It turns a page into one whose values are stretched, or coloured as labels. What
// it does depends on the whole page and never on the part in view, so that tiles agree.
package levels

import (
	"context"

	"viewimage/prep/caveat"
	"viewimage/prep/internal/document"
	"viewimage/prep/internal/raster"
)

const (
	blankSpan = 1.0 / 8 // of the full range; data that spans less looks blank
	overshoot = 0.05    // floats may pass 0 and 1 by this much, as after resampling, and not look clipped
)

// Apply returns the page to draw, which may be page itself. The report is nil if there is nothing to say.
func Apply(ctx context.Context, page *document.Page, request Request) (*document.Page, *Report, error) {
	s := page.Samples
	isData := page.Deep && s != nil && !s.Indexed
	asked := request.Mode != IfNeeded && request.Mode != None
	if !asked && (!isData || request.Mode == None && !s.Float) {
		return page, nil, nil
	}
	from, err := newSource(ctx, page, request.Mode == Labels)
	if err != nil {
		return nil, nil, err
	}
	if request.Mode == Labels {
		return label(ctx, from)
	}
	found, err := takeSurvey(ctx, from, !asked && !s.Float)
	if err != nil || found.ordinary {
		return page, nil, err
	}
	return stretch(from, found, request)
}

func stretch(from source, found *survey, request Request) (*document.Page, *Report, error) {
	low, high := request.Min, request.Max
	if request.Mode != Fixed {
		low, high = found.limits()
	}
	report := &Report{NonFinite: found.nonFinite}
	unwanted := request.Mode == None || request.Mode == IfNeeded && showsWell(from.Samples, low, high)
	if low < high && !unwanted {
		report.Stretch = &Stretch{
			Min: from.short(low), Max: from.short(high), Least: from.short(found.least),
			Greatest: from.short(found.greatest), Inverted: from.Inverted,
		}
		if request.Mode == Fixed {
			report.Stretch.Min, report.Stretch.Max = low, high
		}
		if found.least > found.greatest { // no value is finite
			report.Stretch.Least, report.Stretch.Greatest = low, high
		}
		return from.painted(ramp(low, high, from.Inverted), found.hasColour(from), found.opaque(from)), report, nil
	}
	if !from.Float {
		return from.page, nil, nil
	}
	shown := new(*from.page)
	if found.nonFinite > 0 {
		shown = from.painted(ramp(0, 1, from.Inverted), true, found.opaque(from))
		shown.Caveats.AddIf(len(from.page.Colour.ICC) > 0, caveat.ProfileIgnored)
	} else {
		report = nil
	}
	shown.Caveats = shown.Caveats.Without(caveat.Floats)
	shown.Caveats.AddIf(found.least < 0 || found.greatest > 1, caveat.Floats)
	return shown, report, nil
}

// showsWell reports whether values from low to high look neither blank nor clipped as they are.
func showsWell(s *document.Samples, low, high float64) bool {
	if s.Float && (low < -overshoot || high > 1+overshoot) {
		return false
	}
	return high-low >= blankSpan*(s.White-s.Black())
}

// NonFiniteColour is that of NaN and the infinities.
var NonFiniteColour = [3]byte{0xff, 0x00, 0xff}

// painter gives the colour of a pixel from its one or three values.
type painter func(values []float64) [3]byte

func ramp(low, high float64, inverted bool) painter {
	halfSpan := high/2 - low/2 // the whole span may overflow
	return func(values []float64) (rgb [3]byte) {
		for c, v := range values {
			if !isFinite(v) {
				return NonFiniteColour
			}
			share := min(max((v/2-low/2)/halfSpan, 0), 1)
			if inverted {
				share = 1 - share
			}
			rgb[c] = byte(255*share + 0.5)
		}
		if len(values) == 1 {
			rgb[1], rgb[2] = rgb[0], rgb[0]
		}
		return rgb
	}
}

// painted is the page in the painter's colours, which no profile describes. opaque is the value of full alpha.
func (s source) painted(paint painter, inColour bool, opaque float64) *document.Page {
	page := *s.page
	page.Colour, page.Deep, page.Stripped, page.Verify = raster.Colour{}, false, nil, nil
	page.Caveats = page.Caveats.Without(caveat.Floats)
	model := raster.Gray
	if inColour || s.hasAlpha() {
		model = raster.RGBA
	}
	page.Decode = func(ctx context.Context, want raster.Want, sink raster.Sink) error {
		from := s
		if page.Vector { // it is drawn again, so that it stays sharp
			var err error
			if from, err = decoded(ctx, s.page, want); err != nil {
				return err
			}
			sink = raster.Drawn(want, sink)
		}
		sink.Start(model, raster.Pixels(from.size))
		sink.Warn(from.found)
		out, colours := make([]byte, from.size.X*model.Channels()), from.colours()
		top, bottom := from.rowsFor(want)
		for range top {
			sink.Row(0, out) // the sink counts rows, and drops these
		}
		return from.Rows(ctx, top, bottom, func(_ int, values []float64) {
			for x := range from.size.X {
				pixel := values[x*from.Channels:][:from.Channels]
				rgb := paint(pixel[:colours])
				if model == raster.Gray {
					out[x] = rgb[0]
					continue
				}
				copy(out[4*x:], rgb[:])
				out[4*x+3] = from.alpha(pixel, opaque)
			}
			sink.Row(0, out)
		})
	}
	return &page
}

// rowsFor is the rows of the region, and those that the resampling filter reaches beyond it.
func (s source) rowsFor(want raster.Want) (top, bottom int) {
	if s.page.Vector {
		return 0, s.size.Y
	}
	const filterReach = 4 // in pixels of the result
	margin := filterReach * (want.Region.Dy()/max(want.Size.Y, 1) + 1)
	return max(want.Region.Min.Y-margin, 0), min(want.Region.Max.Y+margin, s.size.Y)
}
