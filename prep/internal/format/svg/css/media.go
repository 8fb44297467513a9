package css

import (
	"slices"
	"strings"
)

// MediaMatches answers a list of media queries for a screen in light mode. It cannot answer those about sizes.
func MediaMatches(queries string) (matches, known bool) {
	list := Commas(strings.ToLower(queries))
	known = true
	for _, query := range list {
		holds, understood := queryHolds(query)
		if holds && understood {
			return true, true
		}
		known = known && understood
	}
	return len(list) == 0, known
}

func queryHolds(query string) (holds, understood bool) {
	query, negated := strings.CutPrefix(query, "not ")
	terms := Fields(query)
	understood = true
	for _, term := range terms {
		switch strings.ReplaceAll(term, " ", "") {
		case "only", "and", "all", "screen", "(prefers-color-scheme:light)", "(prefers-reduced-motion:no-preference)":
		case "print", "(prefers-color-scheme:dark)", "(prefers-reduced-motion)", "(prefers-reduced-motion:reduce)",
			"(forced-colors:active)":
			return negated, !slices.Contains(terms, "or") // one false term settles the rest
		default:
			understood = false
		}
	}
	return !negated, understood
}
