package main

import "testing"

func TestAFieldWithNoSavedResultDoesNotVanish(t *testing.T) {
	t.Parallel()
	c := startBare(t)
	for code, want := range map[string]string{
		`SYMBOL 109 \f "Symbol" \s 12`: "5 μg", `SYMBOL 0xB1`: "5 ±g", "SYMBOL": "5 \ufffdg",
		"SYMBOL 0177": "5 ±g", `SYMBOL 128 \f "Arial"`: "5 €g",
		`EQ \f(1,2)`: `f(1,2))g`, "AUTONUM": "5 (number)g", "GOTOBUTTON mark Go on": "5 Go ong",
	} {
		body := `<w:p><w:r><w:t xml:space="preserve">5 </w:t><w:fldChar w:fldCharType="begin"/><w:instrText>` + code +
			`</w:instrText><w:fldChar w:fldCharType="end"/><w:t>g</w:t></w:r></w:p>`
		wantParts(t, c.readText(docx(t, body, nil), 1).text(), want)
	}
}
