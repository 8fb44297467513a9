package env

import (
	"context"
	"errors"
	"io"
	"io/fs"
	"os"
	"sync/atomic"
	"time"

	"viewimage/env/fault"
)

// Blob is an open file, of which only the parts that are asked for are read. It is safe for concurrent use.
type Blob struct {
	ctx     context.Context
	file    openFile
	size    int64
	version string
	path    string // as it was asked for
	closed  atomic.Bool
	failed  atomic.Pointer[error]
	judged
}

// openFile is a file in one kind of environment.
type openFile interface {
	// readRange fills p from a range that lay inside the file when it was opened.
	readRange(p []byte, offset int64) error
	readAll(limit int64) ([]byte, error)
	close()
}

var errChanged = errors.New("it changed while it was being read")

// settleTime is how old a time stamp in whole seconds must be before a rewrite is sure to change it.
// FAT counts in steps of two seconds.
const settleTime = 3 * time.Second

// smallFile is the size up to which a file is fetched at once, where each further request costs a process.
const smallFile = 8 << 20

// Open opens the regular file at a resolved path, if the policy allows it. The blob can be read until ctx ends,
// and must be closed. A byte of the path that is not UTF-8 may be spelled like \xe9. The error is a [fault.Error].
func (e *Environment) Open(ctx context.Context, path string) (*Blob, error) {
	blob, err := e.open(ctx, path)
	return blob, fault.Subject{Path: path}.Wrap(err)
}

var errAmbiguous = errors.New("one file has these escapes in its name, and another the bytes that they spell")

// open reads escapes such as \xe9 both as text and as bytes, each under the policy.
func (e *Environment) open(ctx context.Context, path string) (*Blob, error) {
	blob, err := e.openExact(ctx, path)
	raw := e.unescapeRawBytes(path)
	if raw == path || err != nil && !isMissing(err) && !errors.Is(err, ErrDenied) {
		return blob, err
	}
	rawBlob, rawErr := e.openExact(ctx, raw)
	switch {
	case err != nil:
		return rawBlob, rawErr
	case rawErr != nil:
		return blob, nil
	}
	blob.Close()
	rawBlob.Close()
	return nil, fault.NotFound.Wrap(errAmbiguous)
}

func (e *Environment) openExact(ctx context.Context, path string) (*Blob, error) {
	j, target, err := e.newJudge(ctx, path)
	if err != nil {
		return nil, failure(fault.NotFound, err)
	}
	blob, err := e.files.open(ctx, target, j != nil)
	if err != nil {
		return nil, failure(fault.NotFound, err)
	}
	requested, _ := e.syntax().comparable(e.Cwd(), path) // a judge would have refused the error
	blob.path, blob.judged = escapeRawBytes(path), judged{j, requested, target}
	return blob, nil
}

// Size is the number of bytes that the file had when it was opened.
func (b *Blob) Size() int64 { return b.size }

// File is the open file if it is on this machine, and else nil. It belongs to the blob, which closes it.
func (b *Blob) File() *os.File {
	if local, ok := b.file.(localFile); ok {
		return local.file
	}
	return nil
}

// Version is equal for two blobs only if they are plainly the same file, unchanged. It is "" if that cannot be told,
// as when the file is so new that a rewrite could keep its time stamp. SFTP does not tell the remote's time, so there
// a file has a version only once it has been seen unchanged for three seconds.
func (b *Blob) Version() string { return b.version }

// ReadAt implements io.ReaderAt. It fails if it finds that the file has changed since it was opened.
// Each error but io.EOF is [fault.Unreadable].
func (b *Blob) ReadAt(p []byte, offset int64) (int, error) {
	switch {
	case b.closed.Load():
		return 0, fault.Unreadable.Wrap(fs.ErrClosed)
	case b.ctx.Err() != nil:
		return 0, fault.Unreadable.Wrap(b.ctx.Err())
	case offset < 0:
		return 0, fault.Unreadable.Wrap(errors.New("the offset is negative"))
	case offset >= b.size:
		return 0, io.EOF
	}
	n := int(min(int64(len(p)), b.size-offset))
	if err := b.file.readRange(p[:n], offset); err != nil {
		return 0, b.fail(err)
	}
	if n < len(p) {
		return n, io.EOF
	}
	return n, nil
}

// ReadAll returns the whole content, if it has at most limit bytes. The content must not be changed while the blob
// is in use. The error is a [fault.Error].
func (b *Blob) ReadAll(limit int64) ([]byte, error) {
	if b.closed.Load() {
		return nil, fault.Unreadable.Wrap(fs.ErrClosed)
	}
	if err := CheckSize(b.size, limit); err != nil {
		return nil, b.fail(err)
	}
	data, err := b.file.readAll(limit)
	if err != nil {
		return nil, b.fail(err)
	}
	return data, nil
}

func (b *Blob) fail(err error) error {
	err = fault.Subject{Path: b.path}.Wrap(failure(fault.Unreadable, err))
	b.failed.CompareAndSwap(nil, &err)
	return err
}

// Err is the first read that failed, or nil. It is the true cause of whatever a decoder then made of the file.
func (b *Blob) Err() error {
	if err := b.failed.Load(); err != nil {
		return *err
	}
	return nil
}

// Close releases the file. It does not wait for a remote, and may be called more than once.
func (b *Blob) Close() error {
	if !b.closed.Swap(true) {
		b.file.close()
	}
	return nil
}
