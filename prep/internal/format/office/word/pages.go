package word

import (
	"slices"

	"viewimage/prep/internal/block"
	"viewimage/prep/internal/format/office/opc"
)

const (
	pageBytes = 3000 // about as much text as a printed page holds
	lineBytes = 40   // what the end of a paragraph or a row wastes
)

// pages cuts the body into parts.
type pages struct {
	all    []page
	isOpen bool // the last one takes more

	backdrop bool                 // a header holds a drawing that may lie behind any text
	faint    map[*block.Mark]bool // the marks of words that are hidden only by having the paper's colour
}

type page struct {
	header, body, footnotes, footer []block.Block
	length                          int
	hasFloat                        bool // a drawing on it may lie behind text
	hasCover                        bool // or in front of it
	hasSpareMargin                  bool // a header or a footer is for a second page, which its section may lack
}

func (p *pages) current() *page {
	if !p.isOpen {
		p.all, p.isOpen = append(p.all, page{}), true
	}
	return &p.all[len(p.all)-1]
}

// last is the latest page, even if it has ended.
func (p *pages) last() *page {
	if len(p.all) == 0 {
		return p.current()
	}
	return &p.all[len(p.all)-1]
}

func (p *pages) add(b block.Block) {
	to := p.current()
	to.body = append(to.body, b)
	to.length += lineBytes * max(len(b.Rows), 1)
	for words := range b.Runs {
		for _, word := range words {
			to.length += len(word.Text)
		}
	}
}

// end ends the page, unless it is empty.
func (p *pages) end() { p.isOpen = p.isOpen && len(p.current().body) == 0 }

// endIfFull keeps a heading with what follows it.
func (p *pages) endIfFull() {
	if !p.isOpen || p.current().length < pageBytes {
		return
	}
	if on := p.current(); on.body[len(on.body)-1].Kind != block.Heading || on.length > 2*pageBytes {
		p.end()
	}
}

// rejoin joins a page to the one before, if that has room, and returns where it now is. Only at a section's end does
// a file tell whether it began on a new page.
func (p *pages) rejoin(i int) int {
	if i == 0 || i >= len(p.all) || p.all[i-1].length >= pageBytes {
		return i
	}
	to, from := &p.all[i-1], p.all[i]
	to.body, to.footnotes = append(to.body, from.body...), append(to.footnotes, from.footnotes...)
	to.length, to.hasFloat = to.length+from.length, to.hasFloat || from.hasFloat
	to.hasCover = to.hasCover || from.hasCover
	p.all = slices.Delete(p.all, i, i+1)
	return i - 1
}

func (p *pages) finish() (done []block.Page) {
	p.last()
	for i, one := range p.all {
		blocks := slices.Concat(one.header, one.body, one.footnotes, one.footer)
		near := p.all[max(i-1, 0):min(i+2, len(p.all))] // our pages are not quite the printed ones
		if p.backdrop || slices.ContainsFunc(near, func(p page) bool { return p.hasFloat }) {
			p.reveal(blocks)
		}
		isCovered := slices.ContainsFunc(near, func(p page) bool { return p.hasCover })
		done = append(done, block.Page{Blocks: blocks, Unchecked: isCovered || one.hasSpareMargin})
	}
	return done
}

// reveal shows the words that have the paper's colour.
func (p *pages) reveal(blocks []block.Block) {
	for _, b := range blocks {
		for words := range b.Runs {
			for i, word := range words {
				if p.faint[word.Mark] {
					words[i].Mark = word.Mark.Within
				}
			}
		}
	}
}

// sections is what a section inherits from those before it.
type sections struct {
	firstPage int
	margins   map[[2]string]string // the parts, by "headerReference" or "footerReference" and by type
	given     map[string]bool      // those that have been read
}

// endSection gives a section's headers and footers, each once, on its first page.
func (r *reader) endSection(properties *opc.Node) {
	s := &r.sections
	if s.given == nil {
		s.margins, s.given = map[[2]string]string{}, map[string]bool{}
	}
	for reference := range properties.Elements {
		if id := reference.RelationshipID(); id != "" {
			s.margins[[2]string{reference.Name, reference.Attr("type")}] = r.main.ByID(id).Target
		}
	}
	shown := []string{"default"}
	if properties.Child("titlePg").On() {
		shown = []string{"first", "default"}
	}
	if r.settings.Child("evenAndOddHeaders").On() {
		shown = append(shown, "even")
	}
	r.pages.last()
	if kind := properties.Child("type").Val(); kind == "continuous" || kind == "nextColumn" {
		s.firstPage = r.pages.rejoin(s.firstPage)
	}
	first := min(s.firstPage, len(r.pages.all)-1)
	for _, kind := range shown {
		header := r.margin(s.margins[[2]string{"headerReference", kind}])
		footer := r.margin(s.margins[[2]string{"footerReference", kind}])
		on := &r.pages.all[first]
		on.hasSpareMargin = on.hasSpareMargin ||
			kind != shown[0] && first == len(r.pages.all)-1 && len(header)+len(footer) > 0
		on.header, on.footer = append(on.header, header...), append(on.footer, footer...)
	}
	r.pages.end()
	if s.firstPage = len(r.pages.all); r.pages.isOpen {
		s.firstPage--
	}
}

// margin reads a header or a footer.
func (r *reader) margin(name string) (notes []block.Block) {
	if name == "" || r.sections.given[name] {
		return nil
	}
	r.sections.given[name] = true
	part := r.Part(name)
	s := r.newStory(part)
	s.isMargin = true
	at := place{ground: r.paper}
	if part.Root.Find("anchor") != nil || part.Root.Find("pict") != nil {
		at.ground = ground{}
	}
	for _, b := range s.read(part.Root, at) {
		notes = append(notes, block.Block{Kind: block.Note, Words: r.Flatten([]block.Block{b}, nil)})
	}
	return notes
}
