package unlink

import (
	"archive/zip"
	"bytes"
	"compress/gzip"
	"context"
	"encoding/base64"
	"errors"
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"viewimage/prep/caveat"
	"viewimage/prep/internal/container/archive"
	"viewimage/prep/internal/document"
	"viewimage/prep/internal/testkit"
)

const (
	pngStart  = "\x89PNG\r\n\x1a\n"
	wmfStart  = "\xd7\xcd\xc6\x9a"
	linkedSVG = `<svg><image href="file:///SECRET"/></svg>`

	begin    = `<w:r><w:fldChar w:fldCharType="begin"/></w:r>`
	separate = `<w:r><w:fldChar w:fldCharType="separate"/></w:r>`
	end      = `<w:r><w:fldChar w:fldCharType="end"/></w:r>`
)

// copied returns all the content of the copy of a zip, given as pairs of a name and its content.
func copied(ctx context.Context, pairs ...string) (content string, removed bool, err error) {
	var original bytes.Buffer
	w := zip.NewWriter(&original)
	for i := 0; i < len(pairs); i += 2 {
		testkit.Must(testkit.Must(w.CreateHeader(&zip.FileHeader{Name: pairs[i]})).Write([]byte(pairs[i+1])))
	}
	if err := w.Close(); err != nil {
		return "", false, err
	}
	data, caveats, err := Copy(ctx, testkit.Must(archive.Open(ctx, document.InMemory(original.Bytes()))), nil)
	removed = slices.Contains(caveats, caveat.LinksRemoved)
	if err != nil {
		return "", false, err
	}
	zipped := testkit.Must(archive.Open(ctx, document.InMemory(data)))
	for _, file := range zipped.Files {
		content += string(testkit.Must(zipped.Read(ctx, file)))
	}
	return content, removed, nil
}

func gzipped(text string) string {
	var out bytes.Buffer
	w := gzip.NewWriter(&out)
	testkit.Must(w.Write([]byte(text)))
	_ = w.Close()
	return out.String()
}

func instruction(text string) string { return `<w:r><w:instrText>` + text + `</w:instrText></w:r>` }
func encoded(text string) string     { return base64.StdEncoding.EncodeToString([]byte(text)) }

var links = []string{
	`<Relationship Id="a" Type="x/image" Target="file:///SECRET" TargetMode="External"/>`,
	`<q:Relationship Id="a" Type="x/image" Target="../../SECRET"/>`,
	`<w:altChunk r:id="SECRET"/>`,
	`<a:blip r:link="SECRET"/>`,
	`<v:imagedata src="/SECRET" o:href="SECRET"/>`,
	`<w:fldSimple w:instr="includetext SECRET"><w:r/></w:fldSimple>`,
	begin + instruction(" INCLUDE") + instruction("PICTURE SECRET") + separate + end,
	begin + `<w:r><w:t>DDEAUTO SECRET</w:t></w:r>` + end,
	begin + instruction("IF ") + begin + instruction("LINK SECRET") + end + end,
	`<f>WEBSERVICE("SECRET")</f>`,
	`<f>WEB<!-- -->SERVICE<![CDATA[("SECRET")]]></f>`,
	`<f>WEBSERVIC_x0045_("SECRET")</f>`,
	`<f>[1]SECRET!A1</f>`,
	`<f>'/tmp/[SECRET.xlsx]S'!A1</f>`,
	`<f>soffice|SECRET!A1</f>`,
	`<f>NEWFUNCTION("SECRET")</f>`,
	`<definedName>INDIRECT(A1&amp;"SECRET")</definedName>`,
	`<connection name="SECRET"/>`,
	`<t:table-cell t:formula="of:=['SECRET'#$S.A1]"/>`,
	`<s:map s:condition="is-true-formula(DDE(&quot;SECRET&quot;))"/>`,
	`<text:section-source x:href="SECRET"/>`,
	`<d:image x:href="Pictures/../../SECRET"/>`,
	`<d:image x:href="&#102;ile:///SECRET"/>`,
	`<d:object x:href="../SECRET"/>`,
	`<d:floating-frame x:href="SECRET"/>`,
	`<unknown where="file:///SECRET"/>`,
	`<style>@import "SECRET";</style>`,
	`<path fill="url(SECRET#a)"/>`,
	linkedSVG,
}

func TestLinksAreRemoved(t *testing.T) {
	utf16 := unicode.UTF16(unicode.BigEndian, unicode.UseBOM).NewEncoder()
	for _, link := range links {
		part := "<root>" + link + "<kept/></root>"
		for _, form := range []string{
			part, gzipped(part), testkit.Must(utf16.String(part)), `<?xml version="1.0" encoding="ISO-8859-1"?>` + part,
		} {
			got, removed, err := copied(t.Context(), "any/name.png", form)
			if err != nil || !removed || strings.Contains(got, "SECRET") || !strings.Contains(got, "<kept/>") {
				t.Errorf("%s became %q; removed: %t, error: %v", link, got, removed, err)
			}
		}
	}
}

func TestInlinePicturesAreCleaned(t *testing.T) {
	clean := encoded(`<?xml version="1.0" encoding="UTF-8"?>` + "\n<svg><image/></svg>")
	for _, part := range []string{
		`<o:binary-data>` + encoded(linkedSVG) + `</o:binary-data>`,
		`<image href="data:image/png;base64,` + encoded(gzipped(linkedSVG)) + `"/>`,
	} {
		if got, removed, err := copied(t.Context(), "a.xml", part); !removed || !strings.Contains(got, clean) {
			t.Errorf("%s became %q, %v", part, got, err)
		}
	}
}

func TestOrdinaryContentStaysWithoutANote(t *testing.T) {
	for part, want := range map[string]string{
		`<Relationship Id="a" Type="x/image" Target="Pictures/a.png"/>`:           `Target="Pictures/a.png"`,
		`<Relationship Id="a" Type="x/hyperlink" Target="https://a.invalid"/>`:    `Target="about:blank"`,
		`<d:image x:href="Pictures/a.png"/>`:                                      `"Pictures/a.png"`,
		`<d:object x:href="./Object 1"/>`:                                         `"./Object 1"`,
		`<p:oleObj r:id="a"><p:pic/></p:oleObj>`:                                  `<p:oleObj><p:pic/>`,
		`<f>IF(A1="a|b (c)",'My (1)'!A1,_xlfn.STDEV.S(T[Price (net)]))</f>`:       `STDEV.S(T[Price (net)])`,
		`<t:table-cell t:formula="of:=SUM([$'A b'.A1:.A3])"/>`:                    `SUM(`,
		`<p:event-listener p:action="show" x:href="https://a.invalid"/>`:          `"https://a.invalid"`,
		`<p:event-listener p:action="show" x:href="../a.odp" s:macro-name="a"/>`:  `"about:blank"/>`,
		`<o:event-listeners><event-listener macro-name="a"/></o:event-listeners>`: `<o:event-listeners></o:event`,
		`<v:shape><![if gte mso 9]><v:fill/><![endif]></v:shape>`:                 `<v:shape><v:fill/></v:shape>`,
		`<font><name val="Wingdings"/></font>`:                                    `<charset val="2"/>`,
		`<div>a<br>b</div>`:                                                       `a<br>b</br>`,
		`<use href="#a" fill="url(#b)"/>`:                                         `href="#a" fill="url(#b)"`,
		begin + instruction(" PA") + instruction("GE") + end:                      `"preserve"> PAGE </w:instrText>`,
		begin + instruction("FILENAME") + separate + "<w:t>a</w:t>" + end:         `<w:r></w:r><w:t>a</w:t>`,
	} {
		got, removed, err := copied(t.Context(), "_rels/.rels", "<root>"+part+"</root>")
		if strings.Contains(part, "Pictures") || strings.Contains(part, "Object") {
			got, removed, err = copied(t.Context(), "content.xml", part,
				"Pictures/a.png", pngStart, "Object 1/content.xml", "<a/>")
		}
		if err != nil || removed || !strings.Contains(got, want) {
			t.Errorf("%s became %q; removed: %t, error: %v", part, got, removed, err)
		}
	}
}

func TestEmbeddedFilesAreEmptied(t *testing.T) {
	got, removed, err := copied(t.Context(), "embeddings/a.xlsx", "PK\x03\x04SECRET", "vba.bin", "\xd0\xcfSECRET")
	if got != "" || removed || err != nil {
		t.Errorf("got %q; removed: %t, error: %v", got, removed, err)
	}
}

func TestWhatCannotBeChecked(t *testing.T) {
	for name, pairs := range map[string][]string{
		"a repeated name":     {"a.xml", "<a/>", "A.xml", "<a/>"},
		"a name that escapes": {"../a.xml", "<a/>"},
		"broken XML":          {"a.xml", "<a><b></a>"},
		"an entity":           {"a.xml", `<!DOCTYPE a [<!ENTITY e SYSTEM "x">]><a>&e;</a>`},
		"an unknown encoding": {"a.xml", `<?xml version="1.0" encoding="utf-7"?><a/>`},
		"deep XML":            {"a.xml", strings.Repeat("<a>", 999) + strings.Repeat("</a>", 999)},
		"SVG in a metafile":   {"a.wmf", wmfStart + linkedSVG},
		"SVGZ in a metafile":  {"a.wmf", wmfStart + gzipped(strings.Repeat(linkedSVG, 9))},
		"gzip within gzip":    {"a", gzipped(gzipped(gzipped(linkedSVG)))},
	} {
		if _, _, err := copied(t.Context(), pairs...); !errors.Is(err, ErrUnsure) {
			t.Errorf("%s: %v", name, err)
		}
	}
	_, _, err := copied(t.Context(), "META-INF/manifest.xml", "<m><e><m:encryption-data/></e></m>")
	if !errors.Is(err, ErrEncrypted) {
		t.Errorf("an encrypted file: %v", err)
	}
}

// FuzzCopy checks that the XML which is written parses, and holds no element or address that leads out.
func FuzzCopy(f *testing.F) {
	for _, link := range links {
		f.Add("<root>" + link + "</root>")
	}
	f.Add(wmfStart + "EMF+\x08\x40\x00\x80\x0c\x00\x00\x00\x00\x00\x00\x00")
	f.Fuzz(func(t *testing.T, part string) {
		got, _, err := copied(t.Context(), "part", part)
		if err != nil || !strings.HasPrefix(got, "<") {
			return
		}
		root, err := parse([]byte(got))
		if err != nil {
			t.Fatalf("%q became %q: %v", part, got, err)
		}
		for n := range root.All() {
			address := attribute(n, "href")
			if linkElements[n.Name] || strings.HasPrefix(address, "/") || strings.HasPrefix(address, "file:") {
				t.Fatalf("%q became %q", part, got)
			}
		}
	})
}

func TestAnAddInsOwnDataIsLeftOut(t *testing.T) {
	if got, _, err := copied(t.Context(), "xl/customProperty1.bin", "<open>"); got != "" || err != nil {
		t.Errorf("got %q, %v", got, err)
	}
}

func TestAWorkbooksAxisTakesItsCellsFormat(t *testing.T) {
	const axis = `<catAx><numFmt formatCode="General" sourceLinked="1"/></catAx>`
	for part, stays := range map[string]bool{"xl/charts/a.xml": false, "ppt/charts/a.xml": true} {
		content, _, err := copied(t.Context(), part, axis)
		if err != nil || strings.Contains(content, "numFmt") != stays {
			t.Errorf("%s: got %q, %v", part, content, err)
		}
	}
}
