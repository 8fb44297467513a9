// Package svg opens a drawing as a document. The packages below this one draw it in three stages: dom reads the file
// into a tree, build resolves the tree into a scene, and paint turns the scene into pixels. A file that needs more
// than they support goes to an installed program, if there is one.
package svg

import (
	"context"
	"image"
	"sync"

	"viewimage/prep/caveat"
	"viewimage/prep/internal/document"
	"viewimage/prep/internal/format/svg/build"
	"viewimage/prep/internal/format/svg/dom"
	"viewimage/prep/internal/format/svg/geom"
	"viewimage/prep/internal/format/svg/paint"
	"viewimage/prep/internal/format/svg/scene"
	"viewimage/prep/internal/raster"
)

// Is reports whether data is SVG, plain or gzipped.
func Is(data []byte) bool { return dom.Is(data) }

// Open reads a drawing. A file that draws nothing, but holds symbols, has those for its pages.
func Open(
	ctx context.Context, data []byte, programs Programs, openBitmap OpenBitmap,
) (*document.Document, error) {
	drawing, err := build.Read(ctx, data, openBitmap.picture)
	if err != nil {
		return nil, err
	}
	whole, err := drawing.Scene(ctx)
	if err != nil {
		return nil, err
	}
	if len(whole.Root.Children) == 0 && len(whole.Findings.Missing) == 0 {
		if symbols := drawing.Symbols(); len(symbols) > 0 {
			return symbolSheet(drawing, symbols), nil
		}
	}
	page := pageOf(whole)
	page.Caveats.AddIf(!drawing.Stated, caveat.SizeGuessed)
	if len(whole.Findings.Missing) > 0 {
		page.Decode = preferring(installed{programs, drawing, whole}, page.Decode)
	}
	doc := document.Single(page)
	doc.Text = textOf(1, func(context.Context, int) (*build.Scene, error) { return whole, nil })
	doc.Text.Caveats = wordsLeftOut(whole.Findings)
	return doc, nil
}

func symbolSheet(drawing *build.Drawing, symbols []*dom.Element) *document.Document {
	var building sync.Mutex
	sceneAt := func(ctx context.Context, index int) (*build.Scene, error) {
		building.Lock()
		defer building.Unlock()
		return drawing.Symbol(ctx, symbols[index])
	}
	return &document.Document{
		Pages: len(symbols), Collection: true, Independent: true, Text: textOf(len(symbols), sceneAt),
		Label: func(index int) string { return symbols[index].Attr("id") },
		Page: func(ctx context.Context, index int) (*document.Page, error) {
			built, err := sceneAt(ctx, index)
			if err != nil {
				return nil, err
			}
			return pageOf(built), nil
		},
	}
}

type decodeFunc = func(context.Context, raster.Want, raster.Sink) error

// usualMemory is that of a canvas of the usual size with a few layers. Package paint has the limit.
const usualMemory = 64 << 20

func pageOf(s *build.Scene) *document.Page {
	found := s.Findings
	decode := func(ctx context.Context, want raster.Want, sink raster.Sink) error {
		own := caveat.If(len(found.Missing) > 0, caveat.LeftOut.Naming(found.Missing...))
		own.AddIf(len(found.Substituted) > 0, caveat.FontReplaced)
		own.AddIf(found.NoGlyph, caveat.GlyphsMissing)
		sink.Warn(own)
		canvas, err := paint.Draw(ctx, s.Root, toPixels(want), want.Size)
		if err != nil {
			return err
		}
		raster.Unpremultiply(canvas.Pix)
		return raster.Emit(ctx, (*image.NRGBA)(canvas), raster.Drawn(want, sink))
	}
	caveats := caveat.If(len(found.Lost) > 0, caveat.LeftOut.Naming(found.Lost...))
	caveats.AddIf(found.Links, caveat.LinksIgnored)
	caveats.Add(wordsLeftOut(found)...)
	return &document.Page{Size: s.Size, Vector: true, Memory: usualMemory, Caveats: caveats, Decode: decode}
}

// wordsLeftOut are the caveats that hold for a drawing's text as for its picture.
func wordsLeftOut(found scene.Findings) caveat.Set {
	caveats := caveat.If(found.Animated, caveat.Unplayed)
	caveats.AddIf(found.FlowedText, caveat.FlowedText)
	caveats.AddIf(found.Overflows, caveat.LabelOverflows)
	return caveats
}

// toPixels leads from a scene's coordinates to the picture that is wanted.
func toPixels(want raster.Want) geom.Matrix {
	region := want.Region
	return geom.Scale(float64(want.Size.X)/float64(region.Dx()), float64(want.Size.Y)/float64(region.Dy())).
		Mul(geom.Translate(-float64(region.Min.X), -float64(region.Min.Y)))
}
