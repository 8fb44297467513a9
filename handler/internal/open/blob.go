package open

import (
	"context"
	"errors"

	"viewimage/env"
)

// blob is an open file as prep sees it. It is read whole only within the limits.
type blob struct {
	*env.Blob
	path   string
	opener *Opener
	of     *File
}

// Withholds tells prep which members of a zip to leave out.
func (b *blob) Withholds(member string) bool {
	err := b.CheckMember(member)
	if errors.As(err, new(env.Question)) {
		b.of.Unasked.Store(true)
	}
	return err != nil
}

// Bytes keeps nothing, because the blobs of a folder last until the call ends.
func (b *blob) Bytes() ([]byte, error) {
	if b.Size() <= b.opener.MaxFileBytes {
		if err := b.opener.Attempt.AdmitFile(b.Size()); err != nil {
			return nil, err
		}
	}
	return b.ReadAll(b.opener.MaxFileBytes)
}

// openBlob may be called after Close, by work that the call has given up on.
func (o *Opener) openBlob(ctx context.Context, f *File, path string) (*blob, error) {
	opened, err := f.Environment.Open(ctx, path)
	if err != nil {
		return nil, err
	}
	o.mu.Lock()
	defer o.mu.Unlock()
	b := &blob{opened, path, o, f}
	if o.blobs = append(o.blobs, b); o.closed {
		b.Close()
	}
	if o.LargeLocalFiles && opened.File() != nil {
		return b, nil
	}
	return b, env.CheckSize(opened.Size(), o.MaxFileBytes) // it is too large even to be read in parts
}

// Close releases every file that the attempt has opened.
func (o *Opener) Close() {
	o.reviewing.Lock()
	defer o.reviewing.Unlock()
	o.mu.Lock()
	defer o.mu.Unlock()
	o.closed = true
	for _, b := range o.blobs {
		b.Close()
	}
}
