package jpeg

import (
	"encoding/binary"
	"errors"
	"image"
	"slices"

	"viewimage/prep/internal/codec/kernel"
	"viewimage/prep/internal/raster"
)

var errPixels = errors.New("its pixel data is corrupt")

// channel is a component on its way through the decoder.
type channel struct {
	component
	dc, ac    *huffman
	order     *order
	predicted int16

	blocks []kernel.Block // of a file that does not stream
	across int            // blocks in a row of them
	side   int            // samples that a block's side becomes
}

// tables are those in force at some point of a file.
type tables struct {
	quantisers [4]*[64]int16
	specs      [2][4]tableSpec
	built      [2][4]*huffman
	interval   int // MCUs between restart markers
}

// define reads a segment that defines tables (B.2.4), and ignores others.
func (t *tables) define(s segment) error {
	invalid := errors.New("a table is invalid")
	for b := s.body; len(b) > 0; {
		class, id := int(b[0]>>4), b[0]&15
		switch {
		case s.marker == dri && len(b) == 2:
			t.interval, b = int(binary.BigEndian.Uint16(b)), nil
		case s.marker == dqt && class < 2 && id < 4 && len(b) > 64<<class:
			t.quantisers[id] = new([64]int16)
			for i, v := range b[1:][:64<<class] {
				t.quantisers[id][i>>class] = t.quantisers[id][i>>class]<<8 | int16(v)
			}
			b = b[1+64<<class:]
		case s.marker == dht && class < 2 && id < 4 && len(b) > 16:
			spec, end := tableSpec{counts: [16]byte(b[1:])}, 17
			for _, count := range spec.counts {
				end += int(count)
			}
			if end > len(b) {
				return invalid
			}
			spec.symbols, b = b[17:end], b[end:]
			t.specs[class][id], t.built[class][id] = spec, nil
		case s.marker == dri || s.marker == dqt || s.marker == dht:
			return invalid
		default:
			return nil
		}
	}
	return nil
}

func (t *tables) huffman(class int, id byte) (h *huffman, err error) {
	if id > 3 || id > 1 && t.specs[class][id].symbols == nil {
		return nil, errors.New("a Huffman table is missing")
	}
	if t.specs[class][id].symbols == nil {
		t.specs[class][id] = typicalTables[class][id]
	}
	if t.built[class][id] == nil {
		t.built[class][id], err = newHuffman(t.specs[class][id])
	}
	return t.built[class][id], err
}

// scan is one pass over some channels (B.2.3).
type scan struct {
	bitstream
	channels []*channel
	units    image.Point // MCUs across and down
	coded    []byte      // not yet loaded
	cut      bool        // the file ends with this scan's data

	interval, left, intervals int

	first, last   uint8 // the coefficients that a progressive scan has
	refines       bool
	lowBit        uint8
	blocksToLeave int
}

func (d *decoder) newScan(header segment) (*scan, error) {
	tail := header.body[len(header.body)-3:]
	s := &scan{
		units: d.units, coded: header.coded, cut: !d.ended, interval: d.interval,
		first: tail[0], last: tail[1], refines: tail[2]>>4 != 0, lowBit: tail[2] & 15,
	}
	if s.interval == 0 {
		s.data = make([]byte, 0, len(s.coded)+maxBlockBytes)
	}
	if d.process != sof2 {
		s.first, s.last = 0, 63
	} else if s.first > s.last || s.last > 63 || s.lowBit > 13 || (s.first == 0) != (s.last == 0) || s.first > 0 && header.body[0] > 1 {
		return nil, errors.New("a scan header is invalid")
	}
	for selector := range slices.Chunk(header.body[1:len(header.body)-3], 2) {
		i := slices.IndexFunc(d.channels, func(c *channel) bool { return c.id == selector[0] && !slices.Contains(s.channels, c) })
		if i < 0 || d.quantisers[d.channels[i].table] == nil {
			return nil, errors.New("a scan's component or table is missing")
		}
		c := d.channels[i]
		if c.order == nil {
			c.order = newOrder(d.quantisers[c.table])
		}
		var dcErr, acErr error
		if s.first == 0 {
			c.dc, dcErr = d.huffman(dc, selector[1]>>4)
		}
		if s.last > 0 {
			c.ac, acErr = d.huffman(ac, selector[1]&15)
		}
		if dcErr != nil || acErr != nil {
			return nil, errors.New("a Huffman table is missing or invalid")
		}
		s.channels = append(s.channels, c)
	}
	if c := s.channels[0]; len(s.channels) == 1 { // then an MCU is one block (A.2.2)
		s.units = image.Pt(ceilDiv(d.size.X*c.h, 8*d.maxH), ceilDiv(d.size.Y*c.v, 8*d.maxV))
	}
	return s, nil
}

// nextUnit comes before each MCU, and reports whether its restart marker, if
// one is due, is there.
func (s *scan) nextUnit() bool {
	s.left--
	return s.left >= 0 || s.restart()
}

func (s *scan) restart() bool {
	if s.intervals > 0 {
		for len(s.coded) > 0 && s.coded[0] == 0xff {
			s.coded = s.coded[1:]
		}
		if len(s.coded) == 0 || s.coded[0] != rst0+byte(s.intervals-1)%8 {
			return false
		}
		s.coded = s.coded[1:]
	}
	s.coded, s.blocksToLeave = s.load(s.coded), 0
	s.intervals++
	if s.left = s.interval - 1; s.interval == 0 {
		s.left = s.units.X * s.units.Y
	}
	for _, c := range s.channels {
		c.predicted = 0
	}
	return true
}

func (s *scan) failure() error {
	if s.cut || len(s.coded) == 0 && s.at > s.end {
		return raster.ErrCutShort
	}
	return errPixels
}

func ceilDiv(a, b int) int { return (a + b - 1) / b }
