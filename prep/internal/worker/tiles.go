package worker

import (
	"bytes"
	"errors"
	"image"
	"runtime"
	"slices"

	"github.com/disintegration/imaging"
	"github.com/gen2brain/avif"
	"github.com/gen2brain/heic"
	"golang.org/x/sync/errgroup"

	"viewimage/prep/internal/format/heif"
	"viewimage/prep/internal/raster"
)

var errCodec = errors.New("its codec could not decode it")

func decodeTiles(tiles []heif.Tile) ([]*raster.Image, error) {
	images := make([]*raster.Image, len(tiles))
	var group errgroup.Group
	group.SetLimit(min(runtime.GOMAXPROCS(0), 8))
	for i, t := range tiles {
		group.Go(func() (err error) {
			if t.AV1 {
				images[i], err = decodeAV1(t)
			} else {
				images[i], err = decodeHEVC(t)
			}
			return err
		})
	}
	if group.Wait() != nil {
		return nil, errCodec // the libraries' own words are stack traces
	}
	return images, nil
}

func decodeAV1(t heif.Tile) (*raster.Image, error) {
	file := bytes.NewReader(t.File(t.Size))
	var frame image.Image
	var err error
	if t.Frame == 0 {
		frame, err = avif.Decode(file)
	} else if all, allErr := avif.DecodeAll(file); allErr == nil && t.Frame < len(all.Image) {
		frame = all.Image[t.Frame]
	}
	if err != nil || frame == nil {
		return nil, errCodec
	}
	// When a frame fails, the library reports success and leaves it blank.
	m := raster.FromNRGBA(imaging.Clone(frame))
	if pix := m.Planes[0].Pix; !t.Sequence && !raster.Opaque(pix) || t.Frame == 0 && slices.Max(pix) == 0 {
		return nil, errCodec
	}
	return m, nil
}

// decodeHEVC takes the raw planes. The built-in library copies them out with
// its own strides, but sizes and labels its buffer by the file's stated width.
// So it is told a width that is ample, and the planes are found afresh. It
// makes full chroma in any case, and is told so, to leave it at that.
func decodeHEVC(t heif.Tile) (*raster.Image, error) {
	builtIn, stated := heic.Dynamic() != nil, t.Size
	if builtIn {
		const chromaFormat, fullChroma = 16, 3
		stated.X = (max(t.Size.X, 64) + 16) << min(t.Depth-8, 1)
		t.Configuration[chromaFormat] |= fullChroma
	}
	signal := *t.Signal
	t.Signal = nil // or the library would convert some kinds
	decoded, err := heic.Decode(bytes.NewReader(t.File(stated)))
	if err != nil {
		return nil, err
	}
	p := planes{size: t.Size, shift: t.Depth - 8}
	switch m := decoded.(type) {
	case *image.Gray:
		p.luma = plane{m.Pix, m.Stride}
	case *image.YCbCr:
		p.luma, p.blue, p.red = plane{m.Y, m.YStride}, plane{m.Cb, m.CStride}, plane{m.Cr, m.CStride}
		p.step = raster.ChromaStep(m.SubsampleRatio)
	default:
		return raster.FromNRGBA(imaging.Clone(m)), nil
	}
	if builtIn {
		p.locate()
	} else if p.luma.stride < 2*t.Size.X {
		p.shift = 0 // a system library has made them 8-bit
	}
	return p.rgba(signal), nil
}
