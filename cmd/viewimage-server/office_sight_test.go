package main

import (
	"bytes"
	"fmt"
	"image"
	"image/color"
	"image/jpeg"
	"strings"
	"testing"
)

const (
	mayBeHidden = "[not all words could be checked, so some of these may be hidden]"
	blackFill   = `<a:solidFill><a:srgbClr val="000000"/></a:solidFill>`
)

// printableDeck has slides of 1000 by 1000 points. Their picture r1 is opaque, and r2 is clear.
func printableDeck(t *testing.T, slides ...string) string {
	const prefixes = ` xmlns:p="` + officeSchemas + `presentationml/2006/main"` + drawingPrefixes
	var photo bytes.Buffer
	check(t, jpeg.Encode(&photo, image.NewGray(image.Rect(0, 0, 8, 8)), nil))
	parts := map[string]string{"ppt/a.jpg": photo.String(), "ppt/b.png": officeSwatch(color.NRGBA{A: 40})}
	var list string
	var links []string
	for i, slide := range slides {
		name := fmt.Sprintf("slide%d.xml", i+1)
		list, links = list+fmt.Sprintf(`<p:sldId id="%d" r:id="r%d"/>`, 256+i, i+1), append(links, "slide", name)
		parts["ppt/"+name] = strings.Replace(slide, "<p:sld", "<p:sld"+prefixes, 1)
		parts["ppt/_rels/"+name+".rels"] = officeLinks("image", "a.jpg", "image", "b.png")
	}
	parts["ppt/presentation.xml"] = `<p:presentation` + prefixes + `><p:sldIdLst>` + list +
		`</p:sldIdLst><p:sldSz cx="12700000" cy="12700000"/></p:presentation>`
	parts["ppt/_rels/presentation.xml.rels"] = officeLinks(links...)
	return openXMLFile(t, "a.pptx", "ppt/presentation.xml", "presentationml.presentation", parts)
}

// pWords is a [pBox] whose text starts at its top.
func pWords(x, y int, fill, paragraphs string) string {
	return pBox(x, y, fill, `<a:bodyPr anchor="t"/>`+paragraphs)
}

func pPicture(id string) string {
	return `<p:pic><p:nvPicPr><p:cNvPr/></p:nvPicPr><p:blipFill><a:blip r:embed="` + id + `"/><a:stretch/></p:blipFill>
		<p:spPr><a:xfrm><a:off x="0" y="0"/><a:ext cx="12700000" cy="12700000"/></a:xfrm><a:prstGeom prst="rect"/>
		</p:spPr></p:pic>`
}

func coveredWordFile(t *testing.T) string {
	return wordFile(t, wText("Salary 90000")+`<w:r><w:pict><v:rect xmlns:v="urn:schemas-microsoft-com:vml"
		style="position:absolute;margin-left:-2pt;margin-top:-2pt;width:120pt;height:16pt;z-index:5" fillcolor="black"/>
		</w:pict></w:r></w:p><w:p/><w:p>`+wText("Salary agreed"), map[string]string{})
}

func TestOfficePrintTellsWhatIsCoveredOrStruck(t *testing.T) {
	needLibreOffice(t)
	c := start(t)
	words, bar := pWords(100, 100, "", pLine("Salary – 90000")), pBox(90, 50, blackFill, "")
	const line = `<p:cxnSp><p:nvCxnSpPr/><p:spPr><a:xfrm><a:off x="1330000" y="1470000"/><a:ext cx="1700000" cy="0"/>
		</a:xfrm><a:prstGeom prst="line"/><a:ln w="20000">` + blackFill + `</a:ln></p:spPr></p:cxnSp>`
	animated := strings.Replace(slideOf(words, bar), "</p:sld>", `<p:timing><p:spTgt/></p:timing></p:sld>`, 1)
	deck := printableDeck(t, slideOf(words, bar, pWords(100, 500, "", pLine("Salary agreed"))), slideOf(words, line),
		slideOf(words, pBox(90, 180, blackFill, "")), animated)
	c.wantPages(t, deck, strings.Join([]string{
		"[hidden: Salary – 90000]\nSalary agreed", "--- page 2 of 4 ---\n[deleted: Salary – 90000]",
		"--- page 3 of 4 ---\nSalary – 90000", "--- page 4 of 4 ---\nSalary – 90000", mayBeHidden,
	}, "\n"))
	c.wantPages(t, coveredWordFile(t), "[hidden: Salary 90000]\nSalary agreed")
	partly := slideOf(pWords(100, 100, "", pLine("Card 4111222233339876")), pBox(230, 50, blackFill, ""))
	c.wantPages(t, printableDeck(t, partly), "Card [hidden: 4111222233339876]")
	c.wantPages(t, onColouredPage(t, "000000", true), "White\nCream")
	struck := strings.Replace(slideOf(words, line), "</p:sld>", `<p:timing><p:spTgt/></p:timing></p:sld>`, 1)
	c.wantPages(t, printableDeck(t, struck), "[maybe struck out: Salary – 90000]\n"+mayBeHidden)
}

func onColouredPage(t *testing.T, colour string, isShown bool) string {
	const space = ` xmlns:w="` + officeSchemas + `wordprocessingml/2006/main"`
	shown := wVal("displayBackgroundShape", isShown)
	return openXMLFile(t, "a.docx", "word/document.xml", "wordprocessingml.document", map[string]string{
		"word/document.xml": `<w:document` + space + `><w:background w:color="` + colour + `"/><w:body>` +
			wPara("", wRun(whiteLetters, "White")) + wPara("", wRun(wVal("color", "FFE8A1"), "Cream")) +
			`</w:body></w:document>`,
		"word/_rels/document.xml.rels": officeLinks("settings", "settings.xml"),
		"word/settings.xml":            `<w:settings` + space + `>` + shown + `</w:settings>`,
	})
}

func TestWordsOfTheirPagesColourAreHidden(t *testing.T) {
	t.Parallel()
	c := startBare(t)
	c.wantPages(t, onColouredPage(t, "FFE8A1", true), "White\n[hidden: Cream]")
	c.wantPages(t, onColouredPage(t, "FAFAFA", true), "[hidden: White]\nCream")
	c.wantPages(t, onColouredPage(t, "000000", false), "White\nCream\n"+mayBeHidden)
}

func TestOfficeWordsThatMayBeCoveredWithoutAPrint(t *testing.T) {
	t.Parallel()
	c, words := startBare(t), pWords(100, 100, "", pLine("x"))
	background := `<p:cSld><p:bg><p:bgPr><a:blipFill><a:blip r:embed="r1"/></a:blipFill></p:bgPr></p:bg>`
	grows := `<a:bodyPr><a:spAutoFit/></a:bodyPr><a:p><a:pPr><a:spcAft><a:spcPts val="9000"/></a:spcAft></a:pPr></a:p>`
	for slide, want := range map[string]string{
		slideOf(words, pPicture("r1")):                                 "[picture]\n[hidden: x]",
		slideOf(words, pPicture("r2")):                                 "[picture]\nx\n" + mayBeHidden,
		slideOf(pPicture("r1"), words):                                 "[picture]\nx",
		slideOf(words, pBox(90, 50, blackFill, "")):                    "x\n" + mayBeHidden,
		slideOf(words, pBox(100, 200, blackFill, "")):                  "x",
		slideOf(pWords(100, 890, "", pLine(strings.Repeat("x", 200)))): strings.Repeat("x", 200) + "\n" + mayBeHidden,
		slideOf(pBox(100, 890, "", grows+pLine("x")+pLine("y"))):       "x\ny\n" + mayBeHidden,
		strings.Replace(slideOf(), "<p:cSld>", background, 1):          "[picture: background]",
	} {
		c.wantPages(t, printableDeck(t, slide), want)
	}
	c.wantPages(t, coveredWordFile(t), "Salary 90000\nSalary agreed\n"+mayBeHidden)
	c.wantPages(t, docx(t, wPara("", wRun(wVal("highlight", "black"), "x")), nil), "[hidden: x]")
}

func TestAHeaderForASecondPageThatIsNotThere(t *testing.T) {
	t.Parallel()
	file := func(body string) string {
		section := wTag("sectPr", `<w:headerReference w:type="default" r:id="header"/><w:titlePg/>`)
		return docx(t, body+section, map[string]string{"header": wTag("hdr", wLine("Top"))})
	}
	c := startBare(t)
	c.wantPages(t, file(wLine("A")), "Top\nA\n"+mayBeHidden)
	c.wantPages(t, file(wLine("A")+wPara("<w:pageBreakBefore/>", wText("B"))), "Top\nA\n--- page 2 of 2 ---\nB")
}

func TestWordsThatAReplacedFontPushesOffASlideAreRead(t *testing.T) {
	heavy(t)
	needLibreOffice(t)
	t.Parallel()
	c := start(t)
	deck := func(font string) string {
		line := `<a:p><a:r><a:rPr sz="4000"><a:latin typeface="` + font + `"/></a:rPr><a:t>Overflow</a:t></a:r></a:p>`
		return printableDeck(t, slideOf(pWords(100, 800, "", strings.Repeat(line, 12))))
	}
	for font, isReplaced := range map[string]bool{"No Such Font": true, "Arial": false} {
		text, notes := c.readText(deck(font), 1).text(), c.inspect(deck(font), nil).notes()
		isWhole := strings.Count(text, "Overflow") == 12
		if isWhole != isReplaced || strings.Contains(notes, "fonts are not") != isReplaced {
			t.Errorf("%s: got %q and the notes %q", font, text, notes)
		}
	}
}
