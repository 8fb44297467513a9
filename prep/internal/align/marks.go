package align

import (
	"image"
	"slices"
	"strings"

	"viewimage/prep/internal/block"
)

// plain is the role of a word that the print neither hides nor strikes.
const plain block.Role = 0

// Trust is how far a print's marks hold for its source.
type Trust int

// The degrees of trust. Short of [Sure], the words that a print hides or strikes only may be so.
const (
	noMarks    Trust = iota
	Partial          // the print is not all that a person sees, as of an animated slide
	OtherFonts       // its words stand elsewhere than their author saw them
	Sure
)

func roleOf(m *block.Mark) block.Role {
	for _, role := range []block.Role{block.Hidden, block.Deleted, block.Crossed} {
		if m.Has(role) {
			return role
		}
	}
	return plain
}

// both is the role of a word whose parts have two. It is deleted only if all of it is, but hidden if any is.
func both(a, b block.Role) block.Role {
	switch {
	case a == b:
		return a
	case a == block.Hidden || b == block.Hidden:
		return block.Hidden
	}
	return block.Crossed
}

// role is that of the words that a token lies in.
func (s *side) role(token int) block.Role {
	t := s.tokens[token]
	role := roleOf(s.words[t.first].Mark)
	for _, w := range s.words[t.first : t.last+1] {
		role = both(role, roleOf(w.Mark))
	}
	return role
}

// chains yields the tokens of one paragraph or cell that follow each other on both sides.
func (m *matcher) chains(yield func(start, end int) bool) {
	tokens := m.source.tokens
	for start, end := 0, 1; start < len(tokens); start, end = end, end+1 {
		if tokens[start].match == none {
			continue
		}
		for !m.source.startsRun(end) && tokens[end].match == tokens[end-1].match+1 {
			end++
		}
		if !yield(start, end) {
			return
		}
	}
}

// sighting is some letters on a page, or with [none] on any.
type sighting struct {
	id   rune
	page int
}

// loose is what the print shows plainly, outside the paragraphs that were found whole. A word with those letters may
// truly stand there, and only have been taken for a hidden or struck twin.
func (m *matcher) loose() map[sighting]bool {
	isClaimed := make([]bool, len(m.print.tokens))
	for start, end := range m.chains {
		for _, t := range m.source.tokens[start:end] {
			isClaimed[t.match] = m.source.startsRun(start) && m.source.startsRun(end)
		}
	}
	loose := map[sighting]bool{}
	for i, t := range m.print.tokens {
		if !isClaimed[i] && m.print.role(i) == plain {
			loose[sighting{t.id, m.print.page(i)}], loose[sighting{t.id, none}] = true, true
		}
	}
	return loose
}

// carryMarks hides and strikes the source's words as the print does. It returns the pages where it could not tell
// which words those are.
func (m *matcher) carryMarks(v vocabulary, trust Trust) (unsure map[int]bool) {
	unsure = map[int]bool{}
	if !slices.ContainsFunc(m.print.words, func(w word) bool { return roleOf(w.Mark) != plain }) {
		return unsure
	}
	roles, loose := make([]block.Role, len(m.source.tokens)), m.loose()
	for start, end := range m.chains {
		isSure := slices.ContainsFunc(m.source.tokens[start:end], func(t token) bool {
			if m.isNote[start] { // a header that one page covers is seen on the others
				return !loose[sighting{t.id, none}]
			}
			return !loose[sighting{t.id, m.print.page(t.match)}]
		})
		for i := start; i < end; i++ {
			switch at := m.source.tokens[i].match; {
			case m.print.role(at) == plain, m.source.role(i) != plain: // the file itself says what it deletes
			case isSure:
				roles[i] = m.print.role(at)
			default:
				unsure[m.print.page(at)] = true
			}
		}
	}
	cut, pieces := m.print.partlyMarked(), m.print.pieces(v)
	for i, t := range m.source.tokens {
		if t.match == none && pieces.cover(t) {
			roles[i] = block.Hidden
		} else if t.match == none {
			roles[i] = cut[m.source.spelled(i)]
		}
	}
	if trust != Sure {
		m.doubt(roles, unsure)
	}
	m.source.mark(roles)
	return unsure
}

// doubt leaves hidden tokens as they are and makes their pages unsure, and takes struck ones for crossed.
func (m *matcher) doubt(roles []block.Role, unsure map[int]bool) {
	page := 0
	for i, t := range m.source.tokens {
		if t.match != none {
			page = m.print.page(t.match)
		}
		if roles[i] == block.Hidden {
			roles[i], unsure[page] = plain, true
		} else if roles[i] != plain {
			roles[i] = block.Crossed
		}
	}
}

// partlyMarked spells the words that were not found because a print cuts them where a line or a bar starts or ends.
func (s *side) partlyMarked() map[string]block.Role {
	const mostPieces = 3
	cut := map[string]block.Role{}
	for i := range s.tokens {
		text, role := s.spelled(i), s.role(i)
		for j := i + 1; j < min(i+mostPieces, len(s.tokens)) && s.role(j-1) != s.role(j); j++ {
			if text, role = text+s.spelled(j), both(role, s.role(j)); s.tokens[j].match == none {
				cut[text] = role
			}
		}
	}
	return cut
}

func (s *side) spelled(token int) string {
	return strings.ToLower(strings.TrimSpace(s.words[s.tokens[token].first].Text))
}

// mark gives words the roles of their tokens. A sign that has no token goes with the words on both its sides.
func (s *side) mark(ofTokens []block.Role) {
	roles, isSet := make([]block.Role, len(s.words)), make([]bool, len(s.words))
	add := func(from, to int, role block.Role) {
		for i := from; i < to; i++ {
			if !isSet[i] {
				roles[i], isSet[i] = role, true
			}
			roles[i] = both(roles[i], role)
		}
	}
	for i, t := range s.tokens {
		add(t.first, t.last+1, ofTokens[i])
		if s.startsRun(i) {
			add(s.run(i), t.first, ofTokens[i])
		}
		if s.startsRun(i+1) && ofTokens[i] != plain {
			end := t.last + 1
			for end < len(s.words) && s.words[end].run == s.run(i) {
				end++
			}
			add(t.last+1, end, ofTokens[i])
		} else if !s.startsRun(i+1) && ofTokens[i] == ofTokens[i+1] {
			add(t.last+1, s.tokens[i+1].first, ofTokens[i])
		}
	}
	marks := map[block.Mark]*block.Mark{} // so that neighbours share one
	for i, w := range s.words {
		if roles[i] == plain || isUnprinted(w.Mark) || w.Mark.Has(block.Picture) || w.Mark.Has(block.Deleted) {
			continue
		}
		mark := block.Mark{Role: roles[i], Within: w.Mark, TakesRoom: roles[i] == block.Hidden}
		if marks[mark] == nil {
			marks[mark] = &mark
		}
		if w.Mark = marks[mark]; roles[i] == block.Hidden {
			w.Box = image.Rectangle{}
		}
	}
}

// isSettled reports whether a print has shown that all the words of a page are seen. It cannot for a word that it
// lacks.
func isSettled(page, printed block.Page) bool {
	return !printed.Unchecked && !slices.ContainsFunc(allWords(page), func(w block.Word) bool {
		isWord := strings.ContainsFunc(w.Text, func(r rune) bool { return classOf(r) != punctuation })
		return !isUnprinted(w.Mark) && w.Box.Empty() && (isWord || w.Mark.Has(block.Picture))
	})
}

func allWords(page block.Page) (words []block.Word) {
	for _, b := range page.Blocks {
		for run := range b.Runs {
			words = append(words, run...)
		}
	}
	return words
}
