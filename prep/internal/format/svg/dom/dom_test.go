package dom

import (
	"bytes"
	"compress/gzip"
	"context"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"strings"
	"testing"
	"unicode/utf16"
	"unicode/utf8"

	"viewimage/env/fault"
	"viewimage/prep/internal/xmltree"
)

func gzipped(text string) string {
	var packed bytes.Buffer
	w, _ := gzip.NewWriterLevel(&packed, gzip.BestSpeed)
	_, _ = w.Write([]byte(text))
	w.Close()
	return packed.String()
}

func wide(order binary.ByteOrder, text string) string {
	data, _ := binary.Append(nil, order, utf16.Encode([]rune(text)))
	return string(data)
}

func declaring(encoding string) string { return `<?xml version="1.0" encoding="` + encoding + `"?>` }

func withDTD(subset, content string) string {
	return "<!DOCTYPE svg [" + subset + "]><svg>" + content + "</svg>"
}

// multiplying uses an entity that holds others, some times over at each level.
func multiplying(text string, times, levels int) string {
	subset := `<!ENTITY e0 "` + text + `">`
	for i := range levels {
		subset += fmt.Sprintf(`<!ENTITY e%d "%s">`, i+1, strings.Repeat(fmt.Sprintf("&e%d;", i), times))
	}
	return withDTD(subset, fmt.Sprintf("&e%d;", levels))
}

type sample struct{ file, want string }

func readable() map[string]sample {
	const plain, latin = "<svg>é</svg>", "<svg>\xe9</svg>"
	const dtd = `<!DOCTYPE svg PUBLIC "-//W3C//DTD SVG 1.1//EN" "a>[b.dtd">`
	return map[string]sample{
		"a mark":                {"\ufeff" + plain, "é"},
		"a mark wins":           {"\ufeff" + declaring("ISO-8859-1") + plain, "é"},
		"UTF-16":                {wide(binary.BigEndian, "\ufeff"+declaring("UTF-16")+plain), "é"},
		"UTF-16 from Windows":   {wide(binary.LittleEndian, "\ufeff"+declaring("UTF-16")+plain), "é"},
		"UTF-16 in name only":   {declaring("unicode") + plain, "é"},
		"Latin-1":               {declaring("iso-8859-1") + latin, "é"},
		"Latin-1 in an entity":  {declaring("latin1") + withDTD("<!ENTITY e '\xe9'>", "&e;"), "é"},
		"Shift JIS":             {declaring("Shift_JIS") + "<svg>\x82\xa0</svg>", "あ"},
		"XML 1.1":               {"\n<?xml version='1.1'?>" + plain, "é"},
		"gzip with padding":     {gzipped(plain) + "\x00\x00\x00", "é"},
		"a DOCTYPE":             {"<!-- <a> -->" + dtd + "<?a b?>" + plain, "é"},
		"a long licence":        {"<!--" + strings.Repeat("words ", 9000) + "-->" + plain, "é"},
		"a prefix":              {`<a-b:svg xmlns:a-b="` + SVGAddress + `">é</a-b:svg>`, "é"},
		"references":            {"<svg>&#233;&#xE9;&lt;&nbsp;<![CDATA[&lt;]]></svg>", "éé<\u00a0&lt;"},
		"space only in text":    {"<svg> <g> </g><text><a>a</a> <a>b</a></text></svg>", "a b"},
		"entities in entities":  {multiplying("a&amp;", 2, 2), "a&a&a&a&"},
		"markup in an entity":   {withDTD(`<!ENTITY e "<g id='a'>b</g>">`, "&e;<![CDATA[&e;]]>"), "b&e;"},
		"quotes in an entity":   {withDTD(`<!ENTITY e "'">`, "<g id='&e;'>&e;</g>"), "'"},
		"the first declaration": {withDTD(`<!--<!ENTITY e "a">--><!ENTITY e "b"><!ENTITY e "c">`, "&e;"), "b"},
		"an unused file":        {withDTD(`<!ENTITY e SYSTEM "a.txt"><!ENTITY % p "">%p;`, "a<!--&e;-->"), "a"},
		"the deepest":           {strings.Repeat("<svg>", MaxDepth) + strings.Repeat("</svg>", MaxDepth), ""},
	}
}

func TestFilesAsTheyAreSaved(t *testing.T) {
	for name, c := range readable() {
		tree, err := Parse(t.Context(), []byte(c.file))
		if err != nil {
			t.Errorf("%s: %v", name, err)
		} else if got := tree.Root.Content(); got != c.want || !Is([]byte(c.file)) {
			t.Errorf("%s: got %q, want %q; Is gives %v", name, got, c.want, Is([]byte(c.file)))
		}
	}
}

func TestOtherFilesAreNotSVG(t *testing.T) {
	for _, file := range []string{
		"", "<svgx>", "see <svg>", "<!-- <svg> ", "<!--a--><html><!--b--><svg>", "<?a?><html><?b?><svg>", gzipped("a"),
	} {
		if Is([]byte(file)) {
			t.Errorf("%q is taken for SVG", file)
		}
	}
}

func TestErrorsNameTheirCause(t *testing.T) {
	packed := gzipped("<svg></svg>")
	for file, want := range map[string]string{
		"<svg><g>":                   io.ErrUnexpectedEOF.Error(),
		`<svg a="`:                   io.ErrUnexpectedEOF.Error(),
		packed[:len(packed)-9]:       io.ErrUnexpectedEOF.Error(),
		packed[:len(packed)-1] + "x": "gzip data is damaged",
		"<svg>\n<g></svg>":           "line 2: an end tag",
		"<svg>R&D </svg>":            "write &amp;",
		"<svg>&secret;</svg>":        "no known entity",
		"<svg>\xe9 </svg>":           "not UTF-8",
		"<svg>\x1b</svg>":            "control character",
		"<svg><!-- a -- b --></svg>": "comment has --",
		`<svg a="" b="" a=""/>`:      "repeated",
		`<svg><secret:g/></svg>`:     "no xmlns",
		`<svg xmlns="secret"/>`:      "namespace",

		"<?xml\nversion='1.0'?>\n<svg secret/>":              "line 3",
		withDTD(`<!ENTITY e SYSTEM "secret">`, "&e;"):        "names another file",
		withDTD(`<!ENTITY a "&b;"><!ENTITY b "&a;">`, "&a;"): "refers to itself",
	} {
		_, err := Parse(t.Context(), []byte(file))
		if err == nil || !strings.Contains(err.Error(), want) || strings.Contains(err.Error(), "secret") {
			t.Errorf("%q: got %v, want %q and no word of the file's", file, err, want)
		}
	}
}

func TestLimits(t *testing.T) {
	if testing.Short() {
		t.Skip("the files are large")
	}
	spaces := strings.Repeat(" ", maxBytes)
	for _, c := range []sample{
		{"<svg/>" + spaces, "may have 64 MiB"},
		{gzipped("<svg/>" + spaces), "may have 64 MiB"},
		{"<svg>" + strings.Repeat("<g/>", maxElements), "500000 elements"},
		{"<svg>" + strings.Repeat("a<?b?>", maxTextRuns+1), "runs of text"},
		{"<svg" + strings.Repeat(` a=""`, maxAttributes+1), "attributes"},
		{"<svg>" + strings.Repeat("<g>", MaxDepth), "1000 deep"},
		{multiplying(spaces[:1<<16], 10, 4), "entities come to over 64 MiB"},
		{multiplying("", 10, 9), "use its entities"},
		{multiplying("a", 1, maxEntityDepth), "entities 16 deep"},
	} {
		_, err := Parse(t.Context(), []byte(c.file))
		if !errors.Is(err, fault.TooLarge) || !strings.Contains(err.Error(), c.want) {
			t.Errorf("got %v, want %q", err, c.want)
		}
	}
}

func TestCancel(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := Parse(ctx, []byte("<svg/>")); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

func TestNamespacesAndLinks(t *testing.T) {
	tree, err := Parse(t.Context(), []byte(`<?xml-stylesheet href="a.css"?><svg xmlns:l="`+XLinkAddress+`">
		<g id="other" xmlns="a"/><g id="a b" class=" c`+"\n"+`d "/><path id="a b"/><g id=""/>
		<foreignObject><p id="html"><svg id="inner"/></p></foreignObject>
		<use id="old" l:href="#a%20b"/><use id="both" href=" #html " xlink:href="#other"/></svg>`))
	if err != nil {
		t.Fatal(err)
	}
	for id, want := range map[string]xmltree.Space{"other": Other, "a b": SVG, "html": HTML, "inner": SVG} {
		if got := tree.ByID(id).Space; got != want {
			t.Errorf("%s is in space %d, want %d", id, got, want)
		}
	}
	if old := tree.Target(tree.ByID("old")); !old.Is("g") || old.Attr("class") != "c d" {
		t.Errorf("xlink:href leads to %v", old)
	}
	if tree.Target(tree.ByID("both")) != tree.ByID("html") || !tree.LinkedSheet {
		t.Error("href does not win, or the linked sheet is not seen")
	}
	for link, leaves := range map[string]bool{"": false, "#": false, "data:,a": false, "data:a": true, "a#html": true} {
		if LeavesFile(link) != leaves || tree.Find(link) != nil {
			t.Errorf("%q: LeavesFile gives %v, and Find %v", link, LeavesFile(link), tree.Find(link))
		}
	}
}

func FuzzParse(f *testing.F) {
	for _, c := range readable() {
		if len(c.file) < 1000 {
			f.Add([]byte(c.file))
		}
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		before := bytes.Clone(data)
		Is(data)
		tree, err := Parse(t.Context(), data)
		if !bytes.Equal(data, before) {
			t.Fatal("the input was changed")
		}
		if err != nil {
			return
		}
		if !tree.Root.Is("svg") || !utf8.ValidString(tree.Root.Content()) {
			t.Fatalf("the root is %q, with the text %q", tree.Root.Name, tree.Root.Content())
		}
		for e := range tree.Root.All() {
			if id, _ := e.Lookup("id"); id != "" && tree.ByID(id) == nil || (e.Parent == nil) != (e == tree.Root) {
				t.Fatalf("%v is not tied into the tree", e)
			}
		}
	})
}
