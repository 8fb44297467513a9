package svg

import (
	"context"
	"errors"
	"image"

	"viewimage/env/fault"
	"viewimage/prep/caveat"
	"viewimage/prep/internal/codec/png"
	"viewimage/prep/internal/convert"
	"viewimage/prep/internal/document"
	"viewimage/prep/internal/format/svg/build"
	"viewimage/prep/internal/format/svg/dom"
	"viewimage/prep/internal/format/svg/geom"
	"viewimage/prep/internal/raster"
)

// installed has the user's programs draw a file.
type installed struct {
	drawing    *build.Drawing
	scene      *build.Scene
	converters *convert.Runner
}

// preferring draws with a program, and with own if none is installed or none succeeds.
func preferring(programs installed, own decodeFunc) decodeFunc {
	return func(ctx context.Context, want raster.Want, sink raster.Sink) error {
		if programs.wouldStrain(want) {
			sink.Warn(caveat.If(true, caveat.FilterTooWide))
			return own(ctx, want, sink)
		}
		drawn, err := programs.draw(ctx, want, sink)
		switch {
		case ctx.Err() != nil:
			return ctx.Err()
		case err != nil:
			return own(ctx, want, sink)
		}
		sink.Warn(drawn.Caveats)
		return drawn.Decode(ctx, want, raster.Drawn(want, sink))
	}
}

// wouldStrain reports whether a filter would have a program work on many more pixels than are shown. To shrink the
// filter's region instead would change the picture unnoticed.
func (i installed) wouldStrain(want raster.Want) bool {
	const mostTimesShown, leastShown = 4, 1 << 20
	shown := geom.XYWH(0, 0, float64(want.Size.X), float64(want.Size.Y))
	return i.scene.Root.FilterPixels(toPixels(want), shown) > mostTimesShown*max(shown.Max.X*shown.Max.Y, leastShown)
}

// draw tries a browser first, which is the most faithful.
func (i installed) draw(ctx context.Context, want raster.Want, sink raster.Sink) (*document.Page, error) {
	// The browser crops and zooms it, so that its CSS means what it does in a tab.
	size := i.drawing.Size()
	whole := rewrite(i.drawing, image.Rectangle{Max: size}, size)
	page, err := i.convert(ctx, convert.Job{Format: convert.WebSVG, Data: whole, Region: want.Region, Size: want.Size})
	if err == nil {
		return page, nil
	}
	sink.Warn(caveat.If(!errors.Is(err, fault.NoProgram), caveat.BrowserFailed))
	if hasHTML(i.drawing.Tree) { // the others would lose the labels, which matter most
		return nil, err
	}
	part := rewrite(i.drawing, want.Region, want.Size)
	page, err = i.convert(ctx, convert.Job{Format: "svg", Data: part, Size: want.Size})
	if err == nil {
		page.Caveats.Add(caveat.StylesIgnored) // they do not say what they pass over
	}
	return page, err
}

func (i installed) convert(ctx context.Context, job convert.Job) (*document.Page, error) {
	result, err := i.converters.Convert(ctx, job)
	if err != nil {
		return nil, err
	}
	converted, err := png.Open(result.Data)
	if err != nil {
		return nil, err
	}
	drawn, err := converted.Page(ctx, 0)
	if err != nil || !(image.Rectangle{Max: job.Size}).In(image.Rectangle{Max: drawn.Size}) {
		return nil, errors.New("the converter drew it at the wrong size")
	}
	page := *drawn
	page.Caveats = caveat.If(result.FontsMissing, caveat.FontsMissing)
	return &page, nil
}

func hasHTML(tree *dom.Tree) bool {
	for e := range tree.Root.All() {
		if e.Space == dom.HTML {
			return true
		}
	}
	return false
}
