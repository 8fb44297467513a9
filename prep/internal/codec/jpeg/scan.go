package jpeg

import (
	"image"
	"slices"

	"viewimage/env/fault"
)

var (
	errPixels     = fault.Damaged.Errorf("its pixel data is corrupt")
	errScanHeader = fault.Damaged.Errorf("a scan header is invalid")
)

// channel is a component on its way through the decoder. Each scan has copies, with its own tables and prediction.
type channel struct {
	component
	plane     int // its place in the frame
	dc, ac    *huffman
	order     *order
	predicted int16 // the last DC coefficient, since each is coded as a difference from it (F.1.1.5.1)

	across int // blocks in a row
	side   int // samples that a block's side becomes
}

// scanHeader is the body of an SOS segment (B.2.3).
type scanHeader struct {
	selectors []byte // two bytes to a component: its id, and the numbers of its DC and AC tables in a half each

	// A progressive scan has a band of the coefficients, down to some bit of their values (G.1.1.1).
	first, last uint8 // Ss and Se
	refines     bool  // Ah is not 0: an earlier scan gave the higher bits
	lowBit      uint8 // Al
}

// readScanHeader takes a segment whose length parse has checked.
func (f *file) readScanHeader(s segment) scanHeader {
	selectors, tail := s.body[1:len(s.body)-3], s.body[len(s.body)-3:]
	if f.process != sof2 {
		return scanHeader{selectors: selectors, last: 63}
	}
	return scanHeader{selectors, tail[0], tail[1], tail[2]>>4 != 0, tail[2] & 15}
}

// validProgression applies G.1.1.1.1: DC has scans of its own, and a scan of AC coefficients has one component.
func (h scanHeader) validProgression() bool {
	if h.lowBit > 13 {
		return false
	}
	if h.first == 0 {
		return h.last == 0
	}
	return h.first <= h.last && h.last <= 63 && len(h.selectors) == 2
}

// scan is one pass over some channels.
type scan struct {
	bitstream
	scanHeader
	channels []*channel
	units    image.Point // MCUs across and down
	coded    []byte      // all of its data
	unread   []byte      // what follows the current restart interval
	isLast   bool        // no segment follows it

	interval       int // MCUs between restart markers, or 0
	unitsLeft      int // in the current interval
	intervalsBegun int
	misnumbered    bool // the numbers of its restart markers are being ignored
	hasSurplus     bool // an interval had more data than its MCUs took

	emptyBlocks int // EOBRUN: blocks to come that have no new coefficient in this band (G.1.2.2)
}

func (d *decoder) newScan(header segment) (*scan, error) {
	s := &scan{
		scanHeader: d.readScanHeader(header),
		units:      d.units, coded: header.coded, unread: header.coded, interval: d.interval,
	}
	if d.process == sof2 && !s.validProgression() {
		return nil, errScanHeader
	}
	if s.interval == 0 {
		s.data = make([]byte, 0, len(s.coded)+maxBlockBytes)
	}
	for selector := range slices.Chunk(s.selectors, 2) {
		if err := d.addChannel(s, selector[0], selector[1]>>4, selector[1]&15); err != nil {
			return nil, err
		}
	}
	if len(s.channels) == 1 { // then an MCU is one block (A.2.2)
		c := s.channels[0]
		s.units = image.Pt(ceilDiv(d.size.X*c.h, 8*d.maxH), ceilDiv(d.size.Y*c.v, 8*d.maxV))
	}
	return s, nil
}

// addChannel adds a component to the scan, with the tables that are in force for it.
func (d *decoder) addChannel(s *scan, id, dcTable, acTable byte) error {
	// Some encoders give every component the same id, so the first that is not yet in the scan is meant.
	i := slices.IndexFunc(d.channels, func(c *channel) bool {
		return c.id == id && !slices.ContainsFunc(s.channels, func(had *channel) bool { return had.plane == c.plane })
	})
	if i < 0 || d.quantisers[d.channels[i].table] == nil {
		return fault.Damaged.Errorf("a scan's component or table is missing")
	}
	if first := d.channels[i]; first.order == nil {
		first.order = newOrder(d.quantisers[first.table])
	}
	c := *d.channels[i]
	var dcErr, acErr error
	if s.first == 0 {
		c.dc, dcErr = d.huffman(dc, dcTable)
	}
	if s.last > 0 {
		c.ac, acErr = d.huffman(ac, acTable)
	}
	if dcErr != nil || acErr != nil {
		return fault.Damaged.Errorf("a Huffman table is missing or invalid")
	}
	s.channels = append(s.channels, &c)
	return nil
}

func ceilDiv(a, b int) int { return (a + b - 1) / b }
