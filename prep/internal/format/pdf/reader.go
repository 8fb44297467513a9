package pdf

import (
	"io"
	"slices"

	"viewimage/prep/internal/worker"
)

// PDFium parses through a window of 512 bytes, and takes each stream in one read. Every fetch may be a round trip to
// another machine, so small reads are served from blocks, which grow while the file is read in order.
const (
	minBlock  = 16 << 10
	maxBlock  = 1 << 20
	maxBlocks = 8
)

// blockReader is an io.ReaderAt that makes few fetches.
type blockReader struct {
	size  int64
	fetch func(dst []byte, offset int64) error // fills dst, which has at most worker.MaxFetch bytes

	blocks []chunk // the one that was used last comes last
	served int64   // how many bytes have been read from it
	err    error   // once a fetch has failed, every read does
}

type chunk struct {
	offset int64
	data   []byte
}

func (b chunk) end() int64 { return b.offset + int64(len(b.data)) }

func (r *blockReader) ReadAt(dst []byte, offset int64) (int, error) {
	done := 0
	for done < len(dst) && r.err == nil {
		at := offset + int64(done)
		if at >= r.size {
			return done, io.EOF
		}
		n := r.readSome(dst[done:][:min(int64(len(dst)-done), r.size-at)], at)
		done += n
		r.served += int64(n)
	}
	return done, r.err
}

// readSome fills the start of dst with at most one fetch.
func (r *blockReader) readSome(dst []byte, offset int64) int {
	start, length := offset-offset%minBlock, int64(minBlock)
	for i, b := range r.blocks {
		if b.offset <= offset && offset < b.end() {
			r.blocks = append(slices.Delete(r.blocks, i, i+1), b)
			return copy(dst, b.data[offset-b.offset:])
		}
		if b.end() == start {
			length = min(2*int64(len(b.data)), maxBlock)
		}
	}
	if int64(len(dst)) >= length { // PDFium keeps a long stream itself
		dst = dst[:min(len(dst), worker.MaxFetch)]
		if r.err = r.fetch(dst, offset); r.err != nil {
			return 0
		}
		return len(dst)
	}
	b := chunk{start, make([]byte, min(length, r.size-start))}
	if r.err = r.fetch(b.data, start); r.err != nil {
		return 0
	}
	if len(r.blocks) == maxBlocks {
		r.blocks = slices.Delete(r.blocks, 0, 1)
	}
	r.blocks = append(r.blocks, b)
	return copy(dst, b.data[offset-start:])
}
