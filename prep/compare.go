package prep

import (
	"context"
	"errors"
	"image"

	"viewimage/prep/internal/compose"
	"viewimage/prep/internal/diff"
	"viewimage/prep/internal/document"
	"viewimage/prep/internal/format"
	"viewimage/prep/internal/raster"
	"viewimage/prep/internal/render"
)

// Comparison is what changed between two files. Its Image shows Region of both and of the changes, and has no Data if
// there are none. Its Source is the second file's.
type Comparison struct {
	Image
	Before  Source
	Changed int // pixels
	Boxes   []image.Rectangle
	Deep    bool // a file has more than the 8 bits to a channel that were compared
}

// Compare compares the first pages, upright, in sRGB and at full size. A channel may differ by threshold. Its error is
// an *Error, or that of ctx.
func (p *Preparer) Compare(
	ctx context.Context, before, after []byte, options Options, threshold uint8,
) (*Comparison, error) {
	return p.CompareBlobs(ctx, document.InMemory(before), document.InMemory(after), options, threshold)
}

// CompareBlobs is Compare for files that need not be in memory.
func (p *Preparer) CompareBlobs(
	ctx context.Context, before, after Blob, options Options, threshold uint8,
) (*Comparison, error) {
	return guarded(ctx, func() (c *Comparison, err error) {
		var pages [2]*document.Page
		var sources [2]Source
		for i, blob := range []Blob{before, after} {
			if pages[i], sources[i], err = p.firstPage(ctx, blob, options); err != nil {
				return nil, ofInput(i, err)
			}
		}
		bitmaps := raster.Bytes(pages[0].Size, 4) + raster.Bytes(pages[1].Size, 4)
		if bitmaps > raster.MaxMemory {
			return nil, raster.TooLarge("comparing them would take %d MiB where the limit is %d",
				bitmaps>>20, raster.MaxMemory>>20)
		}
		memory := bitmaps + pages[0].Memory + pages[1].Memory
		err = p.memory.Reserve(ctx, memory, func(ctx context.Context) error {
			pictures, err := renderBoth(ctx, pages, memory <= raster.MaxMemory)
			if err == nil {
				c, err = compare(ctx, pictures, sources, options, threshold)
			}
			return err
		})
		if err != nil {
			return nil, err
		}
		c.Deep = pages[0].Deep || pages[1].Deep
		return c, nil
	})
}

func (p *Preparer) firstPage(ctx context.Context, blob Blob, options Options) (*document.Page, Source, error) {
	loaded, err := format.Load(blob)
	if err != nil {
		return nil, Source{}, err
	}
	doc, err := p.opener(options).Open(ctx, loaded)
	if err != nil {
		return nil, Source{}, err
	}
	return openPage(ctx, doc, 0)
}

// ofInput says which file, counted from 0, an error is about.
func ofInput(index int, err error) error {
	if err == nil {
		return nil
	}
	e := classify(err)
	e.Input = index + 1
	return e
}

func renderBoth(ctx context.Context, pages [2]*document.Page, atOnce bool) (pictures [2]*render.Picture, err error) {
	pagesToACore := len(pages)
	if atOnce {
		pagesToACore = 1
	}
	var errs [2]error
	raster.Bands(len(pages), pagesToACore, func(from, to int) {
		for i := from; i < to; i++ {
			pictures[i], errs[i] = render.Render(ctx, pages[i], render.Exact(pages[i]))
			errs[i] = ofInput(i, errs[i])
		}
	})
	return pictures, errors.Join(errs[:]...)
}

func compare(
	ctx context.Context, pictures [2]*render.Picture, sources [2]Source, options Options, threshold uint8,
) (*Comparison, error) {
	before, after := pictures[0], pictures[1]
	changes := diff.Find(before.Pixels, after.Pixels, threshold)
	caveats := raster.JoinCaveats(before.Caveats, after.Caveats)
	c := &Comparison{Before: sources[0], Changed: changes.Count, Boxes: changes.Boxes}
	if changes.Count == 0 {
		c.Image = Image{Source: sources[1], Region: image.Rectangle{Max: sources[1].Size}, Caveats: caveats}
		return c, nil
	}
	pair := [2]*document.Page{document.FromBitmap(before.Pixels), document.FromBitmap(after.Pixels)}
	picture, err := compose.Panels(ctx, pair, changes, options.style())
	if err != nil {
		return nil, err
	}
	picture.Caveats = caveats
	encoded, err := render.Encode(ctx, picture, options.limits())
	if err != nil {
		return nil, err
	}
	c.Image = *newImage(encoded, sources[1], compose.CloseIn(changes))
	return c, nil
}
