package style

import (
	"context"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"viewimage/env/fault"
	"viewimage/prep/internal/format/svg/css"
	"viewimage/prep/internal/format/svg/dom"
	"viewimage/prep/internal/format/svg/scene"
)

func parse(t *testing.T, file string) *dom.Tree {
	t.Helper()
	tree, err := dom.Parse(t.Context(), []byte(file))
	if err != nil {
		t.Fatal(err)
	}
	return tree
}

// drawing has a sheet, and the path #p.c within a g. The others are attributes of those two.
func drawing(sheet, g, path string) string {
	return `<svg><g ` + g + `><a/><path id="p" class="b c" ` + path + `/></g><style>` + sheet + `</style></svg>`
}

// styleOf gives the style of #p, and all that was left out.
func styleOf(t *testing.T, file string) (s *Style, missing []string) {
	t.Helper()
	tree, findings := parse(t, file), scene.Findings{}
	cache, err := NewCache(t.Context(), tree, &findings)
	if err != nil {
		t.Fatal(err)
	}
	s = cache.Of(tree.ByID("p"))
	return s, append(findings.Missing, s.Unread...)
}

var cascades = []struct{ sheet, g, path, property, want string }{
	{"", `fill="red"`, "", "fill", "red"},
	{"", `opacity=".5"`, "", "opacity", ""},
	{"", `opacity=".5"`, `opacity="INHERIT"`, "opacity", ".5"},
	{"", `fill="red"`, `fill="initial"`, "fill", ""},
	{"", `fill="red"`, `fill="tan" style="fill:unset"`, "fill", "red"},
	{"", `fill="red"`, `fill="tan !important"`, "fill", "red"},
	{"", "", `fill="red /* a */" style="fill:nonsense"`, "fill", "red"},
	{"", "", `display="None"`, "display", "none"},
	{"", "", `style="color-interpolation:linearrgb"`, "color-interpolation", "linearRGB"},
	{"", `stroke-width="2"`, `stroke-width="-1"`, "stroke-width", "2"},
	{"", `stroke-dasharray="2"`, `stroke-dasharray="1 -1"`, "stroke-dasharray", "2"},
	{"", `xml:space="preserve"`, "", "white-space", "pre"},
	{"g{marker:url(#m)}", "", "", "marker-mid", "url(#m)"},

	{"*{fill:red}", "", `fill="tan"`, "fill", "red"},
	{"#p{fill:red}g .b.c{fill:tan}", "", "", "fill", "red"},
	{".c{fill:tan}.b{fill:red}path{fill:tan}", "", "", "fill", "red"},
	{"#p{fill:tan}", "", `style="fill:red"`, "fill", "red"},
	{"*{fill:red!important}#p{fill:tan}", "", `style="fill:tan"`, "fill", "red"},
	{"#p{fill:tan!important}", "", `style="fill:red!important"`, "fill", "red"},
	{":root > g a + [id^=p]:nth-child(2n + 2){fill:red}", "", "", "fill", "red"},
	{".C,#p:hover,#p::before,svg>path{fill:tan}", "", "", "fill", ""},
	{"[id=q]{fill:tan}", `xmlns:serif="a" serif:id="q"`, "", "fill", ""},
	{`<![CDATA[.größe>*{fill:red}]]>`, `class="größe"`, "", "fill", "red"},

	{"g,path{font-size:2em}", "", "", "font-size", "64px"},
	{"svg{font-size:10px;stroke-width:2rem}g{font-size:large}", "", "", "stroke-width", "20px"},
	{"g{stroke-dasharray:1em,1ex,5%}path{font-size:1px}", "", "", "stroke-dasharray", "16px 8px 5%"},
	{"g{line-height:150%}path{font-size:1px}", "", "", "line-height", "24px"},
	{"g,path{font-weight:bolder}", "", "", "font-weight", "900"},
	{"g{font:italic 600 9pt / 2 'A b', c}", "", "", "font-size", "12px"},
	{"g{font:italic 600 9pt/2'A b'}", "", "", "font-family", "'A b'"},
	{"g{font:9px a}", `font-weight="bold"`, "", "font-weight", "400"},
	{"g{font:bold 9px}", "", "", "font-size", ""},

	{":root{--a:red /* b */}", "", `fill="VAR( --a )"`, "fill", "red"},
	{"g{--A:tan}path{fill:var(--a,var(--b,rgb(1,2,3)))}", "", "", "fill", "rgb(1,2,3)"},
	{"g{--a:red;--b:var(--a)}path{--a:tan;fill:var(--b)}", "", "", "fill", "red"},
	{"g{--a:red}path{--a:tan;--a:inherit;fill:var(--a)}", "", "", "fill", "red"},
	{"g{--a:tan}path{--a:initial;fill:var(--a,red)}", "", "", "fill", "red"},
	{"path{fill:tan;fill:var(--a)}", `fill="red"`, "", "fill", "red"},
	{"path{--a:var(--b,tan);--b:var(--a,tan);fill:var(--a,var(--c));--c:red}", "", "", "fill", "red"},
	{"path{--a:2;stroke-width:var(--a)px}", "", "", "stroke-width", ""},
}

func TestCascade(t *testing.T) {
	for _, c := range cascades {
		s, missing := styleOf(t, drawing(c.sheet, c.g, c.path))
		if got := s.Get(c.property); got != c.want || len(missing) > 0 {
			t.Errorf("%+v: got %q, with %q left out", c, got, missing)
		}
	}
}

func TestCurrentColourIsThatOfTheElementThatUsesIt(t *testing.T) {
	s, _ := styleOf(t, drawing("", `color="red" fill="currentColor"`, `color="blue" opacity="150%"`))
	if got, _ := s.Colour(s.Get("fill")); got != (scene.Colour{B: 255, A: 255}) || s.Opacity("opacity") != 1 {
		t.Errorf("got %v at an opacity of %v", got, s.Opacity("opacity"))
	}
}

func TestTheStrongestRuleWins(t *testing.T) {
	weakestFirst := []string{"*", "path", "g path", ".c", "path.c", ".b.c", "#p", "g>#p"}
	r := rand.New(rand.NewPCG(1, 1))
	for range 200 {
		sheet, strongest, want := "", 0, ""
		for i := range 6 {
			selector, important := r.IntN(len(weakestFirst)), r.IntN(5)/4
			mark := strings.Repeat("!important", important)
			sheet += fmt.Sprintf("%s{stroke-width:%d%s}", weakestFirst[selector], i, mark)
			if strength := important*100 + selector; strength >= strongest {
				strongest, want = strength, fmt.Sprint(i)
			}
		}
		if s, _ := styleOf(t, drawing(sheet, "", "")); s.Get("stroke-width") != want {
			t.Fatalf("%s: got %s, want %s", sheet, s.Get("stroke-width"), want)
		}
	}
}

func TestWhatIsLeftOutIsNamed(t *testing.T) {
	doubling := "path{--0:;fill:var(--40,red)"
	for i := range 40 {
		doubling += fmt.Sprintf(";--%d:var(--%d)var(--%[2]d)", i+1, i)
	}
	long := strings.Repeat("a", maxValueBytes-100)
	for sheet, want := range map[string]string{
		"g:has(path){fill:red}":          "style",
		"*|path{fill:red}":               "style",
		":nth-child(1 of .c){fill:red}":  "style",
		"@media (min-width:1px){}":       "@media",
		"path{fill:lab(1 2 3)}":          "fill",
		"path{stroke-width:calc(1px*2)}": "stroke-width",
		"path{font:calc(1px*2) a}":       "font",
		doubling:                         "style",

		"path{--a:" + long + ";b:var(--a) var(--a)}":                   "style",
		"path{--a:" + long + strings.Repeat(";b:var(--a)", 1100) + "}": "style",
	} {
		if _, missing := styleOf(t, drawing(sheet, "", "")); !slices.Equal(slices.Compact(missing), []string{want}) {
			t.Errorf("%.50s: got %q, want %q", sheet, missing, want)
		}
	}
}

func TestLimits(t *testing.T) {
	nested := strings.Repeat("<g>", 900) + "<path/>" + strings.Repeat("</g>", 900)
	for want, file := range map[string]string{
		"steps to match":             "<svg><style>a g g g g g path{fill:red}</style>" + nested + "</svg>",
		"selectors and declarations": drawing(strings.Repeat("a,", maxSheetParts)+"a{}", "", ""),
		"a style attribute":          drawing("", `style="`+strings.Repeat("a:b;", maxInlineDeclarations+1)+`"`, ""),
	} {
		_, err := NewCache(t.Context(), parse(t, file), &scene.Findings{})
		if !errors.Is(err, fault.TooLarge) || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestCancel(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	tree := parse(t, drawing("a{b:c}", "", ""))
	if _, err := NewCache(ctx, tree, &scene.Findings{}); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

func TestInheritedPropertiesFitTheirSlots(t *testing.T) {
	for name, p := range properties() {
		if p.slot >= inheritedSlots {
			t.Errorf("%s has slot %d of %d", name, p.slot, inheritedSlots)
		}
	}
}

func FuzzCascade(f *testing.F) {
	for _, c := range cascades {
		f.Add(c.sheet, c.g, c.path)
	}
	f.Fuzz(func(t *testing.T, sheet, g, path string) {
		tree, err := dom.Parse(t.Context(), []byte(drawing(sheet, g, path)))
		if err != nil {
			return
		}
		cache, err := NewCache(t.Context(), tree, &scene.Findings{})
		if err != nil {
			return
		}
		s := cache.Of(tree.ByID("p"))
		if !(s.FontSize >= 0) || math.IsInf(s.FontSize, 0) || s.FontWeight < 1 || s.FontWeight > 1000 {
			t.Fatalf("the font has the size %v and the weight %d", s.FontSize, s.FontWeight)
		}
		if slices.ContainsFunc(s.Declared(), func(d css.Declaration) bool { return isVariable(d.Name) }) {
			t.Fatalf("a variable is among %v", s.Declared())
		}
		if _, valid := properties()["fill"].normalise(s.Get("fill")); !valid && s.Get("fill") != "" {
			t.Fatalf("the fill is %q", s.Get("fill"))
		}
	})
}
