package css

import (
	"slices"
	"strings"
)

// calculate reads a value that may use calc(), min(), max() and clamp(). term reads each number or name in it.
func calculate(text string, term func(string) (float64, bool)) (value float64, ok bool) {
	c := calculation{rest: text, term: term}
	value = c.factor(0)
	return value, !c.failed && c.rest == ""
}

type calculation struct {
	rest   string
	term   func(string) (float64, bool)
	failed bool
}

// skip passes a sign, if it comes next.
func (c *calculation) skip(sign string) (found bool) {
	c.rest, found = strings.CutPrefix(skipSpace(c.rest), sign)
	return found && !c.failed
}

func (c *calculation) sum(depth int) float64 {
	for value := c.product(depth); ; {
		switch {
		case c.skip("+"):
			value += c.product(depth)
		case c.skip("-"):
			value -= c.product(depth)
		default:
			return value
		}
	}
}

func (c *calculation) product(depth int) float64 {
	for value := c.factor(depth); ; {
		switch {
		case c.skip("*"):
			value *= c.factor(depth)
		case c.skip("/"):
			value /= c.factor(depth)
		default:
			return value
		}
	}
}

func (c *calculation) factor(depth int) float64 {
	c.rest = skipSpace(c.rest)
	end := strings.IndexAny(c.rest, "(),*/ \t\r\n\f")
	if end < 0 {
		end = len(c.rest)
	}
	word := c.rest[:end]
	if c.rest = c.rest[end:]; depth < maxBrackets && c.skip("(") {
		return c.call(word, depth+1)
	}
	value, ok := c.term(word)
	c.failed = c.failed || !ok
	return value
}

func (c *calculation) call(function string, depth int) float64 {
	arguments := []float64{c.sum(depth)}
	for c.skip(",") {
		arguments = append(arguments, c.sum(depth))
	}
	switch {
	case !c.skip(")"):
	case (function == "" || function == "calc") && len(arguments) == 1:
		return arguments[0]
	case function == "min":
		return slices.Min(arguments)
	case function == "max":
		return slices.Max(arguments)
	case function == "clamp" && len(arguments) == 3:
		return max(arguments[0], min(arguments[1], arguments[2]))
	}
	c.failed = true
	return 0
}
