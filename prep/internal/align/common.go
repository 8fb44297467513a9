package align

import (
	"context"
	"slices"
	"sort"
	"unicode/utf8"

	"github.com/sergi/go-diff/diffmatchpatch"
)

// pair is a place in each of two sequences.
type pair struct{ a, b int }

// common reports the tokens that two sequences share, in their order. The diff library takes time by the square of the
// differences, so it is given only a window at a time, between phrases that each sequence has once.
func common(ctx context.Context, a, b []rune, found func(pair)) {
	var at pair
	for _, anchor := range append(rising(uniquePhrases(a, b)), pair{len(a), len(b)}) {
		for at.a < anchor.a && at.b < anchor.b && ctx.Err() == nil {
			at = diffWindow(a[:anchor.a], b[:anchor.b], at, found)
		}
		if anchor.a < len(a) {
			found(anchor)
		}
		at = pair{anchor.a + 1, anchor.b + 1}
	}
}

// diffWindow returns where to go on. It trusts only the first half of a window that cuts a sequence short.
func diffWindow(a, b []rune, from pair, found func(pair)) pair {
	const window = 1024
	end, trusted := pair{min(from.a+window, len(a)), min(from.b+window, len(b))}, window/2
	if end == (pair{len(a), len(b)}) {
		trusted = window + 1
	}
	exact := diffmatchpatch.DiffMatchPatch{} // with no time limit, so that the pages are the same on every machine
	at := from
	// From b to a, so that what only b has, such as a header, is skipped first.
	for _, step := range exact.DiffMainRunes(slices.Clone(b[from.b:end.b]), slices.Clone(a[from.a:end.a]), false) {
		for range utf8.RuneCountInString(step.Text) {
			if max(at.a-from.a, at.b-from.b) == trusted {
				return at
			}
			// In a text that repeats itself, the library may skip here what only the window's end has made it skip.
			if step.Type != diffmatchpatch.DiffEqual && at != from && startAlike(a[at.a:], b[at.b:]) {
				return at
			}
			if step.Type == diffmatchpatch.DiffEqual {
				found(at)
			}
			if step.Type != diffmatchpatch.DiffDelete {
				at.a++
			}
			if step.Type != diffmatchpatch.DiffInsert {
				at.b++
			}
		}
	}
	return at
}

func startAlike(a, b []rune) bool {
	const length = 16
	return min(len(a), len(b)) >= length && slices.Equal(a[:length], b[:length])
}

// phraseTokens is the length of a phrase that seldom comes twice by chance.
const phraseTokens = 3

// uniquePhrases are the starts of those that a and b each have once, in the order of a.
func uniquePhrases(a, b []rune) (pairs []pair) {
	type phrase [phraseTokens]rune
	places := func(tokens []rune) map[phrase]int {
		all := make(map[phrase]int, len(tokens))
		for i := range len(tokens) - phraseTokens + 1 {
			p := phrase(tokens[i:])
			if _, repeated := all[p]; repeated {
				all[p] = none
			} else {
				all[p] = i
			}
		}
		return all
	}
	inA, inB := places(a), places(b)
	for i := range len(a) - phraseTokens + 1 {
		if j, shared := inB[phrase(a[i:])]; shared && j != none && inA[phrase(a[i:])] == i {
			pairs = append(pairs, pair{i, j})
		}
	}
	return pairs
}

// rising picks the most pairs that are in the order of b as well.
func rising(pairs []pair) []pair {
	var ends []int // of the best chain of each length
	before := make([]int, len(pairs))
	for i, p := range pairs {
		length := sort.Search(len(ends), func(n int) bool { return pairs[ends[n]].b > p.b })
		if length > 0 {
			before[i] = ends[length-1]
		}
		if length == len(ends) {
			ends = append(ends, i)
		}
		ends[length] = i
	}
	chain := make([]pair, len(ends))
	for n := len(ends) - 1; n >= 0; n-- {
		if chain[n] = pairs[ends[n]]; n > 0 {
			ends[n-1] = before[ends[n]]
		}
	}
	return chain
}

// Common reports the places of the keys that two lists share, in their order.
func Common(ctx context.Context, a, b []string, found func(inA, inB int)) {
	codes := map[string]rune{}
	encode := func(keys []string) []rune {
		encoded := make([]rune, len(keys))
		for i, key := range keys {
			if codes[key] == 0 {
				const pastSurrogates = 0xe000 // the library passes its runes through strings
				codes[key] = pastSurrogates + rune(len(codes))%(utf8.MaxRune-pastSurrogates)
			}
			encoded[i] = codes[key]
		}
		return encoded
	}
	common(ctx, encode(a), encode(b), func(p pair) {
		if a[p.a] == b[p.b] { // past a million keys, two may share a code
			found(p.a, p.b)
		}
	})
}
