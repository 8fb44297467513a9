package caveat

import (
	"slices"
	"strings"
)

// Set is caveats in the order in which they were found, each once. Its copies never affect each other.
type Set []Caveat

// If is the set of c if it applies, and else the empty one.
func If(applies bool, c Caveat) Set {
	if applies {
		return Set{c}
	}
	return nil
}

// With returns the set with more caveats. Two that differ only in their names become one.
func (s Set) With(more ...Caveat) Set {
	for _, c := range more {
		s = slices.Clone(s)
		i := slices.IndexFunc(s, c.sameNote)
		if i < 0 {
			s = append(s, c)
			continue
		}
		s[i] = c.Naming(strings.Fields(s[i].Names + " " + c.Names)...)
	}
	return s
}

// Add puts caveats into the set.
func (s *Set) Add(more ...Caveat) { *s = s.With(more...) }

// AddIf puts c into the set if it applies.
func (s *Set) AddIf(applies bool, c Caveat) { s.Add(If(applies, c)...) }

// Without returns the set less c.
func (s Set) Without(c Caveat) Set { return slices.DeleteFunc(slices.Clone(s), c.sameNote) }

// Has reports whether c is in the set, with any names.
func (s Set) Has(c Caveat) bool { return slices.ContainsFunc(s, c.sameNote) }

// Names are those that c has in the set.
func (s Set) Names(c Caveat) []string {
	if i := slices.IndexFunc(s, c.sameNote); i >= 0 {
		return strings.Fields(s[i].Names)
	}
	return nil
}

// MayPass reports whether the same file could give a better result later.
func (s Set) MayPass() bool { return slices.ContainsFunc(s, func(c Caveat) bool { return c.MayPass }) }

func (c Caveat) sameNote(other Caveat) bool { return c.Note == other.Note }
