package video

import (
	"bytes"
	"context"
	"fmt"
	"image"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"viewimage/prep/caveat"
	"viewimage/prep/internal/convert"
	"viewimage/prep/internal/document"
	"viewimage/prep/internal/render"
	"viewimage/prep/internal/render/resample"
)

// numbered has 60 frames, ten to a second. Each has its number as eight stripes, with the lowest bit at the left.
const numbered = "-f lavfi -i color=s=128x32:r=10:d=6," +
	"geq=lum='16+219*mod(floor(N/pow(2,floor(X/16))),2)':cb=128:cr=128 "

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

func encode(t testing.TB, name, arguments string) []byte {
	t.Helper()
	if _, err := exec.LookPath("ffmpeg"); err != nil {
		t.Skip("it needs ffmpeg")
	}
	path := filepath.Join(t.TempDir(), name)
	said, err := exec.Command("ffmpeg", append(strings.Fields("-v error "+arguments), path)...).CombinedOutput()
	if bytes.Contains(said, []byte("Unknown encoder")) {
		t.Skipf("this ffmpeg cannot make %s", name)
	}
	if err != nil {
		t.Fatalf("%v: %s", err, said)
	}
	return must(os.ReadFile(path))
}

func open(t *testing.T, data []byte) *document.Document {
	t.Helper()
	d, err := Open(t.Context(), document.InMemory(data), convert.NewRunner(), 1<<28, true)
	if err != nil {
		t.Fatal(err)
	}
	return d
}

func numberOf(t *testing.T, d *document.Document, frame int) (number int) {
	t.Helper()
	m, err := resample.Whole(t.Context(), must(d.Page(t.Context(), frame)))
	if err != nil {
		t.Fatalf("frame %d: %v", frame, err)
	}
	for bit := range 8 {
		number |= int(m.NRGBA().NRGBAAt(16*bit+8, 16).G>>7) << bit
	}
	return number
}

func TestAsManyMomentsAsASearchTakesAreFetched(t *testing.T) {
	d := open(t, encode(t, "a.mp4", strings.Replace(numbered, "d=6", "d=12", 1)))
	picked, _, err := d.Timeline.Moments(t.Context(), 0, d.Timeline.Duration, 120)
	if err != nil || len(picked) <= 100 {
		t.Fatalf("got %d frames and %v, want over 100", len(picked), err)
	}
	for _, frame := range picked {
		if got := numberOf(t, d, frame); got != frame {
			t.Errorf("page %d shows frame %d", frame, got)
		}
	}
}

func TestFramesAreExact(t *testing.T) {
	if testing.Short() {
		t.Skip("it runs ffmpeg many times")
	}
	const gap = "-vf select='not(between(n,21,44))' -fps_mode vfr "
	for name, arguments := range map[string]string{
		"open-gop.mp4":  "-c:v libx264 -x264-params keyint=12:open-gop=1:scenecut=0:b-adapt=0",
		"fragments.mp4": "-c:v libx264 -g 12 -movflags frag_keyframe+empty_moov",
		"gap.mov":       gap + "-c:v libx264 -g 12",
		"gap.webm":      gap + "-c:v libvpx -g 12 -live 1",
		"late.mkv":      "-c:v libx264 -g 12 -output_ts_offset 100",
		"late.ts":       "-c:v mpeg2video -g 12 -bf 2",
		"plain.avi":     "-c:v mpeg4 -g 12",
		"reordered.avi": "-c:v libx264 -g 12",
		"plain.flv":     "-c:v libx264 -g 12",
		"plain.ogv":     "-c:v libtheora -g 12",
	} {
		t.Run(name, func(t *testing.T) {
			d := open(t, encode(t, name, numbered+arguments))
			if got := d.Timeline.Duration; got < 5900*time.Millisecond || got > 6200*time.Millisecond {
				t.Errorf("it lasts %v", got)
			}
			for _, at := range []time.Duration{3599, 5900} {
				want := int(at / 100)
				if strings.HasPrefix(name, "gap") && at == 3599 {
					want = 20
				}
				if got := numberOf(t, d, must(d.Timeline.At(t.Context(), at*time.Millisecond))); got != want {
					t.Errorf("at %d ms it shows frame %d", at, got)
				}
			}
			picked, _, err := d.Timeline.Moments(t.Context(), time.Second, 2*time.Second, 36)
			if err != nil || len(picked) != 11 {
				t.Fatal(picked, err)
			}
			for i, frame := range picked {
				if got := numberOf(t, d, frame); got != 10+i || frame != got {
					t.Errorf("cell %d is page %d, and shows frame %d", i, frame, got)
				}
			}
		})
	}
}

func TestKeyFramesStandForALongSpan(t *testing.T) {
	// A slow fade never repeats itself, so no cell is left out for being like another.
	const fade = "color=white:s=16x16:r=100:d=361,fade=in:0:36100"
	d := open(t, encode(t, "long.mp4", "-f lavfi -i "+fade+" -preset ultrafast -g 1000"))
	picked, caveats, err := d.Timeline.Moments(t.Context(), 0, d.Timeline.Duration, 6)
	isBetweenKeys := func(frame int) bool { return frame%1000 != 0 }
	if err != nil || !caveats.Has(caveat.KeyFramesOnly) || len(picked) < 5 ||
		slices.ContainsFunc(picked, isBetweenKeys) {
		t.Fatal(picked, caveats, err)
	}
	if last := picked[len(picked)-1]; last < 33_000 {
		t.Errorf("the cells stop at frame %d of 36,100", last)
	}
}

func shown(t *testing.T, data []byte) (*image.NRGBA, caveat.Set) {
	t.Helper()
	page := must(open(t, data).Page(t.Context(), 0))
	picture := must(render.Render(t.Context(), page, render.View{Region: page.Bounds(), Size: page.Upright()}))
	return picture.Pixels.NRGBA(), picture.Caveats
}

func TestColours(t *testing.T) {
	const source = "-f lavfi -i color=0x20c040:s=%s:d=0.04,format=rgb24 -vf scale=%s,format=yuv420p %s"
	for _, test := range [][3]string{
		{"64x64", "out_color_matrix=bt709", "-colorspace bt709"},
		{"64x64", "out_color_matrix=bt709:out_range=pc", "-colorspace bt709 -color_range pc"},
		{"64x64", "out_color_matrix=bt601", ""},
		{"1280x720", "out_color_matrix=bt601", "-colorspace smpte170m"},
		{"1280x720", "out_color_matrix=bt709", ""},
	} {
		m, _ := shown(t, encode(t, "a.mp4", fmt.Sprintf(source, test[0], test[1], test[2])))
		got := m.NRGBAAt(9, 9)
		if got.R < 0x1c || got.R > 0x24 || got.G < 0xbc || got.G > 0xc4 || got.B < 0x3c || got.B > 0x44 {
			t.Errorf("%v: %v", test, got)
		}
	}
	const hdr = "-f lavfi -i color=gray:d=0.04,setparams=color_primaries=bt2020:color_trc=smpte2084 " +
		"-pix_fmt yuv420p10le -color_primaries bt2020 -color_trc smpte2084"
	if _, caveats := shown(t, encode(t, "hdr.mp4", hdr)); !caveats.Has(caveat.HDR) {
		t.Error("HDR has no caveat")
	}
}

func TestFramesAreUprightWithSquarePixels(t *testing.T) {
	data := encode(t, "a.mp4", "-f lavfi -i color=s=64x32:d=0.04,drawbox=0:0:16:16:white:fill,setsar=2")
	const one, minusOne, zero = "\x00\x01\x00\x00", "\xff\xff\x00\x00", "\x00\x00\x00\x00"
	for matrix, white := range map[string]image.Point{
		one + zero + zero + zero + one:           {4, 4},
		zero + one + zero + minusOne + zero:      {28, 4}, // a quarter turn clockwise
		zero + minusOne + zero + one + zero:      {4, 124},
		minusOne + zero + zero + zero + minusOne: {124, 28},
	} {
		copy(data[bytes.Index(data, []byte("tkhd"))+44:], matrix)
		m, _ := shown(t, data)
		if size := m.Rect.Size(); size.X*size.Y != 128*32 || m.NRGBAAt(white.X, white.Y).G < 200 {
			t.Errorf("it is %v, and not white at %v", size, white)
		}
	}
}

func TestACutFileShowsWhatItHas(t *testing.T) {
	data := encode(t, "a.webm", numbered+"-c:v libvpx -g 12")
	d := open(t, data[:len(data)*2/3])
	if !d.Caveats.Has(caveat.PagesMissing) || d.Timeline.Duration > 5*time.Second ||
		numberOf(t, d, d.Pages-1) != d.Pages-1 {
		t.Errorf("%d pages in %v, with %+v", d.Pages, d.Timeline.Duration, d.Caveats)
	}
}

func section(data []byte) *io.SectionReader {
	return io.NewSectionReader(bytes.NewReader(data), 0, int64(len(data)))
}

func probed(data []byte, limit int) *report {
	media := must(convert.NewRunner().OpenMedia(context.Background(), document.InMemory(data), "mov"))
	defer media.Close()
	return must(probe(context.Background(), media, limit))
}

func TestMP4TablesAgreeWithFFprobe(t *testing.T) {
	for _, arguments := range []string{
		"-g 12", "-g 12 -bf 0 -vf select='not(between(n,21,44))' -fps_mode vfr", "-output_ts_offset 3",
		"-movflags negative_cts_offsets", "-output_ts_offset -0.3",
	} {
		data := encode(t, "a.mp4", numbered+arguments)
		want, quick := must(newIndex(probed(data, 0), "mov")), probed(data, 8)
		quick.packets = mp4Packets(section(data), quick)
		got, err := newIndex(quick, "mov")
		if err != nil || !slices.Equal(got.stamps, want.stamps) || !slices.Equal(got.keys, want.keys) {
			t.Errorf("%s: %v, %v, where ffprobe gives %v", arguments, err, got, want)
		}
	}
}

func FuzzMP4(f *testing.F) {
	wrap := func(name, body string) string {
		return "\x00\x00\x00" + string([]byte{byte(8 + len(body))}) + name + body
	}
	const table = "\x00\x00\x00\x00\x00\x00\x00\x01\x00\x00\x00\x03\x00\x00\x00\x01"
	file := wrap("stts", table) + wrap("ctts", table) + wrap("stss", table) +
		wrap("stsd", wrap("clap", table+table))
	for _, name := range []string{"stbl", "minf", "mdia", "trak", "moov"} {
		file = wrap(name, file)
	}
	f.Add([]byte(file))
	f.Fuzz(func(t *testing.T, data []byte) {
		Is(data)
		(&video{kind: kind{demuxer: "mov"}, blob: document.InMemory(data)}).missesCrop(data)
		r := &report{stream: stream{TimeBase: "1/10", Duration: 1000}, packets: []packet{{}}}
		r.packets = mp4Packets(section(data), r)
		if x, err := newIndex(r, "mov"); err == nil && (!slices.IsSorted(x.times) || x.keyOf(0) != 0) {
			t.Error(x)
		}
	})
}
