//go:build linux

package main

import (
	"archive/zip"
	"bytes"
	"fmt"
	"image"
	"image/color"
	"maps"
	"path/filepath"
	"slices"

	"github.com/disintegration/imaging"
	"golang.org/x/image/font"
	"golang.org/x/image/font/gofont/goregular"
	"golang.org/x/image/font/opentype"
	"golang.org/x/image/math/fixed"
)

// documents are like [files]. Few are damaged, since their calls are rare and each kind must succeed.
type documents struct {
	pages, markdown, screenshots, recordings, office, contracts, inZips []string

	rewritePage func()
}

const rewrittenPage = "site/rewritten.html"

func (m maker) documents() (d documents) {
	const page = `<!doctype html><link rel="stylesheet" href="style.css"><h1>Total %d</h1><img src="quarters.png">` +
		`<img src="missing.png"><script>setTimeout(() => document.body.append("Ready"), 20)</script>`
	version := 0
	d.rewritePage = func() {
		version++
		m.write(rewrittenPage, fmt.Appendf(nil, page, version))
	}
	d.rewritePage()
	m.write("site/index.html", fmt.Appendf(nil, page, 0))
	m.write("site/faulty.html", []byte(`<p style="height:1200px">Total<script>alert(1); absent()</script><table><tr`))
	m.write("site/style.css", []byte("h1 { color: teal }"))
	m.write("site/quarters.png", fixture("quarters.png"))
	m.write("site/README.md", []byte("# Total\n\n| a | b |\n|---|---|\n| 1 | 2 |\n\n![](quarters.png)\n"))
	m.write("site/flow.mmd", []byte("graph TD; a-->b"))
	d.pages = []string{"site/index.html", "site/index.html", "site/faulty.html"}
	d.markdown = []string{"site/README.md", "site/README.md", "site/flow.mmd"}

	d.screenshots = m.copies("screen.png", screenshot("Total 12"))
	still := filepath.Join(m.work, d.screenshots[0])
	recording := m.video("screen.mp4", "-loop", "1", "-t", "1", "-r", "2", "-i", still)
	m.write("cut.mp4", m.cut(recording))
	d.recordings = []string{"screen.mp4", "screen.mp4", "screen.mp4", "cut.mp4"}

	d.office = slices.Concat(m.copies("report.docx", wordFile("Total 10")), m.copies("sums.xlsx", workbook("Total")))
	m.write("papers/draft.docx", wordFile("The total is 10"))
	m.write("papers/final.docx", wordFile("The total is 12"))
	m.write("papers/sums.xlsx", workbook("Total"))
	m.write("papers/final.pdf", textPDF("Total 12"))
	m.write("papers/cut.docx", m.cut(wordFile("Total")))
	d.contracts = []string{"papers/draft.docx", "papers/final.docx"}

	picture := string(fixture("quarters.png"))
	for _, name := range m.copies("run.zip", zipOf(map[string]string{
		"shots/1.png": picture, "shots/2.jpg": string(fixture("quarters.jpg")), "a.pdf": string(fixture("pages.pdf")),
		"inner.zip": string(zipOf(map[string]string{"3.png": picture})),
	})) {
		for _, member := range []string{"", "/shots/1.png", "/shots/*", "/a.pdf", "/inner.zip/3.png", "/none.png"} {
			d.inZips = append(d.inZips, name+member)
		}
	}
	return d
}

func screenshot(label string) []byte {
	screen := imaging.New(192, 64, color.White)
	face := must(opentype.NewFace(must(opentype.Parse(goregular.TTF)), &opentype.FaceOptions{Size: 24, DPI: 72}))
	(&font.Drawer{Dst: screen, Src: image.Black, Face: face, Dot: fixed.P(20, 40)}).DrawString(label)
	var file bytes.Buffer
	must(0, imaging.Encode(&file, screen, imaging.PNG))
	return file.Bytes()
}

func zipOf(members map[string]string) []byte {
	var file bytes.Buffer
	w := zip.NewWriter(&file)
	for _, name := range slices.Sorted(maps.Keys(members)) {
		must(must(w.Create(name)).Write([]byte(members[name])))
	}
	must(0, w.Close())
	return file.Bytes()
}

const (
	schemas   = "http://schemas.openxmlformats.org/"
	relations = schemas + "officeDocument/2006/relationships"
)

func relationship(kind, target string) string {
	return `<Relationships xmlns="` + schemas + `package/2006/relationships"><Relationship Id="r1" Type="` +
		relations + "/" + kind + `" Target="` + target + `"/></Relationships>`
}

func officeFile(mainPart, mainType string, parts map[string]string) []byte {
	parts["_rels/.rels"] = relationship("officeDocument", mainPart)
	parts["[Content_Types].xml"] = `<Types xmlns="` + schemas + `package/2006/content-types">
		<Default Extension="rels" ContentType="application/vnd.openxmlformats-package.relationships+xml"/>
		<Override PartName="/` + mainPart + `" ContentType="application/vnd.openxmlformats-officedocument.` +
		mainType + `.main+xml"/></Types>`
	return zipOf(parts)
}

func wordFile(text string) []byte {
	return officeFile("word/document.xml", "wordprocessingml.document", map[string]string{
		"word/document.xml": `<w:document xmlns:w="` + schemas + `wordprocessingml/2006/main"><w:body><w:p><w:r><w:t>` +
			text + `</w:t></w:r></w:p></w:body></w:document>`,
	})
}

func workbook(text string) []byte {
	const namespace = ` xmlns="` + schemas + `spreadsheetml/2006/main"`
	return officeFile("xl/workbook.xml", "spreadsheetml.sheet", map[string]string{
		"xl/workbook.xml": `<workbook` + namespace + ` xmlns:r="` + relations +
			`"><sheets><sheet name="Sums" sheetId="1" r:id="r1"/></sheets></workbook>`,
		"xl/_rels/workbook.xml.rels": relationship("worksheet", "sheet.xml"),
		"xl/sheet.xml": `<worksheet` + namespace + `><sheetData><row r="1"><c r="A1" t="inlineStr"><is><t>` + text +
			`</t></is></c><c r="B1"><v>12</v></c></row></sheetData></worksheet>`,
	})
}
