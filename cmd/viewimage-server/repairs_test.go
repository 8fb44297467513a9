package main

import (
	"bytes"
	encoding "encoding/binary"
	"hash/crc32"
	"image"
	"image/color"
	"image/jpeg"
	"image/png"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/disintegration/imaging"
)

// repairable is a tall picture with enough detail that its files hold every byte value.
func repairable() *image.NRGBA {
	m := image.NewNRGBA(image.Rect(0, 0, 64, 800))
	for i := range 64 * 800 {
		m.SetNRGBA(i%64, i/64, color.NRGBA{220, byte(i * i / 7 % 61), byte(i / 300), 255})
	}
	return m
}

func repairablePNG(m image.Image) []byte {
	var file bytes.Buffer
	must(0, png.Encode(&file, m))
	return file.Bytes()
}

func (c *client) viewDamaged(file []byte) reply {
	return c.view(write(c.t, filepath.Join(tempDir(c.t), "damaged"), file))
}

func (r reply) wantPixelsOf(t *testing.T, want image.Image) {
	t.Helper()
	if !bytes.Equal(imaging.Clone(r.picture(t)).Pix, imaging.Clone(want).Pix) {
		t.Error("the pixels differ")
	}
}

func (r reply) wantGreyLastRow(t *testing.T) {
	t.Helper()
	m := imaging.Clone(r.picture(t))
	if c := m.NRGBAAt(m.Rect.Dx()/2, m.Rect.Dy()-1); min(c.R, c.G, c.B) < 120 || max(c.R, c.G, c.B) > 136 {
		t.Errorf("the last row is %v", c)
	}
	wantParts(t, r.notes(), "last rows are missing")
}

func TestDamagedPNGsAreRepaired(t *testing.T) {
	t.Parallel()
	c, want := start(t), repairable()
	file := repairablePNG(want)
	warned := slices.Concat([]byte("warning: two displays\n"), file)
	for _, damaged := range [][]byte{
		warned,
		bytes.ReplaceAll(file, []byte("\n"), []byte("\r\n")),
		bytes.ReplaceAll(warned, []byte("\n"), []byte("\r\r\n")),
	} {
		r := c.viewDamaged(damaged)
		r.wantPixelsOf(t, want)
		wantParts(t, r.notes(), "repaired")
	}

	const beforeIEND = 13 // the last byte of the last IDAT's CRC
	file[len(file)-beforeIEND] ^= 1
	r := c.viewDamaged(file)
	r.wantPixelsOf(t, want) // the standard library checks every CRC
	wantParts(t, r.notes(), "checksum")
	file[len(file)-beforeIEND-4] ^= 1 // the checksum of the pixels
	c.viewDamaged(file).wantFailure(t, "damaged")
}

func TestACutJPEGIsShownOnlyIfNearlyWhole(t *testing.T) {
	t.Parallel()
	var file bytes.Buffer
	check(t, jpeg.Encode(&file, repairable(), nil))
	c := start(t)
	c.viewDamaged(file.Bytes()[:file.Len()*97/100]).wantGreyLastRow(t)
	c.viewDamaged(file.Bytes()[:file.Len()*90/100]).wantFailure(t, "cut short")
}

func TestPNGPrimariesAreConverted(t *testing.T) {
	t.Parallel()
	chunk := func(name string, numbers ...uint32) []byte {
		content := must(encoding.Append([]byte(name), encoding.BigEndian, numbers))
		out := append(encoding.BigEndian.AppendUint32(nil, uint32(4*len(numbers))), content...)
		return encoding.BigEndian.AppendUint32(out, crc32.ChecksumIEEE(content))
	}
	const afterIHDR = 33
	file := repairablePNG(imaging.New(8, 8, color.NRGBA{200, 60, 40, 255}))
	adobeRGB := chunk("cHRM", 31270, 32900, 64000, 33000, 21000, 71000, 15000, 6000)
	r := start(t).viewDamaged(slices.Concat(file[:afterIHDR], chunk("gAMA", 45455), adobeRGB, file[afterIHDR:]))
	r.wantPixelsOf(t, imaging.New(8, 8, color.NRGBA{231, 57, 34, 255})) // as Chromium shows it
}

func TestDamagedFieldFilesAreShown(t *testing.T) {
	t.Parallel()
	field := shared(t, "field")
	c := start(t, "--cwd", field)
	_, sound, _ := bytes.Cut(must(os.ReadFile(filepath.Join(field, "adb-warning.png"))), []byte("\n"))
	want := must(png.Decode(bytes.NewReader(sound)))
	notes := map[string]string{"adb-crlf.png": "repaired", "adb-warning.png": "repaired", "bad-crc.png": "checksum"}
	for name, note := range notes {
		r := c.view(name)
		r.wantPixelsOf(t, want)
		wantParts(t, r.notes(), note)
	}
	c.view("nearly-whole.jpg").wantGreyLastRow(t)
}
