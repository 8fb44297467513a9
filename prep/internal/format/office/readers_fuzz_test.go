package office_test

import (
	"archive/zip"
	"bytes"
	"context"
	"testing"

	"viewimage/prep/internal/container/archive"
	"viewimage/prep/internal/document"
	"viewimage/prep/internal/format/office/slides"
	"viewimage/prep/internal/format/office/word"
	"viewimage/prep/internal/testkit"
	"viewimage/prep/internal/text"
)

// fuzzReader makes a file in which every relationship leads to one part, which so plays all the roles.
func fuzzReader(f *testing.F, read func(context.Context, *archive.Archive) (*document.Text, error), types ...string) {
	links := "<Relationships>"
	for _, kind := range append(types, "officeDocument", "theme", "comments") {
		links += `<Relationship Id="` + kind + `" Type="` + kind + `" Target="/main.xml"/>`
	}
	links += "</Relationships>"
	f.Fuzz(func(t *testing.T, main string) {
		var file bytes.Buffer
		w := zip.NewWriter(&file)
		parts := map[string]string{"_rels/.rels": links, "_rels/main.xml.rels": links, "main.xml": main}
		for name, part := range parts {
			testkit.Must(testkit.Must(w.CreateHeader(&zip.FileHeader{Name: name})).Write([]byte(part)))
		}
		testkit.Must(0, w.Close())
		got, err := read(t.Context(), testkit.Must(archive.Open(t.Context(), document.InMemory(file.Bytes()))))
		if err != nil {
			return
		}
		pages := testkit.Must(got.Pages(t.Context(), 0, got.Count))
		if len(pages) == 0 || len(pages) != got.Count {
			t.Fatalf("got %d pages, want %d and at least one", len(pages), got.Count)
		}
		for _, page := range pages {
			text.Markdown(page, true)
		}
		testkit.Must(got.Outline(t.Context()))
	})
}

const graphicSeeds = `<chart><plotArea><ser><cat><pt idx="1">a</pt></cat>
	<val><formatCode>0%</formatCode><pt>1</pt></val>
	</ser></plotArea></chart><ptLst><pt modelId="1" type="doc"><t><p><r><t>a</t></r></p></t></pt></ptLst>
	<cxnLst><cxn srcId="1" destId="1"/></cxnLst>`

func FuzzWord(f *testing.F) {
	const definitions = `<style styleId="a"><name val="heading 1"/><basedOn val="a"/></style><num numId="1">
		<abstractNumId val="1"/></num><abstractNum abstractNumId="1"><lvl ilvl="0"><start val="3"/>
		<numFmt val="lowerLetter"/><lvlText val="%1."/></lvl></abstractNum>
		<note id="1"><p><r><footnoteReference id="2"/><commentReference id="1"/><t>n</t></r></p></note><note id="2"/>`
	for _, body := range []string{
		`<p><pPr><pStyle val="a"/><numPr><numId val="1"/></numPr><rPr><del/></rPr></pPr><r><t>a</t><br type="page"/>
			<footnoteReference id="1"/><sym font="Symbol" char="F0B3"/></r></p>
			<sectPr><headerReference type="default" r:id="theme"/></sectPr>`,
		`<tbl><tr><tc><tcPr><gridSpan val="2"/></tcPr>
			<p><r><rPr><color val="FFFFFF"/></rPr><t>a</t></r></p></tc></tr></tbl>`,
		`<p><r><fldChar fldCharType="begin"><ffData><ddList><result val="1"/></ddList></ffData></fldChar>
			<instrText>HYPERLINK \l "a"</instrText><fldChar fldCharType="end"/></r>
			<oMath><f><num><r><t>1</t></r></num></f></oMath><sdt><sdtPr><checkbox/></sdtPr></sdt></p>`,
		`<p><r><drawing><anchor><graphic><graphicData uri="chart"><chart r:id="theme"/></graphicData></graphic></anchor>
			</drawing><pict><txbxContent><p/></txbxContent></pict></r></p>`,
	} {
		f.Add("<document>" + definitions + graphicSeeds + "<body>" + body + "</body></document>")
	}
	fuzzReader(f, word.Read, "styles", "numbering", "footnotes", "endnotes", "settings")
}

func FuzzSlides(f *testing.F) {
	for _, shapes := range []string{
		`<grpSp><grpSpPr><xfrm><off x="1"/><ext cx="5" cy="5"/><chExt cx="2" cy="2"/></xfrm></grpSpPr><sp><nvSpPr><nvPr>
			<ph/></nvPr></nvSpPr><spPr><xfrm><off/><ext cx="9"/></xfrm></spPr><txBody><p><pPr lvl="1">
			<buAutoNum type="romanLcPeriod"/></pPr><r><rPr sz="900" baseline="3"><solidFill><prstClr val="white"/>
			</solidFill></rPr><t>1</t></r></p></txBody></sp><pic/></grpSp>`,
		`<graphicFrame><graphic><graphicData>
			<tbl><tr><tc hMerge="1"/><tc/></tr></tbl></graphicData></graphic></graphicFrame>
			<graphicFrame><graphic><graphicData uri="diagram">
			<relIds dm="theme"/></graphicData></graphic></graphicFrame>`,
	} {
		f.Add(`<presentation><sldIdLst><sldId r:id="theme"/></sldIdLst><sldSz cx="9" cy="9"/><cm><text>c</text></cm>` +
			graphicSeeds + "<cSld><spTree>" + shapes + "</spTree></cSld></presentation>")
	}
	fuzzReader(f, slides.Read, "slideLayout", "slideMaster", "notesSlide")
}
