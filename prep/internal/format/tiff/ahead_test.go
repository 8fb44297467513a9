package tiff

import (
	"bytes"
	"context"
	"encoding/binary"
	"errors"
	"image"
	"io"
	"math/rand/v2"
	"os"
	"slices"
	"testing"

	"viewimage/prep/internal/testkit"
)

// noise is grey rows that fill several batches for each worker.
func noise() *image.Gray {
	m := image.NewGray(image.Rect(0, 0, 1003, 1201))
	testkit.Must(rand.NewChaCha8([32]byte{}).Read(m.Pix))
	return m
}

func inStrips(m *image.Gray, rows int) (tags, [][]byte) {
	all := tags{
		imageWidth: {m.Rect.Dx()}, imageLength: {m.Rect.Dy()}, bitsPerSample: {8}, photometric: {blackIsZero},
		rowsPerStrip: {rows},
	}
	return all, slices.Collect(slices.Chunk(m.Pix, rows*m.Stride))
}

func TestRowsComeInOrder(t *testing.T) {
	m := noise()
	for _, rows := range []int{1, 7, 130, 131, 500, 1201} {
		all, strips := inStrips(m, rows)
		page := pageOf(t, written(binary.LittleEndian, all, strips...), 0)
		if got := testkit.Must(testkit.PagePixels(t.Context(), page)); !bytes.Equal(got.Planes[0].Pix, m.Pix) {
			t.Errorf("strips of %d rows: the pixels differ", rows)
		}
		next := 333
		err := page.Samples.Rows(t.Context(), next, 900, func(y int, values []float64) {
			if y != next || values[5] != float64(m.GrayAt(5, y).Y) {
				t.Fatalf("strips of %d rows: row %d is wrong", rows, next)
			}
			next++
		})
		if err != nil || next != 900 {
			t.Errorf("strips of %d rows: it ended at row %d: %v", rows, next, err)
		}
	}
}

func TestAnyShortStripIsAnError(t *testing.T) {
	m := noise()
	for short := range 4 {
		all, strips := inStrips(m, 400)
		strips[short] = strips[short][1:]
		_, err := testkit.PagePixels(t.Context(), pageOf(t, written(binary.LittleEndian, all, strips...), 0))
		if !errors.Is(err, io.ErrUnexpectedEOF) {
			t.Errorf("strip %d: the error is %v", short, err)
		}
	}
}

func TestCancellingStopsTheRows(t *testing.T) {
	all, strips := inStrips(noise(), 1201)
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	rows := 0
	err := pageOf(t, written(binary.LittleEndian, all, strips...), 0).Samples.Rows(ctx, 0, 1201, func(int, []float64) {
		rows++
		cancel()
	})
	if !errors.Is(err, context.Canceled) || rows > batchBytes/1003 {
		t.Errorf("%d rows came, and %v", rows, err)
	}
}

func TestCompressedTilesOnAllWorkers(t *testing.T) {
	t.Parallel()
	m := noise()
	plain := testkit.Made(t, m, "convert in.png -compress none -define tiff:rows-per-strip=1201 out.tif")
	for _, options := range []string{"-c lzw:2 -r 9", "-c zip:2 -r 200", "-c lzw:2 -t -w 96 -l 160"} {
		path := t.TempDir() + "/in.tif"
		testkit.Must(0, os.WriteFile(path, plain, 0o600))
		page := pageOf(t, testkit.Made(t, dot, "tiffcp "+options+" '"+path+"' out.tif"), 0)
		if got := testkit.Must(testkit.PagePixels(t.Context(), page)); !bytes.Equal(got.Planes[0].Pix, m.Pix) {
			t.Errorf("%s: the pixels differ", options)
		}
	}
}
