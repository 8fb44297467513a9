package heif

import (
	"bytes"
	"context"
	"errors"
	"os"
	"testing"

	"viewimage/prep/internal/testkit"
)

// openEveryPage stops at the headers, so no codec and no converter can have a say.
func openEveryPage(ctx context.Context, data []byte) error {
	file, err := Open(data, func(context.Context, []Tile, func([]byte)) error { panic("a codec was called") })
	for i := 0; err == nil && i < file.Pages; i++ {
		_, err = file.Page(ctx, i)
	}
	return err
}

func TestZeroedCodedDataIsDamage(t *testing.T) {
	for _, name := range []string{"quarters.heic", "quarters.avif"} {
		whole := testkit.Fixture(name)
		if err := openEveryPage(t.Context(), whole); err != nil {
			t.Fatalf("%s: %v", name, err)
		}
		for from := bytes.Index(whole, []byte("mdat")) + 4; from <= len(whole)-8; from++ {
			zeroed := bytes.Clone(whole)
			clear(zeroed[from:])
			if openEveryPage(t.Context(), zeroed) == nil {
				t.Errorf("%s passes when it is zeroed from byte %d of %d", name, from, len(whole))
			}
		}
	}
}

func TestZeroedPhotographIsDamage(t *testing.T) {
	data := testkit.Must(os.ReadFile(testkit.Shared(t, "corpus/heic/zPug_3.heic")))
	clear(data[10835:])
	file := testkit.Must(Open(data, nil))
	if _, err := file.Page(t.Context(), 0); !errors.Is(err, errCodedData) {
		t.Errorf("got %v", err)
	}
}

func FuzzCodedData(f *testing.F) {
	f.Add([]byte{0, 0, 0, 3, 0x26, 1, 0x80})
	f.Add([]byte{0x32, 2, 1, 0x80})
	configuration := append(make([]byte, 21), 3)
	f.Fuzz(func(t *testing.T, data []byte) {
		if zeros := make([]byte, len(data)); wholeAV1(zeros) || wholeHEVC(zeros, configuration) {
			t.Error("zeros pass for a picture")
		}
		wholeAV1(data)
		wholeHEVC(data, configuration)
	})
}
