package pdf

import (
	"math"

	"golang.org/x/text/encoding/unicode"
)

// Where PDFium's CPDF_Page and CPDF_AnnotContext keep their dictionaries.
const (
	pageDictionaryAt       = 64
	annotationDictionaryAt = 4
)

// object is a value in the file, or the lack of one. PDFium's only way to read any key of a dictionary is meant for
// the attributes of a structure element, which are plain objects too.
type object struct {
	exports *exports
	address uint32
}

func (p *page) dictionary() object {
	return object{p.exports, p.exports.word(p.address + pageDictionaryAt)}
}

func (o object) call(function string, arguments ...uint32) uint32 {
	if o.address == 0 {
		return 0
	}
	return o.exports.call("FPDF_StructElement_Attr_"+function, append([]uint32{o.address}, arguments...)...)
}

func (o object) exists() bool { return o.address != 0 }

func (o object) get(key string) object {
	const dictionaryType = 6
	if o.call("GetType") != dictionaryType {
		return object{}
	}
	o.exports.memory.WriteString(o.exports.scratch, key+"\x00")
	return object{o.exports, o.call("GetValue", o.exports.scratch)}
}

func (o object) number(otherwise float64) float64 {
	if !o.exists() || o.call("GetNumberValue", o.exports.scratch) == 0 {
		return otherwise
	}
	return float64(o.exports.float(o.exports.scratch))
}

// text reads a name, or a string of ASCII.
func (o object) text() string {
	if !o.exists() || o.call("GetStringValue", 0, 0, o.exports.scratch) == 0 {
		return ""
	}
	size := o.exports.word(o.exports.scratch)
	return o.exports.wideText(size, func(buffer uint32) { o.call("GetStringValue", buffer, size, o.exports.scratch) })
}

// wideText reads the size bytes that fill writes, which are UTF-16 and end with a zero.
func (e *exports) wideText(size uint32, fill func(buffer uint32)) string {
	buffer := e.call("malloc", size)
	if buffer == 0 {
		return ""
	}
	defer e.call("free", buffer)
	fill(buffer)
	data, _ := e.memory.Read(buffer, size-2)
	text, _ := utf16LE.NewDecoder().Bytes(data) // it replaces what it cannot decode
	return string(text)
}

// at gives an item of an array.
func (o object) at(index int) object {
	return object{o.exports, o.call("GetChildAtIndex", uint32(index))}
}

// numbers reads an array. It gives nil unless every item is a number.
func (o object) numbers() (all []float64) {
	for i := range int(int32(o.call("CountChildren"))) {
		n := o.at(i).number(math.NaN())
		if math.IsNaN(n) {
			return nil
		}
		all = append(all, n)
	}
	return all
}

var utf16LE = unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM)
