// Package prep turns the bytes of an image file into a picture that a vision
// model can take, and reports what it did.
package prep

import (
	"context"
	"fmt"
	"image"

	"golang.org/x/sync/semaphore"

	"viewimage/prep/internal/convert"
	"viewimage/prep/internal/raster"
	"viewimage/prep/internal/worker"
)

// Options say what the receiver of a picture can take.
type Options struct {
	Budget     Budget
	MaxBytes   int   // of the encoded picture
	MaxPixels  int64 // of the source
	Background Background
	MinSide    int // of the picture
	NoWebP     bool
}

// Image is a prepared picture and the facts about it. It may be shared through
// the cache, so it must not be changed.
type Image struct {
	Data    []byte
	MIME    string
	Size    image.Point
	Shown   image.Point // the top left part of Size that is not padding
	Source  Source
	Region  image.Rectangle // the upright source pixels that it shows
	Changes Changes
	Caveats Caveats

	Tiles      int // that it takes to show the page, or the region asked for, at full size
	SheetPages int // on a contact sheet, from Source.Page on
	Samples    []Sample
}

// Caveats are the ways in which a picture may mislead.
type Caveats = raster.Caveats

// Source describes the file that a picture came from.
type Source struct {
	Format      string
	Size        image.Point // upright
	Page, Pages int         // Page is the one shown, from 1
	Animated    bool        // the pages are frames
	Vector      bool        // it was drawn at the picture's size
}

// Changes are what was done to a picture, besides scaling.
type Changes struct {
	Turned     bool   // its orientation was applied
	Converted  bool   // its colours were converted to sRGB
	Background string // what transparency was laid on: "#rrggbb" or "checker"
	Quality    int    // the JPEG quality that MaxBytes forced
	Enlarged   bool   // to meet MinSide
	Shrunk     bool   // MaxBytes cost it pixels
}

// Preparer prepares images. It is safe for concurrent use.
type Preparer struct {
	cache      *cache
	memory     *semaphore.Weighted // bytes of whole bitmaps
	workers    *worker.Pool
	converters *convert.Runner
}

// New returns a Preparer that keeps up to cacheBytes of results.
func New(cacheBytes int64) *Preparer {
	return &Preparer{cache: newCache(cacheBytes), memory: semaphore.NewWeighted(raster.MaxMemory), workers: worker.NewPool(), converters: convert.NewRunner()}
}

// Close ends the programs that p started. It must not be used again.
func (p *Preparer) Close() {
	p.workers.Close()
	p.converters.Close()
}

// Prepare shows the whole of the first page. Its error is an *Error, or that
// of ctx.
func (p *Preparer) Prepare(ctx context.Context, data []byte, options Options) (*Image, error) {
	return p.cache.get(data, options, "", func() (*Image, error) {
		return guarded(ctx, func() (*Image, error) { return p.overview(ctx, data, options) })
	})
}

// guarded keeps a decoder that panics, or is slow to stop, from the caller.
func guarded[T any](ctx context.Context, work func() (*T, error)) (*T, error) {
	var result *T
	done := make(chan error, 1)
	go func() {
		var err error
		defer func() {
			if r := recover(); r != nil {
				err = &Error{Fault: Crashed, Detail: fmt.Sprint(r)}
			}
			done <- err
		}()
		result, err = work()
	}()
	select {
	case err := <-done:
		if ctx.Err() == nil {
			return result, err
		}
	case <-ctx.Done():
	}
	return nil, ctx.Err()
}
