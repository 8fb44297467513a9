package cache

import (
	"crypto/rand"
	"hash/maphash"
	"maps"
	"sync"

	lru "github.com/hashicorp/golang-lru/v2"

	"viewimage/prep/internal/document"
)

const (
	maxLedgers     = 16
	maxLedgerBytes = 16 << 20 // past this, opening the file afresh costs less than checking it
)

// Versions makes the version of a large local file depend on the bytes that were read of it. Its time stamps are not
// enough, because a write through mmap need not move them.
type Versions struct {
	ledgers *lru.Cache[string, *ledger]
}

// NewVersions returns one that knows no file.
func NewVersions() *Versions {
	ledgers, _ := lru.New[string, *ledger](maxLedgers) // it fails only for a size below 1
	return &Versions{ledgers}
}

// Checked is the blob with a version that is new, unless all that was read under the last one still reads the same.
// Other blobs stay as they are.
func (v *Versions) Checked(blob document.Blob) document.Blob {
	local, ok := blob.(document.Local)
	if !ok || local.File() == nil || blob.Size() <= document.SmallFile || blob.Version() == "" {
		return blob
	}
	stamps := blob.Version()
	l, known := v.ledgers.Get(stamps)
	if !known || !l.holdsFor(blob) {
		l = &ledger{version: rand.Text(), seed: maphash.MakeSeed(), sums: map[span]uint64{}}
		v.ledgers.Add(stamps, l)
	}
	return recorded{blob, local, l}
}

// ledger is a hash of each part of a file that has been read under one version.
type ledger struct {
	version string
	seed    maphash.Seed

	mu    sync.Mutex
	sums  map[span]uint64
	bytes int
}

type span struct {
	offset int64
	length int
}

func (l *ledger) holdsFor(blob document.Blob) bool {
	l.mu.Lock()
	sums, tooMuch := maps.Clone(l.sums), l.bytes > maxLedgerBytes
	l.mu.Unlock()
	if tooMuch {
		return false
	}
	var buffer []byte
	for part, sum := range sums {
		if len(buffer) < part.length {
			buffer = make([]byte, part.length)
		}
		n, _ := blob.ReadAt(buffer[:part.length], part.offset) // a short read has another hash
		if maphash.Bytes(l.seed, buffer[:n]) != sum {
			return false
		}
	}
	return true
}

type recorded struct {
	document.Blob
	document.Local
	*ledger
}

func (r recorded) Version() string { return r.version }

func (r recorded) ReadAt(p []byte, offset int64) (int, error) {
	n, err := r.Blob.ReadAt(p, offset)
	r.mu.Lock()
	defer r.mu.Unlock()
	if _, known := r.sums[span{offset, n}]; !known && n > 0 && r.bytes <= maxLedgerBytes {
		r.sums[span{offset, n}] = maphash.Bytes(r.seed, p[:n])
		r.bytes += n
	}
	return n, err
}
