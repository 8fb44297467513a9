package main

import (
	"bytes"
	"compress/gzip"
	"image/color"
	"net/http"
	"net/http/httptest"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"
)

// needsAProgram uses what we cannot draw, in a corner where no test looks.
const needsAProgram = `<filter id="grain"><feTurbulence/></filter><rect width=".1" height=".1" filter="url(#grain)"/>`

var svgRenderers = [][]string{{}, {"rsvg-convert"}, {"resvg"}, {"chromium"}}

func TestNoSVGRendererReadsAnotherFile(t *testing.T) {
	heavy(t)
	needPrograms(t, "sh", "rsvg-convert", "resvg", "chromium")
	t.Parallel()
	dir, plainSVG := tempDir(t), strings.Replace(string(fixture("quarters.svg")), "</svg>", needsAProgram+"</svg>", 1)
	secret := write(t, filepath.Join(dir, "secret.png"), plain(8, 8, color.Black))
	complain := func(http.ResponseWriter, *http.Request) { t.Error("a URL was loaded") }
	web := httptest.NewServer(http.HandlerFunc(complain))
	defer web.Close()
	cover := func(href string) string {
		return `<image xmlns:x="http://www.w3.org/1999/xlink" width="64" height="48" ` +
			`preserveAspectRatio="none" x:href="` + href + `"/>`
	}
	inner := `<svg xmlns="http://www.w3.org/2000/svg" width="64" height="48">` + cover(secret) + "</svg>"
	nested := "data:image/svg+xml," + strings.NewReplacer("<", "%3C", `"`, "%22").Replace(inner)
	probes := cover(secret) + cover("file://"+secret) + cover(web.URL+"/a.png") + cover(nested) +
		`<style>@import url(` + web.URL + `/a.css);</style>` +
		`<script>document.querySelector("rect").setAttribute("fill","#000")</script>`
	prying := strings.Replace(plainSVG, "</svg>", probes+"</svg>", 1)
	var packed bytes.Buffer
	w := gzip.NewWriter(&packed)
	must(w.Write(must(unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().Bytes([]byte(
		`<?xml version="1.0" encoding="UTF-16"?><!DOCTYPE svg [<!ENTITY red "#f00">]>` +
			strings.NewReplacer("#f00", "&red;", `xmlns="http://www.w3.org/2000/svg"`, "").Replace(plainSVG))))))
	check(t, w.Close())
	for _, programs := range svgRenderers {
		t.Log(programs)
		c := startWith(t, programs...)
		r := c.view(write(t, filepath.Join(dir, "prying.svg"), []byte(prying)))
		if ours := len(programs) == 0; slices.Contains(r.info().Missing, "feTurbulence") != ours {
			t.Errorf("it misses %q", r.info().Missing)
		}
		r.wantSize(t, 1024, 768)
		wantQuarters(t, r.picture(t))
		wantParts(t, r.notes(), "were not loaded")
		wantQuarters(t, c.view(write(t, filepath.Join(dir, "odd.svgz"), packed.Bytes())).picture(t))
	}
}

func TestWhatWeCannotDrawGoesToTheMostFaithfulProgram(t *testing.T) {
	heavy(t)
	needPrograms(t, "sh", "rsvg-convert", "chromium")
	t.Parallel()
	path := write(t, tempDir(t)+"/a.svg", []byte(`<svg style="width:80px;height:20px;background:#00f">
		<style>svg{width:9px;height:9px} :root>rect{--c:#f00}</style>
		<rect style="width:calc(50% - 1px + 1px)" height="20" fill="var(--c)"/></svg>`))
	c := startWith(t, "rsvg-convert", "chromium")
	for _, r := range []reply{c.view(path), c.inspect(path, object{"region": region(20, 5, 40, 10)})} {
		r.wantSize(t, 1024, 256)
		if !near(r.picture(t).At(500, 200), red, 0) || !near(r.picture(t).At(530, 200), blue, 0) ||
			strings.Contains(r.notes(), "missing") || r.info().Missing != nil {
			t.Errorf("wrong colours, or the notes %q", r.notes())
		}
	}
	wantParts(t, startWith(t, "rsvg-convert").view(path).notes(), "may be wrong")
	alone := startWith(t).view(path)
	wantParts(t, alone.notes(), "not drawn: width")
	if wantParts(t, alone.Line, `"missing":["width"]`); !near(alone.picture(t).At(1000, 200), blue, 0) {
		t.Error("the rest is not drawn")
	}
}

func TestRegionsOfADrawingAgreeWithTheWhole(t *testing.T) {
	heavy(t)
	needPrograms(t, "sh", "chromium")
	t.Parallel()
	path := tempDir(t) + "/a.svg"
	for _, c := range []*client{startWith(t), startWith(t, "chromium")} {
		for body, want := range map[string]string{
			`<style>#m{background:#102040}</style>`:                                    `"#102040","alpha":255`,
			`<style>svg{opacity:.6}</style><rect width="90" height="90" fill="#00f"/>`: `"#0000ff","alpha":153`,
			`<rect x="50vw" y="9" width="1" height="1" fill="#00f" filter="url(#f)"/><filter id="f">` +
				`<feDropShadow/></filter>`: `"#0000ff","alpha":255`,
		} {
			write(t, path, []byte(`<svg id="m" width="90" height="90">`+body+needsAProgram+`</svg>`))
			wantParts(t, c.inspect(path, object{"points": []object{{"x": 45, "y": 9}}}).Line, `"color":`+want)
		}
	}
}
