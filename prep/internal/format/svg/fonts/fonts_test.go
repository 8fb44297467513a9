package fonts

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"slices"
	"sync"
	"testing"

	"golang.org/x/image/font/gofont/goregular"

	"viewimage/prep/internal/format/svg/scene"
)

// shaperWith has only the given files for the system's fonts.
func shaperWith(t testing.TB, files ...[]byte) (*Shaper, *scene.Findings) {
	t.Helper()
	folder := t.TempDir()
	for i, file := range files {
		if err := os.WriteFile(filepath.Join(folder, fmt.Sprint(i, ".ttf")), file, 0o600); err != nil {
			t.Fatal(err)
		}
	}
	findings := &scene.Findings{}
	s := NewShaper(findings)
	s.system = sync.OnceValue(func() *catalogue { return scan([]string{folder, filepath.Join(folder, "absent")}) })
	return s, findings
}

func width(clusters []Cluster) (sum float64) {
	for _, c := range clusters {
		sum += c.Advance
	}
	return sum
}

func near(a, b float64) bool { return math.Abs(a-b) < 0.01 }

func TestFamiliesHaveChromiumsWidths(t *testing.T) {
	const sansWidth, serifWidth, monoWidth = 483.496, 456.445, 600.098
	for _, c := range []struct {
		families, substituted string
		width                 float64
	}{
		{"", "", serifWidth},
		{"sans-serif", "", sansWidth},
		{"HELVETICA", "", sansWidth},
		{"'Courier New', serif", "", monoWidth},
		{`"trebuchet ms", verdana, arial, sans-serif`, "", sansWidth},
		{"Open  Sans, Verdana, sans-serif", "Open Sans", sansWidth},
		{"'No, Arial'", "No, Arial", serifWidth},
		{"ui-monospace, monospace", "", monoWidth},
		{"system-ui", "", sansWidth},
	} {
		s, findings := shaperWith(t)
		got := width(s.Shape("Hamburg il", Request{Families: c.families, Size: 100}))
		if !near(got, c.width) || fmt.Sprint(findings.Substituted) != "["+c.substituted+"]" {
			t.Errorf("%s: width %v, substituted %q", c.families, got, findings.Substituted)
		}
	}
}

func TestEmbeddedFacesNeedNoScan(t *testing.T) {
	s := NewShaper(&scene.Findings{})
	s.system = func() *catalogue { t.Fatal("scanned"); return nil }
	seen := map[string]bool{}
	for _, family := range []string{"Arial, Other", "Times", "monospace"} {
		for _, a := range []aspect{{400, false}, {700, false}, {400, true}, {700, true}} {
			r := Request{Families: family, Size: 10, Weight: a.weight, Italic: a.italic}
			seen[fmt.Sprint(s.Shape("é\u200d\tЖ", r))] = true
		}
	}
	if len(seen) != 12 {
		t.Errorf("%d different faces", len(seen))
	}
}

func TestMetrics(t *testing.T) {
	s, _ := shaperWith(t)
	m := s.Metrics(Request{Families: "Arial", Size: 2048})
	if m.Ascent != 1854 || m.Descent != 434 || m.LineGap != 67 || m.XHeight != 1082 || m.UnderlineOffset <= 0 {
		t.Errorf("%+v", m)
	}
}

func TestSpacingAndKerning(t *testing.T) {
	s, _ := shaperWith(t)
	plain := width(s.Shape("AV fi", Request{Size: 100}))
	if got := width(s.Shape("AV fi", Request{Size: 100, NoKerning: true})); got < plain+10 {
		t.Errorf("%v without kerning, and %v with it", got, plain)
	}
	if got := s.Shape("AV fi", Request{Size: 100, LetterSpacing: 1}); len(got) != 5 {
		t.Errorf("spaced letters make %d clusters", len(got))
	}
	spaced := width(s.Shape("a b", Request{Size: 100, LetterSpacing: 2, WordSpacing: 10}))
	if extra := spaced - width(s.Shape("a b", Request{Size: 100})); !near(extra, 16) {
		t.Errorf("spacing adds %v", extra)
	}
}

func TestSmallCapitals(t *testing.T) {
	s, _ := shaperWith(t)
	want := width(s.Shape("H ", Request{Size: 100})) + width(s.Shape("EM", Request{Size: 70}))
	if got := width(s.Shape("H em", Request{Size: 100, SmallCaps: true})); !near(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestVariantsBecomeFeatures(t *testing.T) {
	var r Request
	known, got := r.setVariants("Tabular-Nums no-common-ligatures"), ""
	for _, f := range features(r) {
		got += fmt.Sprintf("%s=%d ", f.Tag, f.Value)
	}
	if !known || got != "liga=0 clig=0 tnum=1 " {
		t.Errorf("got %q, %v", got, known)
	}
}

func TestVisualOrder(t *testing.T) {
	s, _ := shaperWith(t)
	for _, c := range []struct {
		text, want  string
		rightToLeft bool
	}{
		{"a אב 12 ג!", "a ג 12 בא!", false},
		{"ab אב!", "!בא ab", true},
		{"אב ab", "בא ab", false},
		{"אב 12 ab", "12 בא ab", false},
		{"אב 12.", "12 בא.", false},
		{"ab ١٢ אב", "ab בא ١٢", false},
	} {
		got := ""
		for _, cluster := range s.Shape(c.text, Request{Size: 10, RightToLeft: c.rightToLeft}) {
			got += c.text[cluster.Start:cluster.End]
		}
		if got != c.want {
			t.Errorf("%+q is set as %+q", c.text, got)
		}
	}
}

func TestMissingCharacterIsABox(t *testing.T) {
	s, findings := shaperWith(t)
	if got := s.Shape("漢", Request{Size: 10}); !findings.NoGlyph || len(got[0].Outline) == 0 {
		t.Errorf("%+v, %+v", findings, got)
	}
}

func TestSystemFonts(t *testing.T) {
	s, findings := shaperWith(t, []byte("no font"), goregular.TTF[:2000], goregular.TTF)
	stem := func(r Request) float64 {
		r.Families, r.Size = "Absent, go", 96
		return s.Shape("|", r)[0].Outline.Bounds().Size().X
	}
	plain, bold, italic := stem(Request{}), stem(Request{Weight: 700}), stem(Request{Italic: true})
	if !near(bold, plain+3) || italic < plain+15 {
		t.Errorf("a bar is %v wide, %v in bold and %v in italics", plain, bold, italic)
	}
	// Of these fonts, only Go has the gopher.
	s.Shape("\uf800", Request{Families: "Arial", Size: 10})
	if findings.NoGlyph || findings.Substituted != nil {
		t.Errorf("%+v", findings)
	}
}

func TestAFaceIsFoundByItsOlderFamilyName(t *testing.T) {
	// Fonts such as Arial Narrow state a wider family too.
	file := bytes.Clone(goregular.TTF)
	names := file[binary.BigEndian.Uint32(file[bytes.Index(file, []byte("name"))+8:]):]
	for i := range int(binary.BigEndian.Uint16(names[2:])) {
		const postScriptName, widerFamily = 6, 16
		if id := names[6+12*i+6:]; binary.BigEndian.Uint16(id) == postScriptName {
			binary.BigEndian.PutUint16(id, widerFamily)
		}
	}
	for _, family := range []string{"Go", "GoRegular"} {
		s, findings := shaperWith(t, file)
		if s.Shape("a", Request{Families: family, Size: 10}); findings.Substituted != nil {
			t.Errorf("%s is not found", family)
		}
	}
}

func TestClosestWeight(t *testing.T) {
	var family []*source
	for _, weight := range []int{200, 300, 500, 600, 900} {
		family = append(family, &source{aspect: aspect{weight: weight}})
	}
	for want, have := range map[int]int{100: 200, 290: 200, 400: 500, 500: 500, 510: 600, 700: 900, 1000: 900} {
		if got := closest(family, aspect{weight: want}).weight; got != have {
			t.Errorf("%d gets %d", want, got)
		}
	}
}

func FuzzShape(f *testing.F) {
	f.Add("office e\u0301 אב\u202e12\n\xff", "'a', serif", true)
	f.Add("\u200bسلام\u2067 क्षि\x00", "\x00\"", false)
	s, _ := shaperWith(f)
	f.Fuzz(func(t *testing.T, text, families string, rightToLeft bool) {
		clusters := s.Shape(text, Request{Families: families, Size: 10, RightToLeft: rightToLeft})
		slices.SortFunc(clusters, func(a, b Cluster) int { return a.Start - b.Start })
		end := 0
		for _, c := range clusters {
			if c.Start != end || c.End <= c.Start {
				t.Fatalf("a cluster from %d to %d follows %d", c.Start, c.End, end)
			}
			end = c.End
		}
		if end != len(text) {
			t.Fatalf("clusters end at %d of %d", end, len(text))
		}
	})
}

func BenchmarkLabels(b *testing.B) {
	for b.Loop() {
		s := NewShaper(&scene.Findings{})
		for i := range 20000 {
			s.Shape(fmt.Sprint("runtime.malloc", i), Request{Families: "Arial", Size: 12})
		}
	}
}
