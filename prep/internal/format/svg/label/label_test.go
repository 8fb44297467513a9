package label

import (
	"context"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"viewimage/prep/internal/format/svg/dom"
	"viewimage/prep/internal/format/svg/fonts"
	"viewimage/prep/internal/format/svg/geom"
	"viewimage/prep/internal/format/svg/scene"
	"viewimage/prep/internal/format/svg/style"
)

// result is a label that is laid out.
type result struct {
	nodes    []scene.Node
	words    scene.Words
	findings scene.Findings
}

// set lays out HTML in 200 by 100 pixels. Letters are 6 wide, with an ascent of 8 and a descent of 3, in lines of 15.
func set(ctx context.Context, html string) (r result, err error) {
	tree, err := dom.Parse(context.Background(), []byte(`<svg xmlns="http://www.w3.org/2000/svg" `+
		`xml:space="preserve"><foreignObject `+
		`style="font: 10px/15px 'Courier New'"><div xmlns="http://www.w3.org/1999/xhtml">`+html+
		`</div></foreignObject></svg>`))
	if err != nil {
		return r, err
	}
	styles, err := style.NewCache(context.Background(), tree, &r.findings)
	if err != nil {
		return r, err
	}
	e := tree.Root.Children[0]
	r.nodes, err = Set(ctx, e, styles.Of(e), geom.Pt(200, 100), fonts.NewShaper(&r.findings), &r.findings)
	if len(r.nodes) > 0 {
		if words, ok := r.nodes[len(r.nodes)-1].(*scene.Words); ok {
			r.words = *words
		}
	}
	return r, err
}

func mustSet(t *testing.T, html string) result {
	t.Helper()
	r, err := set(t.Context(), html)
	if err != nil {
		t.Fatal(err)
	}
	return r
}

func styled(tag, style, content string) string {
	return fmt.Sprintf(`<%s style="%s">%s</%[1]s>`, tag, style, content)
}

func div(style, content string) string  { return styled("div", style, content) }
func span(style, content string) string { return styled("span", style, content) }

func near(a, b geom.Point) bool { return a.Sub(b).Length() < 0.05 }

func TestLinesBreak(t *testing.T) {
	for _, c := range []struct{ style, html, want string }{
		{"", " a \n <b> b </b> c ", "a b c"},
		{"", "aaaa bbbbb cc", "aaaa bbbbb\ncc"},
		{"", "aaaa bbb<b>bbb</b>", "aaaa\nbbbbbb"},
		{"", "well-behaved", "well-\nbehaved"},
		{"", "eu-central-1", "eu-\ncentral-1"},
		{"", "2020-10-11-12", "2020-10-\n11-12"},
		{"", "aaaaaa&#173;bbbbbb", "aaaaaa-\nbbbbbb"},
		{"", "either/other", "either/other"},
		{"", "aaaaaa&#160;bbbbbb", "aaaaaa\u00a0bbbbbb"},
		{"", "a <br/> b<p>c</p>d", "a\nb\nc\nd"},
		{"", "aaaaaa " + span("white-space:nowrap", "b cccc"), "aaaaaa\nb cccc"},
		{"", "a" + span("display:none", "b") + span("visibility:hidden", "c"), "a"},
		{"white-space:nowrap", "aaaaaa bbbbbb", "aaaaaa bbbbbb"},
		{"text-wrap:nowrap", "aaaaaa bbbbbb", "aaaaaa bbbbbb"},
		{"white-space:pre", "a  b\n\tcccc d", "a  b\n        cccc d"},
		{"white-space:pre-line", "a  b \n c", "a b\nc"},
		{"white-space:pre-wrap", "a  bbbbbbb   c", "a  bbbbbbb\nc"},
		{"white-space:break-spaces", "aaaa bbbbb c", "aaaa \nbbbbb c"},
		{"word-wrap:break-word", "a bbbbbbbbbbbb", "a\nbbbbbbbbbb\nbb"},
		{"word-break:break-all", "a bbbbbbbbbbbb", "a bbbbbbbb\nbbbb"},
		{"text-transform:uppercase", "é", "É"},
		{"height:14px;overflow:hidden", "a<br/>b", "a"},
	} {
		if got := mustSet(t, div("width:61px;"+c.style, c.html)).words.Text; got != c.want {
			t.Errorf("%s, %q: got %q, want %q", c.style, c.html, got, c.want)
		}
	}
}

func TestLettersArePlaced(t *testing.T) {
	drawIO := func(align, content string) string {
		return div("display:flex;width:40px;height:1px;padding-top:50px;margin-left:10px;"+
			"align-items:unsafe "+align+";justify-content:unsafe "+align,
			div("font-size:0;line-height:normal;text-align:center",
				div("display:inline-block;font-size:10px;line-height:1.5", content)))
	}
	for name, c := range map[string]struct {
		html string
		x, y float64 // of the corner of the cell of X
	}{
		"plain":           {"aX", 6, 2},
		"centred":         {div("text-align:center", "X "), 97, 2},
		"too long":        {div("text-align:right;width:5px", "Xaa"), 0, 2},
		"empty line":      {"a<br/><br/>X", 0, 32},
		"last break":      {"<div>a<br/></div>X", 0, 17},
		"edges":           {div("margin:1px 2px;padding:3px 4px 5px;border:2px solid", "X"), 8, 8},
		"span edges":      {span("padding:9px 2px;margin-right:3px", "a") + "X", 13, 2},
		"no unit":         {div("margin-left:20", "X"), 0, 2},
		"auto margins":    {div("width:50%;margin:auto", "X"), 50, 2},
		"sibling margins": {"<p>a</p><p></p>" + div("margin-top:4px", "<p>X</p>"), 0, 37},
		"negative margin": {"<p>a</p>" + div("margin-top:-4px", "X"), 0, 33},
		"closed margins":  {div("padding-top:1px;margin-top:4px", "<p>X</p>"), 0, 17},
		"block in span":   {"<span> <div>X</div></span>", 0, 2},
		"cell":            {div("display:table-cell;text-align:center", "aaa<br/>X"), 6, 17},
		"narrow table":    {div("display:table;width:6px;text-align:right", "aaa X"), 12, 17},
		"filled table": {div("display:table;width:100%;height:55px",
			div("display:table-cell;text-align:center;vertical-align:middle", "X")), 97, 22},
		"inline block":  {span("display:inline-block", "a<br/>bb") + "X", 12, 17},
		"top aligned":   {span("display:inline-block;vertical-align:top", "a<br/>bb") + "X", 12, 2},
		"lowered":       {"a" + span("vertical-align:sub", "X"), 6, 5},
		"raised":        {span("vertical-align:4px", "a") + "X", 6, 6},
		"list":          {"<ul><li>a<ol><li>X</li></ol></li></ul>", 80, 27},
		"empty item":    {"<ul><li/><li>X</li></ul>", 40, 27},
		"flex start":    {drawIO("flex-start", "X"), 10, 52},
		"flex centre":   {drawIO("center", "aaaaa X"), 27, 52.5},
		"flex end":      {drawIO("flex-end", "X"), 44, 38},
		"flex overflow": {drawIO("center", "Xaaaaaaaaa"), 0, 45},
		"flex gap":      {div("display:inline-flex;gap:1px 9px", "<b>a</b><b>b</b>") + "X", 21, 2},
		"flex grow":     {div("display:flex", span("flex-grow:1", "aaaaa")+"X"), 194, 2},
		"flex shares":   {div("display:flex", span("flex:1", "aaaaa")+span("flex:3", "X")), 50, 2},
		"flex floor":    {div("display:flex", span("flex:1", "aaaaa")+span("flex:99", "X")), 30, 2},
		"flex limit":    {div("display:flex", span("flex:1;max-width:20px", "a")+span("flex:1", "X")), 20, 2},
		"flex rigid":    {div("display:flex", span("width:150px;flex-shrink:0", "a")+span("width:150px", "X")), 150, 2},
		"column":        {div("display:flex;flex-direction:column;gap:4px", "<b>a</b><b>X</b>"), 0, 21},
		"centred column": {div("display:flex;flex-direction:column;height:50px;align-items:center;"+
			"justify-content:center", "<b>aaa</b><b>X</b>"), 97, 27},
		"flex between": {div("display:flex;justify-content:space-between", "<b>a</b> <b>X</b>"), 194, 2},
	} {
		r := mustSet(t, c.html)
		at := strings.Index(r.words.Text, "X")
		i := slices.IndexFunc(r.words.Letters, func(l scene.Letter) bool { return l.Offset == at })
		if got := r.words.Letters[i].Cell.Min; !near(got, geom.Pt(c.x, c.y)) || r.findings.Missing != nil {
			t.Errorf("%s: at %v, want %v, %v; missing %q", name, got, c.x, c.y, r.findings.Missing)
		}
	}
}

func TestShapesArePainted(t *testing.T) {
	red := scene.Colour{R: 255, A: 255}
	for html, want := range map[string]geom.Rect{
		div("background:red;display:table-cell;padding:2px", "ab"):                 geom.XYWH(0, 0, 16, 19),
		div("border:2px solid red;border-radius:4px;width:10px;height:10px", ""):   geom.XYWH(0, 0, 14, 14),
		div("border-bottom:2px solid red;box-sizing:border-box;height:10px", ""):   geom.XYWH(0, 8, 200, 2),
		"a" + span("background-color:red", "bc"):                                   geom.XYWH(6, 2, 12, 11),
		span("text-decoration:underline red", "a<b>b</b>"):                         geom.XYWH(0, 11, 12, 1),
		"<style>svg{text-decoration:underline red}</style>ab":                      geom.XYWH(0, 11, 12, 1),
		div("display:flex;height:40px", div("background:red;min-width:30px", "a")): geom.XYWH(0, 0, 30, 40),
	} {
		got := geom.Nowhere()
		for _, node := range mustSet(t, html).nodes {
			if shape, ok := node.(*scene.Shape); ok && shape.Fill.Paint == red {
				got = got.Union(shape.Box())
			}
		}
		if !near(got.Min, want.Min) || !near(got.Max, want.Max) {
			t.Errorf("%s: red covers %v, want %v", html, got, want)
		}
	}
}

func TestOpacityReachesBlocksInSpans(t *testing.T) {
	group, ok := mustSet(t, span("opacity:0.5", "<p>a</p>")).nodes[0].(*scene.Group)
	if !ok || group.Opacity != 0.5 {
		t.Errorf("got %+v", group)
	}
}

func TestTextCastsShadows(t *testing.T) {
	r := mustSet(t, div("text-shadow:1px 1px red", "<b>a</b>"))
	if group, ok := r.nodes[0].(*scene.Group); !ok || len(group.Filters) != 1 || r.findings.Missing != nil {
		t.Errorf("got %+v", r)
	}
}

func TestBackgroundsStayBehindText(t *testing.T) {
	nodes := mustSet(t, div("height:0", "a")+div("height:20px;background:red", "")).nodes
	if first := nodes[0].(*scene.Shape); first.Fill.Paint == scene.Black {
		t.Error("the text is drawn first")
	}
}

func TestListsCount(t *testing.T) {
	for listStyle, want := range map[string]string{
		"decimal": "704. ", "upper-roman": "DCCIV. ", "lower-alpha": "aab. ", "none": "", "square": "square",
	} {
		if got := new(setter).markerOf(listStyle, 704); got != want {
			t.Errorf("%s: got %q, want %q", listStyle, got, want)
		}
	}
}

func TestWhatIsNotDrawnIsReported(t *testing.T) {
	for html, want := range map[string]string{
		`<i class="fa fa-car"/>a`: "",
		span("fill:red;cursor:pointer;float:none;position:relative;text-indent:0px", "a"): "",
		"<table><tr><td>a</td></tr></table>":                                              "table",
		`<img src="b.png"/>a`:                                                             "img",
		`<svg xmlns="http://www.w3.org/2000/svg"><path/></svg>a`:                          "svg",
		div("position:absolute;left:4px", "a"):                                            "position left",
		div("display:flex;flex-direction:column;height:50px", span("flex:1", "a")):        "flex",
		div("flex:1 1 30%;gap:5%", "a"):                                                   "flex gap",
		div("display:grid", "a"):                                                          "display: grid",
		div("background:linear-gradient(red, blue)", "a"):                                 "background",
		div("border:1px dashed", "a"):                                                     "border-style",
		div("width:min-content", "a"):                                                     "width",
		div("text-decoration:underline wavy", "a"):                                        "text-decoration",
		"a א<b>ב</b>": "right-to-left text",
	} {
		r := mustSet(t, html)
		if got := strings.Join(r.findings.Missing, " "); got != want || !strings.HasPrefix(r.words.Text, "a") {
			t.Errorf("%s: missing %q, want %q; text %q", html, got, want, r.words.Text)
		}
	}
}

func TestDeepNestingIsLaidOut(t *testing.T) {
	for _, display := range []string{"inline-block", "flex", "table", "inline"} {
		html := strings.Repeat(`<div style="display:`+display+`">`, 900) + "a b" + strings.Repeat("</div>", 900)
		if got := mustSet(t, html).words.Text; got != "a b" {
			t.Errorf("%s: got %q", display, got)
		}
	}
}

func TestWorkIsBounded(t *testing.T) {
	html := strings.Repeat("<b>", 900) + strings.Repeat("a<br/>", 1000) + strings.Repeat("</b>", 900)
	if _, err := set(t.Context(), html); err == nil || !strings.Contains(err.Error(), "steps to lay out") {
		t.Errorf("got %v", err)
	}
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := set(ctx, "a"); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

func randomHTML(random *rand.Rand, depth int) (html, letters string) {
	styles := strings.Split("|||display:block|display:inline-block|display:flex|display:table|display:table-cell|"+
		"display:flex;flex-direction:column|flex:1|gap:3px|"+
		"width:9px|padding:3px|margin:-2px auto|white-space:pre-wrap|white-space:break-spaces|white-space:nowrap|"+
		"overflow-wrap:anywhere|vertical-align:bottom|max-width:10%|display:list-item", "|")
	for range random.IntN(5) {
		part := []string{"a", "bc d", " ", "\n", "e-f ", "<br/>"}[random.IntN(6)]
		text := strings.TrimSuffix(part, "<br/>")
		if depth > 0 && random.IntN(2) == 0 {
			part, text = randomHTML(random, depth-1)
			part = span(styles[random.IntN(len(styles))]+";"+styles[random.IntN(len(styles))], part)
		}
		html, letters = html+part, letters+text
	}
	return html, strings.Join(strings.Fields(letters), "")
}

func TestEveryLetterIsSetOnceAndInOrder(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 500 {
		html, want := randomHTML(random, 4)
		words := mustSet(t, html).words
		if got := strings.Join(strings.Fields(words.Text), ""); got != want {
			t.Fatalf("%s: got %q, want %q", html, got, want)
		}
		if size := words.Box().Size(); want != "" && !(size.Length() < math.MaxFloat32) {
			t.Fatalf("%s: size %v", html, size)
		}
	}
}

func FuzzSet(f *testing.F) {
	f.Add(`<ol start="3" type="i"><li>a <font size="+1" color="ff0000">b</font></li></ol><hr size="1"/>`)
	f.Add(div("display:flex;border:1px solid;margin:1px 2%", span("padding:1em;overflow:hidden", "a-b c<br/>d")))
	f.Fuzz(func(t *testing.T, html string) {
		r, err := set(t.Context(), html)
		if err != nil {
			return
		}
		for _, letter := range r.words.Letters {
			if letter.Offset >= len(r.words.Text) || math.IsNaN(letter.Cell.Size().Length()) {
				t.Fatalf("letter %+v of %q", letter, r.words.Text)
			}
		}
	})
}

func BenchmarkSet(b *testing.B) {
	html := div("display:table-cell;max-width:200px;text-align:center", "<span><p>A label <b>in bold</b></p></span>")
	for b.Loop() {
		if _, err := set(b.Context(), html); err != nil {
			b.Fatal(err)
		}
	}
}
