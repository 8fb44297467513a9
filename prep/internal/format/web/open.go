// Package web opens HTML, Markdown and Mermaid as a document of one page, which a browser draws. The page is hostile,
// so site.go and names.go decide which files it gets.
package web

import (
	"context"
	"errors"
	"image"
	"path"
	"strings"
	"sync/atomic"

	"viewimage/env/fault"
	"viewimage/env/lazy"
	"viewimage/prep/caveat"
	"viewimage/prep/internal/block"
	"viewimage/prep/internal/browser"
	"viewimage/prep/internal/document"
	"viewimage/prep/internal/raster"
)

// maxSize bounds what is shown of a page, which may be endless.
var maxSize = image.Pt(8192, 40000)

// usualMemory is that of a screenshot of the usual size, on its way from the browser.
const usualMemory = 64 << 20

// Open loads a page, unless it is loaded and unchanged. The document lasts for one call, as the project does.
func (l *Loads) Open(
	ctx context.Context, data []byte, place document.Place, viewport document.Viewport,
) (*document.Document, error) {
	project, err := place.Project(ctx)
	if err != nil {
		return nil, err
	}
	format := Format(place.Name())
	if name := path.Base(project.File); Format(name) == "" || strings.HasPrefix(name, ".") {
		return nil, fault.Refused.Errorf(
			"its name starts with a dot, or it is a link to another kind of file; give a copy",
		)
	}
	if format != html {
		if data, err = asHTML(format, data); err != nil {
			return nil, err
		}
	}
	v := &view{loads: l, site: newSite(project, format, data), viewport: viewport}
	page, err := v.page(ctx)
	if err != nil {
		return nil, err
	}
	doc := document.Single(page)
	doc.Version, doc.ByPolicy = v.load.Load().version, true
	doc.Text = &document.Text{Count: 1, Caveats: page.Caveats, Pages: v.text}
	if found := v.load.Load().layout.Load(); found != nil {
		doc.Text.Caveats.AddIf(found.HasOtherNumbers, caveat.NumbersAsDigits)
	}
	return doc, nil
}

// view is a site in one viewport.
type view struct {
	loads    *Loads
	site     *site
	viewport document.Viewport
	load     atomic.Pointer[load]
}

func (v *view) page(ctx context.Context) (*document.Page, error) {
	if err := v.reload(ctx); err != nil {
		return nil, err
	}
	caveats, err := v.caveats(ctx)
	return &document.Page{
		Size: v.size(), Vector: true, Density: v.viewport.Density, Memory: usualMemory, Caveats: caveats,
		Decode: v.draw,
		InViewport: func(ctx context.Context, viewport document.Viewport) (*document.Page, error) {
			return (&view{loads: v.loads, site: v.site, viewport: viewport}).page(ctx)
		},
	}, err
}

func (v *view) size() image.Point {
	size := v.load.Load().tab.Size
	return image.Pt(min(size.X, maxSize.X), min(size.Y, maxSize.Y))
}

func (v *view) reload(ctx context.Context) error {
	loaded, err := v.loads.get(ctx, v.site, v.viewport)
	if err == nil {
		v.load.Store(loaded)
	}
	return err
}

// withTab loads the page again if other pages have taken its place meanwhile.
func (v *view) withTab(ctx context.Context, work func(*browser.Tab) error) error {
	for {
		if err := work(v.load.Load().tab); !errors.Is(err, browser.ErrClosed) {
			return err
		}
		if err := v.reload(ctx); err != nil {
			return err
		}
	}
}

func (v *view) draw(ctx context.Context, want raster.Want, sink raster.Sink) error {
	return v.withTab(ctx, func(tab *browser.Tab) error { return tab.Draw(ctx, want, sink) })
}

func (v *view) evaluate(ctx context.Context, script string, value any) error {
	return v.withTab(ctx, func(tab *browser.Tab) error { return tab.Evaluate(ctx, script, value) })
}

func (v *view) text(ctx context.Context, _, _ int) ([]block.Page, error) {
	shown, err := remembered(&v.load.Load().text, func(shown *shownText) error {
		return v.withTab(ctx, func(tab *browser.Tab) error {
			return tab.Try(ctx, func(trial browser.Trial) error { return shown.read(ctx, trial, v.size()) })
		})
	})
	if err != nil {
		return nil, err
	}
	page := shown.page(image.Rectangle{Max: v.size()})
	page.Drawn = page.Drawn || closedShadowTree().Match(v.site.page.Data)
	size := v.load.Load().tab.Size
	page.Unchecked = size.X*size.Y > maxChecked || size != v.size()
	return []block.Page{page}, nil
}

// closedShadowTree is one that the HTML declares, whose words no script can read.
var closedShadowTree = lazy.Regexp(`(?i)shadowrootmode\s*=\s*["']?closed`)
