package jpeg

import (
	"encoding/binary"

	"viewimage/env/fault"

	lru "github.com/hashicorp/golang-lru/v2"
)

var errTable = fault.Damaged.Errorf("a table is invalid")

// tables are those in force at some point of a file.
type tables struct {
	quantisers [4]*[64]int16   // in zigzag order
	specs      [2][4]tableSpec // by class and number
	built      [2][4]*huffman  // from specs, once a scan needs them
	interval   int             // MCUs between restart markers
}

// define reads a segment that defines tables (B.2.4), and ignores others. One segment may hold several.
func (t *tables) define(s segment) (err error) {
	for rest := s.body; len(rest) > 0 && err == nil; {
		switch s.marker {
		case dqt:
			rest, err = t.defineQuantisers(rest)
		case dht:
			rest, err = t.defineHuffman(rest)
		case dri:
			return t.defineInterval(rest)
		default:
			return nil
		}
	}
	return err
}

// defineQuantisers reads one table, whose 64 values have one byte each or two (B.2.4.1).
func (t *tables) defineQuantisers(b []byte) (rest []byte, err error) {
	width, id, values := 1+int(b[0]>>4), b[0]&15, b[1:]
	if width > 2 || id > 3 || len(values) < 64*width {
		return nil, errTable
	}
	table := new([64]int16)
	for k := range table {
		if width == 2 {
			table[k] = int16(binary.BigEndian.Uint16(values[2*k:]))
		} else {
			table[k] = int16(values[k])
		}
	}
	t.quantisers[id] = table
	return values[64*width:], nil
}

// defineHuffman reads one table: how many codes there are of each of 16 lengths, and then their symbols (B.2.4.2).
func (t *tables) defineHuffman(b []byte) (rest []byte, err error) {
	class, id := b[0]>>4, b[0]&15
	if class > ac || id > 3 || len(b) < 17 {
		return nil, errTable
	}
	counts, symbols := [16]byte(b[1:]), b[17:]
	total := 0
	for _, count := range counts {
		total += int(count)
	}
	if total > len(symbols) {
		return nil, errTable
	}
	t.specs[class][id] = tableSpec{counts, symbols[:total]}
	t.built[class][id] = nil
	return symbols[total:], nil
}

// defineInterval reads the restart interval (B.2.4.4).
func (t *tables) defineInterval(b []byte) error {
	if len(b) != 2 {
		return errTable
	}
	t.interval = int(binary.BigEndian.Uint16(b))
	return nil
}

// huffman returns a table for decoding. Numbers 0 and 1 are the typical tables unless the file defines them.
func (t *tables) huffman(class int, id byte) (h *huffman, err error) {
	if id > 3 || id > 1 && t.specs[class][id].symbols == nil {
		return nil, fault.Damaged.Errorf("a Huffman table is missing")
	}
	if t.specs[class][id].symbols == nil {
		t.specs[class][id] = typicalTables[class][id]
	}
	if t.built[class][id] == nil {
		t.built[class][id], err = recentHuffman(t.specs[class][id])
	}
	return t.built[class][id], err
}

// recentTables spare a TIFF, whose tiles are each a JPEG, from building the same ones for every tile.
var recentTables, _ = lru.New[string, *huffman](4) // the size is positive

func recentHuffman(spec tableSpec) (h *huffman, err error) {
	key := string(spec.counts[:]) + string(spec.symbols)
	if h, ok := recentTables.Get(key); ok {
		return h, nil
	}
	if h, err = newHuffman(spec); err == nil {
		recentTables.Add(key, h)
	}
	return h, err
}
