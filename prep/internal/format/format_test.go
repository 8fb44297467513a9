package format

import (
	"bytes"
	"errors"
	"slices"
	"testing"

	"viewimage/prep/internal/document"
	"viewimage/prep/internal/testkit"
)

func TestEachFixtureIsKnownByItsBytes(t *testing.T) {
	names := map[string]string{"jpg": "jpeg", "tif": "tiff", "ppm": "pnm"}
	for _, same := range []string{"png", "gif", "webp", "avif", "heic", "jxl", "qoi", "bmp", "ico", "svg", "tga"} {
		names[same] = same
	}
	for extension, want := range names {
		if f, err := identify(document.InMemory(testkit.Fixture("quarters."+extension)), nil); f.name != want {
			t.Errorf("%s is taken for %q: %v", extension, f.name, err)
		}
	}
}

// partsOnly is a blob that must not be read whole.
type partsOnly struct{ *bytes.Reader }

func (partsOnly) Bytes() ([]byte, error) { return nil, errors.New("it was read whole") }
func (partsOnly) Version() string        { return "" }

func TestLargeFilesAreReadWholeOnlyIfTheyMustBe(t *testing.T) {
	large := func(head []byte) document.Blob {
		return partsOnly{bytes.NewReader(slices.Concat(head, make([]byte, document.SmallFile)))}
	}
	if _, err := Load(large(testkit.Fixture("pages.pdf")), nil); err != nil {
		t.Errorf("a PDF: %v", err)
	}
	if _, err := Load(large([]byte("\x76\x2f\x31\x01")), nil); !errors.Is(err, OtherType("image/x-exr")) {
		t.Errorf("an EXR: %v", err)
	}
	if _, err := Load(large(testkit.Fixture("quarters.png")), nil); err == nil {
		t.Error("a PNG was not read whole")
	}
}
