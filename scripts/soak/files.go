//go:build linux

package main

import (
	"bytes"
	"fmt"
	"log"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
)

// files are the paths that calls choose from, below the work folder. Some of each sort are damaged.
type files struct {
	pictures, pdfs, drawings, programDrawings, videos, folders, globs []string

	documents
}

// maker writes files into the work folder.
type maker struct {
	random *rand.Rand
	work   string
}

func makeFiles(random *rand.Rand, work string) (f files) {
	m := maker{random, work}
	for _, path := range must(filepath.Glob("testdata/*.*")) {
		if extension := filepath.Ext(path); extension != ".pdf" && extension != ".svg" {
			f.pictures = append(f.pictures, m.copies(filepath.Base(path), must(os.ReadFile(path)))...)
		}
	}
	f.pictures = append(f.pictures, "missing.png", ".", "../outside.png")
	f.pdfs = slices.Concat(m.copies("pages.pdf", fixture("pages.pdf")),
		m.copies("draft.pdf", textPDF("Draft report", "Total 10")),
		m.copies("final.pdf", textPDF("Final report", "Total 12", "Appendix")))
	f.drawings = m.copies("ours.svg", drawingWith(`<text x="4" y="30">Label</text>`))
	f.programDrawings = m.copies("grain.svg",
		drawingWith(`<filter id="f"><feTurbulence/></filter><rect width="9" height="9" filter="url(#f)"/>`))
	for _, name := range []string{"clip.mp4", "clip.mkv"} {
		clip := m.video(name, "-f", "lavfi", "-i", "testsrc=size=96x64:rate=5:duration=3")
		f.videos = append(f.videos, m.copies(name, clip)...)
	}
	for _, name := range []string{"quarters.png", "quarters.jpg", "pages.gif", "pages.pdf", "deeper/hello.png"} {
		sound := fixture(filepath.Base(name))
		m.write("before/"+name, sound)
		m.write("after/"+name, sound)
		m.write("damaged/"+name, m.cut(sound))
	}
	m.write("after/quarters.png", fixture("hello.png"))
	m.write("after/new.svg", fixture("quarters.svg"))
	m.write("damaged/sound.bmp", fixture("quarters.bmp"))
	m.write("bare/notes.txt", []byte("no picture"))
	f.folders = []string{"before", "after", "before", "after", "damaged", "bare"}
	f.globs = []string{"before/*.{png,jpg}", "after/**/*.png", "*/quarters.???", "damaged/**", "*.none", "before/[a-"}
	f.documents = m.documents()
	return f
}

func fixture(name string) []byte { return must(os.ReadFile(filepath.Join("testdata", name))) }

func (m maker) write(name string, data []byte) {
	path := filepath.Join(m.work, name)
	must(0, os.MkdirAll(filepath.Dir(path), 0o755))
	must(0, os.WriteFile(path, data, 0o644))
}

// copies writes three sound copies and two damaged ones.
func (m maker) copies(name string, sound []byte) (names []string) {
	for i, data := range [][]byte{sound, sound, sound, m.flip(sound), m.cut(sound)} {
		names = append(names, fmt.Sprint(i, name))
		m.write(names[i], data)
	}
	return names
}

func (m maker) cut(sound []byte) []byte { return sound[:m.random.IntN(len(sound))] }

func (m maker) flip(sound []byte) []byte {
	flipped := slices.Clone(sound)
	for range 3 {
		flipped[m.random.IntN(len(flipped))] ^= byte(1 + m.random.IntN(255))
	}
	return flipped
}

func (m maker) video(name string, input ...string) []byte {
	path := filepath.Join(m.work, name)
	ffmpeg := exec.Command("ffmpeg", slices.Concat([]string{"-v", "error"}, input,
		[]string{"-c:v", "mpeg4", "-g", "5", "-fflags", "+bitexact", path})...)
	if said, err := ffmpeg.CombinedOutput(); err != nil {
		log.Fatalf("ffmpeg could not make a video: %v %s", err, said)
	}
	return must(os.ReadFile(path))
}

func drawingWith(elements string) []byte {
	return bytes.Replace(fixture("quarters.svg"), []byte("</svg>"), []byte(elements+"</svg>"), 1)
}

// textPDF has a page for each line.
func textPDF(lines ...string) []byte {
	objects := []string{"<</Type/Catalog/Pages 2 0 R>>", "", "<</Type/Font/Subtype/Type1/BaseFont/Helvetica>>"}
	var pages []string
	for _, line := range lines {
		content := fmt.Sprintf("BT /F 9 Tf 4 20 Td (%s) Tj ET", line)
		objects = append(objects, fmt.Sprintf("<</Length %d>>\nstream\n%s\nendstream", len(content), content))
		objects = append(objects, fmt.Sprintf("<</Type/Page/Parent 2 0 R/MediaBox[0 0 64 48]/Contents %d 0 R"+
			"/Resources<</Font<</F 3 0 R>>>>>>", len(objects)))
		pages = append(pages, fmt.Sprintf("%d 0 R", len(objects)))
	}
	objects[1] = fmt.Sprintf("<</Type/Pages/Count %d/Kids[%s]>>", len(pages), strings.Join(pages, " "))
	file, index := []byte("%PDF-1.4\n"), "0000000000 65535 f \n"
	for i, object := range objects {
		index += fmt.Sprintf("%010d 00000 n \n", len(file))
		file = fmt.Appendf(file, "%d 0 obj\n%s\nendobj\n", i+1, object)
	}
	return fmt.Appendf(file, "xref\n0 %d\n%strailer\n<</Size %[1]d/Root 1 0 R>>\nstartxref\n%[3]d\n%%%%EOF\n",
		len(objects)+1, index, len(file))
}
