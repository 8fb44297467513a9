package main

import (
	"bytes"
	bigendian "encoding/binary"
	"image"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

// encodeVideo runs ffmpeg with arguments that have no spaces in them, and returns path.
func encodeVideo(t testing.TB, path, arguments string) string {
	t.Helper()
	needPrograms(t, "ffmpeg", "ffprobe")
	output(t, exec.Command("ffmpeg", append(strings.Fields("-v error "+arguments), path)...))
	return path
}

func redPixels(m image.Image) (count int) {
	for y := range m.Bounds().Dy() {
		for x := range m.Bounds().Dx() {
			if r, g, b, _ := m.At(x, y).RGBA(); r > 0xa000 && g < 0x5000 && b < 0x5000 {
				count++
			}
		}
	}
	return count
}

// wantRedMoment checks that a video's sheet has a red cell within 0.1 s of a time, and that its page shows it again.
func wantRedMoment(t *testing.T, path string, at float64) {
	t.Helper()
	c := start(t)
	sheet := c.view(path)
	if redPixels(sheet.picture(t)) < 50 {
		t.Error("the sheet has nothing red")
	}
	for _, cell := range sheet.info().Shown {
		if *cell.Time >= at-0.05 && *cell.Time < at+0.1 {
			if redPixels(c.inspect(path, object{"page": cell.Page}).picture(t)) < 50 {
				t.Errorf("frame %d has nothing red", cell.Page)
			}
			return
		}
	}
	t.Errorf("no cell is at %v s: %s", at, sheet.text())
}

func TestTheSheetOfAVideoHasItsToast(t *testing.T) {
	needPrograms(t, "ffmpeg", "ffprobe")
	wantRedMoment(t, shared(t, "field/toast.mp4"), 7.3)
}

func TestAnErrorThatFlashesInTwoMinutesIsFound(t *testing.T) {
	heavy(t)
	// The page scrolls for 40 seconds, and a cursor blinks throughout.
	const recording = "-f lavfi -i testsrc=s=320x900:r=10:d=0.1,hue=s=0,loop=1199:1,setpts=N/10/TB," +
		"crop=320:180:0:'17*min(t,40)',drawbox=20:20:2:10:white:fill:enable='lt(mod(t,1),0.5)'," +
		"drawbox=240:150:60:16:red:fill:enable='between(t,83.15,83.45)' -pix_fmt yuv420p -preset ultrafast"
	wantRedMoment(t, encodeVideo(t, filepath.Join(tempDir(t), "run.mp4"), recording), 83.2)
}

func TestTimeAndPageGiveTheVeryFrame(t *testing.T) {
	// Each frame has its number as stripes. Frames 41 to 139 are left out, as a recorder does when nothing moves.
	const numbered = "-f lavfi -i color=s=128x32:r=30:d=6," +
		"geq=lum='16+219*mod(floor(N/pow(2,floor(X/16))),2)':cb=128:cr=128,select='not(between(n,41,139))' " +
		"-g 20 -fps_mode vfr"
	small := encodeVideo(t, filepath.Join(tempDir(t), "-i a:b %d.mp4"), numbered)
	// Padding makes a file that is too large to be copied, and is listed from its own tables.
	large := write(t, small+".large", append(must(os.ReadFile(small)), "\x00\x00\x00\x00free"...))
	check(t, os.Truncate(large, 200<<20))
	c := start(t)
	for _, path := range []string{small, large} {
		for _, test := range []struct {
			arguments    object
			page, number int
		}{
			{object{"time": 0.7}, 22, 21}, {object{"time": 4.66}, 41, 40}, {object{"time": 4.67}, 42, 140},
			{object{"page": 81}, 81, 179},
		} {
			r := c.inspect(path, test.arguments)
			m, number := r.picture(t), 0
			for bit := range 8 {
				_, green, _, _ := m.At((2*bit+1)*m.Bounds().Dx()/16, 16).RGBA()
				number |= int(green>>15) << bit
			}
			if page := r.info().Shown[0].Page; page != test.page || number != test.number {
				t.Errorf("%s, %v: page %d shows frame %d", path, test.arguments, page, number)
			}
		}
	}
}

// referTo turns a MOV, whose index is at its end, into one whose frames are in a file of the folder above.
func referTo(movie []byte, name string) []byte {
	movie = bytes.Clone(movie)
	clear(movie[bytes.Index(movie, []byte("mdat"))+4 : bytes.LastIndex(movie, []byte("moov"))-4])
	const levelsUp, levelsDown, pathRecord = 130, 132, 150
	alias := make([]byte, pathRecord)
	alias[levelsUp+1], alias[levelsDown+1] = 2, 1
	alias = slices.Concat(alias, []byte{0, 2, 0, byte(len(name) + 1)}, []byte("/"+name+"\xff\xff\x00\x00"))
	for _, box := range []string{"moov", "trak", "mdia", "minf", "dinf", "dref", "url "} {
		size := movie[bytes.LastIndex(movie, []byte(box))-4:]
		bigendian.BigEndian.PutUint32(size, bigendian.BigEndian.Uint32(size)+uint32(len(alias)))
	}
	at := bytes.LastIndex(movie, []byte("url "))
	return slices.Concat(movie[:at], []byte("alis\x00\x00\x00\x00"), alias, movie[at+8:])
}

func TestAVideoLeadsToNoOtherFile(t *testing.T) {
	dir := tempDir(t)
	secret := encodeVideo(t, filepath.Join(dir, "red.mov"), "-f lavfi -i color=red:d=0.2")
	t.Setenv("TMPDIR", dir)
	c := start(t)
	if redPixels(c.view(secret).picture(t)) == 0 {
		t.Fatal("the file itself is not red")
	}
	playlist := "#EXTM3U\n#EXT-X-TARGETDURATION:1\n#EXTINF:1,\n" + secret + "\n#EXT-X-ENDLIST\n"
	for name, content := range map[string]string{
		"list.m3u8":     playlist,
		"list.mp4":      "ffconcat version 1.0\nfile red.mov\n",
		"list.avi":      "RIFF\x00\x00\x00\x00AVI \n" + playlist,
		"reference.mov": string(referTo(must(os.ReadFile(secret)), "red.mov")),
	} {
		c.view(write(t, filepath.Join(dir, name), []byte(content))).wantFailure(t, "unable to process image")
	}
}

func TestVideosThatCannotBeShownSayWhy(t *testing.T) {
	dir := tempDir(t)
	sound := encodeVideo(t, filepath.Join(dir, "sound.mp4"), "-f lavfi -i sine=d=0.2")
	c := start(t)
	c.view(sound).wantFailure(t, "is audio")
	c.view(write(t, filepath.Join(dir, "cut.mp4"), must(os.ReadFile(sound))[:300])).wantFailure(t, "cut short")
	t.Setenv("PATH", dir)
	start(t).view(sound).wantFailure(t, "Install `ffmpeg`")
}
