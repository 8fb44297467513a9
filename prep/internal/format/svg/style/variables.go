package style

import (
	"slices"
	"strings"

	"viewimage/prep/internal/format/svg/css"
)

// variables are those that one element declares, in front of those that it inherits.
type variables struct {
	values map[string]string
	outer  *variables
}

func isVariable(name string) bool { return strings.HasPrefix(name, "--") }

// with adds the variables among declarations.
func (v *variables) with(declarations []css.Declaration) *variables {
	inner := v
	for _, d := range declarations {
		if !isVariable(d.Name) {
			continue
		}
		if inner == v {
			inner = &variables{map[string]string{}, v}
		}
		if keyword := wideKeyword(d.Value); keyword == "" || keyword == "initial" {
			inner.values[d.Name] = d.Value
		} else {
			delete(inner.values, d.Name)
		}
	}
	return inner
}

// These stop variables that double each other.
const (
	maxSubstitutions = 256
	maxValueBytes    = 64 << 10
	maxExpandedBytes = 64 << 20 // in a whole drawing
)

// variable is a name, with the place where it is declared.
type variable struct {
	scope *variables
	name  string
}

// substitution replaces each var() in one value.
type substitution struct {
	count    int
	tooLarge bool
	open     []variable // those being expanded, the outermost first
	cyclic   []variable
}

// indexVar finds the first var(), in any case, or gives -1.
func indexVar(value string) int {
	for at := 0; ; at++ {
		bracket := strings.IndexByte(value[at:], '(')
		if bracket < 0 {
			return -1
		}
		at += bracket
		if start := at - len("var"); start >= 0 && strings.EqualFold(value[start:at], "var") {
			return start
		}
	}
}

// expand fails if a variable has neither a value nor a fallback.
func (s *substitution) expand(value string, scope *variables) (string, bool) {
	var out strings.Builder
	for {
		s.tooLarge = s.tooLarge || len(value)+out.Len() > maxValueBytes || s.count > maxSubstitutions
		if s.tooLarge {
			return "", false
		}
		at := indexVar(value)
		if at < 0 {
			return strings.TrimSpace(out.String() + value), true
		}
		s.count++
		call, rest, ok := css.CutFunction(value[at:])
		if !ok {
			return "", false
		}
		name, fallback, hasFallback := strings.Cut(call.Arguments, ",")
		replacement, ok := s.lookup(strings.TrimSpace(name), scope)
		if !ok && hasFallback {
			replacement, ok = s.expand(fallback, scope)
		}
		if !ok {
			return "", false
		}
		out.WriteString(value[:at] + replacement)
		if rest != "" && !strings.ContainsAny(rest[:1], " ,/)") { // var(--n)px is not a length
			out.WriteByte(' ')
		}
		value = rest
	}
}

// lookup expands a variable where it was declared, as inheritance would have. Each one in a cycle has no value,
// whatever its fallbacks, by CSS Variables 1, 2.3.
func (s *substitution) lookup(name string, scope *variables) (string, bool) {
	for ; scope != nil; scope = scope.outer {
		value, declared := scope.values[name]
		if !declared {
			continue
		}
		v := variable{scope, name}
		if i := slices.Index(s.open, v); i >= 0 {
			s.cyclic = append(s.cyclic, s.open[i:]...)
			return "", false
		}
		s.open = append(s.open, v)
		expanded, ok := s.expand(value, scope)
		s.open = s.open[:len(s.open)-1]
		return expanded, ok && wideKeyword(value) == "" && !slices.Contains(s.cyclic, v)
	}
	return "", false
}
