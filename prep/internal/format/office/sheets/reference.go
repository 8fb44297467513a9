package sheets

import (
	"strconv"
	"strings"
	"sync"

	"viewimage/env/lazy"
	"viewimage/prep/internal/block"
)

// place is a cell's row, from 1, and its column, from 0. A name such as B or 7 leaves the other one lower than that.
type place struct {
	row, column int
}

func (p place) isCell() bool {
	return p.row >= 1 && p.row <= maxRows && p.column >= 0 && p.column < maxColumns
}

// placeOf reads a name such as X2 or $X$2.
func placeOf[T string | []byte](name T) place {
	p := place{column: -1}
	for i := range len(name) {
		switch letter := name[i]; {
		case letter >= '0' && letter <= '9':
			p.row = min(p.row*10+int(letter-'0'), maxRows+1)
		case letter|0x20 >= 'a' && letter|0x20 <= 'z':
			p.column = min((p.column+1)*26+int(letter|0x20-'a'), maxColumns)
		}
	}
	return p
}

// area is a range of cells, with both its corners.
type area struct {
	first, last place
}

// areas reads a list such as "A1:B2 D4".
func areas(list string) (all []area) {
	const most = 100_000
	for name := range strings.FieldsSeq(list) {
		first, last, isRange := strings.Cut(name, ":")
		if !isRange {
			last = first
		}
		if all = append(all, area{placeOf(first), placeOf(last)}); len(all) == most {
			break
		}
	}
	return all
}

var (
	// formulaPiece is a text, a sheet's name, a table's column, or else a name or a range.
	formulaPiece = lazy.Regexp(`"[^"]*"|'[^']*'|\[[^\]]*\]|[\pL\d_.$]+(?::[A-Z\d$]+)?[(!\[]?`)
	reference    = lazy.Regexp(`^(?:(?::?\$?[A-Z]{1,3}\$?\d+){1,2}|\$?[A-Z]{1,3}:\$?[A-Z]{1,3}|\$?\d+:\$?\d+)$`)
	coordinate   = lazy.Regexp(`\$?(?:[A-Z]+|\d+)`)
)

// sharedFormula is one that was filled into other cells, which the file does not spell out.
type sharedFormula struct {
	origin place
	text   string
	pieces []string // in turn, text that stays and a row or a column that moves

	splitOnce sync.Once
	isPaidFor bool // the reader has counted the work of that
}

func (f *sharedFormula) split() {
	text, done := f.text, 0
	for _, piece := range formulaPiece().FindAllStringIndex(text, -1) {
		name := text[piece[0]:piece[1]]
		if !reference().MatchString(name) {
			continue
		}
		for _, at := range coordinate().FindAllStringIndex(name, -1) {
			if name[at[0]] != '$' {
				f.pieces, done = append(f.pieces, text[done:piece[0]+at[0]], name[at[0]:at[1]]), piece[0]+at[1]
			}
		}
	}
	f.pieces = append(f.pieces, text[done:])
}

func (f *sharedFormula) at(row, column int) string {
	f.splitOnce.Do(f.split)
	var out strings.Builder
	for i, piece := range f.pieces {
		if i%2 == 1 {
			if p := placeOf(piece); p.column >= 0 {
				piece = block.ColumnName((p.column + column - f.origin.column + maxColumns) % maxColumns)
			} else {
				piece = strconv.Itoa((p.row-1+row-f.origin.row+maxRows)%maxRows + 1)
			}
		}
		out.WriteString(piece)
	}
	return out.String()
}
