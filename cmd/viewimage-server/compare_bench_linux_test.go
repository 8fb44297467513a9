package main

import (
	"image"
	"image/color"
	"testing"
	"time"

	"github.com/disintegration/imaging"
)

func savedPair(b *testing.B, before, after image.Image) (beforePath, afterPath string) {
	dir := tempDir(b)
	return write(b, dir+"/before.png", pngOf(before)), write(b, dir+"/after.png", pngOf(after))
}

func withSmallChange(page *image.NRGBA) *image.NRGBA {
	return imaging.Paste(page, imaging.New(60, 20, color.NRGBA{200, 40, 40, 255}), page.Rect.Max.Div(2))
}

// withBanner inserts a block a fifth of the way down. What it pushes off the bottom is lost.
func withBanner(page *image.NRGBA) *image.NRGBA {
	const height = 75
	size := page.Rect.Size()
	top := size.Y / 5
	pushed := imaging.Paste(page, page.SubImage(image.Rect(0, top, size.X, size.Y)), image.Pt(0, top+height))
	return imaging.Paste(pushed, imaging.New(size.X, height, color.NRGBA{250, 220, 120, 255}), image.Pt(0, top))
}

func timeComparison(b *testing.B, c *client, before, after string) time.Duration {
	began := time.Now()
	got := c.compare(before, after, nil)
	took := time.Since(began)
	got.imageData(b)
	return took
}

// BenchmarkCompareGrowth takes turns between a pair and the same at a quarter of the pixels. If time grows as the
// pixels do, full/quarter is at most 4.
func BenchmarkCompareGrowth(b *testing.B) {
	shifted := func(page *image.NRGBA) (before, after image.Image) { return page, withBanner(page) }
	for _, kind := range []struct {
		name, file string
		pair       func(page *image.NRGBA) (before, after image.Image)
	}{
		{"small-change", "screen-4k.png", func(page *image.NRGBA) (before, after image.Image) {
			return page, withSmallChange(page)
		}},
		{"shifted", "screen-4k.png", shifted},
		{"scaled", "screen-4k.png", func(page *image.NRGBA) (before, after image.Image) {
			return imaging.Resize(page, page.Rect.Dx()/2, 0, imaging.Box), withSmallChange(page)
		}},
		{"tall", "page-tall.png", shifted},
	} {
		b.Run(kind.name, func(b *testing.B) {
			page := imaging.Clone(must(imaging.Open(shared(b, "bench/"+kind.file))))
			timer := func(c *client, page *image.NRGBA) func() time.Duration {
				first, second := kind.pair(page)
				before, after := savedPair(b, first, second)
				c.request("ping", nil)
				return func() time.Duration { return timeComparison(b, c, before, after) }
			}
			forFull, forQuarter := start(b, "--cache-bytes", "0"), start(b, "--cache-bytes", "0")
			timeFull := timer(forFull, page)
			timeQuarter := timer(forQuarter, imaging.Crop(page, image.Rectangle{Max: page.Rect.Max.Div(2)}))
			var full, quarter time.Duration
			for b.Loop() {
				full += timeFull()
				quarter += timeQuarter()
			}
			b.ReportMetric(float64(full.Milliseconds())/float64(b.N), "full-ms")
			b.ReportMetric(float64(full)/float64(quarter), "full/quarter")
			b.ReportMetric(forFull.peakMegabytes(), "peak-MB")
		})
	}
}
