package vp8l

import (
	"cmp"
	"context"
	"image"
	"math/bits"
	"slices"
	"sync"

	"viewimage/env/fault"
)

const (
	// The symbols of the green code are literals, then the lengths of copies, and then places in the cache (3.7.2.3).
	literals, lengthSymbols = 256, 24
	distanceSymbols         = 40

	maxCacheBits = 11
	windowPixels = 1 << 20 // no copy reaches farther back
	maxGroups    = 2600    // the most that libwebp writes; this bounds the memory of their tables
)

// group is the codes that serve some blocks of an image.
type group struct{ green, red, blue, alpha, distance code }

// blockImage has a pixel for each square block of a larger image.
type blockImage struct {
	pix   []uint32
	width int
	shift int // a block's side is 1<<shift
}

func (b *blockImage) row(y int) []uint32 { return b.pix[y>>b.shift*b.width:][:b.width] }

func readBlockImage(ctx context.Context, r *bitReader, size image.Point) (b blockImage, err error) {
	b.shift = r.take(3) + 2
	b.width = divideUp(size.X, b.shift)
	b.pix, err = readImage(ctx, r, image.Pt(b.width, divideUp(size.Y, b.shift)))
	return b, err
}

func divideUp(n, shift int) int { return (n + 1<<shift - 1) >> shift }

// readImage reads the whole of an image that is not the picture itself.
func readImage(ctx context.Context, r *bitReader, size image.Point) ([]uint32, error) {
	p, err := newPixelReader(ctx, r, size, false)
	if err != nil {
		return nil, err
	}
	pix := make([]uint32, size.X*size.Y)
	return pix, p.read(ctx, pix)
}

// pixelReader decodes an image's pixels (3.6), and keeps only those that a copy can still reach.
type pixelReader struct {
	*bitReader
	size    image.Point
	groups  []group
	groupOf blockImage

	cache      []uint32 // recent colours, by their hash (3.6.2.3); it may be empty
	cacheShift int

	window          []uint32 // a ring, whose length is a power of two
	decoded, handed int      // pixels so far; a copy may run ahead of those that were asked for
}

// newPixelReader reads all that comes before the pixels. Only the picture itself may have several groups (3.7.2.2).
func newPixelReader(ctx context.Context, r *bitReader, size image.Point, isPicture bool) (p *pixelReader, err error) {
	const oneBlock = 14 // no image is larger
	p = &pixelReader{bitReader: r, size: size, groupOf: blockImage{[]uint32{0}, 1, oneBlock}}
	if r.take(1) == 1 {
		cacheBits := r.take(4)
		if cacheBits < 1 || cacheBits > maxCacheBits {
			return nil, errCorrupt
		}
		p.cache, p.cacheShift = make([]uint32, 1<<cacheBits), 32-cacheBits
	}
	if isPicture && r.take(1) == 1 {
		if p.groupOf, err = readBlockImage(ctx, r, size); err != nil {
			return nil, err
		}
		for i, pixel := range p.groupOf.pix {
			p.groupOf.pix[i] = pixel >> 8 & 0xffff // red and green
		}
	}
	count := int(slices.Max(p.groupOf.pix)) + 1
	if count > maxGroups {
		return nil, fault.Unsupported.Errorf("more than %d groups of prefix codes", maxGroups)
	}
	p.groups = make([]group, count)
	for i := range p.groups {
		if err := cmp.Or(ctx.Err(), p.readGroup(&p.groups[i])); err != nil {
			return nil, err
		}
	}
	p.window = make([]uint32, min(1<<bits.Len(uint(size.X*size.Y-1)), windowPixels))
	return p, nil
}

func (p *pixelReader) readGroup(g *group) (err error) {
	symbols := [...]int{literals + lengthSymbols + len(p.cache), literals, literals, literals, distanceSymbols}
	for i, c := range [...]*code{&g.green, &g.red, &g.blue, &g.alpha, &g.distance} {
		if *c, err = readCode(p.bitReader, symbols[i]); err != nil {
			return err
		}
	}
	return nil
}

// read fills dst with the next pixels.
func (p *pixelReader) read(ctx context.Context, dst []uint32) error {
	for part := range slices.Chunk(dst, batchPixels) {
		if err := cmp.Or(ctx.Err(), p.explain(p.decodeTo(p.handed+len(part)))); err != nil {
			return err
		}
		n := copy(part, p.window[p.handed%len(p.window):])
		copy(part[n:], p.window)
		p.handed += len(part)
	}
	return nil
}

// decodeTo goes on until there are at least this many pixels.
func (p *pixelReader) decodeTo(end int) error {
	width, shift := p.size.X, p.groupOf.shift
	for p.decoded < end {
		y := p.decoded / width
		groups, left := p.groupOf.row(y), y*width
		for right := min(left+width, end); p.decoded < right; {
			block := (p.decoded - left) >> shift
			if err := p.decodeSpan(&p.groups[groups[block]], min(left+(block+1)<<shift, right)); err != nil {
				return err
			}
		}
	}
	return nil
}

// decodeSpan is decodeTo, within one block's row.
func (p *pixelReader) decodeSpan(g *group, end int) error {
	for p.decoded < end {
		next := p.peek()
		green := g.green.first(next)
		p.at += green.length()
		var pixel uint32
		switch symbol := green.symbol(); {
		case symbol < literals:
			// The bits that are left hold two more codes, but maybe not a third.
			next >>= green.length()
			red := g.red.first(next)
			blue := g.blue.first(next >> red.length())
			p.at += red.length() + blue.length()
			alpha := g.alpha.quick[0]
			if len(g.alpha.quick) > 1 {
				alpha = g.alpha.first(p.peek())
				p.at += alpha.length()
			}
			pixel = alpha.symbol()<<24 | red.symbol()<<16 | symbol<<8 | blue.symbol()
		case symbol < literals+lengthSymbols:
			length := p.number(int(symbol - literals))
			distance := p.distance(p.number(g.distance.read(p.bitReader)))
			if distance > p.decoded || length > p.size.X*p.size.Y-p.decoded {
				return errCorrupt
			}
			p.repeat(length, distance)
			continue
		default:
			pixel = p.cache[symbol-literals-lengthSymbols]
		}
		p.window[p.decoded&(len(p.window)-1)] = pixel
		p.decoded++
		if len(p.cache) > 0 {
			p.cache[hash(pixel, p.cacheShift)] = pixel
		}
	}
	return nil
}

func hash(pixel uint32, shift int) uint32 { return pixel * 0x1e35a7bd >> (shift & 31) }

// number reads the rest of a length or a distance, whose symbol gives its two highest bits and its size (3.6.2.2).
func (p *pixelReader) number(symbol int) int {
	if symbol < 4 {
		return symbol + 1
	}
	extra := symbol/2 - 1
	return (2+symbol&1)<<extra + p.take(extra) + 1
}

// neighbours are the places that the lowest distance codes stand for, as steps to the left and up. The table of 3.6.2.2
// has the nearest first, and of those the ones most nearly above, with left before right.
var neighbours = sync.OnceValue(func() (all []image.Point) {
	for y := range 8 {
		for x := -7; x <= 8; x++ {
			if y > 0 || x > 0 {
				all = append(all, image.Pt(x, y))
			}
		}
	}
	slices.SortFunc(all, func(a, b image.Point) int {
		return cmp.Or(a.X*a.X+a.Y*a.Y-b.X*b.X-b.Y*b.Y, b.Y-a.Y, b.X-a.X)
	})
	return all
})

func (p *pixelReader) distance(number int) int {
	near := neighbours()
	if number > len(near) {
		return number - len(near)
	}
	return max(near[number-1].X+near[number-1].Y*p.size.X, 1)
}

// repeat copies earlier pixels. The copy may overlap its source, which then repeats.
func (p *pixelReader) repeat(length, distance int) {
	mask := len(p.window) - 1
	for length > 0 { // more than once only where the ring wraps
		to, from := p.decoded&mask, (p.decoded-distance)&mask
		n := min(length, len(p.window)-max(to, from))
		dst := p.window[to : to+n]
		for done := copy(dst, p.window[from:from+min(n, distance)]); done < n; {
			done += copy(dst[done:], dst[:done])
		}
		if cache, shift := p.cache, p.cacheShift; len(cache) > 0 {
			for _, pixel := range dst[max(n-distance, 0):] { // the last round would overwrite all others
				cache[hash(pixel, shift)] = pixel
			}
		}
		p.decoded, length = p.decoded+n, length-n
	}
}
