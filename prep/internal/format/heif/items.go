package heif

import (
	"bytes"
	"errors"
	"image"
	"slices"
	"strings"

	"viewimage/prep/internal/raster"
)

// item is an image or a piece of metadata.
type item struct {
	kind       string
	hidden     bool
	extents    [][]byte
	unreadable error
	properties boxes
	refers     map[string][]*item // by the kind of reference
	isPart     bool               // of a derived image
}

func (it *item) size() image.Point {
	f, _, _ := versioned(it.properties.find("ispe"))
	return image.Pt(f.integer(4), f.integer(4))
}

// content joins the extents. Their total is no larger than the file.
func (it *item) content() ([]byte, error) { return bytes.Join(it.extents, nil), it.unreadable }

// catalogue is the items of a file.
type catalogue struct {
	byID    map[int]*item
	ordered []*item
	primary *item
}

func (c *catalogue) item(id int) *item {
	if it := c.byID[id]; it != nil {
		return it
	}
	return &item{refers: map[string][]*item{}} // of no kind, so it cannot be decoded
}

func parseMeta(file, meta []byte) (*catalogue, error) {
	top, _, _ := versioned(meta)
	list, c := split(top.data), &catalogue{byID: map[int]*item{}}
	infos, version, _ := versioned(list.find("iinf"))
	infos.number(wideIf(version > 0))
	for _, info := range split(infos.data) {
		f, version, flags := versioned(info.body)
		id, _ := f.integer(wideIf(version > 2)), f.take(2)
		it := &item{kind: string(f.take(4)), hidden: flags&1 != 0, refers: map[string][]*item{}}
		c.byID[id], c.ordered = it, append(c.ordered, it)
	}
	f, version, _ := versioned(list.find("pitm"))
	c.primary = c.byID[f.integer(wideIf(version > 0))]
	c.readReferences(list.find("iref"))
	c.readProperties(split(list.find("iprp")))
	if !c.readLocations(list.find("iloc"), file, list.find("idat")) || c.primary == nil {
		return nil, errors.New("its list of images is invalid or cut short")
	}
	return c, nil
}

func (c *catalogue) readReferences(body []byte) {
	top, version, _ := versioned(body)
	for _, reference := range split(top.data) {
		f := fields{data: reference.body}
		from := c.item(f.integer(wideIf(version > 0)))
		for n := f.integer(2); n > 0 && !f.short; n-- {
			to := c.item(f.integer(wideIf(version > 0)))
			from.refers[reference.name] = append(from.refers[reference.name], to)
			to.isPart = to.isPart || reference.name == "dimg"
		}
	}
}

func (c *catalogue) readProperties(list boxes) {
	properties := split(list.find("ipco"))
	for _, b := range list {
		if b.name == "ipma" {
			c.associate(b.body, properties)
		}
	}
}

func (c *catalogue) associate(body []byte, properties boxes) {
	f, version, flags := versioned(body)
	size := 1 + flags&1
	for n := f.integer(4); n > 0 && !f.short; n-- {
		it := c.item(f.integer(wideIf(version > 0)))
		for range f.integer(1) {
			// The top bit says that the property is essential.
			if i := f.integer(size) & (1<<(8*size-1) - 1); i >= 1 && i <= len(properties) && len(it.properties) < 256 {
				it.properties = append(it.properties, properties[i-1])
			}
		}
	}
}

func (c *catalogue) readLocations(body, file, inline []byte) bool {
	f, version, _ := versioned(body)
	sizes := f.integer(2)
	offsetSize, lengthSize, baseSize, indexSize := sizes>>12, sizes>>8&15, sizes>>4&15, sizes&15*min(version, 1)
	extents := 0
	for n := f.integer(wideIf(version > 1)); n > 0 && !f.short && extents < maxBoxes; n-- {
		it, source := c.item(f.integer(wideIf(version > 1))), file
		method := f.integer(2*min(version, 1)) & 15
		if method == 1 {
			source = inline
		}
		if elsewhere := f.integer(2) != 0; elsewhere || method > 1 {
			it.unreadable = raster.Unsupported("pixels that are stored elsewhere")
		}
		base, room := f.number(baseSize), uint64(len(source))
		it.extents = nil
		for range f.integer(2) {
			_, offset, length := f.number(indexSize), base+f.number(offsetSize), f.number(lengthSize)
			if extents++; length == 0 {
				length = uint64(len(source)) - offset
			}
			if offset > uint64(len(source)) || length > min(uint64(len(source))-offset, room) {
				it.unreadable = raster.ErrCutShort
				continue
			}
			it.extents, room = append(it.extents, source[offset:][:length]), room-length
		}
	}
	return !f.short
}

// pictures lists the primary image, and then the others that stand alone.
func (c *catalogue) pictures() []*item {
	pictures := []*item{c.primary}
	for _, it := range c.ordered {
		serves := it.hidden || it.isPart || it.refers["thmb"] != nil || it.refers["auxl"] != nil
		if it != c.primary && !serves && slices.Contains([]string{"hvc1", "av01", "grid"}, it.kind) {
			pictures = append(pictures, it)
		}
	}
	return pictures
}

// alphaOf finds the image that is the alpha channel of another, or nil.
func (c *catalogue) alphaOf(picture *item) *item {
	for _, it := range c.ordered {
		role := string(bytes.Trim(it.properties.find("auxC"), "\x00"))
		isAlpha := strings.HasPrefix(role, "urn:mpeg:hevc:2015:auxid:1") || role == "urn:mpeg:mpegB:cicp:systems:auxiliary:alpha"
		if isAlpha && slices.Contains(it.refers["auxl"], picture) {
			return it
		}
	}
	return nil
}
