package ocr

import (
	"image"
	"testing"

	"viewimage/prep/internal/block"
)

func TestTypedWordsTakeThePlaceOfTheirReadings(t *testing.T) {
	at := func(text string, left, right int) block.Word {
		return block.Word{Text: text, Box: image.Rect(left, 0, right, 10)}
	}
	page := func(words ...block.Word) block.Page { return block.Page{Blocks: []block.Block{{Words: words}}} }
	read := page(at("Lease ", 0, 30), at("8CO ", 40, 60), at("D6 ", 62, 80), at("ends", 90, 120))
	for unread, want := range map[block.Unread]string{
		block.Scan: "Lease 8C0D6 ends|17|", block.Garbled: "Lease 8CO D6 ends|",
	} {
		own, got := page(at("8C0D6 ", 40, 80), at("17", 200, 210)), ""
		own.Unread = unread
		for _, b := range WithStored(read, own) {
			for _, w := range b.Words {
				got += w.Text
			}
			got += "|"
		}
		if got != want {
			t.Errorf("%s: got %q, want %q", unread, got, want)
		}
	}
}
