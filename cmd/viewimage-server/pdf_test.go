package main

import (
	"bytes"
	"fmt"
	"image"
	"image/jpeg"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/disintegration/imaging"
)

// withCache makes a folder the user's cache folder for a command, on any system.
func withCache(folder string, cmd *exec.Cmd) *exec.Cmd {
	cmd.Env = append(os.Environ(), "XDG_CACHE_HOME="+folder, "HOME="+folder, "LocalAppData="+folder)
	return cmd
}

// cachedCode lists the files of compiled code under a folder.
func cachedCode(folder string) (paths []string) {
	_ = filepath.Walk(folder, func(path string, info os.FileInfo, err error) error { // The walk cannot fail.
		if err == nil && info.Size() > 1<<20 {
			paths = append(paths, path)
		}
		return nil
	})
	return paths
}

func TestDamagedPDFCacheIsRebuilt(t *testing.T) {
	heavy(t)
	t.Parallel()
	cache := tempDir(t)
	wantState := func(state string) {
		t.Helper()
		wantParts(t, output(t, withCache(cache, exec.Command(binary, "doctor"))), state)
	}
	view := func() {
		c := startCommand(t, withCache(cache, exec.Command(binary)))
		wantQuarters(t, c.view("pages.pdf").picture(t))
		c.finish()
	}
	wantState("is empty")
	view()
	wantState("is ready")
	path := cachedCode(cache)[0]
	code := must(os.ReadFile(path))
	write(t, path, code[:len(code)/2])
	wantState("is damaged")
	clear(code[100:10000]) // These are the functions' offsets, which wazero does not check.
	write(t, path, code)
	wantState("is damaged")
	view()
	wantState("is ready")
}

func TestAConnectedServerFillsThePDFCacheUnasked(t *testing.T) {
	heavy(t)
	t.Parallel()
	cache := tempDir(t)
	c := startCommand(t, withCache(cache, exec.Command(binary))).initialize("host")
	for deadline := time.Now().Add(patience); len(cachedCode(cache)) == 0; time.Sleep(50 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatal("got an empty cache, want compiled code")
		}
	}
	wantQuarters(t, c.view("pages.pdf").picture(t))
}

func TestPDFOpensWithoutACache(t *testing.T) {
	heavy(t)
	t.Parallel()
	// Permissions do not stop root, but nobody can make a folder inside a file.
	unwritable := write(t, filepath.Join(tempDir(t), "file"), nil)
	wantParts(t, output(t, withCache(unwritable, exec.Command(binary, "doctor"))), "cannot be used", "PDFs still open")
	wantQuarters(t, startCommand(t, withCache(unwritable, exec.Command(binary))).view("pages.pdf").picture(t))
}

func TestChineseLabelsAreDrawn(t *testing.T) {
	heavy(t)
	t.Parallel()
	needFile(t, "/usr/share/fonts/truetype/wqy", "a Chinese font, from fonts-wqy-microhei")
	path := shared(t, "field/cjk-labels.pdf")
	r := start(t).view(path)
	page, lines, inLine := imaging.Grayscale(r.picture(t)), 0, false
	for y := range page.Rect.Dy() {
		inked := slices.Min(page.Pix[y*page.Stride:][:page.Stride]) < 128
		if inked && !inLine {
			lines++
		}
		inLine = inked
	}
	if lines != 2 || strings.Contains(r.notes(), "font") {
		t.Errorf("the page has %d lines of text, and the notes are %q", lines, r.notes())
	}
}

// scannedPDF writes a file of about this size, in which each page is a JPEG of its own, as a scanner makes them.
func scannedPDF(t testing.TB, size int) (path string, pages int) {
	paper, random := image.NewGray(image.Rect(0, 0, 1275, 1650)), rand.New(rand.NewPCG(1, 1))
	for i := range paper.Pix {
		paper.Pix[i] = byte(200 + random.IntN(24) - 120*(i/paper.Stride/20%2))
	}
	var scan, file, table, kids bytes.Buffer
	check(t, jpeg.Encode(&scan, paper, nil))
	pages = size / scan.Len()
	objects := 0
	add := func(format string, args ...any) {
		objects++
		fmt.Fprintf(&table, "%010d 00000 n \n", file.Len())
		fmt.Fprintf(&file, "%d 0 obj\n%s\nendobj\n", objects, fmt.Sprintf(format, args...))
	}
	for i := range pages {
		fmt.Fprintf(&kids, "%d 0 R ", 4+2*i)
	}
	const content = "612 0 0 792 0 0 cm /Scan Do"
	file.WriteString("%PDF-1.4\n")
	add("<</Type/Catalog/Pages 2 0 R>>")
	add("<</Type/Pages/MediaBox[0 0 612 792]/Count %d/Kids[%s]>>", pages, &kids)
	add("<</Length %d>>stream\n%s\nendstream", len(content), content)
	for range pages {
		add("<</Type/Page/Parent 2 0 R/Contents 3 0 R/Resources<</XObject<</Scan %d 0 R>>>>>>", objects+2)
		add("<</Subtype/Image/Width 1275/Height 1650/ColorSpace/DeviceGray/BitsPerComponent 8/Filter/DCTDecode"+
			"/Length %d>>stream\n%s\nendstream", scan.Len(), scan.Bytes())
	}
	const end = "xref\n0 %d\n0000000000 65535 f \n%strailer<</Size %[1]d/Root 1 0 R>>\nstartxref\n%[3]d\n%%%%EOF\n"
	fmt.Fprintf(&file, end, objects+1, &table, file.Len())
	return write(t, filepath.Join(tempDir(t), "scan.pdf"), file.Bytes()), pages
}
