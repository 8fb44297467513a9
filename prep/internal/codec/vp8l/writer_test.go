package vp8l

import (
	"image"
	"math/bits"
	"math/rand/v2"
	"slices"
)

// writer makes valid streams of random choices, to reach what an encoder seldom writes.
type writer struct {
	*rand.Rand
	data        []byte
	at          int
	longestCopy int
}

func (w *writer) put(value, n int) int {
	for i := range n {
		if w.at%8 == 0 {
			w.data = append(w.data, 0)
		}
		w.data[w.at/8] |= byte(value>>i&1) << (w.at % 8)
		w.at++
	}
	return value
}

func (w *writer) putAny(n int) int { return w.put(w.IntN(1<<n), n) }

// word is the code of one symbol.
type word struct{ bits, length int }

func (w *writer) putWord(c word) { w.put(int(bits.Reverse16(uint16(c.bits))>>(16-c.length)), c.length) }

// putCode writes a code with a word for every symbol. It splits random leaves of a tree, so lengths vary widely.
func (w *writer) putCode(symbols int) []word {
	words := append(make([]word, 0, symbols), word{})
	for len(words) < symbols {
		if leaf := &words[w.IntN(len(words))]; leaf.length < maxCodeLength {
			leaf.length++
			words = append(words, *leaf)
		}
	}
	w.put(0, 1)
	w.put(15, 4)
	for i := range 19 { // the lengths 0 to 15 take four bits each, and nothing repeats
		if i < 2 || i == 8 {
			w.put(0, 3)
		} else {
			w.put(4, 3)
		}
	}
	w.put(0, 1)
	for _, c := range words {
		w.putWord(word{c.length, 4})
	}
	for length, next := 1, 0; length <= maxCodeLength; length, next = length+1, 2*next {
		for i := range words {
			if words[i].length == length {
				words[i].bits = next
				next++
			}
		}
	}
	return words
}

// putNumber writes a length or a distance.
func (w *writer) putNumber(words []word, number int) {
	extra := max(bits.Len(uint(number-1))-2, 0)
	w.putWord(words[2*extra+(number-1)>>extra])
	w.put(number-1, extra)
}

// putImage writes pixels whose red and green are below limits, and returns the literal that it has put at each place.
// Only an image of literals is known that way.
func (w *writer) putImage(size image.Point, isPicture bool, reds, greens int) (greenAt []int) {
	cache, onlyLiterals := 0, reds == 1
	if w.putAny(1) == 1 {
		cache = 1 << w.put(1+w.IntN(maxCacheBits), 4)
	}
	shift, groupOf, groups := 14, []int{0}, [][5][]word{{}}
	if isPicture && w.putAny(1) == 1 {
		shift, groupOf = w.putBlocks(size, 1, 3)
		groups = make([][5][]word, slices.Max(groupOf)+1)
	}
	for i := range groups {
		for j, symbols := range []int{literals + lengthSymbols + cache, literals, literals, literals, distanceSymbols} {
			groups[i][j] = w.putCode(symbols)
		}
	}
	for at, total := 0, size.X*size.Y; at < total; at++ {
		g := groups[groupOf[at/size.X>>shift*divideUp(size.X, shift)+at%size.X>>shift]]
		switch choice := w.IntN(4); {
		case choice == 0 && !onlyLiterals && at > 0:
			length, distance := 1+w.IntN(min(total-at, w.longestCopy)), 120+min(1+w.IntN(at), windowPixels-120)
			if at > 8*size.X+8 && w.IntN(2) == 0 {
				distance = 1 + w.IntN(120)
			}
			w.putNumber(g[0][literals:], length)
			w.putNumber(g[4], distance)
			at += length - 1
		case choice == 1 && !onlyLiterals && cache > 0:
			w.putWord(g[0][literals+lengthSymbols+w.IntN(cache)])
		default:
			green := w.IntN(greens)
			greenAt = append(greenAt, green)
			for i, symbol := range []int{green, w.IntN(reds), w.IntN(256), w.IntN(256)} {
				w.putWord(g[i][symbol])
			}
		}
	}
	return greenAt
}

func (w *writer) putBlocks(size image.Point, reds, greens int) (shift int, greenAt []int) {
	shift = w.putAny(3) + 2
	return shift, w.putImage(image.Pt(divideUp(size.X, shift), divideUp(size.Y, shift)), false, reds, greens)
}

// randomStream has any of the transforms, in any order.
func randomStream(r *rand.Rand, size image.Point, longestCopy int) []byte {
	w := &writer{Rand: r, longestCopy: longestCopy}
	w.put(0x2f, 8)
	w.put(size.X-1, 14)
	w.put(size.Y-1, 14)
	w.put(1, 4)
	for _, kind := range w.Perm(4)[:w.IntN(5)] {
		w.put(1, 1)
		switch w.put(kind, 2) {
		case predictorTransform:
			w.putBlocks(size, 256, 14)
		case colourTransform:
			w.putBlocks(size, 256, 256)
		case indexingTransform:
			colours := 1 + w.put(w.IntN(1<<w.IntN(9)), 8)
			w.putImage(image.Pt(colours, 1), false, 256, 256)
			for _, most := range []int{16, 4, 2} {
				if colours <= most {
					size.X = (size.X + 1) / 2
				}
			}
		}
	}
	w.put(0, 1)
	w.putImage(size, true, 256, 256)
	return w.data
}
