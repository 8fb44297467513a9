package wasm

import (
	"encoding/binary"
	"slices"
)

// Transform is a function that turns zeros into zeros. Its first two arguments are the addresses of its input and of
// its output, and it gives no result.
type Transform struct {
	Function uint64 // its index
	Bytes    uint64 // of the input, and of the output; a multiple of 8
}

// SkippingZeros makes transforms return at once when their input is all zeros.
func SkippingZeros(data []byte, transforms []Transform) ([]byte, error) {
	m, err := parse(data)
	if err != nil {
		return nil, err
	}
	for _, t := range transforms {
		own := t.Function - m.imported
		if own >= uint64(len(m.bodies)) {
			return nil, errModule
		}
		body := m.bodies[own]
		instructions := reader{rest: body}
		for groups := instructions.number(); groups > 0 && !instructions.failed; groups-- {
			instructions.number() // how many locals
			instructions.take(1)  // their type
		}
		m.bodies[own] = slices.Concat(body[:len(body)-len(instructions.rest)], t.shortcut(), instructions.rest)
	}
	return m.join(), nil
}

// shortcut is a block that is left at the first word of input that is not zero.
func (t Transform) shortcut() []byte {
	const input, output, alignment = 0, 1, 2
	code := []byte{block, noResult}
	for offset := uint64(0); offset < t.Bytes; offset += 8 {
		code = binary.AppendUvarint(append(code, getLocal, input, load64, alignment), offset)
		code = append(code, constant64, 0, differs64, breakIf, 0)
	}
	for offset := uint64(0); offset < t.Bytes; offset += 8 {
		code = binary.AppendUvarint(append(code, getLocal, output, constant64, 0, store64, alignment), offset)
	}
	return append(code, leave, end)
}
