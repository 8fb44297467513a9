package text

import (
	"image"
	"slices"
	"strings"

	"viewimage/prep/internal/block"
)

// inStoredOrder gives a page's words as its file has them, or none if they are read in that order anyway. A layout that
// is inferred may part a sentence, and a search must find it all the same. Words join only if they are neighbours.
func inStoredOrder(page block.Page) (stored block.Page) {
	var words []block.Word
	for _, b := range page.Blocks {
		for run := range b.Runs {
			for _, w := range run {
				if w.Order > 0 {
					words = append(words, w)
				}
			}
		}
	}
	byOrder := func(a, b block.Word) int { return int(a.Order - b.Order) }
	if slices.IsSortedFunc(words, byOrder) {
		return stored
	}
	slices.SortFunc(words, byOrder)
	start := 0
	for i := range words {
		space := ""
		if i+1 < len(words) && words[i+1].Order == words[i].Order+1 {
			space = spaceBetween(words[i].Box, words[i+1].Box)
		}
		if words[i].Text = strings.TrimSpace(words[i].Text) + space; space == "" {
			stored.Blocks, start = append(stored.Blocks, block.Block{Kind: block.Note, Words: words[start : i+1]}), i+1
		}
	}
	return stored
}

// spaceBetween is "" unless the next word is near, in any direction, or starts the next line or the next column.
func spaceBetween(word, next image.Rectangle) string {
	reach := 6 * max(word.Dy(), next.Dy()) // past an empty line, an indent or a few spaces
	isNear := next.Overlaps(word.Inset(-reach))
	switch middle := (next.Min.Y + next.Max.Y) / 2; {
	case middle < word.Min.Y:
		if isNear || next.Min.X > word.Max.X {
			return "\n"
		}
	case middle > word.Max.Y:
		if next.Min.X < word.Max.X+reach && next.Min.Y-word.Max.Y < reach {
			return "\n"
		}
	case isNear:
		return " "
	}
	return ""
}
