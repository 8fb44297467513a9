// Package archive reads zip files in parts and within limits, for every format that is a zip inside.
package archive

import (
	"archive/zip"
	"bytes"
	"compress/flate"
	"context"
	"errors"
	"fmt"
	"io"
	"sync"

	"viewimage/env/fault"
	"viewimage/prep/internal/admit"
	"viewimage/prep/internal/document"
)

const (
	// MaxEntries is the most files and folders that a zip may list.
	MaxEntries = 100_000

	// MaxMemberBytes is the most that one member may unpack to.
	MaxMemberBytes = 256 << 20

	// maxGrowth is the most that the members which one call reads may grow by, together. It stops a bomb that is
	// spread over many members, and lets through any number of photos, which do not grow.
	maxGrowth = 256 << 20
)

// ErrEncrypted is a member that needs a password.
var ErrEncrypted = fault.Unsupported.Errorf("it is encrypted")

var errDamagedMember = fault.Damaged.Errorf("a member does not unpack to its stated size and checksum")

// Archive is an open zip. It lasts for one call, and its members can be read at once.
type Archive struct {
	Files  []*zip.File // in the order of the directory; read them with Read, which keeps to the limits
	Policy Policy      // if set, it binds [Archive.Pictures] and [Archive.Descend]

	top   string   // the folder that labels start from, with its slash
	whole *Archive // if this is a part of one
	*budget
}

// budget is what unpacking has added so far. An archive shares it with those inside it.
type budget struct {
	mu      sync.Mutex
	counted map[*zip.File]bool
	growth  int64
}

// Is reports whether a file starts as a zip does: with a member, with the end record, or with the mark of a split.
func Is(head []byte) bool {
	head = bytes.TrimPrefix(bytes.TrimPrefix(head, []byte("PK00")), []byte("PK\x07\x08"))
	return bytes.HasPrefix(head, []byte("PK\x03\x04")) || bytes.HasPrefix(head, []byte(endSignature))
}

// Open reads a zip's directory, and none of its members.
func Open(ctx context.Context, blob document.Blob) (*Archive, error) {
	files, err := readDirectory(ctx, blob)
	if err != nil {
		return nil, err
	}
	room := uint64(blob.Size())
	for _, file := range files {
		if file.CompressedSize64 > room {
			return nil, fault.Damaged.Errorf("its members overlap, or are larger than the file")
		}
		room -= file.CompressedSize64
	}
	return &Archive{Files: files, budget: &budget{counted: map[*zip.File]bool{}}}, nil
}

// Find returns the first member of this very name, or nil.
func (a *Archive) Find(name string) *zip.File {
	for _, file := range a.Files {
		if file.Name == name {
			return file
		}
	}
	return nil
}

// Read unpacks a member into memory, and checks its checksum.
func (a *Archive) Read(ctx context.Context, file *zip.File) ([]byte, error) {
	member, err := unpack(file)
	if err != nil {
		return nil, err
	}
	defer func() { _ = member.Close() }()
	if err := a.admit(ctx, file); err != nil {
		return nil, err
	}
	// archive/zip fails as soon as a member outgrows its stated size. The spare byte lets it reach the checksum.
	data := make([]byte, file.UncompressedSize64+1)
	for filled := 0; filled < len(data); {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		n, err := member.Read(data[filled:min(filled+1<<20, len(data))])
		filled += n
		if errors.Is(err, io.EOF) {
			return data[:filled], nil
		}
		if err != nil {
			return nil, memberFailure(err)
		}
	}
	return nil, errDamagedMember
}

// Head unpacks at most the first n bytes of a member.
func Head(file *zip.File, n int64) ([]byte, error) {
	member, err := unpack(file)
	if err != nil {
		return nil, err
	}
	defer func() { _ = member.Close() }()
	head, err := io.ReadAll(io.LimitReader(member, n))
	return head, memberFailure(err)
}

// admit judges a member by its stated size, before anything is allocated for it.
func (a *Archive) admit(ctx context.Context, file *zip.File) error {
	if file.UncompressedSize64 > MaxMemberBytes {
		return fault.TooLarge.Errorf("a member of the zip unpacks to %d MiB, and the limit is %d",
			(file.UncompressedSize64-1)>>20+1, MaxMemberBytes>>20)
	}
	a.mu.Lock()
	growth := a.growth
	if !a.counted[file] {
		growth += max(int64(file.UncompressedSize64)-int64(file.CompressedSize64), 0)
	}
	if growth <= maxGrowth {
		a.counted[file], a.growth = true, growth
	}
	a.mu.Unlock()
	switch {
	case growth > maxGrowth:
		return fault.TooLarge.Errorf("the zip's members grow by more than %d MiB when unpacked, the limit for one call",
			maxGrowth>>20)
	case growth > document.SmallFile, file.UncompressedSize64 > document.SmallFile:
		return admit.Costly(ctx)
	}
	return nil
}

// otherMethods are the ways of packing that people meet, and that archive/zip lacks.
var otherMethods = map[uint16]string{9: "Deflate64", 12: "bzip2", 14: "LZMA", 93: "Zstandard", 95: "xz", 98: "PPMd"}

func unpack(file *zip.File) (io.ReadCloser, error) {
	const encrypted = 1
	if file.Flags&encrypted != 0 {
		return nil, ErrEncrypted
	}
	if name, known := otherMethods[file.Method]; known {
		return nil, fault.Unsupported.Errorf("it is packed with the %s method", name)
	}
	member, err := file.Open()
	if errors.Is(err, zip.ErrAlgorithm) {
		return nil, fault.Unsupported.Errorf("it is packed with the unknown method %d", file.Method)
	}
	return member, memberFailure(err)
}

// memberFailure words the errors of archive/zip, and keeps those of the blob. The directory comes last in a zip, so a
// member that ends early is damaged, and not cut short.
func memberFailure(err error) error {
	switch {
	case errors.Is(err, zip.ErrFormat), errors.Is(err, zip.ErrChecksum), errors.Is(err, io.ErrUnexpectedEOF),
		errors.Is(err, io.EOF), errors.As(err, new(flate.CorruptInputError)):
		return errDamagedMember
	case err != nil:
		return fmt.Errorf("reading a member: %w", err)
	}
	return nil
}
