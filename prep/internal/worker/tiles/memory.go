package tiles

import (
	"errors"
	"sync/atomic"

	"viewimage/env/fault"
)

// MemoryLimit is for all instances together. Go's statistics do not see their memory, so it is counted here.
const MemoryLimit = 1536 << 20

// growthStep is a multiple of a huge page, and more than either library starts with.
const growthStep = 4 << 20

// ErrNoMemory is the system's refusal, short of the limit.
var ErrNoMemory = fault.Machine.Errorf("The system refused memory to the decoder's process. " +
	"Free some memory or raise the limit on it, and try again.")

// errOutgrown is a memory that has reached the end of its room, short of the limit.
// ErrOverLimit is a file that takes more than [MemoryLimit].
var ErrOverLimit = fault.TooLarge.Errorf("decoding it takes more than %d MiB", MemoryLimit>>20)

var errOutgrown = errors.New("it outgrew its room")

var inUse atomic.Int64

// InUse is the bytes that all instances hold.
func InUse() int64 { return inUse.Load() }

// memory is an api.LinearMemory outside Go's heap. It grows in place with no copy, and goes back to the system as soon
// as its tile is done.
type memory struct {
	reserved  []byte
	committed int   // this much of it can be used
	refusal   error // why it once did not grow
}

func wholeSteps(size uint64) int { return int((size + growthStep - 1) / growthStep * growthStep) }

// newMemory can grow to room bytes.
func newMemory(room int) (*memory, error) {
	reserved, err := reserve(wholeSteps(uint64(room)))
	if err != nil {
		return nil, ErrNoMemory
	}
	m := &memory{reserved: reserved}
	if m.Reallocate(growthStep) == nil {
		m.Free()
		return nil, m.refusal
	}
	return m, nil
}

// Reallocate gives nil if it cannot grow.
func (m *memory) Reallocate(size uint64) []byte {
	if more := wholeSteps(size) - m.committed; more > 0 {
		if err := m.grow(more); err != nil {
			m.refusal = err
			return nil
		}
	}
	return m.reserved[:size:m.committed]
}

func (m *memory) grow(more int) (err error) {
	switch {
	case inUse.Add(int64(more)) > MemoryLimit:
		err = ErrOverLimit
	case m.committed+more > len(m.reserved):
		err = errOutgrown
	case commit(m.reserved[m.committed:][:more]) != nil:
		err = ErrNoMemory
	}
	if err != nil {
		inUse.Add(-int64(more))
		return err
	}
	m.committed += more
	return nil
}

// Free may be called more than once.
func (m *memory) Free() {
	if m.reserved != nil {
		release(m.reserved)
		inUse.Add(-int64(m.committed))
		m.reserved = nil
	}
}
