package handler

import (
	"bytes"
	"errors"
	"fmt"
	"sync"

	"viewimage/env"
	"viewimage/prep"
)

// blob is an open file as prep sees it. It is read whole only within the limits, and it remembers a failed read.
type blob struct {
	*env.Blob
	attempt *attempt
	limit   int64

	mu     sync.Mutex
	failed error
}

func newBlob(opened *env.Blob, a *attempt, limit int64) *blob {
	return &blob{Blob: opened, attempt: a, limit: limit}
}

func (b *blob) readWhole() ([]byte, error) {
	if err := checkSize(b.Size(), b.limit); err != nil {
		return nil, err
	}
	if err := b.attempt.admitFile(b.Size()); err != nil {
		return nil, err
	}
	return b.ReadAll(b.limit)
}

func checkSize(size, limit int64) error {
	if size > limit {
		cause := fmt.Errorf("the file has %d bytes, and the limit is %d", size, limit)
		return &env.Error{Stage: env.TooLarge, Err: cause}
	}
	return nil
}

// Bytes keeps nothing, because the blobs of a folder last until the call ends.
func (b *blob) Bytes() ([]byte, error) {
	data, err := b.readWhole()
	return data, b.remember(err)
}

func (b *blob) ReadAt(p []byte, offset int64) (int, error) {
	n, err := b.Blob.ReadAt(p, offset)
	return n, b.remember(err)
}

func (b *blob) remember(err error) error {
	b.mu.Lock()
	defer b.mu.Unlock()
	if b.failed == nil && errors.As(err, new(*env.Error)) {
		b.failed = err
	}
	return err
}

// failure is the fault of the file's reading, if any, that lies behind an error of the work.
func (b *blob) failure(workErr error) error {
	b.mu.Lock()
	defer b.mu.Unlock()
	if e, ok := errors.AsType[*prep.Error](workErr); ok && b.failed == nil && e.Fault == prep.NotImage {
		return checkSize(b.Size(), b.limit) // only a format that is read in parts may pass the limit
	}
	return b.failed
}

// memoryBlob is content that comes from no file.
type memoryBlob struct {
	*bytes.Reader
	data []byte
}

func (b memoryBlob) Bytes() ([]byte, error) { return b.data, nil }
func (memoryBlob) Version() string          { return "" }
