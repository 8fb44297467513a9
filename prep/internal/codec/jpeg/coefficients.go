package jpeg

import (
	"context"
	"errors"
	"image"
	"slices"

	"viewimage/prep/internal/codec/kernel"
	"viewimage/prep/internal/raster"
)

var errOtherBlocks = errors.New("the files differ in size, colour model or sampling")

// Block is 8x8 samples of one channel, as a file stores them.
type Block struct {
	// Coefficients start with DC, which is 8 times the mean. Each has been rounded to a multiple of its step.
	Coefficients, Steps *kernel.Block
}

// Blocks reads files in step, and visits each block with what each file has for it. It leaves out those that cross the
// picture's edge, which each encoder pads in its own way. The files must have one size and sampling.
func Blocks(ctx context.Context, files [][]byte, visit func(box image.Rectangle, chroma bool, blocks []Block)) error {
	var readers []*blockReader
	for _, data := range files {
		r, err := newBlockReader(data)
		if err != nil {
			return err
		}
		if readers = append(readers, r); !r.hasBlocksOf(readers[0].file) {
			return errOtherBlocks
		}
	}
	first, blocks := readers[0], make([]Block, len(readers))
	for row := range first.units.Y {
		for _, r := range readers {
			if err := errors.Join(ctx.Err(), r.read(row)); err != nil {
				return err
			}
		}
		for plane, c := range first.channels {
			size := image.Pt(8*first.maxH/c.h, 8*first.maxV/c.v)
			for i := range c.across * c.v {
				box := image.Rectangle{Max: size}.Add(image.Pt(i%c.across*size.X, (row*c.v+i/c.across)*size.Y))
				if !box.In(image.Rectangle{Max: first.size}) {
					continue
				}
				for n, r := range readers {
					blocks[n] = Block{&r.row.channels[plane].blocks[i], &r.steps[plane]}
				}
				visit(box, plane > 0, blocks)
			}
		}
	}
	return nil
}

// HasFullChroma reports whether a file stores colour for every pixel.
func HasFullChroma(data []byte) bool {
	f, err := parse(data)
	return err == nil && !f.subsampled()
}

func (f *file) hasBlocksOf(other *file) bool {
	sampledAlike := func(a, b component) bool { return a.h == b.h && a.v == b.v }
	return f.size == other.size && slices.EqualFunc(f.components, other.components, sampledAlike)
}

// blockReader reads a row of MCUs at a time, and makes no samples of them.
type blockReader struct {
	*decoder
	opened []*scan
	row    *sharedRow
	steps  []kernel.Block // of each channel
}

func newBlockReader(data []byte) (*blockReader, error) {
	f, err := parse(data)
	if err != nil {
		return nil, err
	}
	if !f.grayOrYCbCr() || !f.commonlyRead() {
		return nil, errOtherBlocks
	}
	r := &blockReader{decoder: f.newDecoder(), steps: make([]kernel.Block, len(f.components))}
	whole := image.Rectangle{Max: f.size}
	r.plan(raster.Want{Region: whole, Size: f.size, FullChroma: true})
	if r.opened, err = r.openScans(); err != nil {
		return nil, err
	}
	r.row = r.newSharedRow()
	for plane, c := range r.channels {
		for _, place := range c.order[:64] {
			r.steps[plane][place.index] = place.quantiser
		}
	}
	return r, nil
}

func (r *blockReader) read(row int) error {
	r.row.reset(row)
	if r.addScans(r.row, r.opened); r.row.failed != nil {
		return errPixels
	}
	for plane, g := range r.row.channels {
		for i := range g.blocks {
			g.blocks[i][0] *= r.dcFactor(r.channels[plane])
		}
	}
	return nil
}
