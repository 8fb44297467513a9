// Package prep turns a file that holds pictures into one that a vision model can take, and reports what it did.
//
// This package is the API alone. Below it, a [File] is opened as a Document (internal/format), one of its Pages is
// drawn under a View (internal/render), and the result is encoded.
package prep

import (
	"context"

	"viewimage/env/fault"
	"viewimage/prep/internal/admit"
	"viewimage/prep/internal/block"
	"viewimage/prep/internal/browser"
	"viewimage/prep/internal/cache"
	"viewimage/prep/internal/convert"
	"viewimage/prep/internal/document"
	"viewimage/prep/internal/format"
	"viewimage/prep/internal/format/web"
	"viewimage/prep/internal/memo"
	"viewimage/prep/internal/worker"
)

// Preparer prepares images. It is safe for concurrent use.
type Preparer struct {
	results    *cache.Results[resultKey, *Image]
	recognised *cache.Results[recognisedKey, block.Page]
	documents  *cache.Documents
	versions   *cache.Versions
	kept       *memo.Cache
	memory     *admit.Memory
	workers    *worker.Pool
	converters *convert.Runner
	browsers   *browser.Pool
	pages      *web.Loads
}

// New returns a Preparer that keeps up to cacheBytes of results.
func New(cacheBytes int64) *Preparer {
	browsers := browser.NewPool()
	return &Preparer{
		results:    cache.NewResults[resultKey, *Image](cacheBytes),
		recognised: cache.NewResults[recognisedKey, block.Page](cacheBytes / 4),
		documents:  &cache.Documents{},
		versions:   cache.NewVersions(),
		kept:       &memo.Cache{},
		memory:     admit.NewMemory(),
		workers:    worker.NewPool(),
		converters: convert.NewRunner(),
		browsers:   browsers,
		pages:      web.NewLoads(browsers),
	}
}

// Close ends the programs that p started. It must not be used again.
func (p *Preparer) Close() {
	p.workers.Close()
	p.converters.Close()
	p.browsers.Close()
}

func (p *Preparer) opener(options Options) format.Opener {
	access := format.Access{
		MaxPixels:     options.MaxPixels,
		Password:      options.Password,
		Purpose:       options.purpose,
		ViewportWidth: options.ViewportWidth,
	}
	return format.Opener{
		Workers: p.workers, Converters: p.converters, Browsers: p.browsers, Pages: p.pages,
		Memory: p.memory, Kept: p.kept, Access: access,
	}
}

// WithScheduler returns a context whose calls tell s what they are about to cost.
func WithScheduler(ctx context.Context, s admit.Scheduler) context.Context { return admit.With(ctx, s) }

// resultKey names a result by the version of its file, so that a rewritten file is never stale.
type resultKey struct {
	version string
	options Options
	request string
}

// cached answers a request for a picture from the cache, or else with work on its document.
func (p *Preparer) cached(
	ctx context.Context, l located, options Options, request string, work func(*document.Document) (*Image, error),
) (*Image, error) {
	key := resultKey{options: options, request: request}
	if !p.results.Off() && (l.place == nil || web.Format(l.place.Name()) == "") { // a page is more than its bytes
		key.version = l.version()
	}
	if m, ok := p.results.Get(key); ok {
		return m, nil
	}
	doc, release, err := p.open(ctx, l, options)
	if err != nil {
		return nil, err
	}
	m, err := work(doc)
	release()
	readByProgram := doc.Timeline != nil && doc.Bytes > document.SmallFile // so its version may miss a change
	if err == nil && key.version != "" && !readByProgram && !doc.ByPolicy && !m.Caveats.MayPass() {
		const bookkeeping = 512
		p.results.Add(key, m, int64(cap(m.Data))+bookkeeping)
	}
	return m, err
}

// guarded keeps a decoder that panics, or is slow to stop, from the caller.
func guarded[T any](ctx context.Context, work func() (*T, error)) (*T, error) {
	var result *T
	done := make(chan error, 1)
	go func() {
		var err error
		defer func() { done <- err }()
		defer fault.Catch(&err)
		result, err = work()
	}()
	select {
	case err := <-done:
		if ctx.Err() != nil {
			break
		}
		if err != nil {
			return nil, err
		}
		return result, nil
	case <-ctx.Done():
	}
	return nil, ctx.Err()
}
