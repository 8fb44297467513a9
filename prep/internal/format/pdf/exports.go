package pdf

import (
	"context"
	"encoding/binary"
	"math"
	"reflect"

	"github.com/klippa-app/go-pdfium"
	"github.com/tetratelabs/wazero/api"
)

// exports reaches past the Go binding to PDFium's own functions and memory, for what the binding does slowly or not at
// all. Its users know where PDFium keeps a few private fields; exports_test.go fails if one moves.
//
// After its first failure, its calls do nothing and give zeros.
type exports struct {
	binding   reflect.Value // its type is internal to go-pdfium
	memory    api.Memory
	functions map[string]api.Function
	stack     [10]uint64
	scratch   uint32 // scratchBytes for arguments and results
	err       error
}

const scratchBytes = 256

func newExports(library pdfium.Pdfium) *exports {
	e := &exports{binding: reflect.ValueOf(library.GetImplementation()), functions: map[string]api.Function{}}
	memory := e.binding.Elem().FieldByName("Module").MethodByName("Memory").Call(nil)[0]
	e.memory, _ = reflect.TypeAssert[api.Memory](memory)
	e.scratch = e.call("malloc", scratchBytes)
	return e
}

// address is what one of the binding's references stands for, in the table of its kind.
func (e *exports) address(table string, reference any) uint32 {
	entry := e.binding.Elem().FieldByName(table).MapIndex(reflect.ValueOf(reference))
	return uint32(entry.Elem().FieldByName("handle").Elem().Uint())
}

func (e *exports) call(name string, arguments ...uint32) uint32 {
	return uint32(e.call64(name, arguments...))
}

func (e *exports) call64(name string, arguments ...uint32) uint64 {
	if e.err != nil {
		return 0
	}
	function, ok := e.functions[name]
	if !ok {
		found := e.binding.MethodByName("Fn").Call([]reflect.Value{reflect.ValueOf(name)})[0]
		function, _ = reflect.TypeAssert[api.Function](found)
		e.functions[name] = function
	}
	for i, argument := range arguments {
		e.stack[i] = uint64(argument)
	}
	if e.err = function.CallWithStack(context.Background(), e.stack[:]); e.err != nil {
		return 0
	}
	return e.stack[0]
}

func (e *exports) word(address uint32) uint32 {
	value, _ := e.memory.ReadUint32Le(address)
	return value
}

func (e *exports) float(address uint32) float32 { return math.Float32frombits(e.word(address)) }

func floatAt(data []byte, offset int) float32 {
	return math.Float32frombits(binary.LittleEndian.Uint32(data[offset:]))
}
