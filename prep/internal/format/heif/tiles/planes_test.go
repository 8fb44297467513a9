package tiles

import (
	"encoding/binary"
	"image"
	"slices"
	"testing"

	"viewimage/prep/internal/format/heif"
)

func TestColoursOfEachMatrixAndDepth(t *testing.T) {
	for _, test := range []struct {
		signal  heif.Signal
		samples [3]byte
		want    []byte
	}{
		{heif.Signal{Matrix: 6, FullRange: true}, [3]byte{76, 85, 255}, []byte{254, 0, 0, 255}},
		{heif.Signal{Matrix: 1}, [3]byte{173, 42, 26}, []byte{0, 255, 1, 255}},
		{heif.Signal{Matrix: 9}, [3]byte{235, 128, 128}, []byte{255, 255, 255, 255}},
		{heif.Signal{Matrix: 9}, [3]byte{0, 0, 255}, []byte{195, 0, 0, 255}}, // far outside the gamut
		{heif.Signal{Matrix: identityMatrix, FullRange: true}, [3]byte{1, 2, 3}, []byte{3, 1, 2, 255}},
		{heif.Signal{Matrix: yCgCoMatrix, FullRange: true}, [3]byte{100, 138, 148}, []byte{110, 110, 70, 255}},
	} {
		shallow := planes{samples: test.samples[:], size: image.Pt(1, 1), stride: 1}
		deep := planes{size: image.Pt(1, 1), stride: 2, shift: 2}
		for _, sample := range test.samples {
			deep.samples = binary.LittleEndian.AppendUint16(deep.samples, uint16(sample)<<2)
		}
		for _, p := range []planes{shallow, deep} {
			if got := p.rgba(test.signal); !slices.Equal(got, test.want) {
				t.Errorf("%+v, %d bits: got %v, want %v", test.signal, 8+p.shift, got, test.want)
			}
		}
	}
}
