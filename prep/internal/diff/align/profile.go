package align

import (
	"bytes"
	"encoding/binary"
	"slices"

	"viewimage/prep/internal/raster"
)

const (
	binWidth    = 8 // pixels that are summed: about a letter, and enough to average a JPEG's ripples away
	binsPerCell = 8 // bins that match or fail together: about a word, which seldom matches by chance
	cellWidth   = binWidth * binsPerCell
	faintInk    = 2 * 3 * cellWidth // two levels in three channels: the steps of a gradient, or noise
	ruleEdge    = 48 * 3 * binWidth // the most that an edge counts for if it runs through a whole cell
	linesPerJob = 128
)

// A cell is a short piece of a line. It holds how much brighter each bin is than in the line before, so that
// backgrounds, gradients and borders that run along the axis, which fit at any offset, count for nothing.
type cell struct {
	bins [binsPerCell]int16
	ink  int32 // the sum of their magnitudes, or 0 if that is faint
}

// agreement is the ink of two cells less a multiple of their difference, and never negative.
func agreement(a, b *cell, strictness int) int {
	if a.ink == 0 || b.ink == 0 {
		return 0
	}
	apart := func(i int) int { return abs(int(a.bins[i]) - int(b.bins[i])) }
	difference := apart(0) + apart(1) + apart(2) + apart(3) + apart(4) + apart(5) + apart(6) + apart(7)
	return max(int(a.ink+b.ink)-strictness*difference, 0)
}

// A profile is the edges of one side of a region.
type profile struct {
	cells [][]cell  // of each line; those without ink share one slice
	width int       // cells in a line
	inked [][]int32 // for each line, which cells have ink
	ink   []int     // of each line
	busy  []int     // how much each line varies, along itself and from the one before
}

func (p *profile) lines() int { return len(p.ink) }

func (p *profile) line(i int) []cell { return p.cells[i] }

func blankProfile(lines, width int) *profile {
	cells := slices.Repeat([][]cell{make([]cell, width)}, lines)
	return &profile{cells: cells, width: width, inked: make([][]int32, lines), ink: make([]int, lines)}
}

func (p *profile) set(line, index int, c cell) {
	if p.inked[line] == nil {
		p.cells[line] = make([]cell, p.width)
		p.inked[line] = make([]int32, 0, p.width-index)
	}
	p.cells[line][index] = c
	p.inked[line] = append(p.inked[line], int32(index))
	p.ink[line] += int(c.ink)
}

func newProfile(v view, noise Noise) *profile {
	width := (v.positions + cellWidth - 1) / cellWidth
	p := blankProfile(v.lines, width)
	p.busy = make([]int, v.lines)
	bins := width * binsPerCell
	raster.Bands(v.lines, linesPerJob, func(top, bottom int) {
		read := span{max(top-2, 0), min(bottom+1, v.lines)}
		sums := binSums(v, read, bins)
		sumsOf := func(line int) []int16 {
			return sums[(min(max(line, 0), v.lines-1)-read.from)*bins:][:bins]
		}
		edges := make([]int16, bins)
		for line := top; line < bottom; line++ {
			earlier, previous, this, next := sumsOf(line-2), sumsOf(line-1), sumsOf(line), sumsOf(line+1)
			if line > top && noise != Redrawn && slices.Equal(this, previous) {
				p.busy[line] = p.busy[line-1] - p.ink[line-1]
				continue
			}
			for i := range edges {
				if noise == Redrawn { // Spread over three lines, an edge still overlaps itself half a pixel away.
					edges[i] = (next[i] + this[i] - previous[i] - earlier[i]) / 2
				} else {
					edges[i] = this[i] - previous[i]
				}
			}
			p.setLine(line, edges)
			p.busy[line] = p.ink[line] + variation(this[:v.positions/binWidth])
		}
	})
	return p
}

func (p *profile) setLine(line int, edges []int16) {
	for i := range p.width {
		bins := [binsPerCell]int16(edges[i*binsPerCell:])
		if bins == [binsPerCell]int16{} {
			continue
		}
		if low, high := slices.Min(bins[:]), slices.Max(bins[:]); low > ruleEdge || high < -ruleEdge {
			// One rule is like another, so the side of a dark box must not outweigh the words in it.
			excess := max(low-ruleEdge, 0) + min(high+ruleEdge, 0)
			for bin := range bins {
				bins[bin] -= excess
			}
		}
		ink := 0
		for _, edge := range bins {
			ink += abs(int(edge))
		}
		if ink > faintInk {
			p.set(line, i, cell{bins, int32(ink)})
		}
	}
}

func variation(sums []int16) (total int) {
	for i := 1; i < len(sums); i++ {
		total += abs(int(sums[i]) - int(sums[i-1]))
	}
	return total
}

// binSums returns, line by line, the sum of all samples in each bin. Alpha is constant, so it cancels out later.
func binSums(v view, lines span, bins int) []int16 {
	sums := make([]int16, lines.length()*bins)
	if v.positionStep <= v.lineStep {
		for line := lines.from; line < lines.to; line++ {
			row := v.pix[line*v.lineStep:][:v.positions*v.positionStep]
			at := (line - lines.from) * bins
			if at > 0 && bytes.Equal(row, v.pix[(line-1)*v.lineStep:][:len(row)]) {
				copy(sums[at:], sums[at-bins:at])
			} else {
				sumAlong(sums[at:], row, binWidth*v.positionStep)
			}
		}
		return sums
	}
	samples := lines.length() * v.lineStep
	words := make([]uint64, (samples+7)/8*2)
	for position := 0; position < v.positions; position += binWidth {
		clear(words)
		for p := position; p < min(position+binWidth, v.positions); p++ {
			addSamples(words, v.pix[p*v.positionStep+lines.from*v.lineStep:][:samples])
		}
		for line := range lines.length() {
			first := uint(line * v.lineStep)
			sums[line*bins+position/binWidth] = lane(words, first) + lane(words, first+1) + lane(words, first+2)
		}
	}
	return sums
}

// evenBytes spreads a word's bytes over 16-bit lanes, so that four sums are taken at once.
const evenBytes = 0x00ff00ff00ff00ff

func pairSums(samples []byte) uint64 {
	word := binary.LittleEndian.Uint64(samples)
	return word&evenBytes + word>>8&evenBytes
}

// sumAlong sums each binBytes, 24 or 32, of row.
func sumAlong(sums []int16, row []byte, binBytes int) {
	bin := 0
	for ; len(row) >= binBytes; row = row[binBytes:] {
		first := (*[24]byte)(row)
		lanes := pairSums(first[:]) + pairSums(first[8:]) + pairSums(first[16:])
		if binBytes > len(first) {
			lanes += pairSums(row[24:])
		}
		sums[bin] = int16(lanes * 0x0001000100010001 >> 48)
		bin++
	}
	for _, sample := range row {
		sums[bin] += int16(sample)
	}
}

// addSamples adds each 8 samples of row to two words: the even ones to the first, the odd ones to the second.
func addSamples(words []uint64, row []byte) {
	for ; len(row) >= 8 && len(words) >= 2; row, words = row[8:], words[2:] {
		word := binary.LittleEndian.Uint64(row)
		words[0] += word & evenBytes
		words[1] += word >> 8 & evenBytes
	}
	for i, sample := range row {
		words[i%2] += uint64(sample) << (i / 2 * 16)
	}
}

// lane returns the sum that addSamples keeps for one sample.
func lane(words []uint64, sample uint) int16 {
	return int16(words[sample/8*2+sample%2] >> (sample % 8 / 2 * 16))
}

// only returns p with just the cells that keep accepts.
func (p *profile) only(keep func(line, index int) bool) *profile {
	part := blankProfile(p.lines(), p.width)
	part.busy = p.busy
	for line, inked := range p.inked {
		for _, i := range inked {
			if keep(line, int(i)) {
				part.set(line, int(i), p.line(line)[i])
			}
		}
	}
	return part
}

// profiles are both sides of a region.
type profiles struct {
	before, after *profile
	noise         Noise
}

// strictness says how unlike two cells may be: they stop agreeing where their difference is this part of their
// ink. Unrelated text differs by more than half. Clean cells differ only if their background does.
func (p profiles) strictness() int {
	if p.noise != Exact {
		return 2
	}
	return 6
}

// agreement is how well two lines match.
func (p profiles) agreement(before, after int) (total int) {
	if p.after.ink[after] == 0 {
		return 0
	}
	a, b, strictness := p.before.line(before), p.after.line(after), p.strictness()
	for _, i := range p.before.inked[before] {
		total += agreement(&a[i], &b[i], strictness)
	}
	return total
}

// nearAgreement is how well a cell matches its partner. Under noise each word is rounded to whole pixels on its
// own, so the line before the partner or the one after will do as well.
func (p profiles) nearAgreement(before, after, index int) (most int) {
	for line := max(after-p.noise.slack(), 0); line <= min(after+p.noise.slack(), p.after.lines()-1); line++ {
		most = max(most, agreement(&p.before.line(before)[index], &p.after.line(line)[index], p.strictness()))
	}
	return most
}

// fit returns the agreement of a run's lines, and the most that it could be.
func (p profiles) fit(r run) (agreed, ink int) {
	for line := r.from; line < r.to; line++ {
		agreed += p.agreement(line, line+r.offset)
		ink += p.before.ink[line] + p.after.ink[line+r.offset]
	}
	return agreed, ink
}
