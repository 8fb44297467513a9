package prep

import (
	"bytes"
	"compress/zlib"
	"context"
	"image"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/disintegration/imaging"

	"viewimage/prep/internal/codec/jpeg"
	"viewimage/prep/internal/codec/png"
	"viewimage/prep/internal/convert"
	"viewimage/prep/internal/format/heif"
	"viewimage/prep/internal/format/svg"
	"viewimage/prep/internal/raster"
	"viewimage/prep/internal/render/colour"
	"viewimage/prep/internal/render/resample"
)

// FuzzPrepare covers each container parser and decoder that runs in this process.
func FuzzPrepare(f *testing.F) {
	for _, path := range must(filepath.Glob("../testdata/[qpf]*.*")) {
		f.Add(must(os.ReadFile(path)))
	}
	options := Options{Budget: Budget{40, 100, 8}, MaxBytes: 1 << 20, MaxPixels: 1 << 18}
	f.Fuzz(func(t *testing.T, data []byte) {
		if f, _ := identify(data); slices.Contains([]string{"heic", "avif", "pdf", "svg", "jxl"}, f.name) {
			return // these start programs, and their parsers have fuzzers of their own
		}
		t.Setenv("PATH", "") // no second try
		// Not through Prepare, which would hide a panic.
		if m, err := New(0).overview(t.Context(), data, options); err == nil && !options.Budget.holds(m.Size) {
			t.Errorf("the size is %v", m.Size)
		}
	})
}

func FuzzJPEG(f *testing.F) {
	for i, path := range must(filepath.Glob("../testdata/quarters*.jpg")) {
		f.Add(must(os.ReadFile(path)), uint8(i))
	}
	f.Fuzz(func(t *testing.T, data []byte, shrink uint8) {
		if m, err := decodeScaled(t.Context(), jpeg.Open, data, image.Rectangle{}, 1+int(shrink%12)); err == nil {
			_ = decoded(jpeg.Encode(raster.FromNRGBA(m), 85, shrink > 127))
		}
	})
}

// FuzzPNG builds a file with sound checksums, so that changes reach the pixels.
func FuzzPNG(f *testing.F) {
	for _, kind := range [][2]uint8{{1, 0}, {16, 0}, {8, 2}, {16, 2}, {4, 3}, {8, 4}, {8, 6}} {
		f.Add(uint8(5), uint8(4), kind[0], kind[1], kind[0] == 8, []byte("\x00\x01\x00\x02\x00\x03"), []byte{1, 2, 3, 4, 0, 1, 4})
	}
	f.Fuzz(func(t *testing.T, width, height, depth, colourType uint8, interlaced bool, colours, rows []byte) {
		head := []byte{0, 0, 0, width, 0, 0, 0, height, depth, colourType, 0, 0, 0}
		if interlaced {
			head[12] = 1
		}
		var stream bytes.Buffer
		w := must(zlib.NewWriterLevel(&stream, zlib.NoCompression))
		must(w.Write(rows))
		must(0, w.Close())
		var extra []byte
		if colourType == 3 {
			extra = pngChunk("PLTE", string(colours))
		}
		if len(colours) > 0 && colours[0] == 0 {
			extra = append(extra, pngChunk("tRNS", string(colours[:len(colours)/3]))...)
		}
		file := slices.Concat([]byte(png.Signature), pngChunk("IHDR", string(head)), extra, pngChunk("IDAT", stream.String()), pngChunk("IEND", ""))
		got, err := decodeScaled(t.Context(), png.Open, file, image.Rectangle{}, 1)
		if want, wantErr := imaging.Decode(bytes.NewReader(file)); wantErr == nil && extra == nil && (err != nil || gap(got, imaging.Clone(want)) > 1) {
			t.Errorf("it differs from the standard library: %v", err)
		}
	})
}

// FuzzContainers covers the parsers whose pixels another program decodes.
func FuzzContainers(f *testing.F) {
	for _, name := range []string{"quarters.heic", "quarters.avif", "quarters.svg", "quarters.jxl", "pages.jxl"} {
		f.Add(fixture(name))
	}
	blank := func(_ context.Context, tiles []heif.Tile) (images []*raster.Image, _ error) {
		for _, t := range tiles {
			t.File(t.Size)
			images = append(images, raster.New(raster.RGBA, t.Size))
		}
		return images, nil
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		convert.JXLSize(data)
		_, _ = colour.For(raster.Colour{ICC: data})
		if drawing, err := svg.Parse(data); err == nil && svg.Is(data) {
			size, _ := drawing.Size()
			if again, err := svg.Parse(drawing.Document(image.Rectangle{Max: size}, size)); err == nil && again.HasLinks {
				t.Error("a link was left in")
			}
		}
		file, err := heif.Open(data, blank)
		if err != nil {
			return
		}
		if s, err := file.Page(t.Context(), file.Pages-1); err == nil && min(s.Size.X, s.Size.Y) > 0 && s.Memory < 1<<20 && raster.Bytes(s.Size, 1) < 1<<18 {
			if m, err := resample.Whole(t.Context(), s); err == nil && m.Size() != s.Size {
				t.Errorf("%v became %v", s.Size, m.Size())
			}
		}
	})
}
