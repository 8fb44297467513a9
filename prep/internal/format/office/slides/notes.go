package slides

import (
	"cmp"

	"viewimage/prep/internal/block"
	"viewimage/prep/internal/format/office/drawing"
	"viewimage/prep/internal/format/office/opc"
)

// note makes one note of some blocks, unless there are none.
func (s *slide) note(blocks []block.Block, mark *block.Mark) []block.Block {
	if len(blocks) == 0 {
		return nil
	}
	return []block.Block{{Kind: block.Note, Words: s.Flatten(blocks, mark)}}
}

func (s *slide) speakerNotes() []block.Block {
	t := text{slide: s, part: s.Part(s.part.Part("notesSlide")), mark: &block.Mark{Role: block.SpeakerNotes}}
	var blocks []block.Block
	for n := range t.part.Root.Below("sp") {
		isNumber := n.Find("r") == nil && n.Find("fld").Attr("type") == "slidenum" // as in a converted ppt file
		if kind := role(placeholder(n)); (kind == "body" || kind == "") && !isNumber {
			blocks = append(blocks, t.read(n.Child("txBody"))...)
		}
	}
	return s.note(blocks, t.mark)
}

// readAuthors gives the names of those who wrote comments, in the old form and the modern one, by their ids.
func (d *deck) readAuthors() map[string]string {
	names := map[string]string{}
	for _, kind := range []string{"commentAuthors", "authors"} {
		for author := range d.Part(d.main.Part(kind)).Root.Elements {
			names[author.Attr("id")] = author.Attr("name")
		}
	}
	return names
}

func (s *slide) comments() (notes []block.Block) {
	add := func(comment *opc.Node) {
		mark := &block.Mark{Role: block.Comment, Name: s.authors[comment.Attr("authorId")]}
		said := cmp.Or(comment.Child("text").Content(), drawing.PlainText(comment.Child("txBody")))
		notes = append(notes, block.Block{Kind: block.Note, Words: s.Words(said, mark)})
	}
	for _, related := range s.part.All {
		if related.Type != "comments" {
			continue
		}
		for comment := range s.Part(related.Target).Root.Named("cm") {
			add(comment)
			for reply := range comment.Child("replyLst").Named("reply") {
				add(reply)
			}
		}
	}
	return notes
}
