package svg

import (
	"cmp"
	"context"
	"errors"
	"image"

	"viewimage/env/fault"
	"viewimage/prep/caveat"
	"viewimage/prep/internal/browser"
	"viewimage/prep/internal/codec/png"
	"viewimage/prep/internal/convert"
	"viewimage/prep/internal/document"
	"viewimage/prep/internal/format/svg/build"
	"viewimage/prep/internal/format/svg/dom"
	"viewimage/prep/internal/format/svg/geom"
	"viewimage/prep/internal/raster"
)

// Programs are the user's, for what needs more than we draw.
type Programs struct {
	Converters *convert.Runner
	Browsers   *browser.Pool
}

// installed has the user's programs draw a file.
type installed struct {
	Programs
	drawing *build.Drawing
	scene   *build.Scene
}

// preferring draws with a browser, which is the most faithful, or else with another program, or else with own.
func preferring(programs installed, own decodeFunc) decodeFunc {
	return func(ctx context.Context, want raster.Want, sink raster.Sink) error {
		if programs.wouldStrain(want) {
			sink.Warn(caveat.If(true, caveat.FilterTooWide))
			return own(ctx, want, sink)
		}
		err := programs.inBrowser(ctx, want, sink)
		if err == nil || ctx.Err() != nil {
			return cmp.Or(ctx.Err(), err)
		}
		sink.Warn(caveat.If(!errors.Is(err, fault.NoProgram), caveat.BrowserFailed))
		if hasHTML(programs.drawing.Tree) { // the others would lose the labels, which matter most
			return own(ctx, want, sink)
		}
		drawn, err := programs.convert(ctx, want)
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

// inBrowser loads the drawing as an image, where it runs no script and loads nothing. The browser crops and zooms it,
// so that its CSS means what it does in a tab.
func (i installed) inBrowser(ctx context.Context, want raster.Want, sink raster.Sink) error {
	size := i.drawing.Size()
	files := map[string]*browser.File{
		"/": {
			Type: "text/html",
			Data: []byte(`<!doctype html><body style="margin:0"><img src="in.svg" style="display:block">`),
		},
		"/in.svg": {Type: "image/svg+xml", Data: rewrite(i.drawing, image.Rectangle{Max: size}, size)},
	}
	tab, err := i.Browsers.Open(ctx, browser.Page{
		Path: "/", Viewport: document.UsualViewport, Transparent: true,
		Serve: func(_ context.Context, path string) *browser.File { return files[path] },
	})
	if err != nil {
		return err
	}
	defer tab.Close()
	return tab.Draw(ctx, want, sink)
}

func (i installed) convert(ctx context.Context, want raster.Want) (*document.Page, error) {
	result, err := i.Converters.Convert(
		ctx,
		convert.Job{Format: "svg", Data: rewrite(i.drawing, want.Region, want.Size)},
	)
	if err != nil {
		return nil, err
	}
	converted, err := png.Open(result.Data)
	if err != nil {
		return nil, err
	}
	drawn, err := converted.Page(ctx, 0)
	if err != nil || !(image.Rectangle{Max: want.Size}).In(image.Rectangle{Max: drawn.Size}) {
		return nil, errors.New("the converter drew it at the wrong size")
	}
	page := *drawn
	page.Caveats = caveat.If(result.FontsMissing, caveat.FontsMissing)
	page.Caveats.Add(caveat.StylesIgnored) // they do not say what they pass over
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
