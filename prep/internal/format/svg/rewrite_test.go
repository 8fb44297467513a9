package svg

import (
	"image"
	"strings"
	"testing"

	"viewimage/prep/internal/format/svg/build"
	"viewimage/prep/internal/format/svg/dom"
	"viewimage/prep/internal/testkit"
)

func TestRewrittenDrawingLooksTheSame(t *testing.T) {
	for _, test := range drawings {
		d := testkit.Must(build.Read(t.Context(), []byte(file(test.body)), openPNG.picture))
		again := rewrite(d, image.Rect(0, 0, 40, 40), image.Pt(80, 80))
		if got := letters(testkit.Must(draw(t.Context(), string(again)))); got != test.want {
			t.Errorf("%s\ngives %q, want %q", again, got, test.want)
		}
	}
}

func FuzzRewriteLeavesNoLink(f *testing.F) {
	f.Add(file(`<image href=" /etc/a.png"/><use xlink:href="b.svg#c"/><feImage href="file:///c"/><image href="#d"/>`))
	f.Add(`<!DOCTYPE svg [<!ENTITY e "<image href='a.png'/>">]><svg xmlns:x="http://www.w3.org/1999/xlink">&e;` +
		`<image x:href="b.png"/><text>&lt;image href="c.png"/></text></svg>`)
	f.Fuzz(func(t *testing.T, source string) {
		d, err := build.Read(t.Context(), []byte(source), openPNG.picture)
		if err != nil {
			return
		}
		again := rewrite(d, image.Rect(0, 0, 1, 1), image.Pt(8, 8))
		tree, err := dom.Parse(t.Context(), again)
		if err != nil {
			return // no program will draw it
		}
		for e := range tree.Root.All() {
			for _, a := range e.Attrs {
				link := strings.TrimSpace(a.Value)
				if a.Name.Local == "href" && link != "" && link[0] != '#' && !strings.HasPrefix(link, "data:") {
					t.Errorf("%q is left in %s", link, again)
				}
			}
		}
	})
}
