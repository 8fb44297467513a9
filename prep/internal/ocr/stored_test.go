package ocr

import (
	"image"
	"testing"

	"viewimage/prep/internal/block"
)

func TestTypedWordsCorrectOnlyTheirOwnReadings(t *testing.T) {
	at := func(text string, left, right int) block.Word {
		return block.Word{Text: text, Box: image.Rect(left, 0, right, 10)}
	}
	page := func(unread block.Unread, words ...block.Word) block.Page {
		return block.Page{Unread: unread, Blocks: []block.Block{{Words: words}}}
	}
	read := page("", at("Lease ", 0, 30), at("8COD6 ", 40, 80), at("ends", 90, 120))
	hidden := at("Loose", 0, 30)
	hidden.Mark = &block.Mark{Role: block.Hidden}
	for _, c := range []struct {
		own  block.Page
		want string
	}{
		{page(block.Scan, at("8C0D6", 41, 80)), "Lease 8C0D6 ends|"},
		{page(block.Garbled, at("#$%&'", 41, 80)), "Lease 8COD6 ends|"},
		{page(block.Scan, hidden), "Lease 8COD6 ends|Loose|"},
		{page(block.Scan, at("DRAFT", 0, 120)), "Lease 8COD6 ends|DRAFT|"},
		{page(block.Scan, at("", 0, 30)), "Lease 8COD6 ends||"}, // a link
		{page(block.Scan, at("No. ", 200, 220), at("8C0D6", 41, 80)), "Lease 8C0D6 ends|No. 8C0D6|"},
	} {
		got := ""
		for _, b := range WithStored(read, c.own) {
			for _, w := range b.Words {
				got += w.Text
			}
			got += "|"
		}
		if got != c.want {
			t.Errorf("got %q, want %q", got, c.want)
		}
	}
}
