// Package prep turns a file that holds pictures into one that a vision model can take, and reports what it did.
//
// This package is the API alone. Below it, a Blob is opened as a Document (internal/format), one of its Pages is
// drawn under a View (internal/render), and the result is encoded.
package prep

import (
	"context"
	"fmt"

	"viewimage/prep/internal/admit"
	"viewimage/prep/internal/cache"
	"viewimage/prep/internal/convert"
	"viewimage/prep/internal/document"
	"viewimage/prep/internal/format"
	"viewimage/prep/internal/worker"
)

// Preparer prepares images. It is safe for concurrent use.
type Preparer struct {
	results    *cache.Results[resultKey, *Image]
	documents  *cache.Documents
	memory     *admit.Memory
	workers    *worker.Pool
	converters *convert.Runner
}

// New returns a Preparer that keeps up to cacheBytes of results.
func New(cacheBytes int64) *Preparer {
	return &Preparer{
		results:    cache.NewResults[resultKey, *Image](cacheBytes),
		documents:  &cache.Documents{},
		memory:     admit.NewMemory(),
		workers:    worker.NewPool(),
		converters: convert.NewRunner(),
	}
}

// Close ends the programs that p started. It must not be used again.
func (p *Preparer) Close() {
	p.workers.Close()
	p.converters.Close()
}

func (p *Preparer) opener(options Options) format.Opener {
	return format.Opener{Workers: p.workers, Converters: p.converters, Memory: p.memory, MaxPixels: options.MaxPixels}
}

// open opens a loaded blob, or takes the document that an earlier call left. The caller puts it back.
func (p *Preparer) open(ctx context.Context, blob Blob, options Options) (*document.Document, error) {
	if doc := p.documents.Take(blob, options.MaxPixels); doc != nil {
		return doc, nil
	}
	return p.opener(options).Open(ctx, blob)
}

// withDocument opens a loaded blob for the time of use.
func (p *Preparer) withDocument(
	ctx context.Context, blob Blob, options Options, use func(*document.Document) error,
) error {
	doc, err := p.open(ctx, blob, options)
	if err != nil {
		return err
	}
	err = use(doc)
	p.documents.Put(blob, options.MaxPixels, doc)
	return err
}

// resultKey names a result by the version of its file, so that a rewritten file is never stale.
type resultKey struct {
	version string
	options Options
	request string
}

// cached answers a request for a picture of a blob from the cache, or else with work on its document.
func (p *Preparer) cached(
	ctx context.Context, blob Blob, options Options, request string,
	work func(Blob, *document.Document) (*Image, error),
) (*Image, error) {
	return guarded(ctx, func() (m *Image, err error) {
		loaded, err := format.Load(blob)
		if err != nil {
			return nil, err
		}
		key := resultKey{options: options, request: request}
		if !p.results.Off() {
			key.version = loaded.Version()
		}
		if m, ok := p.results.Get(key); ok {
			return m, nil
		}
		err = p.withDocument(ctx, loaded, options, func(doc *document.Document) (err error) {
			m, err = work(loaded, doc)
			return err
		})
		if err == nil && key.version != "" && !installingMayMend(m.Caveats) {
			const bookkeeping = 512
			p.results.Add(key, m, int64(cap(m.Data))+bookkeeping)
		}
		return m, err
	})
}

// installingMayMend holds for a picture that must be made afresh once a program or a font is installed.
func installingMayMend(c Caveats) bool {
	return c.LeftOut != "" || c.StylesIgnored || c.FontsMissing || c.EmptyPage || c.OfficeMissing
}

// guarded keeps a decoder that panics, or is slow to stop, from the caller. Its error is an *Error, or that of ctx.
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
		if ctx.Err() != nil {
			break
		}
		if err != nil {
			return nil, classify(err)
		}
		return result, nil
	case <-ctx.Done():
	}
	return nil, ctx.Err()
}
