package tiles

import (
	"errors"

	"viewimage/prep/internal/worker"
)

// growthStep is a multiple of a huge page, and more than either library starts with.
const growthStep = 4 << 20

// errOutgrown is a memory that has reached the end of its room, short of the limit.
var errOutgrown = errors.New("it outgrew its room")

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
		return nil, worker.ErrNoMemory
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
	case worker.OffHeap.Add(int64(more)) > worker.MemoryLimit:
		err = worker.ErrOverLimit
	case m.committed+more > len(m.reserved):
		err = errOutgrown
	case commit(m.reserved[m.committed:][:more]) != nil:
		err = worker.ErrNoMemory
	}
	if err != nil {
		worker.OffHeap.Add(-int64(more))
		return err
	}
	m.committed += more
	return nil
}

// Free may be called more than once.
func (m *memory) Free() {
	if m.reserved != nil {
		release(m.reserved)
		worker.OffHeap.Add(-int64(m.committed))
		m.reserved = nil
	}
}
