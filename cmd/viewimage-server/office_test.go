package main

import (
	"archive/zip"
	"bytes"
	"fmt"
	"image"
	"image/color"
	"image/draw"
	"image/png"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"
)

const (
	officeRelations = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
	officeSchemas   = "http://schemas.openxmlformats.org/"
	drawingPrefixes = ` xmlns:r="` + officeRelations + `" xmlns:a="` + officeSchemas + `drawingml/2006/main"`
)

// officeMark is the colour of everything that lies outside a document, and officeOwn that of its own content.
var officeMark, officeOwn = color.RGBA{255, 0, 255, 255}, color.RGBA{0, 160, 0, 255}

func officeFile(t testing.TB, name string, parts map[string]string) string {
	var out bytes.Buffer
	w := zip.NewWriter(&out)
	for _, part := range slices.Backward(slices.Sorted(maps.Keys(parts))) {
		must(must(w.Create(part)).Write([]byte(parts[part])))
	}
	check(t, w.Close())
	return write(t, filepath.Join(tempDir(t), name), out.Bytes())
}

// officeLinks makes a part of relationships, numbered from r1, from pairs of a type and a target.
func officeLinks(pairs ...string) string {
	text := `<Relationships xmlns="` + officeSchemas + `package/2006/relationships">`
	for i := 0; i < len(pairs); i += 2 {
		mode := ""
		if strings.Contains(pairs[i+1], ":") {
			mode = ` TargetMode="External"`
		}
		text += fmt.Sprintf(`<Relationship Id="r%d" Type="%s/%s" Target="%s"%s/>`,
			i/2+1, officeRelations, pairs[i], pairs[i+1], mode)
	}
	return text + `</Relationships>`
}

func openXMLFile(t testing.TB, name, mainPart, mainType string, parts map[string]string) string {
	parts["_rels/.rels"] = officeLinks("officeDocument", mainPart)
	parts["[Content_Types].xml"] = `<Types xmlns="` + officeSchemas + `package/2006/content-types">
		<Default Extension="rels" ContentType="application/vnd.openxmlformats-package.relationships+xml"/>
		<Default Extension="xml" ContentType="application/xml"/><Default Extension="png" ContentType="image/png"/>
		<Override PartName="/` + mainPart + `" ContentType="application/vnd.openxmlformats-officedocument.` +
		mainType + `.main+xml"/></Types>`
	return officeFile(t, name, parts)
}

func wordFile(t *testing.T, body string, parts map[string]string) string {
	parts["word/document.xml"] = `<w:document xmlns:w="` + officeSchemas + `wordprocessingml/2006/main"` +
		drawingPrefixes + `><w:body><w:p>` + body + `</w:p></w:body></w:document>`
	return openXMLFile(t, "a.docx", "word/document.xml", "wordprocessingml.document", parts)
}

func wordPicture(source string) string {
	const size = `cx="1800000" cy="1800000"`
	return `<w:r><w:drawing><inline xmlns="` + officeSchemas + `drawingml/2006/wordprocessingDrawing">
		<extent ` + size + `/><docPr id="1" name="p"/><a:graphic>
		<a:graphicData uri="` + officeSchemas + `drawingml/2006/picture">
		<pic xmlns="` + officeSchemas + `drawingml/2006/picture"><blipFill><a:blip ` + source + `/></blipFill>
		<spPr><a:xfrm><a:off x="0" y="0"/><a:ext ` + size + `/></a:xfrm><a:prstGeom prst="rect"/></spPr></pic>
		</a:graphicData></a:graphic></inline></w:drawing></w:r>`
}

func officeSwatch(c color.Color) string {
	m := image.NewRGBA(image.Rect(0, 0, 64, 64))
	draw.Draw(m, m.Rect, image.NewUniform(c), image.Point{}, draw.Src)
	var out bytes.Buffer
	_ = png.Encode(&out, m)
	return out.String()
}

func showsColour(m image.Image, want color.RGBA) bool {
	near := func(a uint32, b uint8) bool { return max(int(a>>8)-int(b), int(b)-int(a>>8)) < 12 }
	for y := range m.Bounds().Dy() {
		for x := range m.Bounds().Dx() {
			if r, g, b, _ := m.At(x, y).RGBA(); near(r, want.R) && near(g, want.G) && near(b, want.B) {
				return true
			}
		}
	}
	return false
}

func outsideFile(t *testing.T, name, content string) string {
	return "file://" + filepath.ToSlash(write(t, filepath.Join(tempDir(t), name), []byte(content)))
}

func needLibreOffice(t *testing.T) {
	heavy(t)
	needPrograms(t, "soffice")
}

func TestOfficeLetter(t *testing.T) {
	needLibreOffice(t)
	letter := shared(t, "field/letter.docx")
	c := start(t).initialize("test")
	r := c.view(letter)
	size := r.picture(t).Bounds().Size()
	if size.X*110/85-size.Y > 2 || size.Y-size.X*110/85 > 2 || strings.Contains(r.notes(), "links") {
		t.Errorf("want a letter-size page and no warning, got %v and %q", size, r.notes())
	}
	wantParts(t, r.Line, `"docx"`)
	wantParts(t, c.call("read_document", object{"path": letter}).text(), "Quarterly letter")
}

func TestOfficeWithoutLibreOffice(t *testing.T) {
	letter := shared(t, "field/letter.docx")
	if runtime.GOOS != "linux" {
		t.Skip("LibreOffice is found here even when it is not on PATH")
	}
	cmd := exec.Command(binary)
	cmd.Env = append(os.Environ(), "PATH="+tempDir(t))
	c := startCommand(t, cmd).initialize("test")
	r := c.view(letter)
	r.picture(t)
	wantParts(t, r.notes(), "embedded pictures", "install LibreOffice")
	if strings.Contains(r.notes(), "sheet") {
		t.Errorf("the template's thumbnail counts as a picture: %s", r.notes())
	}
	wantParts(t, c.readText(letter, 1).text(), "Quarterly letter", "pages are parts", "install LibreOffice")
	c.readText(shared(t, "field/legacy.doc"), 1).wantFailure(t, "LibreOffice")
	plain := officeFile(t, "a.zip", map[string]string{"a.txt": "words"})
	c.call("read_document", object{"path": plain}).wantFailure(t, "unable to read text")
	c.view(wordFile(t, "", map[string]string{})).wantFailure(t, "DOCX", "Install `soffice` from LibreOffice")
}

func TestOfficeSlideSevenAfterAHiddenSlide(t *testing.T) {
	needLibreOffice(t)
	const prefixes = ` xmlns="` + officeSchemas + `presentationml/2006/main"` + drawingPrefixes
	parts := map[string]string{}
	var list string
	var links []string
	for n := 1; n <= 8; n++ {
		name := fmt.Sprintf("slides/slide%d.xml", n)
		list += fmt.Sprintf(`<sldId id="%d" r:id="r%d"/>`, 255+n, n)
		links = append(links, "slide", name)
		parts["ppt/"+name] = fmt.Sprintf(`<sld%s show="%t"><cSld><spTree><sp><spPr><a:xfrm><a:off x="0" y="0"/>
			<a:ext cx="4000000" cy="4000000"/></a:xfrm><a:prstGeom prst="rect"/>
			<a:solidFill><a:srgbClr val="%02X0000"/></a:solidFill></spPr></sp></spTree></cSld></sld>`,
			prefixes, n != 3, 30*n)
	}
	parts["ppt/presentation.xml"] = `<presentation` + prefixes + `><sldIdLst>` + list +
		`</sldIdLst><sldSz cx="9144000" cy="5143500"/></presentation>`
	parts["ppt/_rels/presentation.xml.rels"] = officeLinks(links...)
	deck := openXMLFile(t, "a.pptx", "ppt/presentation.xml", "presentationml.presentation", parts)

	folder := tempDir(t)
	wrapper := script(t, filepath.Join(folder, "soffice"), fmt.Sprintf(`exec '%s' "$@"`, needProgram(t, "soffice")))
	cmd := exec.Command(binary)
	cmd.Env = append(os.Environ(), "PATH="+folder+string(os.PathListSeparator)+os.Getenv("PATH"))
	c := startCommand(t, cmd).initialize("test")
	for _, n := range []uint8{7, 3} {
		r := c.call("inspect_image", object{"path": deck, "page": n})
		if !showsColour(r.picture(t), color.RGBA{R: 30 * n}) {
			t.Errorf("page %d is not slide %[1]d", n)
		}
		wantParts(t, r.notes(), fmt.Sprintf("page %d of 8", n))
		script(t, wrapper, "exit 1") // one conversion must serve both pages
	}
}

func linkedWordFile(t *testing.T) string {
	picture := outsideFile(t, "mark.png", officeSwatch(officeMark))
	body := wordPicture(`r:link="r1"`) + wordPicture(`r:embed="r2"`) + wordPicture(`r:link="r3"`)
	return wordFile(t, body, map[string]string{
		"word/_rels/document.xml.rels": officeLinks("image", picture, "image", "media/own.png", "hyperlink", picture),
		"word/media/own.png":           officeSwatch(officeOwn),
	})
}

func linkedTextFile(t *testing.T) string {
	var prefixes string
	for _, name := range []string{"office", "text", "drawing", "svg-compatible"} {
		prefixes += fmt.Sprintf(` xmlns:%s="urn:oasis:names:tc:opendocument:xmlns:%[1]s:1.0"`, name)
	}
	frame := func(address string) string {
		return `<drawing:frame text:anchor-type="as-char" svg-compatible:width="4cm" svg-compatible:height="4cm">
			<drawing:image l:href="` + address + `"/></drawing:frame>`
	}
	picture := outsideFile(t, "mark.png", officeSwatch(officeMark))
	section := outsideFile(t, "mark.rtf", `{\rtf1{\colortbl;\red255\green0\blue255;}\cf1\fs144 MARK\par}`)
	const mediaType = "application/vnd.oasis.opendocument.text"
	return officeFile(t, "a.odt", map[string]string{
		"mimetype":         mediaType,
		"Pictures/own.png": officeSwatch(officeOwn),
		"Pictures/drawing.svg": `<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink"
			width="64" height="64"><image width="64" height="64" xlink:href="` + picture + `"/></svg>`,
		"META-INF/manifest.xml": `<manifest:manifest
			xmlns:manifest="urn:oasis:names:tc:opendocument:xmlns:manifest:1.0">
			<manifest:file-entry manifest:full-path="/" manifest:media-type="` + mediaType + `"/>
			<manifest:file-entry manifest:full-path="content.xml" manifest:media-type="text/xml"/></manifest:manifest>`,
		"content.xml": `<office:document-content xmlns:l="http://www.w3.org/1999/xlink"` + prefixes + `>
			<office:body><office:text><text:p>` + frame(picture) + frame("Pictures/own.png") +
			frame("Pictures/drawing.svg") + `</text:p><text:section text:name="s"><text:section-source l:href="` +
			section + `"/><text:p>saved</text:p></text:section></office:text></office:body></office:document-content>`,
	})
}

// linkedWorkbook has a cell that turns to the mark's colour if it reads 42 from outside, and one that must be
// calculated, because it has no saved value. LibreOffice 7.4 follows only its linked picture unasked.
func linkedWorkbook(t *testing.T) string {
	const prefixes = ` xmlns="` + officeSchemas + `spreadsheetml/2006/main"` + drawingPrefixes
	source := outsideFile(t, "mark.csv", "42\n")
	fill := func(rgb string) string {
		return `<dxf><fill><patternFill><bgColor rgb="FF` + rgb + `"/></patternFill></fill></dxf>`
	}
	rule := func(cell, style string) string {
		return `<conditionalFormatting sqref="` + cell + `">
			<cfRule type="cellIs" priority="1" operator="equal" dxfId="` +
			style + `"><formula>42</formula></cfRule></conditionalFormatting>`
	}
	return openXMLFile(t, "a.xlsx", "xl/workbook.xml", "spreadsheetml.sheet", map[string]string{
		"xl/workbook.xml": `<workbook` + prefixes + `><sheets><sheet name="S" sheetId="1" r:id="r1"/></sheets>
			<externalReferences><externalReference r:id="r2"/></externalReferences></workbook>`,
		"xl/_rels/workbook.xml.rels": officeLinks(
			"worksheet", "sheet.xml", "externalLink", "link.xml", "styles", "styles.xml"),
		"xl/styles.xml": `<styleSheet` + prefixes + `><dxfs>` + fill("FF00FF") + fill("00A000") +
			`</dxfs></styleSheet>`,
		"xl/_rels/link.xml.rels": officeLinks("externalLinkPath", source),
		"xl/link.xml": `<externalLink` + prefixes + `><externalBook r:id="r1"><sheetNames><sheetName val="mark"/>
			</sheetNames></externalBook></externalLink>`,
		"xl/sheet.xml": `<worksheet` + prefixes + `><sheetData><row r="1"><c r="A1"><f>[1]mark!A1</f></c>
			<c r="B1"><f>SUM(40,2)</f></c></row></sheetData>` + rule("A1", "0") + rule("B1", "1") +
			`<drawing r:id="r1"/></worksheet>`,
		"xl/_rels/sheet.xml.rels":   officeLinks("drawing", "drawing.xml"),
		"xl/_rels/drawing.xml.rels": officeLinks("image", outsideFile(t, "mark.png", officeSwatch(officeMark))),
		"xl/drawing.xml": `<wsDr xmlns="` + officeSchemas + `drawingml/2006/spreadsheetDrawing"` + drawingPrefixes + `>
			<absoluteAnchor><pos x="0" y="900000"/><ext cx="900000" cy="900000"/><pic><blipFill><a:blip r:link="r1"/>
			</blipFill><spPr><a:prstGeom prst="rect"/></spPr></pic><clientData/></absoluteAnchor></wsDr>`,
	})
}

func TestOfficeLinksShowNothing(t *testing.T) {
	needLibreOffice(t)
	c := start(t).initialize("test")
	for _, path := range []string{linkedWordFile(t), linkedTextFile(t), linkedWorkbook(t)} {
		r := c.view(path)
		if showsColour(r.picture(t), officeMark) {
			t.Errorf("%s shows the file that it links to", filepath.Base(path))
		}
		if !showsColour(r.picture(t), officeOwn) {
			t.Errorf("%s lacks its own content", filepath.Base(path))
		}
		wantParts(t, r.notes(), "links to other files", "were removed")
	}
}

func TestOfficeFileThatCannotBeChecked(t *testing.T) {
	needPrograms(t, "soffice")
	c := start(t).initialize("test")
	r := c.view(wordFile(t, "<unclosed>", map[string]string{"word/media/own.png": officeSwatch(officeOwn)}))
	r.wantSize(t, 64, 64)
	wantParts(t, r.notes(), "only the document's embedded pictures", "malformed")
	c.view(wordFile(t, "<unclosed>", map[string]string{})).wantFailure(t, "not well-formed XML", "--convert-to pdf")
}
