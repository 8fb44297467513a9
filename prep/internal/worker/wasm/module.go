package wasm

import (
	"encoding/binary"
	"errors"
	"slices"
)

// These are from the binary format of the WebAssembly specification, chapter 5.
const (
	headerBytes = 8

	importSection  = 2
	globalSection  = 6
	exportSection  = 7
	startSection   = 8
	elementSection = 9
	codeSection    = 10

	functionKind = 0
)

var errModule = errors.New("its WebAssembly cannot be read")

// module is split so that its functions can be changed.
type module struct {
	before, after []byte            // the code section
	sections      map[uint64][]byte // those before it
	imported      uint64            // the index of the first function that has a body
	bodies        [][]byte
}

func parse(data []byte) (m module, err error) {
	r := reader{rest: data}
	r.take(headerBytes)
	for m.sections = map[uint64][]byte{}; len(r.rest) > 0; {
		m.before = data[:len(data)-len(r.rest)]
		id, section := r.number(), reader{rest: r.vector()}
		m.sections[id] = section.rest
		switch id {
		case importSection:
			m.imported = countImports(&section)
		case codeSection:
			for count := section.number(); count > 0 && !section.failed; count-- {
				m.bodies = append(m.bodies, section.vector())
			}
		}
		if r.failed || section.failed {
			break
		}
		if id == codeSection {
			m.after = r.rest
			return m, nil
		}
	}
	return m, errModule
}

func (m module) join() []byte {
	code := binary.AppendUvarint(nil, uint64(len(m.bodies)))
	for _, body := range m.bodies {
		code = append(binary.AppendUvarint(code, uint64(len(body))), body...)
	}
	return slices.Concat(m.before, binary.AppendUvarint([]byte{codeSection}, uint64(len(code))), code, m.after)
}

// countImports fails on any import but a function, which our modules do not have.
func countImports(r *reader) uint64 {
	count := r.number()
	for i := uint64(0); i < count && !r.failed; i++ {
		r.vector() // the module
		r.vector() // the name
		r.failed = r.number() != functionKind || r.failed
		r.number() // the type
	}
	return count
}

// reader gives zeros once it has run out.
type reader struct {
	rest   []byte
	failed bool
}

func (r *reader) take(n uint64) (taken []byte) {
	if n > uint64(len(r.rest)) {
		r.rest, r.failed = nil, true
		return nil
	}
	taken, r.rest = r.rest[:n], r.rest[n:]
	return taken
}

func (r *reader) number() uint64 {
	value, n := binary.Uvarint(r.rest)
	if n <= 0 {
		r.rest, r.failed = nil, true
		return 0
	}
	r.rest = r.rest[n:]
	return value
}

func (r *reader) vector() []byte { return r.take(r.number()) }
