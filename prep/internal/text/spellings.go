package text

import (
	"fmt"
	"slices"
	"strings"
	"unicode"

	"viewimage/env/lazy"
)

var localDate = lazy.Regexp(`\b(\d\d?)[/.-](\d\d?)[/.-](\d{4}|\d\d)\b`)

// yearFirst respells the dates among some words as a sheet's text gives those whose form depends on the reader's
// country: once with the month taken to come first, and once with the day.
func yearFirst(words string) (spellings [][]letter) {
	if !localDate().MatchString(words) {
		return nil
	}
	for _, order := range []string{"%s-%02s-%02s", "%[1]s-%02[3]s-%02[2]s"} {
		spellings = append(spellings, fold(localDate().ReplaceAllStringFunc(words, func(date string) string {
			parts := localDate().FindStringSubmatch(date)
			return fmt.Sprintf(order, fullYear(parts[3]), parts[1], parts[2])
		})))
	}
	// A slash in a format stands for the sign that the reader's country puts between the parts.
	return append(spellings, fold(localDate().ReplaceAllString(words, "$1/$2/$3")))
}

// fullYear reads two digits as Excel does.
func fullYear(year string) string {
	switch {
	case len(year) > 2:
		return year
	case year < "50":
		return "20" + year
	}
	return "19" + year
}

var plainNumber = lazy.Regexp(`^(\D*)(\d{1,15})(\.\d*)?$`)

// inThousands respells a number as it is typed into a cell in the way that most formats show it.
func inThousands(words string) [][]letter {
	parts := plainNumber().FindStringSubmatch(words)
	if parts == nil {
		return nil
	}
	before, number := fold(parts[1]), fold(parts[2])
	for at := len(number) - 3; at > 0; at-- { // India groups by two
		number = slices.Insert(number, at, letter{code: anyComma})
	}
	number = append(number, fold(parts[3])...)
	if strings.HasSuffix(parts[1], " ") {
		before = append(before, letter{code: ' '})
	}
	if parts[1] != "-" {
		return [][]letter{slices.Concat(before, number)}
	}
	money := []letter{{code: anyCurrency}} // accounts put the minus elsewhere, or brackets
	return [][]letter{
		slices.Concat(before, money, number), slices.Concat(fold("("), money, number), slices.Concat(number, before),
	}
}

var currency = lazy.Regexp(`^(\pL{0,2}\p{Sc}|\pL{2,3}\.?) ?$`)

// countCurrency is how many letters before a figure may name its currency, as $, R$ and CHF do.
func countCurrency(text []letter) int {
	const longest = 5
	var name []rune
	for _, l := range text[:min(len(text), longest)] {
		if unicode.IsDigit(l.code) {
			break
		}
		name = append(name, l.code)
	}
	if !currency().MatchString(string(name)) {
		return 0
	}
	return len(name)
}
