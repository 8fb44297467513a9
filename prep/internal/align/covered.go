package align

import (
	"strings"

	"viewimage/prep/internal/block"
)

// pieces are what a print has of the words that a bar covers in part. It gives them apart, and in any order.
type pieces struct {
	spellings []string        // of all tokens, in the order of their ids
	isHidden  map[string]bool // for the letters of each piece
}

func (s *side) pieces(v vocabulary) pieces {
	p := pieces{make([]string, len(v)), map[string]bool{}}
	for letters, id := range v {
		p.spellings[id-firstID] = letters
	}
	for i, t := range s.tokens {
		isHidden := s.role(i) == block.Hidden
		if letters := p.spellings[t.id-firstID]; isHidden || strings.Contains(s.words[t.first].Text, "…") {
			p.isHidden[letters] = p.isHidden[letters] || isHidden
		}
	}
	return p
}

// cover reports whether a token is made of pieces, of which one is hidden.
func (p pieces) cover(t token) bool {
	const longest = 200 // bytes
	if t.id == anyNumber {
		return false
	}
	letters := p.spellings[t.id-firstID]
	if len(letters) > longest {
		return false
	}
	isCovered := map[int]bool{0: false} // for each start of the letters that pieces spell
	for from := range len(letters) {
		wasCovered, isSpelled := isCovered[from]
		for to := from + 1; isSpelled && to <= len(letters); to++ {
			if isHidden, isPiece := p.isHidden[letters[from:to]]; isPiece {
				isCovered[to] = isCovered[to] || wasCovered || isHidden
			}
		}
	}
	return isCovered[len(letters)]
}
