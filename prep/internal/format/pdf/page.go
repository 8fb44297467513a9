package pdf

import (
	"image"
	"math"

	"github.com/klippa-app/go-pdfium/requests"
)

// page is one that PDFium has parsed.
type page struct {
	*openDocument
	index     int
	reference requests.Page // for the binding
	address   uint32        // for [exports]
	size      image.Point   // in whole points, as it is shown
}

// loadPage keeps the page until it is closed or another is loaded, so that measuring and drawing share one parse.
func (d *openDocument) loadPage(index int) (*page, error) {
	if d.loaded != nil {
		if d.loaded.index == index {
			return d.loaded, nil
		}
		if err := d.closePage(); err != nil {
			return nil, err
		}
	}
	loaded, err := d.library.FPDF_LoadPage(&requests.FPDF_LoadPage{Document: d.handle, Index: index})
	if err != nil {
		return nil, err
	}
	p := &page{openDocument: d, index: index, reference: requests.Page{ByReference: &loaded.Page}}
	p.address = d.exports.address("pageRefs", loaded.Page)
	unit := p.dictionary().get("UserUnit").number(1) // PDFium itself ignores it
	if unit <= 0 {
		unit = 1
	}
	side := func(function string) int {
		points := unit * float64(math.Float32frombits(d.exports.call(function, p.address)))
		return int(min(max(math.Round(points), 1), math.MaxInt32))
	}
	p.size, d.loaded = image.Pt(side("FPDF_GetPageWidthF"), side("FPDF_GetPageHeightF")), p
	return p, d.exports.err
}

func (d *openDocument) closePage() error {
	_, err := d.library.FPDF_ClosePage(&requests.FPDF_ClosePage{Page: *d.loaded.reference.ByReference})
	d.loaded = nil
	return err
}

// point is a place or a direction.
type point struct{ x, y float32 }

// transform leads from the page's own coordinates to source pixels.
type transform struct{ origin, alongX, alongY point }

func (t transform) direction(p point) point {
	return point{p.x*t.alongX.x + p.y*t.alongY.x, p.x*t.alongX.y + p.y*t.alongY.y}
}

func (t transform) place(p point) point {
	return t.direction(point{p.x - t.origin.x, p.y - t.origin.y})
}

// toPixels asks where three corners of the picture lie on the page, which covers its crop and rotation.
func (p *page) toPixels() transform {
	e := p.exports
	corner := func(x, y uint32) point {
		e.call("FPDF_DeviceToPage", p.address, 0, 0, 1, 1, 0, x, y, e.scratch, e.scratch+8)
		pageX, _ := e.memory.ReadFloat64Le(e.scratch)
		pageY, _ := e.memory.ReadFloat64Le(e.scratch + 8)
		return point{float32(pageX), float32(pageY)}
	}
	origin := corner(0, 0)
	perUnit := func(end point, pixels int) point {
		x, y := end.x-origin.x, end.y-origin.y
		scale := float32(pixels) / (x*x + y*y)
		return point{x * scale, y * scale}
	}
	right, down := perUnit(corner(1, 0), p.size.X), perUnit(corner(0, 1), p.size.Y)
	return transform{origin, point{right.x, down.x}, point{right.y, down.y}}
}
