package png

import (
	"bytes"
	"encoding/binary"
	"image"
	"slices"
	"testing"

	"viewimage/prep/caveat"
	"viewimage/prep/internal/testkit"
)

// withLineEndings is a file whose pixel data holds LF, CR LF and CR CR LF.
func withLineEndings(extra []byte) []byte {
	return build(header{size: image.Pt(8, 1), depth: 8}, extra, []byte("\x00\na\r\nb\r\r\n"))
}

func withReturns(file []byte, ending string) []byte {
	return bytes.ReplaceAll(file, []byte("\n"), []byte(ending))
}

func TestFilesCapturedAsTextAreRepaired(t *testing.T) {
	file := withLineEndings(nil)
	warned := slices.Concat([]byte("\x1b[33mWarnung:\x1b[0m zwei Geräte\nusing the first\n"), file)
	for name, damaged := range map[string][]byte{
		"CR LF":    withReturns(file, "\r\n"),
		"CR CR LF": withReturns(file, "\r\r\n"),
		"warnings": warned,
		"both":     withReturns(append(warned, "done\n"...), "\r\n"),
	} {
		got, err := codec.Whole(damaged)
		if !Is(damaged) || err != nil || !slices.Equal(got.Caveats, caveat.Set{caveat.Repaired}) {
			t.Fatalf("%s: %v, %+v", name, err, got.Caveats)
		}
		if !bytes.Equal(got.Pix, testkit.Decoded(file).Pix) || !bytes.Equal(codec.Page(damaged).Stripped(), file) {
			t.Errorf("%s: it is not the original", name)
		}
	}
	if got := testkit.Must(codec.Whole(file)); got.Caveats != (nil) {
		t.Errorf("a sound file has %+v", got.Caveats)
	}
}

func TestARepairMustBeProved(t *testing.T) {
	unix := withReturns(withLineEndings(nil), "\r\n")
	for name, damaged := range map[string][]byte{
		"CR LF left alone":    bytes.ReplaceAll(unix, []byte("\r\r\n"), []byte("\r\n")),
		"CR LF turned to LF":  bytes.ReplaceAll(withLineEndings(nil), []byte("\r\n"), []byte("\n")),
		"a pixel changed too": bytes.Replace(unix, []byte("\na"), []byte("\nz"), 1),
	} {
		if _, err := codec.Whole(damaged); err == nil {
			t.Errorf("%s: it was shown", name)
		}
	}
}

func TestOtherFormatsThatHoldAPNGAreNotOne(t *testing.T) {
	for _, before := range []string{"PK\x03\x04", "\x00\x00\x01\x00", "%PDF-1.4\nstream\n", "\xff\xd8\xff"} {
		if Is([]byte(before + Signature)) {
			t.Errorf("%q is taken for a PNG", before)
		}
	}
}

// withBadCRC spoils the CRC of the chunk with a name.
func withBadCRC(file []byte, name string) []byte {
	file = bytes.Clone(file)
	at := bytes.Index(file, []byte(name))
	file[at+4+int(binary.BigEndian.Uint32(file[at-4:]))] ^= 1
	return file
}

func TestWrongCRCs(t *testing.T) {
	var extra []byte
	for _, name := range []string{"gAMA", "PLTE", "tRNS", "eXIf", "tEXt"} {
		extra = appendChunk(extra, name, []byte{9, 8, 7, 6, 5, 4})
	}
	file := build(header{size: image.Pt(2, 1), depth: 8, colourType: indexed}, extra, []byte{0, 0, 1})
	for name, want := range map[string]caveat.Set{
		"IDAT": {caveat.BadChecksum}, "eXIf": {caveat.BadChecksum}, "gAMA": {caveat.ProfileIgnored}, "tEXt": {},
	} {
		damaged := withBadCRC(file, name)
		if got, err := codec.Whole(damaged); err != nil || !slices.Equal(got.Caveats, want) {
			t.Fatalf("%s: %v, %+v", name, err, got.Caveats)
		}
		if !bytes.Equal(codec.Page(damaged).Stripped(), codec.Page(file).Stripped()) {
			t.Errorf("%s: the damage would be passed through", name)
		}
	}
	for _, name := range []string{"IHDR", "PLTE", "tRNS"} {
		if _, err := Open(withBadCRC(file, name)); err == nil {
			t.Errorf("%s: it was opened", name)
		}
	}
}

func TestChangedPixelsFailOnEveryPath(t *testing.T) {
	file := bytes.Replace(withLineEndings(nil), []byte("\na"), []byte("\nz"), 1)
	page := codec.Page(file)
	_, decodeErr := codec.Whole(file)
	samplesErr := page.Samples.Rows(t.Context(), 0, 1, func(int, []float64) {})
	if verifyErr := page.Verify(t.Context()); decodeErr == nil || samplesErr == nil || verifyErr == nil {
		t.Errorf("Decode: %v; Samples: %v; Verify: %v", decodeErr, samplesErr, verifyErr)
	}
}

// FuzzOpen changes whole files, where FuzzPNG keeps their structure.
func FuzzOpen(f *testing.F) {
	f.Add(withReturns(append([]byte("note\n"), withLineEndings(nil)...), "\r\n"))
	f.Add(withBadCRC(withLineEndings(nil), "IDAT"))
	f.Fuzz(func(t *testing.T, data []byte) {
		got, err := codec.Whole(data)
		if err != nil || codec.Page(data).Stripped == nil {
			return
		}
		again, err := codec.Whole(codec.Page(data).Stripped())
		if err != nil || again.Caveats != (nil) || !bytes.Equal(again.Pix, got.Pix) {
			t.Errorf("the stripped file differs: %v, %+v", err, again.Caveats)
		}
	})
}
