package style

import (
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
		if !isVariable(d.Name) || d.Value == "inherit" {
			continue
		}
		if inner == v {
			inner = &variables{map[string]string{}, v}
		}
		inner.values[d.Name] = d.Value
	}
	return inner
}

// These stop cycles, and variables that double each other.
const (
	maxSubstitutions = 256
	maxValueBytes    = 64 << 10
)

// substitute replaces each var() in a value. It fails if one has neither a value nor a fallback.
func (v *variables) substitute(value string) (string, bool) {
	left := maxSubstitutions
	return v.expand(value, &left)
}

func (v *variables) expand(value string, left *int) (string, bool) {
	var out strings.Builder
	for {
		at := strings.Index(value, "var(")
		if at < 0 {
			return strings.TrimSpace(out.String() + value), true
		}
		call, rest, ok := css.CutFunction(value[at:])
		if *left--; !ok || *left < 0 || len(value)+out.Len() > maxValueBytes {
			return "", false
		}
		name, fallback, hasFallback := strings.Cut(call.Arguments, ",")
		replacement, ok := v.lookup(strings.TrimSpace(name), left)
		if !ok && hasFallback {
			replacement, ok = v.expand(fallback, left)
		}
		if !ok {
			return "", false
		}
		out.WriteString(value[:at] + replacement)
		value = rest
	}
}

// lookup expands a variable where it was declared, as inheritance would have.
func (v *variables) lookup(name string, left *int) (string, bool) {
	for ; v != nil; v = v.outer {
		if value, declared := v.values[name]; declared {
			expanded, ok := v.expand(value, left)
			return expanded, ok && value != "initial"
		}
	}
	return "", false
}
