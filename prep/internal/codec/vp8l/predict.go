package vp8l

import (
	"context"
	"image"
)

const opaqueBlack = 0xff000000

// The modes of 3.5.1 that have loops of their own.
const fromLeft, fromTop, fromNearer = 1, 2, 11

// readPredictor reads each block's mode, which says how its pixels are guessed from their neighbours (3.5.1).
func readPredictor(ctx context.Context, r *bitReader, size image.Point) (transform, error) {
	modes, err := readBlockImage(ctx, r, size)
	above := make([]uint32, size.X+1)
	return func(row []uint32, y int) []uint32 {
		if y == 0 {
			row[0] = add(row[0], opaqueBlack)
			predict(fromLeft, row, above)
		} else {
			row[0] = add(row[0], above[0])
			above[len(row)] = row[0] // this counts as the top right of the last pixel
			modes.spans(y, len(row), func(mode uint32, left, right int) {
				before := max(left-1, 0)
				predict(mode>>8&15, row[before:right], above[before:])
			})
		}
		copy(above, row)
		return row
	}, err
}

// predict adds its guess to each pixel of span but the first, which is done. Above starts over that first one.
func predict(mode uint32, span, above []uint32) {
	left, pixels := span[0], span[1:]
	corners, tops, topRights := above[:len(pixels)], above[1:][:len(pixels)], above[2:][:len(pixels)]
	switch mode {
	case fromLeft:
		for x, rest := range pixels {
			if rest != 0 {
				left = add(left, rest)
			}
			pixels[x] = left
		}
	case fromTop:
		for x, rest := range pixels {
			pixels[x] = add(tops[x], rest)
		}
	case fromNearer:
		for x, rest := range pixels {
			// The guess is whichever of left and top is nearer to left+top-corner. In flat areas, that is left.
			top, corner := tops[x], corners[x]
			if top != corner && difference(top, corner) >= difference(left, corner) {
				left = top
			}
			if rest != 0 {
				left = add(left, rest)
			}
			pixels[x] = left
		}
	default:
		for x, rest := range pixels {
			left = add(guess(mode, left, corners[x], tops[x], topRights[x]), rest)
			pixels[x] = left
		}
	}
}

// guess has the other modes.
func guess(mode, left, corner, top, topRight uint32) uint32 {
	switch mode {
	case 3:
		return topRight
	case 4:
		return corner
	case 5:
		return mean(mean(left, topRight), top)
	case 6:
		return mean(left, corner)
	case 7:
		return mean(left, top)
	case 8:
		return mean(corner, top)
	case 9:
		return mean(top, topRight)
	case 10:
		return mean(mean(left, corner), mean(top, topRight))
	case 12:
		return clamp(spread(left) + spread(top) + 256*lanes - spread(corner))
	case 13:
		middle := spread(mean(left, top))
		step := middle + 256*lanes - spread(corner)
		step += ^step >> 8 & lanes // a negative step is rounded up, towards zero
		return clamp(middle + step>>1&(255*lanes) + 128*lanes)
	}
	return opaqueBlack
}

// mean rounds each channel down. The bits that both have count in full, and the others half.
func mean(a, b uint32) uint32 { return a&b + (a^b)&0xfefefefe>>1 }

// lanes has a 1 in each of the four 16-bit lanes of a word.
const lanes = 0x0001_0001_0001_0001

// spread gives each channel a lane, so that all four are worked on at once.
func spread(pixel uint32) uint64 { return (uint64(pixel) | uint64(pixel)<<24) & (255 * lanes) }

// clamp undoes spread, for lanes from -256 to 511 that are raised by 256.
func clamp(raised uint64) uint32 {
	inRange, over := raised>>8&lanes, raised>>9&lanes
	channels := raised&(inRange*255) | over*255
	return uint32(channels | channels>>24)
}

// difference adds up how far apart each channel is.
func difference(a, b uint32) uint64 {
	raised := spread(a) + 256*lanes - spread(b)
	negative := ^raised >> 8 & lanes
	apart := (raised^negative*255)&(255*lanes) + negative
	return apart * lanes >> 48 // the highest lane gets the sum of all
}
