package video

import (
	"context"
	"image"
	"io"
	"math"

	"golang.org/x/sync/errgroup"

	"viewimage/prep/internal/convert"
	"viewimage/prep/internal/raster"
)

const (
	cellPixels  = 8e6   // for all the cells together, which is more than a sheet has
	startPixels = 200e6 // about as many decode in the time that ffmpeg takes to start
)

// fetchCells decodes a sheet's frames ahead of it, in as few runs of ffmpeg as pays. It returns the frames at
// which it met damage.
func (v *video) fetchCells(ctx context.Context, media *convert.Media, frames []int) (damage []int, _ error) {
	full := v.stream.size()
	area := float64(full.X) * float64(full.Y)
	scale := min(1, math.Sqrt(cellPixels/area/float64(len(frames))))
	size := image.Pt(int(math.Ceil(float64(full.X)*scale)), int(math.Ceil(float64(full.Y)*scale)))
	var passes []pass
	for i, frame := range frames {
		if i == 0 || float64(v.keys[v.keyOf(frame)].frame-frames[i-1])*area > startPixels {
			passes = append(passes, pass{first: frame, size: size, scaling: fineScaling})
		}
		p := &passes[len(passes)-1]
		p.last, p.only = frame, append(p.only, frame)
	}
	v.cells = map[int]*raster.Image{}
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(media.Readers())
	for _, p := range passes {
		group.Go(func() error {
			met, err := v.run(ctx, media, p, func(frame int, pixels io.Reader) error {
				cell := raster.New(v.model, size)
				_, err := io.ReadFull(pixels, cell.Planes[0].Pix)
				v.mu.Lock()
				defer v.mu.Unlock()
				v.cells[frame] = cell
				return err
			})
			v.mu.Lock()
			defer v.mu.Unlock()
			damage = append(damage, met...)
			return err
		})
	}
	err := group.Wait()
	if err != nil {
		v.cells = nil
	}
	return damage, err
}

// takeCell gives a fetched frame, once, if it is fine enough for what is wanted.
func (v *video) takeCell(frame int, want raster.Want) *raster.Image {
	v.mu.Lock()
	defer v.mu.Unlock()
	cell := v.cells[frame]
	delete(v.cells, frame)
	isWhole := want.Region == image.Rectangle{Max: v.stream.size()}
	if cell == nil || !isWhole || want.Size.X > cell.Size().X || want.Size.Y > cell.Size().Y {
		return nil
	}
	return cell
}
