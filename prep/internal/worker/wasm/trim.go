package wasm

import (
	"bytes"
	"encoding/binary"
	"slices"
)

// These are from the WebAssembly specification, 5.4.
const (
	unreachable = 0x00
	end         = 0x0b
	call        = 0x10
	returnCall  = 0x12
	reference   = 0xd2
)

// Without spares the compiler the functions that only the exports with a prefix lead to. Those exports then trap.
func Without(data []byte, prefix string) ([]byte, error) {
	m, err := parse(data)
	if err != nil {
		return nil, err
	}
	g := callGraph{reached: map[uint64]bool{}}
	exports := reader{rest: m.sections[exportSection]}
	for count := exports.number(); count > 0 && !exports.failed; count-- {
		name, kind := exports.vector(), exports.number()
		if kind == functionKind && !bytes.HasPrefix(name, []byte(prefix)) {
			g.reach(exports.rest)
		}
		exports.number()
	}
	others := slices.Concat(m.sections[globalSection], m.sections[startSection], m.sections[elementSection])
	for at := range others {
		g.reach(others[at:])
	}
	g.followCalls(m)
	for i := range m.bodies {
		if !g.reached[m.imported+uint64(i)] {
			m.bodies[i] = []byte{0, unreachable, end} // with no locals
		}
	}
	return m.join(), nil
}

// callGraph takes all that looks like a function's index for one. So it needs no decoder of instructions, and it can
// err only by keeping too much.
type callGraph struct {
	reached map[uint64]bool
	unread  []uint64
}

// reach notes the index that code starts with.
func (g *callGraph) reach(code []byte) {
	if index, n := binary.Uvarint(code); n > 0 && !g.reached[index] {
		g.reached[index], g.unread = true, append(g.unread, index)
	}
}

func (g *callGraph) followCalls(m module) {
	for ; len(g.unread) > 0; g.unread = g.unread[1:] {
		if own := g.unread[0] - m.imported; own < uint64(len(m.bodies)) {
			for at, opcode := range m.bodies[own] {
				if opcode == call || opcode == returnCall || opcode == reference {
					g.reach(m.bodies[own][at+1:])
				}
			}
		}
	}
}
