package revision

import (
	"strconv"
	"strings"

	"viewimage/env/lazy"
)

var (
	// formulaToken is a text, a table's column, a sheet's name, a number with an exponent, a word or a sign.
	formulaToken = lazy.Regexp(
		`"[^"]*"|\[[^\]]*\]|'(?:[^']|'')*'!|[\d.]+[Ee][+-]?\d+|(?:TRUE|FALSE)\(\)|[\pL\d_.$]+[(!]?|\S`)
	cellName = lazy.Regexp(`^(\$?)([A-Z]{0,3})(\$?)(\d*)$`)

	// respelled takes out what only some programs write.
	respelled = strings.NewReplacer("_XLFN.", "", "_XLWS.", "", "_XLPM.", "", "'", "", "()", "")
)

func tokensOf(formula string) []string {
	tokens := formulaToken().FindAllString(formula, -1)
	for i, token := range tokens {
		if token[0] != '"' {
			tokens[i] = respelled.Replace(strings.ToUpper(token))
		}
	}
	return tokens
}

// prefixOf is the token that names a sheet.
func prefixOf(sheet string) string { return respelled.Replace(strings.ToUpper(sheet)) + "!" }

// sameFormula holds for two that differ only in spelling, or by references that have followed their cells.
func (w *workbooks) sameFormula(home *sheetPair, formulas [2]string) bool {
	if formulas[0] == formulas[1] {
		return true
	}
	before, after, sheet := tokensOf(formulas[0]), tokensOf(formulas[1]), home
	if len(before) != len(after) {
		return false
	}
	for i, was := range before {
		is := after[i]
		startsRange := i+1 < len(before) && before[i+1] == ":"
		switch named := w.byPrefix[was]; {
		case named != nil && is == prefixOf(named.sheets[1].Name):
			sheet = named
			continue
		case was != is && !sameLiteral(was, is) && !sheet.follows(was, is, startsRange || i > 0 && before[i-1] == ":"):
			return false
		case strings.HasSuffix(was, "!"): // in another file
			sheet = &sheetPair{}
		case was != ":" && !startsRange:
			sheet = home
		}
	}
	return true
}

func sameLiteral(before, after string) bool {
	a, errA := strconv.ParseFloat(before, 64)
	b, errB := strconv.ParseFloat(after, 64)
	return errA == nil && errB == nil && sameNumber(a, b)
}

// follows reports whether two references name the same cell. Only in a range may they name a whole row or column.
func (s *sheetPair) follows(before, after string, inRange bool) bool {
	var forms [2]string
	var rows, columns [2]int
	for side, name := range []string{before, after} {
		parts := cellName().FindStringSubmatch(name)
		if parts == nil || !inRange && (parts[2] == "" || parts[4] == "") {
			return false
		}
		for _, letter := range parts[2] {
			columns[side] = 26*columns[side] + int(letter-'A') + 1
		}
		rows[side], _ = strconv.Atoi(parts[4]) // 0 for a whole column
		forms[side] = parts[1] + " " + parts[3]
	}
	return forms[0] == forms[1] && s.rows.follows(rows[0], rows[1]) && s.columns.follows(columns[0], columns[1])
}
