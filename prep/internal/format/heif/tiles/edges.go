package tiles

import "encoding/binary"

// mendChromaEdges replaces the outermost chroma of a 4:2:0 tile, which libheif takes from half as far along the edge.
// The two samples further in are blends, 3:1 and 1:3, of the right one and its neighbour.
func (p *planes) mendChromaEdges() {
	const leastSide = 4
	width, height := p.size.X, p.size.Y
	if min(width, height) < leastSide {
		return
	}
	sample := 1 + min(p.shift, 1) // in bytes
	for plane := 1; plane <= 2; plane++ {
		top := plane * height * p.stride
		for y := 1; y < height-1; y++ {
			p.extend(top+y*p.stride, sample)
			p.extend(top+y*p.stride+(width-1)*sample, -sample)
		}
		for x := range width {
			p.extend(top+x*sample, p.stride)
			p.extend(top+(height-1)*p.stride+x*sample, -p.stride)
		}
	}
}

// extend sets the sample at an offset from the two that lie one and two steps further in.
func (p *planes) extend(at, inwards int) {
	read := func(at int) int {
		if p.shift == 0 {
			return int(p.samples[at])
		}
		return int(binary.LittleEndian.Uint16(p.samples[at:]))
	}
	value := min(max((3*read(at+inwards)-read(at+2*inwards)+1)/2, 0), 256<<p.shift-1)
	if p.shift == 0 {
		p.samples[at] = byte(value)
	} else {
		binary.LittleEndian.PutUint16(p.samples[at:], uint16(value))
	}
}
