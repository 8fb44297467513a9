package numfmt

import (
	"bytes"
	"math"
	"slices"
	"strconv"
	"strings"
)

// rounded gives the digits of size × 10^scale before and after the point, with no zeros in front. It rounds the 15
// decimal digits that a spreadsheet keeps, so 1.005 becomes 1.01.
func rounded(size float64, scale, decimals int) (before, after string) {
	var room [32]byte
	written := strconv.AppendFloat(room[:0], size, 'e', 14, 64)
	power, _ := strconv.Atoi(string(written[17:]))
	written[0], written[1] = '0', written[0] // the zero takes a carry
	digits, kept := written[:16], max(power+scale+decimals+2, 0)
	if kept < len(digits) && digits[kept] >= '5' {
		last := kept - 1
		for ; digits[last] == '9'; last-- {
			digits[last] = '0'
		}
		digits[last]++
	}
	for len(digits) < kept {
		digits = append(digits, '0')
	}
	all := string(bytes.TrimLeft(digits[:kept], "0"))
	all = strings.Repeat("0", max(decimals-len(all), 0)) + all
	return all[:len(all)-decimals], all[len(all)-decimals:]
}

func places(items []item) (count int) {
	for _, it := range items {
		if it.kind == digit {
			count++
		}
	}
	return count
}

// cut parts items before the first of a kind.
func cut(items []item, k kind) (before, from []item) {
	if at := slices.IndexFunc(items, func(it item) bool { return it.kind == k }); at >= 0 {
		return items[:at], items[at:]
	}
	return items, nil
}

func (s *section) number(size float64) (text string, isZero bool) {
	mantissa, powerItems := cut(s.items, exponent)
	integer, decimals := cut(mantissa, point)
	power := 0
	if powerItems != nil && size != 0 {
		power = powerFor(size, integer, places(decimals))
	}
	before, after := rounded(size, s.scale-power, places(decimals))
	out := appendInteger(make([]byte, 0, 32), integer, before, s.grouped)
	if places(integer) == 0 && decimals != nil {
		out = append(out, before...)
	}
	significant := strings.TrimRight(after, "0")
	out = appendDecimals(out, decimals, significant)
	if powerItems != nil {
		if out = append(out, powerItems[0].text...); power < 0 {
			out[len(out)-1], power = '-', -power
		}
		out = appendInteger(out, powerItems[1:], strconv.Itoa(power), false)
	}
	return string(out), before == "" && significant == ""
}

// powerFor gives the exponent, which for a format such as ##0.0E+0 is a multiple of three.
func powerFor(size float64, integer []item, decimals int) int {
	width := places(integer)
	step, power := 1, int(math.Floor(math.Log10(size)))
	if width > 1 && slices.Contains(integer, item{digit, "#"}) {
		step, power = width, power-(power%width+width)%width
	} else {
		power -= width - 1
	}
	if before, _ := rounded(size, -power, decimals); len(before) > width {
		power += step
	}
	return power
}

// appendInteger fills the places from the right. The first takes all the digits that are left over.
func appendInteger(out []byte, items []item, digits string, grouped bool) []byte {
	left := places(items)
	next := max(left, len(digits)) // counted from the right
	for _, it := range items {
		if it.kind != digit {
			out = append(out, it.text...)
			continue
		}
		for left--; next > left; next-- {
			switch {
			case next <= len(digits):
				out = append(out, digits[len(digits)-next])
			case it.text == "0":
				out = append(out, '0')
			default:
				continue
			}
			if grouped && next > 1 && next%3 == 1 {
				out = append(out, ',')
			}
		}
	}
	return out
}

func appendDecimals(out []byte, items []item, digits string) []byte {
	for _, it := range items {
		switch {
		case it.kind != digit:
			out = append(out, it.text...)
		case digits != "":
			out, digits = append(out, digits[0]), digits[1:]
		case it.text == "0":
			out = append(out, '0')
		}
	}
	return out
}

// fraction shows a format such as # ?/? or ?/8.
func (s *section) fraction(size float64) (text string, isZero bool) {
	at := s.index(slash)
	start, end, stated := at, at+1, ""
	for start > 0 && s.items[start-1].kind == digit {
		start--
	}
	for ; end < len(s.items) && (s.items[end].kind == digit || isNumeral(s.items[end].text)); end++ {
		stated += s.items[end].text
	}
	units, part := 0.0, size
	if places(s.items[:start]) > 0 {
		units, part = math.Modf(size)
	}
	below, err := strconv.ParseFloat(stated, 64)
	if err != nil {
		below = bestDenominator(part, math.Pow10(min(len(stated), 9))-1)
	}
	above := math.Round(part * below)
	if above == below && places(s.items[:start]) > 0 {
		units, above = units+1, 0
	}
	digits, _ := rounded(units, 0, 0)
	if above == 0 && digits == "" {
		digits = "0"
	}
	out := appendInteger(nil, s.items[:start], digits, s.grouped)
	if above != 0 || places(s.items[:start]) == 0 {
		out = append(out, General(above)+"/"+General(below)...)
	}
	return string(appendDecimals(out, s.items[end:], "")), units == 0 && above == 0
}

// bestDenominator is that of the nearest fraction, by continued fractions.
func bestDenominator(value, most float64) float64 {
	previous, best := 0.0, 1.0
	for _, rest := math.Modf(value); rest > 1e-12; {
		var term float64
		term, rest = math.Modf(1 / rest)
		if term*best+previous > most {
			last := math.Floor((most-previous)/best)*best + previous
			miss := func(below float64) float64 { return math.Abs(value - math.Round(value*below)/below) }
			if miss(last) < miss(best) {
				return last
			}
			break
		}
		previous, best = best, term*best+previous
	}
	return best
}
