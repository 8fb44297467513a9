// Package compose has what the readers of Word and PowerPoint share: it turns runs of text into words, within limits.
package compose

import (
	"context"
	"errors"

	"viewimage/env/fault"
	"viewimage/prep/caveat"
	"viewimage/prep/internal/block"
	"viewimage/prep/internal/format/office/opc"
)

// maxWords bounds the text of a file. A cell counts as a word, and so do each [wordBytes] of a text that is repeated.
const (
	maxWords  = 2_000_000
	wordBytes = 16
)

var errTooManyWords = fault.TooLarge.Errorf("it has over %d million words and table cells", maxWords/1_000_000)

// Source is a file that is being read. After a failure it gives nothing more, so its user checks Err only at the end.
type Source struct {
	Err     error
	Caveats caveat.Set

	// Cells gives the filled cells of a reference, if the file is a workbook that has them.
	Cells func(reference string) (_ []Cell, known bool)

	ctx   context.Context
	file  *opc.Package
	words int
	marks map[[2]*block.Mark]*block.Mark
}

// Cell is a value that a chart or a text box shows.
type Cell struct {
	Row, Column int // from the first of its range
	Text        string
	Number      float64
	IsNumber    bool
	From1904    bool // if it is a date
	IsHidden    bool // with its row or its column
}

// NewSource starts a reading.
func NewSource(ctx context.Context, file *opc.Package) *Source {
	none := func(string) ([]Cell, bool) { return nil, false }
	return &Source{Cells: none, ctx: ctx, file: file, marks: map[[2]*block.Mark]*block.Mark{}}
}

// Part is one part of a file.
type Part struct {
	Root *opc.Node // nil if the part is missing or damaged
	opc.Relationships
}

// Part reads a part, unless it has no name. If it is missing or damaged, a caveat says so.
func (s *Source) Part(name string) Part {
	if name == "" || s.Err != nil {
		return Part{}
	}
	root, err := s.file.Tree(s.ctx, name)
	related, relatedErr := s.file.Relationships(s.ctx, name)
	for _, err := range []error{err, relatedErr, s.ctx.Err()} {
		if err != nil && !errors.Is(err, fault.Damaged) {
			s.Err = err
		}
	}
	s.Caveats.AddIf(root == nil || relatedErr != nil, caveat.PartUnread)
	return Part{root, related}
}

// Spend counts words against the limit, and reports whether reading goes on.
func (s *Source) Spend(words int) bool {
	if s.words += min(words, maxWords+1); s.words > maxWords {
		s.Err = errTooManyWords
	}
	if s.Err == nil {
		s.Err = s.ctx.Err()
	}
	return s.Err == nil
}

// SpendText counts a text that is not cut into words.
func (s *Source) SpendText(text string) bool { return s.Spend(1 + len(text)/wordBytes) }

// The marks that have no name, for [Source.Within].
var (
	Inserted = &block.Mark{Role: block.Inserted}
	Deleted  = &block.Mark{Role: block.Deleted}
	Hidden   = &block.Mark{Role: block.Hidden}
	Unseen   = &block.Mark{Role: block.Hidden, TakesRoom: true}
)

// Within is a mark like inner that lies within outer. The same two give the same pointer, so that neighbouring runs
// share one mark. Either may be nil.
func (s *Source) Within(outer, inner *block.Mark) *block.Mark {
	if inner == nil || outer.Has(inner.Role) {
		return outer
	}
	pair := [2]*block.Mark{outer, inner}
	if s.marks[pair] == nil {
		s.marks[pair] = &block.Mark{Role: inner.Role, Name: inner.Name, Within: outer, TakesRoom: inner.TakesRoom}
	}
	return s.marks[pair]
}

// Link is the mark of an address, or nil if there is none.
func Link(address string) *block.Mark {
	if address == "" {
		return nil
	}
	return &block.Mark{Role: block.Link, Name: address}
}

// Address is where a relationship leads, if that is out of the file.
func (p Part) Address(id string) string {
	if to := p.ByID(id); to.External {
		return to.Target
	}
	return ""
}
