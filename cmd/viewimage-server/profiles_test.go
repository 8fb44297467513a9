package main

import (
	"fmt"
	"image"
	"image/color"
	"math"
	"math/rand/v2"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"github.com/disintegration/imaging"
)

var limits = map[string]struct{ side, patches, patchSide, bytes int }{
	"openai":             {2048, 2500, 32, 5_000_000},
	"anthropic":          {2000, 4784, 28, 1_000_000},
	"anthropic-standard": {1568, 1568, 28, 1_000_000},
	"portable":           {2000, 2500, 32, 4_500_000},
}

func (r reply) wantWithin(t *testing.T, profile string) {
	t.Helper()
	l, size := limits[profile], r.picture(t).Bounds().Size()
	patches := ((size.X + l.patchSide - 1) / l.patchSide) * ((size.Y + l.patchSide - 1) / l.patchSide)
	if max(size.X, size.Y) > l.side || patches > l.patches || len(r.Line) > l.bytes || patches != r.info().Tokens ||
		profile == "portable" && min(size.X, size.Y) < 32 {
		t.Errorf("%s: %v, %d patches, %d tokens, %d bytes", profile, size, patches, r.info().Tokens, len(r.Line))
	}
}

func TestNoReplyExceedsItsProfile(t *testing.T) {
	heavy(t)
	t.Parallel()
	r, dir := rand.New(rand.NewPCG(2, 2)), tempDir(t)
	for profile := range limits {
		c := start(t, "--profile", profile).initialize("test")
		for _, size := range []image.Point{
			{1500 + r.IntN(900), 1500 + r.IntN(900)}, {3000 + r.IntN(3000), 1 + r.IntN(40)},
			{1 + r.IntN(9), 1 + r.IntN(300)},
		} {
			a, b := write(t, dir+"/a.png", pngOf(noise(size.X, size.Y))),
				write(t, dir+"/b.png", pngOf(noise(size.X+1, size.Y)))
			c.view(a).wantWithin(t, profile)
			c.inspect(a, object{"tile": 1, "grid": true}).wantWithin(t, profile)
			c.inspect(a, object{"region": region(0, 0, 700, 600)}).wantWithin(t, profile)
			c.inspect(a, object{"sheet": true}).wantWithin(t, profile)
			c.compare(a, b, nil).wantWithin(t, profile)
		}
	}
}

func TestTheLongestTextsStillFitTheCap(t *testing.T) {
	heavy(t)
	t.Parallel()
	path := write(t, filepath.Join(tempDir(t), strings.Repeat("\x01\"<", 80)), fixture("pages.tif"))
	write(t, path+"n", pngOf(noise(2200, 300)))
	for _, shape := range []string{"mcp", "code-mode"} {
		c := start(t, "--max-reply-bytes", "30000", "--result", shape, "--notices", "on", "--env", "b=.")
		points := make([]object, 64)
		for i := range points {
			points[i] = object{"x": 40, "y": 40}
		}
		for _, r := range []reply{
			c.view(path + "n"), c.inspect(path+"n", object{"points": points}),
			c.inspect(path, object{"points": points}), c.compare(path, path+"n", nil),
		} {
			if len(r.Line) > 30000 || r.Result.IsError {
				t.Errorf("%s: %d bytes: %.200s", shape, len(r.Line), r.text())
			}
		}
	}
}

func TestProfileIsPickedByTheClientsName(t *testing.T) {
	t.Parallel()
	phone := write(t, filepath.Join(tempDir(t), "phone.png"),
		pngOf(imaging.Paste(imaging.New(1170, 2532, white), noise(1170, 900), image.Point{})))
	for client, height := range map[string]int{
		"claude-code": 2000, "goose-cli": 2000, "codex-mcp-client": 2048, "unheard of": 2048,
	} {
		r := start(t).initialize(client).view(phone)
		if got := r.info().Sent.Height; got != height || client == "claude-code" && len(r.Line) >= 1_000_000 {
			t.Errorf("%s gets a height of %d in %d bytes", client, got, len(r.Line))
		}
	}
}

func TestPortable(t *testing.T) {
	t.Parallel()
	c, dir := start(t).initialize("cursor-vscode"), tempDir(t)
	r := c.view(write(t, dir+"/dot.png", plain(1, 1, red)))
	r.wantSize(t, 32, 32)
	wantParts(t, r.text(), "enlarged")
	r = c.view(write(t, dir+"/line.png", plain(1900, 2, red)))
	r.wantSize(t, 1900, 32)
	wantParts(t, r.text(), "padded")
	if mime := c.view("quarters.webp").info().Sent.MIME; mime != "image/jpeg" {
		t.Errorf("a WebP is sent as %s", mime)
	}
}

// centreOfInk is the centre of what is dark, on white.
func centreOfInk(m image.Image) (x, y float64) {
	gray, total := imaging.Grayscale(m), 0.0
	for i := 0; i < len(gray.Pix); i += 4 {
		if ink := float64(255 - gray.Pix[i]); ink > 24 {
			x, y, total = x+ink*(float64(i%gray.Stride/4)+0.5), y+ink*(float64(i/gray.Stride)+0.5), total+ink
		}
	}
	return x / total, y / total
}

var wayBack = regexp.MustCompile(`multiply (?:coordinates|x) by ([\d.]*\d)(?: and y by ([\d.]*\d))?(?:, ` +
	`then add \((\d+), (\d+)\))?`)

// wantMarkerAt does what the note says, as a model would.
func (r reply) wantMarkerAt(t *testing.T, what string, want image.Point) (seenX, seenY float64) {
	t.Helper()
	v := []float64{1, 0, 0, 0}
	for i, text := range append(wayBack.FindStringSubmatch(r.notes()), "")[1:] {
		if text != "" {
			v[i] = must(strconv.ParseFloat(text, 64))
		}
	}
	if v[1] == 0 {
		v[1] = v[0]
	}
	seenX, seenY = centreOfInk(r.picture(t))
	x, y := seenX*v[0]+v[2], seenY*v[1]+v[3]
	if !(math.Abs(x-float64(want.X)) <= 2 && math.Abs(y-float64(want.Y)) <= 2) {
		t.Errorf("%s: %v came back as (%.1f, %.1f): %s", what, want, x, y, r.notes())
	}
	return seenX, seenY
}

func TestMarkerMapsBack(t *testing.T) {
	heavy(t)
	t.Parallel()
	r, path := rand.New(rand.NewPCG(3, 3)), filepath.Join(tempDir(t), "a.jpg")
	clients := map[string]*client{}
	for profile := range limits {
		clients[profile] = start(t, "--profile", profile)
	}
	for orientation := 1; orientation <= 8; orientation++ {
		size := image.Pt(3024, 1964)
		if orientation > 1 {
			size = image.Pt(2100+r.IntN(2000), 200+r.IntN(500))
		}
		at := image.Pt(size.X-20-r.IntN(900), 20+r.IntN(size.Y-40))
		write(t, path, stored(imaging.Paste(imaging.New(size.X, size.Y, white), imaging.New(12, 12, color.Black),
			at.Sub(image.Pt(6, 6))), orientation))
		for profile, c := range clients {
			what := fmt.Sprint(profile, ", orientation ", orientation)
			x, y := c.view(path).wantMarkerAt(t, what, at)
			c.inspect(path, object{
				"region": region(at.X-30-r.IntN(300), at.Y-31, 401, 203),
			}).wantMarkerAt(t, what+", source", at)
			closer := c.inspect(path, object{
				"units": "view", "region": region(int(x)-20, int(y)-15, 51, 40), "points": []object{{"x": x, "y": y}},
			})
			closer.wantMarkerAt(t, what+", view", at)
			p := closer.info().Points[0]
			if !image.Pt(p.X, p.Y).In(image.Rectangle{at, at}.Inset(-3)) || p.Color > "#1" {
				t.Errorf("%s: the point at %v is %+v", what, at, p)
			}
		}
	}
}
