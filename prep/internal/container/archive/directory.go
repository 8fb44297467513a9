package archive

import (
	"archive/zip"
	"bytes"
	"context"
	"encoding/binary"
	"errors"
	"io"

	"viewimage/env/fault"
	"viewimage/prep/internal/admit"
	"viewimage/prep/internal/document"
)

const (
	maxDirectoryBytes   = 16 << 20
	cheapDirectoryBytes = 1 << 20

	endSignature     = "PK\x05\x06"
	locatorSignature = "PK\x06\x07"
	end64Signature   = "PK\x06\x06"

	endBytes     = 22
	locatorBytes = 20
	end64Bytes   = 56
	tailBytes    = 65<<10 + locatorBytes // as far back as archive/zip looks for the end record
)

var (
	errTooManyEntries = fault.TooLarge.Errorf("the zip has more than %d entries, which is the limit", MaxEntries)
	errLargeDirectory = fault.TooLarge.Errorf(
		"the zip's list of entries is over the limit of %d MiB",
		maxDirectoryBytes>>20,
	)
	errBadDirectory = fault.Damaged.Errorf("its list of entries is malformed")
)

// readDirectory lists a zip's entries, unless there are too many.
func readDirectory(ctx context.Context, blob document.Blob) ([]*zip.File, error) {
	if err := checkEndRecord(blob); err != nil {
		return nil, err
	}
	meter := &directoryMeter{ctx: ctx, blob: blob}
	reader, err := zip.NewReader(meter, blob.Size())
	meter.finished = true
	switch {
	case errors.Is(err, zip.ErrFormat), errors.Is(err, io.ErrUnexpectedEOF), errors.Is(err, io.EOF):
		return nil, errBadDirectory
	case err != nil && !errors.Is(err, zip.ErrInsecurePath): // names are only labels here
		return nil, err
	case len(reader.File) > MaxEntries:
		return nil, errTooManyEntries
	}
	return reader.File, nil
}

// checkEndRecord refuses a zip by what its last bytes say of its directory.
func checkEndRecord(blob document.Blob) error {
	tail := make([]byte, min(blob.Size(), tailBytes))
	if _, err := io.ReadFull(io.NewSectionReader(blob, blob.Size()-int64(len(tail)), tailBytes), tail); err != nil {
		return err
	}
	lastStart := max(len(tail)-endBytes+len(endSignature), 0)
	at := bytes.LastIndex(tail[:lastStart], []byte(endSignature))
	if at < 0 {
		return io.ErrUnexpectedEOF
	}
	order := binary.LittleEndian
	end := tail[at:]
	if commentBytes := int(order.Uint16(end[20:])); endBytes+commentBytes > len(end) {
		return io.ErrUnexpectedEOF
	}
	disk := order.Uint16(end[4:])
	if disk != 0 && disk != 0xffff {
		return fault.Unsupported.Errorf("it is one part of a split archive")
	}
	entries, size := uint64(order.Uint16(end[10:])), uint64(order.Uint32(end[12:]))
	if at >= locatorBytes && bytes.HasPrefix(tail[at-locatorBytes:], []byte(locatorSignature)) {
		offset := min(order.Uint64(tail[at-locatorBytes+8:]), uint64(blob.Size()))
		end64 := make([]byte, end64Bytes)
		if _, err := blob.ReadAt(end64, int64(offset)); err != nil && !errors.Is(err, io.EOF) {
			return err
		}
		if bytes.HasPrefix(end64, []byte(end64Signature)) {
			entries, size = order.Uint64(end64[32:]), order.Uint64(end64[40:])
		}
	}
	switch {
	case entries > MaxEntries:
		return errTooManyEntries
	case size > maxDirectoryBytes:
		return errLargeDirectory
	}
	return nil
}

// directoryMeter bounds what archive/zip reads while it opens a file, because it takes entries for as long as they
// come, whatever the end record says.
type directoryMeter struct {
	ctx      context.Context
	blob     document.Blob
	read     int
	finished bool
}

func (m *directoryMeter) ReadAt(p []byte, offset int64) (int, error) {
	if m.finished {
		return m.blob.ReadAt(p, offset)
	}
	m.read += len(p)
	if m.read > maxDirectoryBytes+2*tailBytes {
		return 0, errLargeDirectory
	}
	if m.read > cheapDirectoryBytes {
		if err := admit.Costly(m.ctx); err != nil {
			return 0, err
		}
	}
	return m.blob.ReadAt(p, offset)
}
