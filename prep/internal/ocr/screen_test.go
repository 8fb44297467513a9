package ocr

import (
	"errors"
	"fmt"
	"image"
	"image/color"
	"image/draw"
	"image/jpeg"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"golang.org/x/image/font"
	"golang.org/x/image/font/gofont/gobold"
	"golang.org/x/image/font/gofont/goregular"
	"golang.org/x/image/font/opentype"
	"golang.org/x/image/math/fixed"

	"viewimage/env/fault"
	"viewimage/prep/internal/block"
	"viewimage/prep/internal/convert"
	"viewimage/prep/internal/document"
	"viewimage/prep/internal/raster"
	"viewimage/prep/internal/testkit"
)

func fill(m *image.NRGBA, area image.Rectangle, c color.Color) *image.NRGBA {
	draw.Draw(m, area, image.NewUniform(c), image.Point{}, draw.Src)
	return m
}

func blankScreen(width, height int, c color.Color) *image.NRGBA {
	m := image.NewNRGBA(image.Rect(0, 0, width, height))
	return fill(m, m.Rect, c)
}

func typeOn(m *image.NRGBA, ttf []byte, size, x, y int, c color.Color, text string) {
	options := &opentype.FaceOptions{Size: float64(size), DPI: 72}
	face := testkit.Must(opentype.NewFace(testkit.Must(opentype.Parse(ttf)), options))
	(&font.Drawer{Dst: m, Src: image.NewUniform(c), Face: face, Dot: fixed.P(x, y)}).DrawString(text)
}

func english(t *testing.T) Reader {
	return testkit.Must(NewReader(t.Context(), convert.NewRunner(), []string{"eng"}))
}

func screenWords(t *testing.T, m *image.NRGBA) (text string, words []block.Word) {
	t.Helper()
	if !Installed() {
		t.Skip("needs the program tesseract")
	}
	read, err := english(t).Read(t.Context(), document.FromBitmap(raster.FromNRGBA(m)))
	if err != nil {
		t.Fatal(err)
	}
	for _, b := range read.Blocks {
		for run := range b.Runs {
			words = append(words, run...)
		}
	}
	for _, w := range words {
		text += strings.TrimSpace(w.Text) + " "
	}
	return text, words
}

func TestWordsOfEveryColourAreRead(t *testing.T) {
	red, dark := color.NRGBA{220, 40, 40, 255}, color.Gray{30}
	for _, scale := range []int{1, 2} {
		m := blankScreen(500*scale, 260*scale, color.White)
		for i, row := range []struct {
			ground, ink color.Color
			text        string
		}{
			{red, color.White, "Payment failed"}, {dark, color.Gray{130}, "Pale on dark"},
			{color.White, color.Gray{190}, "Search here"}, {color.NRGBA{255, 200, 0, 255}, dark, "Save changes"},
		} {
			top := 10 + 44*i
			fill(m, image.Rect(10*scale, top*scale, 150*scale, (top+32)*scale), row.ground)
			typeOn(m, goregular.TTF, 14*scale, 22*scale, (top+21)*scale, row.ink, row.text)
		}
		typeOn(m, gobold.TTF, 40*scale, 10*scale, 240*scale, dark, "Bold Board")
		text, _ := screenWords(t, m)
		if want := "Payment failed Pale on dark Search here Save changes Bold Board "; text != want {
			t.Errorf("at %dx got %q, want %q", scale, text, want)
		}
	}
}

func TestNoWordIsLostOrDoubledAtASeam(t *testing.T) {
	const first, last, leading = tallestStrip - seamHeight - 60, tallestStrip + 60, 23
	m := blankScreen(200, tallestStrip+400, color.Gray{30})
	var baselines []int
	for y := first; y < last; y += leading {
		typeOn(m, goregular.TTF, 15, 20, y, color.White, "shipping")
		baselines = append(baselines, y)
	}
	text, words := screenWords(t, m)
	if want := strings.Repeat("shipping ", len(baselines)); text != want {
		t.Fatalf("got %q, want %q", text, want)
	}
	for i, w := range words {
		if want := image.Pt(45, baselines[i]-4); !want.In(w.Box) {
			t.Errorf("word %d is at %v, want it over %v", i, w.Box, want)
		}
	}
}

func TestScreensOfOddShapes(t *testing.T) {
	for _, c := range []struct {
		width, height, size int
		ground, ink         color.Color
		want                string
	}{
		{300, 80, 16, color.Transparent, color.White, "Sign out "},
		{300, 80, 16, color.Transparent, color.Black, "Sign out "},
		{64, 18, 13, color.White, color.Black, "Sign out "},
		{40000, 300, 200, color.White, color.Black, "Sign out "},
		{1, 1, 13, color.White, color.White, ""},
		{1, 5000, 13, color.Black, color.Black, ""},
	} {
		t.Run(fmt.Sprint(c), func(t *testing.T) {
			m := blankScreen(c.width, c.height, c.ground)
			typeOn(m, goregular.TTF, c.size, 4, c.size, c.ink, "Sign out")
			if text, _ := screenWords(t, m); text != c.want {
				t.Errorf("got %q, want %q", text, c.want)
			}
		})
	}
}

func TestPhotosHaveNoWords(t *testing.T) {
	const photos = "../../../scripts/templates/node_modules/@tabler/preview/dist/static/photos/"
	for _, name := range []string{"colorful-exotic-flowers-and-greenery", "stone-texture-high-resolution-background"} {
		file, err := os.Open(photos + name + ".jpg")
		if err != nil {
			t.Skip("needs scripts/templates/install.sh")
		}
		defer file.Close()
		m := image.NewNRGBA(image.Rect(0, 0, 700, 500))
		draw.Draw(m, m.Rect, testkit.Must(jpeg.Decode(file)), image.Point{}, draw.Src)
		if text, _ := screenWords(t, m); text != "" {
			t.Errorf("in %s got %q, want nothing", name, text)
		}
	}
}

func TestLanguagesAreChosenAmongThoseInstalled(t *testing.T) {
	installed := []string{"chi_tra", "deu", "eng"}
	for locale, want := range map[string]string{
		"de_DE.UTF-8": "eng deu", "zh_TW": "eng chi_tra", "fr_FR@euro": "eng", "en_GB": "eng", "C": "eng",
	} {
		t.Setenv("LC_ALL", locale)
		if got, err := chooseLanguages(nil, installed); strings.Join(got, " ") != want {
			t.Errorf("in %s got %q and %v, want %q", locale, got, err, want)
		}
	}
	for name, want := range map[string]string{"chi_sim": "tesseract-ocr-chi-sim;", "--psm 0": "tesseract-ocr-all;"} {
		_, err := chooseLanguages([]string{"eng", name}, installed)
		if !errors.Is(err, fault.NoProgram) || !strings.Contains(err.Error(), want) {
			t.Errorf("for %q got %v, want a missing program with %q", name, err, want)
		}
	}
}

func TestLanguagesOfTheUsersOwnFolderAreSeen(t *testing.T) {
	if !Installed() {
		t.Skip("needs the program tesseract")
	}
	folder := t.TempDir()
	if err := os.WriteFile(filepath.Join(folder, "own.traineddata"), nil, 0o600); err != nil {
		t.Fatal(err)
	}
	t.Setenv("TESSDATA_PREFIX", folder)
	if got, err := Languages(t.Context(), convert.NewRunner()); !slices.Equal(got, []string{"own"}) {
		t.Errorf("got %q and %v, want only own", got, err)
	}
}
