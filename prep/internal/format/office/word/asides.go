package word

import (
	"cmp"

	"viewimage/prep/internal/block"
	"viewimage/prep/internal/format/office/compose"
	"viewimage/prep/internal/format/office/opc"
)

// asides are the footnotes, the endnotes or the comments of a file.
type asides struct {
	part   compose.Part
	unread map[string]*opc.Node // by id
	format string               // of their numbers
	next   int
	blocks []block.Block // of those that wait for the end of the file
}

func newAsides(part compose.Part, settings *opc.Node, usualFormat string) *asides {
	a := &asides{
		part: part, unread: map[string]*opc.Node{}, format: cmp.Or(settings.Child("numFmt").Val(), usualFormat),
		next: settings.Child("numStart").Int("val", 1),
	}
	for n := range part.Root.Elements {
		a.unread[n.Attr("id")] = n
	}
	return a
}

// take gives an aside only once, however often it is referred to.
func (a *asides) take(id string) *opc.Node {
	n := a.unread[id]
	delete(a.unread, id)
	return n
}

// note writes the number of a footnote or an endnote, and keeps its text for the foot of the page or of the file.
func (s *story) note(from *asides, reference *opc.Node, at place) {
	n := from.take(reference.Attr("id"))
	if n == nil || s.noteNumber != "" || s.isComment { // Word allows none there, and a chain could be endless
		return
	}
	inner := s.newStory(from.part)
	inner.noteNumber = "^"
	if !reference.Flag("customMarkFollows", false) {
		inner.noteNumber += s.Number(from.format, from.next)
		if !at.mark.Has(block.Deleted) {
			from.next++
		}
	}
	s.put(inner.noteNumber, at)
	own := place{ground: s.paper}
	for _, mark := range []*block.Mark{compose.Deleted, compose.Hidden} {
		if at.mark.Has(mark.Role) {
			own = s.marked(own, mark)
		}
	}
	if n.Find("footnoteRef") == nil && n.Find("endnoteRef") == nil {
		inner.put(inner.noteNumber+" ", own)
	}
	note := block.Block{Kind: block.Note, Words: s.Flatten(inner.read(n, own), own.mark)}
	if from == s.endnotes {
		from.blocks = append(from.blocks, note)
		return
	}
	on := s.pages.current()
	on.footnotes = append(on.footnotes, note)
}

// comment gives the words of a comment, or of a reply to one.
func (r *reader) comment(id string) []block.Word {
	n := r.comments.take(id)
	if n == nil {
		return nil
	}
	inner := r.newStory(r.comments.part)
	inner.isComment = true
	at := place{mark: &block.Mark{Role: block.Comment, Name: n.Attr("author")}}
	return r.Flatten(inner.read(n, at), at.mark)
}

// addUnreferenced ends the file with its endnotes, and with the comments that have no place in the text.
func (r *reader) addUnreferenced() {
	for n := range r.comments.part.Root.Elements {
		if words := r.comment(n.Attr("id")); len(words) > 0 {
			r.endnotes.blocks = append(r.endnotes.blocks, block.Block{Kind: block.Note, Words: words})
		}
	}
	last := r.pages.last()
	last.footnotes = append(last.footnotes, r.endnotes.blocks...)
}
