package ocr

import (
	"fmt"
	"image"
	"image/color"
	"math/rand/v2"
	"os"
	"strings"
	"testing"

	"github.com/disintegration/imaging"

	"viewimage/prep/internal/block"
	"viewimage/prep/internal/document"
	"viewimage/prep/internal/raster"
	"viewimage/prep/internal/testkit"
)

// scanOf is the first page of a PDF of the tables, at 150 dpi, askew, soft and noisy, with the words that it has.
func scanOf(t *testing.T, name string, degrees float64) (scan *image.NRGBA, truth []string) {
	t.Helper()
	testkit.Heavy(t)
	testkit.NeedPrograms(t, "tesseract", "pdftoppm", "pdftotext")
	pdf := testkit.Must(os.ReadFile(testkit.Shared(t, "tables/"+name+".pdf")))
	clean := testkit.Decoded(testkit.Pipe(t, pdf, "pdftoppm -l 1 -r 150 -gray -png -"))
	scan = imaging.Blur(imaging.Rotate(clean, degrees, color.White), 0.6)
	random := rand.New(rand.NewPCG(1, 2))
	for i := 0; i < len(scan.Pix); i += 4 {
		v := raster.Clamp(int32(30 + 0.8*float64(scan.Pix[i]) + 10*random.NormFloat64()))
		copy(scan.Pix[i:], []byte{v, v, v, 255})
	}
	return scan, strings.Fields(string(testkit.Pipe(t, pdf, "pdftotext -l 1 - -")))
}

func wordsOfScan(t *testing.T, m *image.NRGBA) (texts []string, words []block.Word) {
	t.Helper()
	page, err := english(t).Read(t.Context(), document.FromBitmap(raster.FromNRGBA(m)))
	if err != nil {
		t.Fatal(err)
	}
	for _, b := range page.Blocks {
		for run := range b.Runs {
			for _, w := range run {
				texts, words = append(texts, strings.TrimSpace(w.Text)), append(words, w)
			}
		}
	}
	return texts, words
}

func percentFound(truth, read []string) int {
	left, found := map[string]int{}, 0
	for _, w := range read {
		left[w]++
	}
	for _, w := range truth {
		if left[w]--; left[w] >= 0 {
			found++
		}
	}
	return 100 * found / len(truth)
}

func TestScansAreReadBetterThanByTesseractAlone(t *testing.T) {
	t.Setenv("OMP_THREAD_LIMIT", "1")
	var ours, alone int
	pages := map[string]float64{"eu-004": 1.5, "eu-006": -2.5, "eu-008": 0.8}
	for name, degrees := range pages {
		scan, truth := scanOf(t, name, degrees)
		read, _ := wordsOfScan(t, scan)
		plain := string(testkit.Pipe(t, testkit.Encoded(scan, imaging.BMP), "tesseract - - -c debug_file="+os.DevNull))
		a, b := percentFound(truth, read), percentFound(truth, strings.Fields(plain))
		t.Logf("%s: %d%% of the words, and Tesseract alone %d%%", name, a, b)
		ours, alone = ours+a, alone+b
	}
	if ours, alone = ours/len(pages), alone/len(pages); ours <= alone || ours < 85 {
		t.Errorf("found %d%% of the words, want 85%% or more, and more than Tesseract alone, %d%%", ours, alone)
	}
}

func TestTurnedScansKeepTheirOrderAndBoxes(t *testing.T) {
	page, _ := scanOf(t, "eu-002", 2)
	scan := imaging.Crop(page, image.Rect(0, 0, page.Rect.Dx(), 500))
	want, upright := wordsOfScan(t, scan)
	if len(want) < 20 {
		t.Fatalf("upright, read %q, want 20 words or more", want)
	}
	longest := 0
	for i, text := range want {
		if len(text) > len(want[longest]) {
			longest = i
		}
	}
	box := upright[longest].Box
	for quarters := 1; quarters < 4; quarters++ {
		box = image.Rect(box.Min.Y, scan.Rect.Dx()-box.Max.X, box.Max.Y, scan.Rect.Dx()-box.Min.X)
		scan = imaging.Rotate90(scan)
		t.Run(fmt.Sprint(90*quarters), func(t *testing.T) {
			got, words := wordsOfScan(t, scan)
			if percentFound(pairsOf(want), pairsOf(got)) < 75 {
				t.Errorf("read %q, want about %q", got, want)
			}
			for i, w := range words {
				if got[i] == want[longest] && w.Box.In(box.Inset(-5)) && box.In(w.Box.Inset(-5)) {
					return
				}
			}
			t.Errorf("read %v, want %q at %v", words, want[longest], box)
		})
	}
}

// pairsOf joins each word to the next, so that order counts.
func pairsOf(words []string) (pairs []string) {
	for i := 1; i < len(words); i++ {
		pairs = append(pairs, words[i-1]+" "+words[i])
	}
	return pairs
}
