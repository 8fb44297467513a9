package document

import (
	"bytes"
	"crypto/sha256"
	"io"
	"os"
	"sync"
)

// Blob is the content of a file, which may be on another machine. It lasts for one call.
type Blob interface {
	io.ReaderAt
	Size() int64

	// Bytes returns the whole content, which must not be changed. It may wait for memory, or refuse a large file.
	Bytes() ([]byte, error)

	// Version is equal for two blobs only if they are plainly the same file, unchanged. It is "" if in doubt.
	Version() string
}

// SmallFile is the most bytes that are read whole whatever their format, so that the file is known by its content.
const SmallFile = 8 << 20

// InMemory is the blob of bytes that have been read. Its version is their hash.
func InMemory(data []byte) Blob {
	hash := func() string {
		sum := sha256.Sum256(data)
		return string(sum[:])
	}
	return memoryBlob{bytes.NewReader(data), data, sync.OnceValue(hash)}
}

// Local is a blob that may be an open file on this machine, which a program can then read in place.
type Local interface {
	File() *os.File // nil if it is not
}

// Loaded is [InMemory] for the content of a blob. It stays [Local] if that is.
func Loaded(from Blob, data []byte) Blob {
	if local, ok := from.(Local); ok {
		return struct {
			Blob
			Local
		}{InMemory(data), local}
	}
	return InMemory(data)
}

type memoryBlob struct {
	*bytes.Reader
	data []byte
	hash func() string
}

func (b memoryBlob) Bytes() ([]byte, error) { return b.data, nil }
func (b memoryBlob) Version() string        { return b.hash() }
