package levels

import (
	"context"
	"maps"
	"math"
	"slices"
	"sync"

	"viewimage/env/fault"
	"viewimage/prep/internal/document"
)

// MaxLabels is the most values that can each have a colour.
const MaxLabels = 256

// ErrNotLabels is a page that has too many values, as a drawing always has.
var ErrNotLabels = fault.OutOfRange.Errorf("`levels` can be `labels` only for pixels with at most %d distinct values; "+
	"use `auto` or a range", MaxLabels)

// key is the one or three values of a pixel, without its alpha.
type key [3]float64

func keyOf(values []float64) (k key, finite bool) {
	copy(k[:], values)
	return k, isFinite(k[0]) && isFinite(k[1]) && isFinite(k[2])
}

func label(ctx context.Context, from source) (*document.Page, *Report, error) {
	if from.page.Vector {
		return nil, nil, ErrNotLabels
	}
	counts, nonFinite, err := countLabels(ctx, from)
	if err != nil {
		return nil, nil, err
	}
	keys := slices.SortedFunc(maps.Keys(counts), func(a, b key) int { return slices.Compare(a[:], b[:]) })
	colours := chooseColours(keys)
	report := &Report{NonFinite: nonFinite}
	for _, k := range keys {
		value := make([]float64, from.colours())
		for c := range value {
			value[c] = from.short(k[c])
		}
		report.Labels = append(report.Labels, Label{Value: value, Colour: colours[k], Pixels: *counts[k]})
	}
	last, lastColour := key{math.NaN()}, [3]byte{}
	paint := func(values []float64) [3]byte {
		k, finite := keyOf(values)
		if !finite {
			return NonFiniteColour
		}
		if k != last { // labels come in runs
			last, lastColour = k, colours[k]
		}
		return lastColour
	}
	return from.painted(paint, true, from.White), report, nil
}

func countLabels(ctx context.Context, from source) (counts map[key]*int64, nonFinite int64, err error) {
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	counts = map[key]*int64{}
	last, count := key{math.NaN()}, new(int64)
	err = from.Rows(ctx, 0, from.size.Y, func(_ int, values []float64) {
		for pixel := range slices.Chunk(values, from.Channels) {
			k, finite := keyOf(pixel[:from.colours()])
			switch {
			case from.isHidden(pixel):
				continue
			case !finite:
				nonFinite++
				continue
			case len(counts) > MaxLabels:
				stop()
				return
			case k != last:
				if counts[k] == nil {
					counts[k] = new(int64)
				}
				last, count = k, counts[k]
			}
			*count++
		}
	})
	if len(counts) > MaxLabels {
		err = ErrNotLabels
	}
	return counts, nonFinite, err
}

// chooseColours gives each value the colour that it has on every page. Only if two want the same does one move on to
// the next that is free, and never one of 0 to 255.
func chooseColours(keys []key) map[key][3]byte {
	colours := map[key][3]byte{}
	var taken [MaxLabels]bool
	for _, bytesFirst := range []bool{true, false} {
		for _, k := range keys {
			index, isByte := paletteIndex(k)
			if isByte != bytesFirst {
				continue
			}
			for taken[index] {
				index = (index + 1) % MaxLabels
			}
			taken[index] = true
			colours[k] = palette()[index]
		}
	}
	return colours
}

func paletteIndex(k key) (index int, isByte bool) {
	const prime = 251
	if v := k[0]; v == math.Trunc(v) && k[1] == 0 && k[2] == 0 {
		if v >= 0 && v < MaxLabels {
			return int(v), true
		}
		return 1 + int(math.Mod(v, prime)+prime)%prime, false
	}
	var hash uint64
	for _, v := range k {
		hash = hash*31 + math.Float64bits(v+0)%(1<<31-1) // adding 0 turns -0 into 0
	}
	return 1 + int(hash%prime), false
}

// palette has black for 0 and white for 255. Each colour between is the one furthest from all before it, so the small
// numbers that most masks use are the best separated.
var palette = sync.OnceValue(func() (colours [MaxLabels][3]byte) {
	const steps = 7
	var candidates [steps * steps * steps][3]byte
	var nearest [len(candidates)]int
	for i := range candidates {
		level := func(n int) byte { return byte(n % steps * 255 / (steps - 1)) }
		candidates[i], nearest[i] = [3]byte{level(i), level(i / steps), level(i / steps / steps)}, math.MaxInt
	}
	take := func(colour [3]byte) [3]byte {
		for i, other := range candidates {
			r, g, b := int(colour[0])-int(other[0]), int(colour[1])-int(other[1]), int(colour[2])-int(other[2])
			nearest[i] = min(nearest[i], 3*r*r+4*g*g+2*b*b) // the eye tells greens apart best
		}
		return colour
	}
	take(NonFiniteColour)
	colours[0], colours[MaxLabels-1] = take([3]byte{}), take([3]byte{255, 255, 255})
	for i := 1; i < MaxLabels-1; i++ {
		colours[i] = take(candidates[slices.Index(nearest[:], slices.Max(nearest[:]))])
	}
	return colours
})
