package numpy

import (
	"encoding/binary"
	"math"
	"strconv"

	"viewimage/env/fault"
	"viewimage/prep/internal/document"
	"viewimage/prep/internal/raster"
)

// element is the type of an array's values.
type element struct {
	kind  string // "b" for bool, "i" for signed, "u" for unsigned or "f" for float
	size  int    // in bytes
	order binary.ByteOrder
}

var otherKinds = map[string]string{
	"": "records", "V": "records", "O": "Python objects", "S": "strings", "a": "strings", "U": "strings",
	"c": "complex numbers", "M": "dates", "m": "durations",
}

func newElement(order, kind, digits string) (element, error) {
	if what, ok := otherKinds[kind]; ok {
		return element{}, fault.Unsupported.Errorf("an array of %s; save it as integers, floats or bools", what)
	}
	e := element{kind: kind, order: binary.LittleEndian}
	if order == ">" {
		e.order = binary.BigEndian
	}
	switch kind + digits {
	case "b1", "i1", "i2", "i4", "i8", "u1", "u2", "u4", "u8", "f2", "f4", "f8":
		e.size, _ = strconv.Atoi(digits)
		return e, nil
	case "f12", "f16":
		return e, fault.Unsupported.Errorf("long doubles, whose layout the file does not state; save them as float64")
	}
	return e, errHeader
}

// samples describes the values, without the means to read them.
func (e element) samples() *document.Samples {
	s := &document.Samples{White: 1, Float: e.kind == "f", Signed: e.kind == "i"}
	s.Float32 = s.Float && e.size <= 4
	switch e.kind {
	case "u":
		s.White = math.Ldexp(1, 8*e.size) - 1
	case "i":
		s.White = math.Ldexp(1, 8*e.size-1) - 1
	}
	return s
}

// reader returns what reads the value at the start of some bytes.
func (e element) reader() func([]byte) float64 {
	order := e.order
	switch e.kind + strconv.Itoa(e.size) {
	case "b1":
		return func(b []byte) float64 { return float64(min(b[0], 1)) }
	case "u1":
		return func(b []byte) float64 { return float64(b[0]) }
	case "u2":
		return func(b []byte) float64 { return float64(order.Uint16(b)) }
	case "u4":
		return func(b []byte) float64 { return float64(order.Uint32(b)) }
	case "u8":
		return func(b []byte) float64 { return float64(order.Uint64(b)) }
	case "i1":
		return func(b []byte) float64 { return float64(int8(b[0])) }
	case "i2":
		return func(b []byte) float64 { return float64(int16(order.Uint16(b))) }
	case "i4":
		return func(b []byte) float64 { return float64(int32(order.Uint32(b))) }
	case "i8":
		return func(b []byte) float64 { return float64(int64(order.Uint64(b))) }
	case "f2":
		return func(b []byte) float64 { return raster.HalfFloat(order.Uint16(b)) }
	case "f4":
		return func(b []byte) float64 { return float64(math.Float32frombits(order.Uint32(b))) }
	}
	return func(b []byte) float64 { return math.Float64frombits(order.Uint64(b)) }
}
