package numpy

import (
	"archive/zip"
	"bytes"
	"cmp"
	"context"
	"errors"
	"io"
	"slices"
	"strings"

	"viewimage/env/fault"
	"viewimage/prep/caveat"
	"viewimage/prep/internal/container/archive"
	"viewimage/prep/internal/document"
)

const (
	maxArrays = 10_000
	maxPages  = 1 << 30
)

// IsArchive reports whether a zip is a .npz file: all its members are arrays.
func IsArchive(zipped *archive.Archive) bool {
	isOther := func(file *zip.File) bool { return !strings.HasSuffix(file.Name, ".npy") }
	return len(zipped.Files) > 0 && !slices.ContainsFunc(zipped.Files, isOther)
}

// member is an array of a .npz file.
type member struct {
	*array
	name      string
	firstPage int
	bytes     int64
}

// OpenArchive gives the pages of each array in turn. A note names the arrays that are no pictures, such as a list of
// classes. If there are no others, that is an error.
func OpenArchive(ctx context.Context, zipped *archive.Archive) (*document.Document, error) {
	if len(zipped.Files) > maxArrays {
		return nil, fault.TooLarge.Errorf("it holds %d arrays, and the limit is %d", len(zipped.Files), maxArrays)
	}
	var members []member
	var leftOut []string
	var firstRefusal error
	pages, unpacker := 0, &unpacker{zipped: zipped}
	for _, file := range zipped.Files {
		name := strings.TrimSuffix(file.Name, ".npy")
		h, err := memberHeader(file)
		if errors.Is(err, fault.Unsupported) {
			leftOut, firstRefusal = append(leftOut, name), cmp.Or(firstRefusal, err)
			continue
		}
		if err = cmp.Or(err, ctx.Err()); err != nil {
			return nil, err
		}
		a := newArray(h, func(ctx context.Context) ([]byte, error) { return unpacker.data(ctx, file, h) })
		members = append(members, member{a, name, pages, int64(h.bytes)})
		if pages += a.pages(); pages > maxPages {
			return nil, fault.TooLarge.Errorf("its arrays have more than %d pages", maxPages)
		}
	}
	if members == nil {
		return nil, firstRefusal
	}
	holding := func(index int) member {
		after, _ := slices.BinarySearchFunc(members, index+1, func(m member, n int) int { return m.firstPage - n })
		return members[after-1]
	}
	page := func(_ context.Context, index int) (*document.Page, error) {
		m := holding(index)
		page := m.page(index - m.firstPage)
		page.Memory = min(m.bytes, archive.MaxMemberBytes) // reading refuses a larger one, in its own words
		return page, nil
	}
	label := func(index int) string { return holding(index).name }
	caveats := caveat.If(len(leftOut) > 0, caveat.ArraysLeftOut(leftOut))
	return &document.Document{Format: "npz", Pages: pages, Page: page, Label: label, Caveats: caveats}, nil
}

func memberHeader(file *zip.File) (*header, error) {
	const usualBytes = 512
	var h *header
	var err error
	for _, n := range []int64{usualBytes, 2 * maxHeaderBytes} {
		var head []byte
		if head, err = archive.Head(file, n); err != nil {
			return nil, err
		}
		if h, err = readHeader(bytes.NewReader(head)); !errors.Is(err, io.ErrUnexpectedEOF) {
			break
		}
	}
	return h, err
}

// unpacker keeps the array that it unpacked last, since a page is read more than once and a stack has many.
type unpacker struct {
	zipped   *archive.Archive
	file     *zip.File
	unpacked []byte
}

func (u *unpacker) data(ctx context.Context, file *zip.File, h *header) ([]byte, error) {
	if u.file != file {
		u.file, u.unpacked = nil, nil
		unpacked, err := u.zipped.Read(ctx, file)
		if err != nil {
			return nil, err
		}
		u.file, u.unpacked = file, unpacked
	}
	if len(u.unpacked)-h.offset < h.bytes {
		return nil, io.ErrUnexpectedEOF
	}
	return u.unpacked[h.offset:], nil
}
