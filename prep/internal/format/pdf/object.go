package pdf

import (
	"math"
	"strings"

	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"
	recode "golang.org/x/text/transform"
)

// Where PDFium's CPDF_Document, CPDF_Page and CPDF_AnnotContext keep their dictionaries.
const (
	catalogAt              = 40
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

func (d *openDocument) catalog() object {
	return object{d.exports, d.exports.word(d.address + catalogAt)}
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
	if len(key) >= scratchBytes/2 || o.call("GetType") != dictionaryType {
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

// narrowText calls a function whose last arguments are a buffer and its size, and which gives the size that it needs.
func (e *exports) narrowText(function string, arguments ...uint32) string {
	size := e.call(function, append(arguments, 0, 0)...)
	if size <= 1 {
		return ""
	}
	buffer := e.call("malloc", size)
	if buffer == 0 {
		return ""
	}
	defer e.call("free", buffer)
	e.call(function, append(arguments, buffer, size)...)
	data, _ := e.memory.Read(buffer, size-1)
	return strings.ToValidUTF8(string(data), "\ufffd")
}

// textAt reads a dictionary's string, name or stream, in whatever encoding the file has. PDFium does that only for an
// annotation, of which it needs nothing but the dictionary.
func (o object) textAt(key string) string {
	if !o.get(key).exists() {
		return ""
	}
	e := o.exports
	standIn := e.scratch + scratchBytes/2
	e.memory.WriteUint32Le(standIn+annotationDictionaryAt, o.address)
	e.memory.WriteString(e.scratch, key+"\x00")
	size := e.call("FPDFAnnot_GetStringValue", standIn, e.scratch, 0, 0)
	return e.wideText(
		size,
		func(buffer uint32) { e.call("FPDFAnnot_GetStringValue", standIn, e.scratch, buffer, size) },
	)
}

// items yields those of an array.
func (o object) items(yield func(object) bool) {
	for i := range int(int32(o.call("CountChildren"))) {
		if !yield(o.at(i)) {
			return
		}
	}
}

// at gives an item of an array.
func (o object) at(index int) object {
	return object{o.exports, o.call("GetChildAtIndex", uint32(index))}
}

// numbers reads an array. It gives nil unless every item is a number.
func (o object) numbers() (all []float64) {
	for item := range o.items {
		n := item.number(math.NaN())
		if math.IsNaN(n) {
			return nil
		}
		all = append(all, n)
	}
	return all
}

var utf16LE = unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM)

func (o object) isTrue() bool {
	return o.exists() && o.call("GetBooleanValue", o.exports.scratch) != 0 && o.exports.word(o.exports.scratch) != 0
}

// decoded reads a string that is an item of an array, which [object.textAt] cannot reach.
func (o object) decoded() string {
	e := o.exports
	if !o.exists() || o.call("GetBlobValue", 0, 0, e.scratch) == 0 {
		return ""
	}
	size := e.word(e.scratch)
	buffer := e.call("malloc", size)
	if buffer == 0 {
		return ""
	}
	defer e.call("free", buffer)
	o.call("GetBlobValue", buffer, size, e.scratch)
	data, _ := e.memory.Read(buffer, size)
	// PDF's own encoding has the letters of Latin-1.
	text, _, _ := recode.Bytes(unicode.BOMOverride(charmap.ISO8859_1.NewDecoder()), data)
	return string(text)
}
