package tiles

import (
	"cmp"
	"context"
	"encoding/binary"

	"github.com/samyfodil/wazy"
	"github.com/samyfodil/wazy/api"

	"viewimage/env/fault"
	"viewimage/prep/internal/worker"
)

// instance is a library with a memory of its own. After its first failure, its calls do nothing and give zeros.
type instance struct {
	module api.Module
	memory *memory
	failed bool
}

func newInstance(av1 bool, room int) (*instance, error) {
	l, err := libraryFor(av1)
	if err != nil {
		return nil, err
	}
	m, err := newMemory(room)
	if err != nil {
		return nil, err
	}
	allocator := api.MemoryAllocatorFunc(func(_, _ uint64) api.LinearMemory { return m })
	module, err := l.runtime.InstantiateModule(api.WithMemoryAllocator(context.Background(), allocator), l.code,
		wazy.NewModuleConfig().WithName("").WithStartFunctions("_initialize"))
	if err != nil {
		m.Free()
		return nil, cmp.Or(m.refusal, fault.Crashed.Errorf("its codec could not start"))
	}
	return &instance{module: module, memory: m}, nil
}

// close accepts nil.
func (i *instance) close() {
	if i != nil {
		_ = i.module.Close(context.Background()) // it has no file that could fail to close
		i.memory.Free()
	}
}

// fault puts a lack of memory first, since a library may carry on without what it asked for.
func (i *instance) fault() error {
	if i.memory.refusal == nil && i.failed {
		return errCodec
	}
	return i.memory.refusal
}

// call runs a function that gives 0 when it fails.
func (i *instance) call(name string, arguments ...uint64) uint64 {
	if i.failed {
		return 0
	}
	results, err := i.module.ExportedFunction(name).Call(context.Background(), arguments...)
	if i.failed = err != nil || uint32(results[0]) == 0; i.failed {
		return 0
	}
	return uint64(uint32(results[0]))
}

// buffer is a part of an instance's memory, which never moves.
type buffer struct {
	address uint64
	data    []byte
}

func (i *instance) allocate(size int64) buffer {
	address := i.call("malloc", uint64(min(size, worker.MemoryLimit+1)))
	if i.failed {
		return buffer{}
	}
	return buffer{address, i.memory.reserved[address:][:size]}
}

func (i *instance) holding(data []byte) buffer {
	b := i.allocate(int64(len(data)))
	copy(b.data, data)
	return b
}

// words are numbers of 32 bits that a function fills in.
type words buffer

func (i *instance) allocateWords(count int64) words { return words(i.allocate(4 * count)) }

func (w words) addressOf(index uint64) uint64 { return w.address + 4*index }

func (w words) get(index int) int { return int(binary.LittleEndian.Uint32(w.data[4*index:])) }
