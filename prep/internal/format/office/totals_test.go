package office

import (
	"bytes"
	"testing"

	"viewimage/prep/internal/container/archive"
	"viewimage/prep/internal/document"
	"viewimage/prep/internal/format/office/opc"
	"viewimage/prep/internal/testkit"
)

func TestATotalGetsTheNameOfItsOwnTable(t *testing.T) {
	file := zipOfParts(t, map[string]string{
		"_rels/.rels":      `<Relationships><Relationship Type="x/officeDocument" Target="a.xml"/></Relationships>`,
		"_rels/a.xml.rels": `<Relationships><Relationship Id="a" Type="x/table" Target="b.xml"/></Relationships>`,
		"a.xml":            "<a/>",
		"b.xml":            `<table displayName="Orders" ref="A1:B5" totalsRowCount="1"/>`,
	})
	zipped := testkit.Must(archive.Open(t.Context(), document.InMemory(file)))
	parts := testkit.Must(opc.Open(t.Context(), zipped))
	for cell, want := range map[string]string{"B5": "109,Orders[Sales]", "C5": "109,[Sales]", "B15": "109,[Sales]"} {
		got := withNamedTotals(t.Context(), parts, "a.xml", []byte(`<c r="`+cell+`"><f>SUBTOTAL(109,[Sales])</f></c>`))
		if !bytes.Contains(got, []byte(want)) {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}
