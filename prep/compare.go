package prep

import (
	"context"
	"errors"
	"fmt"
	"image"

	"viewimage/prep/internal/diff"
	"viewimage/prep/internal/raster"
)

// Comparison is what changed between two files. Its Image shows Region of both
// and of the changes, and has no Data if there are none. Its Source is the second file's.
type Comparison struct {
	Image
	Before  Source
	Changed int // pixels
	Boxes   []image.Rectangle
	Deep    bool // a file has more than the 8 bits to a channel that were compared
}

// Compare compares the first pages, upright, in sRGB and at full size. A channel
// may differ by threshold. Its error is an *Error, or that of ctx.
func (p *Preparer) Compare(ctx context.Context, before, after []byte, options Options, threshold uint8) (*Comparison, error) {
	return guarded(ctx, func() (*Comparison, error) {
		var jobs [2]*job
		var bitmaps, held int64
		for i, data := range [][]byte{before, after} {
			first, err := p.firstPage(ctx, data, options)
			if err != nil {
				return nil, ofInput(i, err)
			}
			jobs[i] = newJob(first, options, first.bounds(), first.facts.Size)
			jobs[i].photo, jobs[i].alreadyHeld = false, true
			bitmaps, held = bitmaps+raster.Bytes(first.Size, 4), held+first.Memory
		}
		if bitmaps > raster.MaxMemory {
			return nil, &Error{Fault: TooLarge, Detail: fmt.Sprintf("comparing them would take %d MiB where the limit is %d", bitmaps>>20, raster.MaxMemory>>20)}
		}
		release, err := p.hold(ctx, min(bitmaps+held, raster.MaxMemory))
		if err != nil {
			return nil, err
		}
		defer release()
		together := 1 // each band of one job, so both at once
		if bitmaps+held > raster.MaxMemory {
			together = len(jobs)
		}
		var errs [2]error
		raster.Bands(len(jobs), together, func(from, to int) {
			for i := from; i < to; i++ {
				errs[i] = ofInput(i, jobs[i].run(ctx, decode, toSRGB, orient))
			}
		})
		if err := errors.Join(errs[:]...); err != nil {
			return nil, err
		}
		return compare(ctx, jobs[0], jobs[1], threshold)
	})
}

func ofInput(index int, err error) error {
	if e, ok := errors.AsType[*Error](err); ok {
		e.Input = index + 1
	}
	return err
}

func compare(ctx context.Context, before, after *job, threshold uint8) (*Comparison, error) {
	changes := diff.Find(before.pixels, after.pixels, threshold)
	c := &Comparison{Image: *after.out, Before: before.out.Source, Changed: changes.Count, Boxes: changes.Boxes, Deep: before.page.Deep || after.page.Deep}
	c.Caveats = raster.JoinCaveats(before.out.Caveats, after.out.Caveats)
	if c.Changed == 0 {
		return c, nil
	}
	j := newJob(after.page, after.options, closeIn(changes), image.Point{})
	j.photo, j.out.Caveats = false, c.Caveats
	m, err := j.result(ctx, drawPanels(before.pixels, after.pixels, changes), meetMinimum, encode)
	if err != nil {
		return nil, err
	}
	c.Image = *m
	return c, nil
}
