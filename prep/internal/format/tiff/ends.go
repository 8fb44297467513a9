package tiff

import (
	"context"
	"errors"
	"io"

	"viewimage/env/fault"
)

var errLength = fault.Damaged.Errorf("a strip or tile decompresses to the wrong length")

// finish reads the open tiles, whose last row read was y, to their ends. Damage often shows only there, in a checksum
// or a length, though it has spoilt the rows above.
func (t *tileRows) finish(ctx context.Context, y int) error {
	if t.compression == uncompressed || t.compression == jpegCompression {
		return nil
	}
	end := min(y-y%t.tile.Y+t.tile.Y, t.size.Y)
	for _, tile := range t.readers {
		for range end - y - 1 {
			if err := ctx.Err(); err != nil {
				return err
			}
			if err := t.readRow(tile); err != nil {
				return err
			}
		}
		if err := t.checkEnd(tile); err != nil {
			return err
		}
	}
	return nil
}

// readRow fills stored. The file has all the bytes that it states for the tile, so compressed data that ends early is
// not cut short but damaged.
func (t *tileRows) readRow(tile io.Reader) error {
	_, err := io.ReadFull(tile, t.stored)
	endsEarly := errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF)
	if endsEarly && t.compression != uncompressed && t.counts.count() > 0 {
		return errLength
	}
	return err
}

// checkEnd reads what follows a tile's last row on the page. Sound files may have whole rows there, or no end mark.
func (l *layout) checkEnd(tile io.Reader) error {
	b, inBlocks := tile.(*blocks)
	if inBlocks {
		tile = b.plain
	}
	if _, isFax := tile.(*fax); isFax {
		return nil
	}
	limit := int64(l.rowBytes())*int64(l.tile.Y) + 4<<10
	extra, err := io.CopyN(io.Discard, tile, limit)
	if l.compression == deflate || l.compression == oldDeflate {
		if errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) && extra%int64(l.rowBytes()) == 0 {
			return nil
		}
		if errors.Is(err, io.ErrUnexpectedEOF) {
			return errLength
		}
		return err
	}
	const padding = 1 // what two spare zeros give in PackBits
	hasKnownEnd := errors.Is(err, io.EOF) && l.counts.count() > 0 && !inBlocks
	if hasKnownEnd && extra > padding && extra%int64(l.rowBytes()) != 0 {
		return errLength
	}
	return nil
}
