package wasm

import (
	"bytes"
	"os"
	"strings"
	"testing"

	"github.com/tetratelabs/wazero"

	"viewimage/prep/internal/testkit"
)

// Before you change a version here, check libraries.go against the module, the calls in package tiles against its
// code, and that package pdf calls no export that it trims.
func TestModulesAreThoseThatWeReachInto(t *testing.T) {
	required := string(testkit.Must(os.ReadFile("../../../../go.mod")))
	for module, code := range map[string][]byte{
		"github.com/gen2brain/heic v0.4.5":        Libheif,
		"github.com/gen2brain/avif v0.4.4":        Libavif,
		"github.com/klippa-app/go-pdfium v1.21.5": PDFium,
	} {
		if !strings.Contains(required, module+"\n") || len(code) == 0 {
			t.Errorf("%s is no longer in go.mod, or its WebAssembly was not linked", module)
		}
	}
}

// smallModule has five functions. "get" calls one that gives 1, and one in the table that gives 2. "save" calls the
// first of those, and one that gives 42.
var smallModule = []byte("\x00asm\x01\x00\x00\x00" +
	"\x01\x05\x01\x60\x00\x01\x7f" +
	"\x03\x06\x05\x00\x00\x00\x00\x00" +
	"\x04\x04\x01\x70\x00\x01" +
	"\x07\x0e\x02\x04save\x00\x04\x03get\x00\x00" +
	"\x09\x07\x01\x00\x41\x00\x0b\x01\x02" +
	"\x0a\x23\x05" +
	"\x0a\x00\x10\x01\x41\x00\x11\x00\x00\x6a\x0b" +
	"\x04\x00\x41\x01\x0b" + "\x04\x00\x41\x02\x0b" + "\x04\x00\x41\x2a\x0b" +
	"\x07\x00\x10\x01\x10\x03\x6a\x0b")

func TestOnlyWhatTheLeftOutExportsNeedIsGone(t *testing.T) {
	trimmed := testkit.Must(Without(smallModule, "sa"))
	if bytes.Contains(trimmed, []byte("\x41\x2a")) {
		t.Fatalf("got %x", trimmed)
	}
	module := testkit.Must(wazero.NewRuntime(t.Context()).Instantiate(t.Context(), trimmed))
	if got := testkit.Must(module.ExportedFunction("get").Call(t.Context())); got[0] != 3 {
		t.Errorf("get gives %d", got)
	}
	if _, err := module.ExportedFunction("save").Call(t.Context()); err == nil {
		t.Error("save does not trap")
	}
}

func TestSavingIsMuchOfPDFium(t *testing.T) {
	if trimmed := testkit.Must(Without(PDFium, "FPDF_Save")); len(PDFium)-len(trimmed) < 700_000 {
		t.Errorf("%d of %d bytes are left", len(trimmed), len(PDFium))
	}
}

func FuzzWithout(f *testing.F) {
	f.Add(smallModule)
	f.Fuzz(func(t *testing.T, module []byte) {
		once, err := Without(module, "sa")
		if twice, _ := Without(once, "sa"); err == nil && !bytes.Equal(once, twice) {
			t.Errorf("%x becomes %x", once, twice)
		}
	})
}
