// Package testkit holds what the tests of prep and of its packages share.
package testkit

import (
	"bytes"
	"image"
	"math"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"github.com/disintegration/imaging"
)

// Must stops a test whose set-up has failed.
func Must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

// repository is the nearest folder above the test's that has a go.mod.
var repository = sync.OnceValue(func() string {
	folder := Must(os.Getwd())
	for ; folder != filepath.Dir(folder); folder = filepath.Dir(folder) {
		if _, err := os.Stat(filepath.Join(folder, "go.mod")); err == nil {
			break
		}
	}
	return folder
})

// Fixture reads a file in testdata.
func Fixture(name string) []byte {
	return Must(os.ReadFile(filepath.Join(repository(), "testdata", name)))
}

// Fixtures reads the files in testdata that match a glob.
func Fixtures(glob string) (files [][]byte) {
	for _, path := range Must(filepath.Glob(filepath.Join(repository(), "testdata", glob))) {
		files = append(files, Must(os.ReadFile(path)))
	}
	return files
}

// Shared is the path of a public test file. It skips the test if there is none.
func Shared(t testing.TB, name string) string {
	t.Helper()
	path := filepath.Join(repository(), "..", "shared", name)
	if _, err := os.Stat(path); err != nil {
		t.Skipf("needs %s: public test material is kept outside the repository", path)
	}
	return path
}

// Heavy skips a test that is heavy on pixels or WebAssembly under -short, as in the run with the race detector.
func Heavy(t testing.TB) {
	t.Helper()
	if testing.Short() {
		t.Skip("too heavy for -short")
	}
}

// Windows and GraphicsMagick each have another program called convert.
var hasImageMagick = sync.OnceValue(func() bool {
	out, _ := exec.Command("convert", "-version").Output()
	return bytes.HasPrefix(out, []byte("Version: ImageMagick"))
})

// NeedPrograms skips the test unless all are installed. It must come before anything that can fail, since a test
// that has failed cannot skip.
func NeedPrograms(t testing.TB, names ...string) {
	t.Helper()
	for _, name := range names {
		if name == "convert" && !hasImageMagick() {
			t.Skip("needs ImageMagick's convert")
		}
		if _, err := exec.LookPath(name); err != nil {
			t.Skipf("needs the program %s", name)
		}
	}
}

// Pipe runs a command on input, and returns what it prints.
func Pipe(t testing.TB, input []byte, command string) []byte {
	t.Helper()
	argv := strings.Fields(command)
	NeedPrograms(t, argv[0])
	var stderr bytes.Buffer
	cmd := exec.Command(argv[0], argv[1:]...)
	cmd.Stdin, cmd.Stderr = bytes.NewReader(input), &stderr
	out, err := cmd.Output()
	if err != nil || stderr.Len() > 0 {
		t.Fatalf("%s: %v: %s", command, err, &stderr)
	}
	return out
}

// Made runs shell commands, joined by &&, that turn in.png into out.*, and returns that file.
func Made(t testing.TB, in image.Image, command string) []byte {
	t.Helper()
	NeedPrograms(t, "sh")
	for step := range strings.SplitSeq(command, " && ") {
		NeedPrograms(t, strings.Fields(step)[0])
	}
	cmd := exec.Command("sh", "-c", command)
	cmd.Dir = t.TempDir()
	Must(0, imaging.Save(in, filepath.Join(cmd.Dir, "in.png")))
	if out, err := cmd.CombinedOutput(); err != nil {
		t.Fatalf("%s: %v: %s", command, err, out)
	}
	return Must(os.ReadFile(Must(filepath.Glob(filepath.Join(cmd.Dir, "out.*")))[0]))
}

// Encoded is m as the standard library writes it.
func Encoded(m image.Image, format imaging.Format, options ...imaging.EncodeOption) []byte {
	var out bytes.Buffer
	Must(0, imaging.Encode(&out, m, format, options...))
	return out.Bytes()
}

// Decoded is a file as the standard library reads it.
func Decoded(data []byte) *image.NRGBA {
	return imaging.Clone(Must(imaging.Decode(bytes.NewReader(data))))
}

// Scenery is a random picture of odd size, smooth enough for JPEG.
func Scenery(r *rand.Rand, alpha bool) *image.NRGBA {
	size := image.Pt(1+r.IntN(200), 1+r.IntN(200))
	seed := image.NewNRGBA(image.Rect(0, 0, 1+size.X/24, 1+size.Y/24))
	for i := range seed.Pix {
		if seed.Pix[i] = byte(40 + r.IntN(176)); i%4 == 3 && !alpha {
			seed.Pix[i] = 255
		}
	}
	return imaging.Resize(seed, size.X, size.Y, imaging.Linear)
}

// Gap is the root mean square difference, on black.
func Gap(a, b *image.NRGBA) float64 {
	if a.Rect.Size() != b.Rect.Size() {
		return math.Inf(1)
	}
	var squares float64
	for i := range a.Pix {
		d := (float64(a.Pix[i])*float64(a.Pix[i|3]) - float64(b.Pix[i])*float64(b.Pix[i|3])) / 255
		squares += d * d
	}
	return math.Sqrt(squares / float64(len(a.Pix)))
}
