package main

import (
	"bytes"
	"fmt"
	"image/color"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

const streamDamaged = "the stream is damaged"

func wantNoDamage(t *testing.T, what any, r reply) {
	t.Helper()
	r.imageData(t)
	if strings.Contains(r.notes(), "is damaged") {
		t.Errorf("%v: got %q, want no word of damage", what, r.notes())
	}
}

func TestVideoDamageIsToldWhereItIs(t *testing.T) {
	needPrograms(t, "ffmpeg", "ffprobe")
	c, path := start(t), shared(t, "field/damaged.mp4")
	wantParts(t, c.inspect(path, object{"time": 2.5}).notes(), streamDamaged)
	wantParts(t, c.view(path).notes(), streamDamaged)
	wantNoDamage(t, "before the damage", c.inspect(path, object{"time": 0.3}))
}

func TestVideoIsCalledDamagedOnlyIfItIs(t *testing.T) {
	heavy(t)
	for name, codec := range map[string]string{
		"open-gop.mp4": "libx264 -x264-params open-gop=1:scenecut=0:b-adapt=0",
		"open-gop.ts":  "libx264 -x264-params open-gop=1:scenecut=0:b-adapt=0",
		"refresh.mkv":  "libx264 -intra-refresh 1",
		"hevc.mp4":     "libx265 -preset ultrafast -x265-params log-level=none",
		"mpeg2.ts":     "mpeg2video -bf 2",
		"mpeg4.avi":    "mpeg4 -bf 2",
		"vp9.webm":     "libvpx-vp9 -deadline realtime -cpu-used 8",
	} {
		t.Run(name, func(t *testing.T) {
			c := start(t)
			path := encodeVideo(t, filepath.Join(tempDir(t), name),
				"-f lavfi -i testsrc2=160x120:r=10:d=5 -g 12 -c:v "+codec)
			for _, arguments := range []object{{"time": 3.9}, {"time": 2.7, "until": 5}} {
				wantNoDamage(t, arguments, c.inspect(path, arguments))
			}
			data := must(os.ReadFile(path))
			for i := len(data) / 3; i < len(data)*2/3; i += 61 {
				data[i] ^= 0x55
			}
			wantParts(t, c.view(write(t, path+".bad", data)).notes(), "damaged")
		})
	}
}

func TestVideoWithOddColourTagsIsShown(t *testing.T) {
	needPrograms(t, "ffmpeg", "ffprobe")
	c := start(t)
	wantNoDamage(t, "zero tags", c.view(shared(t, "field/zero-colour-tags.mp4")))
	for tag, wantNote := range map[string]bool{
		"transfer_characteristics=9": true, "transfer_characteristics=10": true, "matrix_coefficients=8": true,
		"matrix_coefficients=14": true, "matrix_coefficients=0": false, "matrix_coefficients=3": false,
	} {
		r := c.view(encodeVideo(t, filepath.Join(tempDir(t), "a.mp4"),
			"-f lavfi -i color=gray:64x64:d=0.04 -bsf:v h264_metadata="+tag))
		wantColourNear(t, r.picture(t), 9, 9, color.NRGBA{128, 128, 128, 255})
		if got := strings.Contains(r.notes(), "colours may be off"); got != wantNote {
			t.Errorf("%s: got the notes %q, want one on colours: %v", tag, r.notes(), wantNote)
		}
	}
}

func TestVideoThatItsContainerCropsIsNotStretched(t *testing.T) {
	needPrograms(t, "ffmpeg", "ffprobe")
	path := shared(t, "field/cropped.mkv")
	// Only newer versions of ffmpeg know of the cropping, so its own picture is the measure.
	c := start(t)
	want := c.view(encodeVideo(t, filepath.Join(tempDir(t), "a.png"), "-i "+path+" -frames:v 1")).picture(t).Bounds()
	r := c.inspect(path, object{"page": 1})
	r.wantSize(t, want.Dx(), want.Dy())
	if isWhole := want.Dx() == 320; strings.Contains(r.notes(), "asks for them to be cropped") != isWhole {
		t.Errorf("got %q for a width of %d, want a note only if that is uncropped", r.notes(), want.Dx())
	}
}

func TestCleanApertureIsAppliedOrToldOf(t *testing.T) {
	needPrograms(t, "ffmpeg", "ffprobe")
	dir, c := tempDir(t), start(t)
	// ffmpeg gives uncompressed video an aperture of the whole frame.
	whole := encodeVideo(t, filepath.Join(dir, "a.mov"), "-f lavfi -i color=gray:64x48:d=0.04 -c:v v210")
	data, err := os.ReadFile(whole)
	if err != nil {
		t.Fatal(err)
	}
	narrow := filepath.Join(dir, "b.mov")
	write(t, narrow, bytes.Replace(data, []byte("clap\x00\x00\x00\x40"), []byte("clap\x00\x00\x00\x20"), 1))
	for path, width := range map[string]int{whole: 64, narrow: 32} {
		r := c.inspect(path, object{"page": 1})
		if got := r.picture(t).Bounds().Dx(); strings.Contains(r.notes(), "to be cropped") != (got != width) {
			t.Errorf("%s: got a width of %d with %q, want %d or else a note", path, got, r.notes(), width)
		}
	}
}

func TestVideoTransparencyIsAsInAnyPicture(t *testing.T) {
	const source = "-f lavfi -i color=red:32x64:r=10:d=0.3,format=rgba,pad=64:64:0:0:lime@0 "
	c, dir := start(t), tempDir(t)
	still := c.view(encodeVideo(t, filepath.Join(dir, "a.png"), source+"-frames:v 1")).picture(t)
	for name, codec := range map[string]string{
		"vp9.webm": "libvpx-vp9 -pix_fmt yuva420p", "vp8.webm": "libvpx -pix_fmt yuva420p -auto-alt-ref 0",
		"prores.mov": "prores_ks", "rle.mov": "qtrle",
	} {
		t.Run(name, func(t *testing.T) {
			path := encodeVideo(t, filepath.Join(dir, name), source+"-c:v "+codec)
			m := c.inspect(path, object{"page": 2}).picture(t)
			for _, x := range []int{12, 52} {
				want, _ := color.NRGBAModel.Convert(still.At(x, 12)).(color.NRGBA)
				wantColourNear(t, m, x, 12, want)
			}
			if got := redPixels(c.view(path).picture(t)); got == 0 {
				t.Error("the sheet has no red pixel, want some")
			}
		})
	}
}

func TestVideoThatChangesItsSizeKeepsEachShape(t *testing.T) {
	dir := tempDir(t)
	part := func(name, arguments string) []byte {
		path := encodeVideo(t, filepath.Join(dir, name), "-f lavfi -i color=red:r=10:d=1:s="+arguments)
		return must(os.ReadFile(path))
	}
	path := write(t, filepath.Join(dir, "all.ts"), slices.Concat(part("a.ts", "160x120 -c:v libx264"),
		part("b.ts", "60x120 -c:v libx264"), part("c.ts", "640x120 -c:v libx264")))
	c := start(t)
	for page, want := range map[int]int{5: 160 * 120, 15: 60 * 120, 25: 160 * 30} {
		r := c.inspect(path, object{"page": page})
		wantNoDamage(t, page, r)
		if got := redPixels(r.picture(t)); got < want*9/10 || got > want*11/10 {
			t.Errorf("page %d: got %d red pixels, want about %d", page, got, want)
		}
	}
	wantNoDamage(t, "the sheet", c.view(path))
}

func TestVideoWhoseSheetFailsGivesTheCause(t *testing.T) {
	const source, key = "-f lavfi -i testsrc2=160x120:r=10:d=1 ", "00112233445566778899aabbccddeeff"
	c, dir := start(t), tempDir(t)
	data := must(os.ReadFile(encodeVideo(t, filepath.Join(dir, "a.mp4"), source)))
	frames := data[bytes.Index(data, []byte("mdat"))+4 : bytes.LastIndex(data, []byte("moov"))-4]
	clear(frames[len(frames)/2:])
	half := write(t, filepath.Join(dir, "half.mp4"), data)
	c.inspect(half, object{"time": 0.8, "until": 1}).wantFailure(t, "The MP4 file is damaged")
	clear(frames)
	c.view(write(t, filepath.Join(dir, "zeros.mp4"), data)).wantFailure(t, "The MP4 file", "no whole frame")
	locked := encodeVideo(t, filepath.Join(dir, "locked.mp4"),
		source+"-encryption_scheme cenc-aes-ctr -encryption_key "+key+" -encryption_kid "+key)
	c.view(locked).wantFailure(t, "The MP4 file cannot be shown: it is encrypted")
}

func TestVideoThatStartsBetweenKeyFramesIsSound(t *testing.T) {
	c := start(t)
	for _, codec := range []string{"libx264", "mpeg2video"} {
		path := encodeVideo(t, filepath.Join(tempDir(t), "a.ts"),
			"-f lavfi -i testsrc2=160x120:r=10:d=5 -g 12 -bf 2 -c:v "+codec)
		const packetSize = 188
		data := must(os.ReadFile(path))
		write(t, path, data[len(data)/3/packetSize*packetSize:])
		wantNoDamage(t, codec, c.view(path))
		wantNoDamage(t, codec, c.inspect(path, object{"page": 3}))
	}
}

func TestASecondVideoStreamIsToldOf(t *testing.T) {
	const streams = "-f lavfi -i color=red:64x64:r=10:d=0.3 -f lavfi -i color=%s:32x32:r=30:d=0.5 -map 0 -map 1"
	c, dir := start(t), tempDir(t)
	blue := encodeVideo(t, filepath.Join(dir, "blue.mkv"), fmt.Sprintf(streams, "blue"))
	lime := encodeVideo(t, filepath.Join(dir, "lime.mkv"), fmt.Sprintf(streams, "lime"))
	r := c.inspect(blue, object{"page": 1})
	if wantParts(t, r.notes(), "only its first video stream"); r.info().Source.Pages != 3 {
		t.Errorf("got %d frames, want the first stream's 3", r.info().Source.Pages)
	}
	r = c.compare(blue, lime, nil)
	r.wantChanges(t, "equivalent")
	wantParts(t, r.text()+r.notes(), "only its first video stream", "as far as they are drawn")
}
