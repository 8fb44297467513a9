package prep

import (
	"context"
	"io"

	"viewimage/prep/internal/admit"
)

// Blob is the content of a file, of which only what is needed gets read. If one of its methods fails, so does the call,
// with an *Error that repeats the message.
type Blob interface {
	io.ReaderAt
	Size() int64

	// Bytes returns the whole content. It is asked of small files, and of formats that cannot be read in parts.
	Bytes() ([]byte, error)

	// Version is equal for two blobs only if they are plainly the same file, unchanged. It is "" if that cannot be
	// told. It lets a large document stay open between calls; a file that is read whole is known by its content.
	Version() string
}

// Scheduler is told what a call is about to cost, so that cheap calls need not wait behind costly ones. Its methods may
// be called many times, and from several goroutines.
type Scheduler interface {
	// Costly comes before slow or large work. It may end the call's context, to start the call again later.
	Costly()

	// Waiting comes before a wait for a worker, a converter or memory, and over is called after it.
	Waiting() (over func())
}

// WithScheduler returns a context whose calls report to s.
func WithScheduler(ctx context.Context, s Scheduler) context.Context { return admit.With(ctx, s) }
