package numpy

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"image"
	"slices"
	"strings"
	"testing"

	"viewimage/prep/internal/testkit"
)

func file(descr, fortran, shape string, data []byte) []byte {
	text := fmt.Sprintf("{'descr': %s, 'fortran_order': %s, 'shape': (%s), }\n", descr, fortran, shape)
	start := binary.LittleEndian.AppendUint16([]byte(Magic+"\x01\x00"), uint16(len(text)))
	return slices.Concat(start, []byte(text), data)
}

func TestTypes(t *testing.T) {
	for kind, c := range map[string]struct {
		stored any
		want   float64
	}{
		"b1": {true, 1}, "u1": {uint8(200), 200}, "i1": {int8(-3), -3}, "u2": {uint16(60000), 60000},
		"i2": {int16(-300), -300}, "u4": {uint32(4e9), 4e9}, "i4": {int32(-7e4), -7e4}, "u8": {uint64(1e19), 1e19},
		"i8": {int64(-1e12), -1e12}, "f2": {uint16(0xc100), -2.5}, "f4": {float32(0.25), 0.25}, "f8": {0.1, 0.1},
	} {
		for mark, order := range map[string]binary.ByteOrder{"<": binary.LittleEndian, ">": binary.BigEndian} {
			data := testkit.Must(binary.Append(nil, order, c.stored))
			doc := testkit.Must(Open(file("'"+mark+kind+"'", "False", "1, 1", data)))
			got := testkit.Must(testkit.PageValues(t.Context(), testkit.Must(doc.Page(t.Context(), 0)), 0))
			if !slices.Equal(got, []float64{c.want}) {
				t.Errorf("%s%s: %v", mark, kind, got)
			}
		}
	}
}

func TestShapes(t *testing.T) {
	counting := make([]byte, 256)
	for i := range counting {
		counting[i] = byte(i)
	}
	for _, c := range []struct {
		fortran, shape string
		pages          int
		size           image.Point
		lastPageStarts []float64
	}{
		{"False", "2, 5", 1, image.Pt(5, 2), []float64{0, 1, 2}},
		{"True", "2, 5", 1, image.Pt(5, 2), []float64{0, 2, 4, 6, 8, 1}},
		{"False", "2, 5, 3", 1, image.Pt(5, 2), []float64{0, 1, 2, 3}},
		{"False", "3, 2, 5", 1, image.Pt(5, 2), []float64{0, 10, 20, 1}},
		{"False", "6, 2, 5", 6, image.Pt(5, 2), []float64{50, 51}},
		{"True", "6, 2, 5", 6, image.Pt(5, 2), []float64{5, 17}},
		{"False", "2, 4, 2, 5", 2, image.Pt(5, 2), []float64{40, 50, 60, 70, 41}},
		{"False", "2L, 6L, 2L, 5L", 12, image.Pt(5, 2), []float64{110, 111}},
	} {
		doc := testkit.Must(Open(file("'|u1'", c.fortran, c.shape, counting)))
		page := testkit.Must(doc.Page(t.Context(), doc.Pages-1))
		got := testkit.Must(testkit.PageValues(t.Context(), page, 0))[:len(c.lastPageStarts)]
		if doc.Pages != c.pages || page.Size != c.size || !slices.Equal(got, c.lastPageStarts) {
			t.Errorf("%+v: %d pages of %v, %v", c, doc.Pages, page.Size, got)
		}
	}
}

func TestRefusals(t *testing.T) {
	for _, c := range [][3]string{
		{"'|O'", "2, 2", "Python objects"}, {"'<U5'", "2, 2", "strings"}, {"'<c8'", "2, 2", "complex"},
		{"[('a', '<f4')]", "2, 2", "records"}, {"'<M8[ns]'", "2, 2", "dates"}, {"'<f16'", "2, 2", "long doubles"},
		{"'<f4'", "4,", "two axes"}, {"'<f4'", "0, 2", "empty"}, {"'<f4'", "99, 99", "EOF"},
		{"'<f4'", "4294967296, 4294967296", "not valid"},
	} {
		if _, err := Open(file(c[0], "False", c[1], make([]byte, 99))); !strings.Contains(fmt.Sprint(err), c[2]) {
			t.Errorf("%q: %v", c, err)
		}
	}
}

func FuzzOpen(f *testing.F) {
	f.Add(file("'<f2'", "True", "2, 3, 2, 5", bytes.Repeat([]byte{0x7c, 1, 9}, 40)))
	f.Add(file("'>i4'", "False", "2, 2, 4", make([]byte, 64)))
	f.Fuzz(func(t *testing.T, data []byte) {
		if doc, err := Open(data); err == nil {
			testkit.ReadSmallPages(t.Context(), doc)
		}
	})
}
