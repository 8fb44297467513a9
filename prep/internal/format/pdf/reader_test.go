package pdf

import (
	"bytes"
	"errors"
	"io"
	"math/rand/v2"
	"testing"

	"viewimage/prep/internal/worker"
)

func countingReader(size int) (r *blockReader, data []byte, fetches *int) {
	data, fetches = make([]byte, size), new(int)
	_, _ = rand.NewChaCha8([32]byte{}).Read(data)
	fetch := func(dst []byte, offset int64) error {
		*fetches++
		if len(dst) > worker.MaxFetch || copy(dst, data[offset:]) < len(dst) {
			return io.ErrUnexpectedEOF
		}
		return nil
	}
	return &blockReader{size: int64(size), fetch: fetch}, data, fetches
}

func TestBlockReaderAgreesWithAPlainOne(t *testing.T) {
	r, data, _ := countingReader(2*worker.MaxFetch + 123)
	random := rand.New(rand.NewPCG(1, 2))
	offset := 0
	for range 400 {
		if random.IntN(3) == 0 {
			offset = random.IntN(len(data) + 10)
		}
		length := 1 + random.IntN(1<<random.IntN(24))
		got, want := make([]byte, length), make([]byte, length)
		n, err := r.ReadAt(got, int64(offset))
		wantN, wantErr := bytes.NewReader(data).ReadAt(want, int64(offset))
		if n != wantN || !errors.Is(err, wantErr) || !bytes.Equal(got, want) || len(r.blocks) > maxBlocks {
			t.Fatalf("%d bytes at %d: got %d, %v; want %d, %v", length, offset, n, err, wantN, wantErr)
		}
		offset += n
	}
}

func TestReadingInOrderTakesFewFetches(t *testing.T) {
	r, data, fetches := countingReader(8 << 20)
	for offset := 0; offset < len(data); offset += 512 {
		if _, err := r.ReadAt(make([]byte, 512), int64(offset)); err != nil {
			t.Fatal(err)
		}
	}
	if *fetches > 16 {
		t.Errorf("it took %d fetches", *fetches)
	}
}

func TestFailedFetchIsRemembered(t *testing.T) {
	r := &blockReader{size: 100, fetch: func([]byte, int64) error { return io.ErrClosedPipe }}
	if _, err := r.ReadAt(make([]byte, 1), 0); !errors.Is(err, io.ErrClosedPipe) || r.err == nil {
		t.Errorf("got %v", err)
	}
}
