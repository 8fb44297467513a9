package worker

import (
	"bytes"
	"context"
	"errors"
	"image"
	"image/color"
	"io"
	"math"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"sync"

	"github.com/disintegration/imaging"
	"github.com/klippa-app/go-pdfium"
	"github.com/klippa-app/go-pdfium/enums"
	pdferrors "github.com/klippa-app/go-pdfium/errors"
	"github.com/klippa-app/go-pdfium/requests"
	"github.com/klippa-app/go-pdfium/webassembly"
	"github.com/tetratelabs/wazero"
	"github.com/tetratelabs/wazero/api"
	"github.com/tetratelabs/wazero/experimental"

	"viewimage/prep/internal/document"
	"viewimage/prep/internal/raster"
)

// OpenPDF makes a page of each of a PDF's. A source pixel is a point.
func (p *Pool) OpenPDF(ctx context.Context, data []byte) (*document.Document, error) {
	first, err := p.ask(ctx, request{PDF: data})
	if err != nil {
		return nil, err
	}
	page := func(ctx context.Context, index int) (_ *document.Page, err error) {
		measures := first
		if index > 0 {
			measures, err = p.ask(ctx, request{PDF: data, Page: index})
		}
		source := &document.Page{Size: measures.Size, Vector: true}
		// This sees only what is not compressed. PDFium has no stand-ins for CJK.
		source.Caveats.FontsMissing = bytes.Contains(data, []byte("/CIDFontType")) && !bytes.Contains(data, []byte("/FontFile"))
		source.Decode = func(ctx context.Context, want raster.Want, sink raster.Sink) error {
			r, err := p.ask(ctx, request{PDF: data, Page: index, Draw: &want})
			if err != nil {
				return err
			}
			source.Caveats.MarksMissing = r.MarksMissing
			source.Caveats.EmptyPage = want.Region.Size() == source.Size && !slices.ContainsFunc(r.Images[0].Planes[0].Pix, func(v byte) bool { return v < 254 })
			return raster.Emit(ctx, r.Images[0].NRGBA(), raster.Drawn(want, sink))
		}
		return source, err
	}
	return &document.Document{Pages: first.Pages, Page: page}, nil
}

var fontFolders = map[string]string{"linux": "/usr/share/fonts", "darwin": "/System/Library/Fonts", "windows": `C:\Windows\Fonts`}

// startPDFium lets the library see the system's fonts, and no other file.
var startPDFium = sync.OnceValues(func() (pdfium.Pool, error) {
	config := wazero.NewRuntimeConfig().WithCoreFeatures(api.CoreFeaturesV2 | experimental.CoreFeaturesExceptionHandling)
	if folder, err := os.UserCacheDir(); err == nil {
		// With no cache, it only starts more slowly.
		if cache, err := wazero.NewCompilationCacheWithDir(filepath.Join(folder, "viewimage")); err == nil {
			config = config.WithCompilationCache(cache)
		}
	}
	files := wazero.NewFSConfig()
	if _, err := os.Stat(fontFolders[runtime.GOOS]); err == nil {
		files = files.WithReadOnlyDirMount(fontFolders[runtime.GOOS], "/usr/share/fonts")
	}
	return webassembly.Init(webassembly.Config{MaxIdle: 1, MaxTotal: 1, RuntimeConfig: config, FSConfig: files, Stdout: io.Discard, Stderr: io.Discard})
})

var errPDF = errors.New("its structure cannot be read")

// answerPDF uses a fresh instance, so that one file cannot spoil the next.
func answerPDF(q request) (r response, err error) {
	pool, err := startPDFium()
	if err != nil {
		panic(err) // no fault of the file's, so the parent must see a crash
	}
	library, err := pool.GetInstanceWithContext(context.Background())
	if err != nil {
		panic(err)
	}
	defer library.Close()
	opened, err := library.OpenDocument(&requests.OpenDocument{File: &q.PDF})
	if errors.Is(err, pdferrors.ErrPassword) {
		return r, errUnsupported
	} else if err != nil {
		return r, errPDF
	}
	page := requests.Page{ByIndex: &requests.PageByIndex{Document: opened.Document, Index: q.Page}}
	if q.Draw != nil {
		return drawPage(library, page, *q.Draw)
	}
	count, countErr := library.FPDF_GetPageCount(&requests.FPDF_GetPageCount{Document: opened.Document})
	size, sizeErr := library.FPDF_GetPageSizeByIndex(&requests.FPDF_GetPageSizeByIndex{Document: opened.Document, Index: q.Page})
	if countErr != nil || sizeErr != nil {
		return r, errPDF
	}
	return response{Pages: count.PageCount, Size: image.Pt(int(math.Round(size.Width)), int(math.Round(size.Height)))}, nil
}

func drawPage(library pdfium.Pdfium, page requests.Page, want raster.Want) (response, error) {
	area := want.Region
	drawn, err := library.RenderPageInPixels(&requests.RenderPageInPixels{
		Page: page, Width: want.Size.X, Height: want.Size.Y, RenderForm: true, RenderFlags: enums.FPDF_RENDER_FLAG_ANNOT,
		Crop: &requests.RenderPageCrop{X: float64(area.Min.X), Y: float64(area.Min.Y), Width: float64(area.Dx()), Height: float64(area.Dy())},
	})
	if err != nil {
		return response{}, errors.New("a page cannot be drawn")
	}
	defer drawn.Cleanup()
	// The library calls it RGBA, but it is not premultiplied. It may be a pixel short.
	ink := (*image.NRGBA)(drawn.Result.RenderedImage.(*image.RGBA))
	paper := imaging.Overlay(imaging.New(want.Size.X, want.Size.Y, color.White), ink, image.Point{}, 1)
	for i := 3; i < len(paper.Pix); i += 4 {
		paper.Pix[i] = 255 // Overlay rounds down
	}
	return response{Images: []*raster.Image{raster.FromNRGBA(paper)}, MarksMissing: marksMissing(library, page)}, nil
}
