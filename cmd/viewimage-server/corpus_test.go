package main

import (
	"encoding/hex"
	"flag"
	"image"
	"math"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"
)

var saveTo = flag.String("save", "", "keep the corpus's pictures in this folder, to look at")

// thumb averages a picture over an 8x8 grid.
func thumb(m image.Image) (cells [8 * 8 * 3]float64) {
	size := m.Bounds().Size()
	for i := range 64 {
		const samples = 96
		for s := range samples * samples {
			x, y := (2*(i%8*samples+s%samples)+1)*size.X/(16*samples), (2*(i/8*samples+s/samples)+1)*size.Y/(16*samples)
			r, g, b, _ := m.At(x, y).RGBA()
			for c, v := range []uint32{r, g, b} {
				cells[3*i+c] += float64(v) / 257 / samples / samples
			}
		}
	}
	return cells
}

// expandVideoRange mends what x/image makes of a lossy WebP that was passed through.
func expandVideoRange(m *image.YCbCr) {
	for i, v := range m.Y {
		m.Y[i] = byte(min(max((int(v)-16)*255/219, 0), 255))
	}
	for i := range m.Cb {
		m.Cb[i], m.Cr[i] = byte(min(max((int(m.Cb[i])-128)*255/224+128, 0), 255)),
			byte(min(max((int(m.Cr[i])-128)*255/224+128, 0), 255))
	}
}

func TestCorpus(t *testing.T) {
	heavy(t)
	t.Parallel()
	needPrograms(t, "djxl", "djpeg", "avifdec")
	rows := strings.Split(strings.TrimSpace(string(must(os.ReadFile(shared(t, "corpus/manifest.tsv"))))), "\n")[1:]
	c, shown := start(t, "--background", "#ffffff", "--cwd", shared(t, "corpus")), 0
	for _, row := range rows {
		column := strings.Split(row, "\t")
		name, width, height, frames := column[0], must(strconv.Atoi(column[2])), must(strconv.Atoi(column[3])),
			must(strconv.Atoi(column[4]))
		r := c.view(name)
		if strings.Contains(r.notes(), "values stretched") { // the references are not
			t.Logf("%s: %s", name, r.notes())
			r = c.inspect(name, object{"levels": "none"})
		}
		if r.Result.IsError {
			t.Logf("%s: %s", name, r.text())
			continue
		}
		if *saveTo != "" {
			write(t, filepath.Join(*saveTo, strings.ReplaceAll(name, "/", "-")+"."+filepath.Base(r.info().Sent.MIME)),
				r.imageData(t))
		}
		m, source := r.picture(t), r.info().Source
		if lossy, ok := m.(*image.YCbCr); ok && r.info().Sent.MIME == "image/webp" {
			expandVideoRange(lossy)
		}
		var gap float64
		for i, want := range thumb(m) {
			gap += math.Abs(want-float64(must(hex.DecodeString(column[8]))[i])) / 192
		}
		size := m.Bounds().Size()
		shape := math.Abs(float64(size.X*height-size.Y*width)) / float64(max(width, height))
		if gap > 6 || shape > 1.5 || source.Width != width || source.Height != height || source.Pages != frames ||
			source.Format != column[1] {
			t.Errorf("%s is silently wrong: off by %.1f, at %v, from %+v", name, gap, size, source)
		} else if shown++; gap > 2 {
			t.Logf("%s is off by %.1f", name, gap)
		}
	}
	if t.Logf("%d of %d are right", shown, len(rows)); shown*100 < len(rows)*97 {
		t.Error("that is under 97%")
	}
}
