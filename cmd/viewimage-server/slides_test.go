package main

import (
	"fmt"
	"maps"
	"strings"
	"testing"
)

// pptx makes a deck of 1000 by 1000 points. The parts are named as for [docx], and belong to every slide. The slides
// are stored in the reverse of their order.
func pptx(t *testing.T, others map[string]string, slides ...string) string {
	shared := map[string]string{"slideLayout": `<p:sldLayout/>`}
	maps.Copy(shared, others)
	parts := map[string]string{
		"ppt/_rels/slideLayout.xml.rels": officeLinks("slideMaster", "/PPT/Master.xml"),
		"ppt/_rels/master.xml.rels":      officeLinks("theme", "../ppt/the%20me.xml"),
		"ppt/the me.xml":                 plainTheme,
		"ppt/master.xml": `<p:sldMaster><p:clrMap bg1="lt1" tx1="dk1"/><p:txStyles><p:bodyStyle><a:lvl1pPr><a:buChar/>
			</a:lvl1pPr></p:bodyStyle></p:txStyles></p:sldMaster>`,
		"ppt/old.xml": `<p:cmAuthorLst><p:cmAuthor id="0" name="Ann"/></p:cmAuthorLst>`,
		"ppt/new.xml": `<p:authorLst><p:author id="{B}" name="Bo"/></p:authorLst>`,
	}
	ids, links := "", []string{"commentAuthors", "old.xml", "authors", "new.xml"}
	for i, slide := range slides {
		name := fmt.Sprintf("slide%d.xml", len(slides)-i)
		parts["ppt/"+name], parts["ppt/_rels/"+name+".rels"] = slide, relatedParts(parts, "ppt/", shared)
		ids, links = ids+fmt.Sprintf(`<p:sldId id="%d" r:id="r%d"/>`, 256+i, i+3), append(links, "slide", name)
	}
	parts["ppt/_rels/presentation.xml.rels"] = officeLinks(links...)
	parts["ppt/presentation.xml"] = `<p:presentation><p:sldIdLst>` + ids +
		`</p:sldIdLst><p:sldSz cx="12700000" cy="12700000"/></p:presentation>`
	return openXMLFile(t, "a.pptx", "ppt/presentation.xml", "presentationml.presentation", parts)
}

func slideOf(shapes ...string) string {
	return `<p:sld><p:cSld><p:spTree>` + strings.Join(shapes, "") + `</p:spTree></p:cSld></p:sld>`
}

// pBox is a shape of 200 by 100 points.
func pBox(x, y int, fill, paragraphs string) string {
	return fmt.Sprintf(`<p:sp><p:nvSpPr><p:cNvPr/><p:nvPr/></p:nvSpPr><p:spPr><a:xfrm><a:off x="%d" y="%d"/>
		<a:ext cx="2540000" cy="1270000"/></a:xfrm><a:prstGeom prst="rect"/>%s</p:spPr><p:txBody>%s</p:txBody></p:sp>`,
		x*12700, y*12700, fill, paragraphs)
}

func pHolder(kind string, y int, paragraphs string) string {
	return strings.Replace(pBox(0, y, "", paragraphs), "<p:nvPr/>", `<p:nvPr><p:ph type="`+kind+`"/></p:nvPr>`, 1)
}

func pStyled(format, text string) string {
	return `<a:p><a:r><a:rPr>` + format + `</a:rPr><a:t>` + text + `</a:t></a:r></a:p>`
}

func pLine(text string) string { return pStyled("", text) }

func pFrame(kind, data string) string {
	return `<p:graphicFrame><p:nvGraphicFramePr/>` + graphic(kind, data) + `</p:graphicFrame>`
}

func TestSlides(t *testing.T) {
	c := startBare(t)
	const (
		black = `<a:solidFill><a:srgbClr val="000000"/></a:solidFill>`
		white = `<a:solidFill><a:schemeClr val="bg1"/></a:solidFill>`
	)
	whiteBox := pBox(0, 0, "", pStyled(white, "x"))
	numbered := `<a:p><a:pPr><a:buAutoNum type="alphaLcParenR" startAt="2"/></a:pPr><a:r><a:t>x</a:t></a:r></a:p>`
	cell := func(attributes, text string) string {
		return `<a:tc ` + attributes + `><a:txBody>` + pStyled(white, text) + `</a:txBody></a:tc>`
	}
	for name, test := range map[string]struct{ slide, want string }{
		"title first": {slideOf(pHolder("body", 0, pLine("a")), pHolder("title", 500, pLine("T"))), "# T\n- a"},
		"columns": {
			slideOf(pBox(500, 110, "", pLine("d")), pBox(0, 110, "", pLine("b")), pBox(500, 0, "", pLine("c")),
				pBox(0, 0, "", pLine("a"))),
			"a\nb\nc\nd",
		},
		"numbers": {slideOf(pBox(0, 0, "", numbered+numbered)), "b) x\nc) x"},
		"link":    {slideOf(pBox(0, 0, "", pStyled(`<a:hlinkClick r:id="site"/>`, "x"))), "[x](https://example.org/)"},
		"picture": {slideOf(`<p:pic><p:nvPicPr><p:cNvPr descr="A door"/></p:nvPicPr></p:pic>`), "[picture: A door]"},
		"table": {
			slideOf(pFrame("table", `<a:tbl><a:tr>`+cell(`gridSpan="2"`, "a")+cell(`hMerge="1"`, "a")+`</a:tr><a:tr>`+
				cell("", "")+cell("", "b")+`</a:tr></a:tbl>`)),
			"| a |  |\n| --- | --- |\n|  | b |",
		},
		"chart":    {slideOf(pFrame("chart", `<c:chart r:id="chart"/>`)), salesText},
		"SmartArt": {slideOf(pFrame("diagram", `<d:relIds r:dm="diagramData"/>`)), teamText},
		"group": {
			slideOf(`<p:grpSp><p:nvGrpSpPr/><p:grpSpPr><a:xfrm><a:off x="0" y="0"/><a:ext cx="1" cy="1"/>
				<a:chOff x="25400000" y="0"/><a:chExt cx="1" cy="1"/></a:xfrm></p:grpSpPr>`,
				pBox(2000, 0, "", pLine("on")), pBox(0, 0, "", pLine("off")), `</p:grpSp>`),
			"[hidden: off]\non",
		},
		"hidden shape": {
			strings.Replace(slideOf(pBox(0, 0, "", pLine("x"))), "<p:cNvPr", `<p:cNvPr hidden="1"`, 1), "[hidden: x]",
		},
		"partly off":      {slideOf(pBox(-100, 0, "", pLine("x"))), "x\n" + mayBeHidden},
		"covered":         {slideOf(pBox(0, 0, "", pLine("x")), pBox(0, 0, black, "")), "[hidden: x]"},
		"white":           {slideOf(pBox(500, 500, black, ""), whiteBox), "[hidden: x]"},
		"white on itself": {slideOf(pBox(0, 0, black, pStyled(white, "x"))), "x"},
		"white on shape":  {slideOf(pBox(50, 0, black, ""), whiteBox), "x"},
		"white on slide": {
			strings.Replace(slideOf(whiteBox), "<p:cSld>", `<p:cSld><p:bg><p:bgPr>`+black+`</p:bgPr></p:bg>`, 1), "x",
		},
	} {
		t.Run(name, func(t *testing.T) {
			c.wantPages(
				t,
				pptx(t, map[string]string{"chart": salesChart, "diagramData": teamChart}, test.slide),
				test.want,
			)
		})
	}
	t.Run("white on the layout", func(t *testing.T) {
		layout := slideOf(pBox(0, 0, black, pLine("Draft")), pHolder("title", 0, pLine("Click to edit")))
		c.wantPages(t, pptx(t, map[string]string{"slideLayout": layout}, slideOf(whiteBox)), "x\nDraft")
	})
}

func TestSlideNotesAndComments(t *testing.T) {
	c := startBare(t)
	c.wantPages(t, pptx(t, map[string]string{
		"notesSlide": slideOf(pHolder("sldNum", 0, pLine("1")), pHolder("body", 0, pLine("Smile")),
			pBox(0, 0, "", `<a:p><a:fld type="slidenum"><a:t>1</a:t></a:fld></a:p>`)),
		"comments": `<p:cmLst><p:cm authorId="0"><p:text>Old</p:text></p:cm></p:cmLst>`,
	}, slideOf()), "[notes: Smile]\n[comment by Ann: Old]")
	c.wantPages(t, pptx(t, map[string]string{
		"comments": `<p:cmLst><p:cm authorId="{B}"><p:replyLst><p:reply authorId="{B}"><p:txBody>` + pLine("Yes") +
			`</p:txBody></p:reply></p:replyLst><p:txBody>` + pLine("New?") + `</p:txBody></p:cm></p:cmLst>`,
	}, slideOf()), "[comment by Bo: New?]\n[comment by Bo: Yes]")
}

func TestSlidesInOrderHiddenAndDamaged(t *testing.T) {
	c := startBare(t)
	hidden := strings.Replace(slideOf(pBox(0, 0, "", pLine("second"))), "<p:sld", `<p:sld show="0"`, 1)
	path := pptx(t, nil, slideOf(pBox(0, 0, "", pLine("first"))), hidden, "<p:sld><p:cS")
	_, later, _ := strings.Cut(c.readText(path, 1).text(), "first")
	wantParts(t, later, "page 2 of 3", "hidden", "second", "it is damaged")
}

func TestChartValuesReadAsTheirLabels(t *testing.T) {
	t.Parallel()
	c := startBare(t)
	const percent = `<c:numFmt formatCode="0.0%" sourceLinked="0"/>`
	for _, test := range []struct{ kind, labels, want string }{
		{"barChart", percent + `<c:showVal val="1"/>`, "| 10.0% |\n| 30.0% |"},
		{"barChart", percent + `<c:showVal val="0"/>`, "| 0.1 |\n| 0.3 |"},
		{"barChart", `<c:dLbl><c:idx val="1"/>` + percent + `<c:showVal val="1"/></c:dLbl>`, "| 0.1 |\n| 30.0% |"},
		{"barChart", `<c:dLbl><c:idx val="1"/><c:tx><c:v>Plan</c:v></c:tx></c:dLbl>`, "| 0.1 |\n| 0.3 (Plan) |"},
		{"pieChart", `<c:showPercent val="1"/>`, "| 0.1 (25%) |\n| 0.3 (75%) |"},
	} {
		chart := `<c:chartSpace><c:chart><c:plotArea><c:` + test.kind + `><c:ser><c:dLbls>` + test.labels +
			`</c:dLbls><c:val><c:pt idx="0"><c:v>0.1</c:v></c:pt><c:pt idx="1"><c:v>0.3</c:v></c:pt></c:val>` +
			`</c:ser></c:` + test.kind + `></c:plotArea></c:chart></c:chartSpace>`
		deck := pptx(t, map[string]string{"chart": chart}, slideOf(pFrame("chart", `<c:chart r:id="chart"/>`)))
		wantParts(t, c.readText(deck, 1).text(), test.want)
	}
}
