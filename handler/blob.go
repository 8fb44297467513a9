package handler

import (
	"errors"
	"sync"

	"viewimage/env"
)

// blob is an open file as prep sees it. It is read whole only within the limits, and it remembers a failed read.
type blob struct {
	*env.Blob
	whole func() ([]byte, error)

	mu     sync.Mutex
	failed error
}

func newBlob(opened *env.Blob, a *attempt, limit int64) *blob {
	whole := func() ([]byte, error) {
		if err := a.admitFile(opened.Size()); err != nil {
			return nil, err
		}
		return opened.ReadAll(limit)
	}
	return &blob{Blob: opened, whole: sync.OnceValues(whole)}
}

func (b *blob) Bytes() ([]byte, error) {
	data, err := b.whole()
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

// failure is the first error that the environment gave, if any.
func (b *blob) failure() error {
	b.mu.Lock()
	defer b.mu.Unlock()
	return b.failed
}
