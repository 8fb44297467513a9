package main

import (
	"bytes"
	endian "encoding/binary"
	"fmt"
	"image/jpeg"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

// wantNote checks that a reply's notes have these words if, and only if, they should.
func wantNote(t *testing.T, what string, r reply, words string, want bool) {
	t.Helper()
	if r.picture(t); strings.Contains(r.notes(), words) != want {
		t.Errorf("%s: got %q; should it say %q? %t", what, r.notes(), words, want)
	}
}

func TestAGlobInAZipMatchesADotOnlyWithADot(t *testing.T) {
	t.Parallel()
	picture := string(pngOf(noise(20, 20)))
	zipped := zipOfMembers("./a.png", picture, ".shots/b.png", picture, ".shots/c.png", picture, "d/.e.png", picture)
	c, path := start(t), write(t, tempDir(t)+"/a.zip", []byte(zipped))
	for inside, want := range map[string]int{"": 4, "/**/*.png": 1, "/.shots/*": 2, "/.*/*.png": 2, "/**/.*.png": 1} {
		if got := c.inspect(path+inside, object{"page": 1}).info().Source.Pages; got != want {
			t.Errorf("%q has %d pages, want %d", inside, got, want)
		}
	}
}

func TestArraysThatAreLeftOutAreNamed(t *testing.T) {
	t.Parallel()
	c, dir := start(t), tempDir(t)
	archive := func(rate byte) string {
		return write(t, fmt.Sprint(dir, "/", rate, ".npz"), []byte(zipOfMembers(
			"mask.npy", string(npyOf("|u1", "1, 2", []byte{0, 255})),
			"rate.npy", string(npyOf("|u1", "1,", []byte{rate})))))
	}
	wantParts(t, c.view(archive(1)).notes(), `are left out: "rate"`)
	c.compare(archive(1), archive(2), nil).wantChanges(t, "equivalent")
}

func TestAnUnusualShapeSaysHowItIsTaken(t *testing.T) {
	t.Parallel()
	c, path := start(t), tempDir(t)+"/a.npy"
	for shape, reading := range map[string]string{
		"6, 5": "", "6, 5, 3": "",
		"3, 6, 5": "RGB x height x width: 3x6x5", "6, 5, 4": "height x width x RGBA: 6x5x4",
		"6, 5, 2": "pages x height x width: 6x5x2", "3, 1, 6, 5": "pages x grey x height x width: 3x1x6x5",
	} {
		r := c.view(write(t, path, npyOf("|u1", shape, make([]byte, 120))))
		wantNote(t, shape, r, "is taken as "+reading, reading != "")
	}
}

func TestATransparentArrayIsNotSaidToHaveANarrowRange(t *testing.T) {
	t.Parallel()
	planes := make([]float32, 4*8*8)
	planes[0] = 1
	r := start(t).view(write(t, tempDir(t)+"/a.npy", npyOf("<f4", "4, 8, 8", planes)))
	wantParts(t, r.notes(), "looks blank", "transparent", "RGBA")
	wantNote(t, "all transparent", r, "narrow", false)
}

// fourBands is an RGB TIFF of one pixel that has a fourth sample, and more tags as pairs of a number and a value.
func fourBands(fourth byte, more ...uint16) []byte {
	tags := append([]uint16{256, 1, 257, 1, 258, 8, 262, 2, 273, 8, 277, 4, 279, 4}, more...)
	file := append([]byte("II*\x00\x0c\x00\x00\x00"), 10, 20, 30, fourth, byte(len(tags)/2), 0)
	for tag := range slices.Chunk(tags, 2) {
		file = must(endian.Append(file, endian.LittleEndian, []uint16{tag[0], 3, 1, 0, tag[1], 0}))
	}
	return append(file, 0, 0, 0, 0)
}

func TestAFourthBandIsToldOfUnlessItIsDeclaredAlpha(t *testing.T) {
	t.Parallel()
	const extraSamples, unspecified, alpha = 338, 0, 2
	c, dir := start(t), tempDir(t)
	a := write(t, dir+"/a.tif", fourBands(1, extraSamples, unspecified))
	b := write(t, dir+"/b.tif", fourBands(200, extraSamples, unspecified))
	wantParts(t, c.inspect(a, object{"points": pointsAt(0, 0)}).notes(), "bands besides its colours")
	c.compare(a, b, object{"exact": true}).wantChanges(t, "equivalent")
	wantParts(t, c.view(write(t, a, fourBands(9))).notes(), "taken as alpha")
	wantNote(t, "alpha", c.view(write(t, a, fourBands(9, extraSamples, alpha))), "band", false)
}

func noisyJPEG(width, height int) string {
	var file bytes.Buffer
	must(0, jpeg.Encode(&file, noise(width, height), nil))
	return file.String()
}

func TestFramesAfterAStillAreToldOf(t *testing.T) {
	t.Parallel()
	frame := noisyJPEG(32, 32)
	photo := frame[:2] + "\xff\xe1\x00\x08Exif\x00\x00" + frame[2:]
	listing := frame[:2] + "\xff\xe2\x00\x06MPF\x00" + photo[2:]
	const ppm, pbm, plain = "P6 2 1 255\nP6 1 1", "P4 9 1\nab", "P2 1 1 9\n5\n"
	c, path := start(t), tempDir(t)+"/a"
	for i, file := range []struct {
		content string
		hasMore bool
	}{
		{frame + frame, true}, {photo + photo, true}, {frame + "\r\n--part\r\n\r\n" + frame, true},
		{frame + "trailer", false}, {photo + noisyJPEG(16, 16), false}, {listing + frame, true},
		{listing + frame[:2] + "\xff\xe1\x00\x07hdrgm" + frame[2:], false},
		{ppm + ppm, true}, {pbm + pbm, true}, {plain + plain, true}, {ppm + "\n", false}, {plain, false},
	} {
		r := c.view(write(t, path, []byte(file.content)))
		wantNote(t, fmt.Sprint("file ", i), r, "only the first of its pictures", file.hasMore)
	}
}

func TestAJPEGWithDataLeftOverMayBeDamaged(t *testing.T) {
	t.Parallel()
	file := noisyJPEG(64, 64)
	scan, end := file[:len(file)-2], file[len(file)-2:]
	c, path := start(t), tempDir(t)+"/a.jpg"
	for left, want := range map[string]bool{
		"": false, "few": false, strings.Repeat("\x00", 99): false, "the last blocks": true,
	} {
		write(t, path, []byte(scan+left+end))
		wantNote(t, left, c.view(path), "may be damaged", want)
		wantNote(t, left, c.inspect(path, object{"max_side": 32}), "may be damaged", want)
	}
	write(t, path, []byte(noisyJPEG(64, 640)))
	top := object{"region": object{"x": 0, "y": 0, "width": 64, "height": 8}}
	wantNote(t, "the top of a sound file", c.inspect(path, top), "may be damaged", false)
}

func TestASearchTellsOfSubtitles(t *testing.T) {
	needOCR(t)
	const source = "-f lavfi -i color=red:64x64:r=10:d=0.3 "
	c, dir := start(t), tempDir(t)
	words := write(t, dir+"/a.srt", []byte("1\n00:00:00,000 --> 00:00:00,300\nzebra\n"))
	for name, track := range map[string]string{
		"words.mp4": "-i " + words + " -c:s mov_text", "words.mkv": "-i " + words,
		"sound.mp4": "-f lavfi -i sine=d=0.3",
	} {
		got := c.findText(encodeVideo(t, filepath.Join(dir, name), source+track), "zebra").text()
		if want := name != "sound.mp4"; strings.Contains(got, "subtitles") != want {
			t.Errorf("%s: got %q; should it tell of subtitles? %t", name, got, want)
		}
	}
}
