package fonts

import (
	"reflect"
	"slices"
	"strings"

	"github.com/go-text/typesetting/bidi"
)

// Run is a stretch of text that is written in one direction.
type Run struct {
	Start, End int // bytes of the text
	level      bidi.Level
}

// RightToLeft is the direction of the run.
func (r Run) RightToLeft() bool { return r.level%2 == 1 }

// firstRightToLeft is the start of Hebrew. No character below it changes the direction.
const firstRightToLeft = 0x590

// Runs splits a line by the Unicode bidirectional algorithm, and orders the parts from left to right.
func Runs(text string, rightToLeft bool) []Run {
	if text == "" {
		return nil
	}
	if !rightToLeft && !strings.ContainsFunc(text, func(r rune) bool { return r >= firstRightToLeft }) {
		return []Run{{End: len(text)}}
	}
	var letters []rune
	var offsets []int
	for offset, r := range text {
		if endsParagraph(r) {
			r = ' '
		}
		letters, offsets = append(letters, r), append(offsets, offset)
	}
	offsets = append(offsets, len(text))
	direction := bidi.LeftToRight
	if rightToLeft {
		direction = bidi.RightToLeft
	}
	var runs []Run
	for i, level := range levelsOf(letters, direction) {
		if i == 0 || level != runs[len(runs)-1].level {
			runs = append(runs, Run{Start: offsets[i], level: level})
		}
		runs[len(runs)-1].End = offsets[i+1]
	}
	reorder(runs)
	return runs
}

// levelsOf gives each letter's level, which the library does not export. Its own runs will not do: they join the
// levels of one direction, so a number in Arabic would take the English that follows it along.
func levelsOf(letters []rune, direction bidi.Direction) []bidi.Level {
	found := reflect.ValueOf(new(bidi.Paragraph).Segment(letters, direction)).FieldByName("levels")
	levels := make([]bidi.Level, found.Len())
	for i := range levels {
		levels[i] = bidi.Level(found.Index(i).Int())
	}
	return levels
}

func endsParagraph(r rune) bool { return strings.ContainsRune("\n\r\x1c\x1d\x1e\u0085\u2029", r) }

// reorder applies rule L2 of UAX #9.
func reorder(runs []Run) {
	var highest bidi.Level
	for _, run := range runs {
		highest = max(highest, run.level)
	}
	for level := highest; level > 0; level-- {
		for start := 0; start < len(runs); start++ {
			end := start
			for end < len(runs) && runs[end].level >= level {
				end++
			}
			slices.Reverse(runs[start:end])
			start = end
		}
	}
}
