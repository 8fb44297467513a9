package pdf

import (
	"errors"
	"image"
	"math"

	"github.com/klippa-app/go-pdfium/enums"
	"github.com/klippa-app/go-pdfium/references"
	"github.com/klippa-app/go-pdfium/requests"
	"github.com/klippa-app/go-pdfium/structs"

	"viewimage/prep/caveat"
	"viewimage/prep/internal/raster"

	"viewimage/prep/internal/worker"
)

const (
	white     = 0xffffffff
	bare      = enums.FPDF_RENDER_FLAG_REVERSE_BYTE_ORDER // red first
	annotated = enums.FPDF_RENDER_FLAG_ANNOT | bare
)

// draw frees nothing if it fails, because the whole instance is then discarded.
func (d *openDocument) draw(q drawRequest, parent *worker.Parent) (response, error) {
	p, err := d.loadPage(q.Page)
	if err != nil {
		return response{}, err
	}
	p.addAppearances()
	picture, err := d.paint(p.reference, placement(p.size, q.Want), q.Want.Size, annotated)
	if err != nil {
		return response{}, err
	}
	if err := parent.Send(picture.Planes[0].Pix); err != nil {
		return response{}, err
	}
	caveats := caveat.If(p.marksMissing(), caveat.MarksMissing)
	caveats.AddIf(fontsMissing(d.library, p.reference) || p.annotationLacksGlyphs(), caveat.FontsMissing)
	caveats.AddIf(p.hasBrokenImage(picture, q.Want), caveat.PictureBroken)
	return response{Caveats: caveats}, d.closePage()
}

// placement is where the whole page lies, in the pixels of a picture that shows the wanted region.
func placement(page image.Point, want raster.Want) image.Rectangle {
	scale := func(p image.Point) image.Point {
		x := float64(p.X) * float64(want.Size.X) / float64(want.Region.Dx())
		y := float64(p.Y) * float64(want.Size.Y) / float64(want.Region.Dy())
		return image.Pt(int(math.Round(x)), int(math.Round(y)))
	}
	return image.Rectangle{Max: scale(page)}.Sub(scale(want.Region.Min))
}

// paint draws the page on white, bare or with its annotations and form fields.
func (d *openDocument) paint(
	page requests.Page, at image.Rectangle, size image.Point, flags enums.FPDF_RENDER_FLAG,
) (*raster.Image, error) {
	created, err := d.library.FPDFBitmap_Create(&requests.FPDFBitmap_Create{Width: size.X, Height: size.Y})
	if err != nil {
		return nil, err
	}
	bitmap := created.Bitmap
	_, err = d.library.FPDFBitmap_FillRect(&requests.FPDFBitmap_FillRect{
		Bitmap: bitmap, Width: size.X, Height: size.Y, Color: white,
	})
	if err != nil {
		return nil, err
	}
	_, err = d.library.FPDF_RenderPageBitmap(&requests.FPDF_RenderPageBitmap{
		Bitmap: bitmap, Page: page,
		StartX: at.Min.X, StartY: at.Min.Y, SizeX: at.Dx(), SizeY: at.Dy(), Flags: flags,
	})
	if err == nil && flags == annotated {
		err = d.paintFields(bitmap, page, at)
	}
	if err != nil {
		return nil, err
	}
	pixels, err := d.library.FPDFBitmap_GetBuffer(&requests.FPDFBitmap_GetBuffer{Bitmap: bitmap})
	if err != nil {
		return nil, err
	}
	if len(pixels.Buffer) != 4*size.X*size.Y {
		return nil, errors.New("no room for the bitmap")
	}
	picture := raster.New(raster.RGB, size)
	dropFourthBytes(picture.Planes[0].Pix, pixels.Buffer)
	_, err = d.library.FPDFBitmap_Destroy(&requests.FPDFBitmap_Destroy{Bitmap: bitmap})
	return picture, err
}

func dropFourthBytes(rgb, rgbx []byte) {
	for ; len(rgb) >= 3 && len(rgbx) >= 4; rgb, rgbx = rgb[3:], rgbx[4:] {
		rgb[0], rgb[1], rgb[2] = rgbx[0], rgbx[1], rgbx[2]
	}
}

func (d *openDocument) paintFields(bitmap references.FPDF_BITMAP, page requests.Page, at image.Rectangle) error {
	form, err := d.library.FPDFDOC_InitFormFillEnvironment(&requests.FPDFDOC_InitFormFillEnvironment{
		Document: d.handle, FormFillInfo: noInteraction(),
	})
	if err != nil {
		return err
	}
	_, err = d.library.FPDF_FFLDraw(&requests.FPDF_FFLDraw{
		FormHandle: form.FormHandle, Bitmap: bitmap, Page: page,
		StartX: at.Min.X, StartY: at.Min.Y, SizeX: at.Dx(), SizeY: at.Dy(), Flags: annotated,
	})
	if err != nil {
		return err
	}
	_, err = d.library.FPDFDOC_ExitFormFillEnvironment(&requests.FPDFDOC_ExitFormFillEnvironment{
		FormHandle: form.FormHandle,
	})
	return err
}

// noInteraction has the callbacks that the form filler demands. They serve a viewer in which someone types.
func noInteraction() structs.FPDF_FORMFILLINFO {
	return structs.FPDF_FORMFILLINFO{
		FFI_Invalidate:         func(references.FPDF_PAGE, float64, float64, float64, float64) {},
		FFI_SetCursor:          func(enums.FXCT) {},
		FFI_SetTimer:           func(int, func(int)) int { return 0 },
		FFI_KillTimer:          func(int) {},
		FFI_GetLocalTime:       func() structs.FPDF_SYSTEMTIME { return structs.FPDF_SYSTEMTIME{} },
		FFI_GetPage:            func(references.FPDF_DOCUMENT, int) *references.FPDF_PAGE { return nil },
		FFI_GetRotation:        func(references.FPDF_PAGE) enums.FPDF_PAGE_ROTATION { return 0 },
		FFI_ExecuteNamedAction: func(string) {},
	}
}
