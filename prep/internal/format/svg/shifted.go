package svg

import (
	"cmp"
	"math"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"viewimage/prep/internal/block"
	"viewimage/prep/internal/format/svg/scene"
)

// spellShifted keeps a power or an index from reading as part of the word that it touches. Each becomes one letter.
func spellShifted(line *scene.Words) *scene.Words {
	shifts := shiftsOf(line)
	if !slices.ContainsFunc(shifts, func(s block.Shift) bool { return s != block.Level }) {
		return line
	}
	var text strings.Builder
	var letters []scene.Letter
	text.WriteString(line.Text[:line.Letters[0].Offset])
	for start, end := 0, 0; start < len(shifts); start = end {
		run := line.Letters[start]
		for end = start + 1; end < len(shifts) && shifts[end] == shifts[start] && shifts[end] != block.Level; end++ {
			run.Cell, run.Baseline[1] = run.Cell.Union(line.Letters[end].Cell), line.Letters[end].Baseline[1]
		}
		from, to := run.Offset, offsetOf(line, end)
		run.Offset = text.Len()
		letters = append(letters, run)
		text.WriteString(shifts[start].Spell(line.Text[:from], line.Text[from:to], line.Text[to:]))
	}
	return &scene.Words{Text: text.String(), Letters: letters}
}

func offsetOf(line *scene.Words, letter int) int {
	if letter == len(line.Letters) {
		return len(line.Text)
	}
	return line.Letters[letter].Offset
}

// shiftsOf judges each letter by the largest of its word, or of the one before if all its own are shifted.
func shiftsOf(line *scene.Words) (shifts []block.Shift) {
	var main scene.Letter
	for start, end := 0, 1; end <= len(line.Letters); end++ {
		spelling := line.Text[offsetOf(line, end-1):offsetOf(line, end)]
		if end < len(line.Letters) && !strings.ContainsFunc(spelling, unicode.IsSpace) {
			continue
		}
		word := line.Letters[start:end]
		largest := slices.MaxFunc(word, func(a, b scene.Letter) int { return cmp.Compare(levelSize(a), levelSize(b)) })
		if start == 0 || !largest.Shifted || strings.HasSuffix(line.Text[:word[0].Offset], "\n") {
			main = largest
		}
		for i, l := range word {
			code, _ := utf8.DecodeRuneInString(line.Text[offsetOf(line, start+i):])
			shifts = append(shifts, shiftFrom(main, l, code))
		}
		start = end
	}
	for i := 1; i+1 < len(shifts); i++ { // a space inside a power is part of it
		if shifts[i-1] == shifts[i+1] && line.Text[offsetOf(line, i):offsetOf(line, i+1)] == " " {
			shifts[i] = shifts[i-1]
		}
	}
	return shifts
}

func levelSize(l scene.Letter) float64 {
	if l.Shifted {
		return 0
	}
	return l.Em
}

// shiftFrom leaves alone the letters that follow a bend.
func shiftFrom(main, l scene.Letter, code rune) block.Shift {
	along, own := main.Baseline[1].Sub(main.Baseline[0]), l.Baseline[1].Sub(l.Baseline[0])
	isParallel := math.Abs(math.Atan2(along.Y, along.X)-math.Atan2(own.Y, own.X)) < 0.01
	if !isParallel || code == ' ' {
		return block.Level
	}
	away := l.Baseline[0].Sub(main.Baseline[0])
	return block.ShiftOf(code, levelSize(l)/main.Em, (along.Y*away.X-along.X*away.Y)/math.Hypot(along.X, along.Y)/l.Em)
}
