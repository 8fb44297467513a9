package document

import (
	"viewimage/env/fault"
	"viewimage/prep/internal/raster"
)

const maxSide = 262144

// CheckLimits judges a page by its header, before anything is allocated for it.
func (p *Page) CheckLimits(maxPixels int64) error {
	width, height := p.Size.X, p.Size.Y
	switch {
	case width < 1 || height < 1:
		return fault.Damaged.Errorf("its size is %dx%d", width, height)
	case p.Vector: // only what is wanted gets drawn
		return nil
	case max(width, height) > maxSide:
		return fault.TooLarge.Errorf("it is %dx%d, and a side may have at most %d pixels", width, height, maxSide)
	case raster.Bytes(p.Size, 1) > maxPixels:
		return fault.TooLarge.Errorf("it is %dx%d, and the limit is %d pixels (--max-pixels)", width, height, maxPixels)
	case p.Memory > raster.MaxMemory:
		return fault.TooLarge.Errorf(
			"it is %dx%d, and decoding this kind of file would take %d MiB where the limit is %d",
			width,
			height,
			(p.Memory-1)>>20+1,
			raster.MaxMemory>>20,
		)
	}
	return nil
}
