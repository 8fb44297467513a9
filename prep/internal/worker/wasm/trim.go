package wasm

import (
	"bytes"
	"encoding/binary"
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

	call       = 0x10
	returnCall = 0x12
	reference  = 0xd2

	trappingBody = "\x00\x00\x0b" // no locals, unreachable, end
)

// Without spares the compiler the functions that only the exports with a prefix lead to. Those exports then trap.
// It reports false for a module that it cannot read.
func Without(module []byte, prefix string) (trimmed []byte, ok bool) {
	r := reader{rest: module}
	r.take(headerBytes)
	g := callGraph{reached: map[uint64]bool{}}
	for len(r.rest) > 0 {
		before := module[:len(module)-len(r.rest)]
		id, section := r.number(), reader{rest: r.vector()}
		switch id {
		case importSection:
			g.imported = countImports(&section)
		case exportSection:
			g.reachExports(&section, prefix)
		case globalSection, startSection, elementSection:
			for at := range section.rest {
				g.reach(section.rest[at:])
			}
		case codeSection: // which follows all of those
			code := g.trimmedCode(&section)
			length := binary.AppendUvarint([]byte{codeSection}, uint64(len(code)))
			return slices.Concat(before, length, code, r.rest), !r.failed && !section.failed
		}
		if section.failed {
			break
		}
	}
	return nil, false
}

// callGraph takes all that looks like a function's index for one. So it needs no decoder of instructions, and it can
// err only by keeping too much.
type callGraph struct {
	imported uint64
	reached  map[uint64]bool
	unread   []uint64
}

// reach notes the index that code starts with.
func (g *callGraph) reach(code []byte) {
	if index, n := binary.Uvarint(code); n > 0 && !g.reached[index] {
		g.reached[index], g.unread = true, append(g.unread, index)
	}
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

func (g *callGraph) reachExports(r *reader, leftOut string) {
	for count := r.number(); count > 0 && !r.failed; count-- {
		if name, kind := r.vector(), r.number(); kind == functionKind && !bytes.HasPrefix(name, []byte(leftOut)) {
			g.reach(r.rest)
		}
		r.number()
	}
}

func (g *callGraph) trimmedCode(r *reader) []byte {
	var bodies [][]byte
	for count := r.number(); count > 0 && !r.failed; count-- {
		bodies = append(bodies, r.vector())
	}
	for ; len(g.unread) > 0; g.unread = g.unread[1:] {
		if own := g.unread[0] - g.imported; own < uint64(len(bodies)) {
			for at, opcode := range bodies[own] {
				if opcode == call || opcode == returnCall || opcode == reference {
					g.reach(bodies[own][at+1:])
				}
			}
		}
	}
	code := binary.AppendUvarint(nil, uint64(len(bodies)))
	for i, body := range bodies {
		if !g.reached[g.imported+uint64(i)] {
			body = []byte(trappingBody)
		}
		code = append(binary.AppendUvarint(code, uint64(len(body))), body...)
	}
	return code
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
