package wasm

// These are from the WebAssembly specification, 5.4.
const (
	unreachable = 0x00
	block       = 0x02
	end         = 0x0b
	breakIf     = 0x0d
	leave       = 0x0f // return
	call        = 0x10
	returnCall  = 0x12
	getLocal    = 0x20
	load64      = 0x29
	store64     = 0x37
	constant64  = 0x42
	differs64   = 0x52
	reference   = 0xd2

	noResult = 0x40 // the type of a block
)
