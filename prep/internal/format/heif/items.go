package heif

import (
	"bytes"
	"cmp"
	"image"
	"io"
	"slices"

	"viewimage/env/fault"
)

// item is an image or a piece of metadata.
type item struct {
	kind       string
	hidden     bool
	extents    [][]byte
	unreadable error
	properties boxes
	refers     map[string][]*item // by the kind of reference
	alpha      *item              // the image that is its alpha channel, or nil
	isPart     bool               // of a derived image
}

// size reads the ispe property (ISO/IEC 23008-12, 6.5.3).
func (it *item) size() image.Point {
	f, _, _ := versioned(it.properties.find("ispe"))
	return image.Pt(f.integer(4), f.integer(4))
}

// parts lists the tiles of a grid. Any other image is its own only part.
func (it *item) parts() []*item {
	if it.kind == "grid" {
		return it.refers["dimg"]
	}
	return []*item{it}
}

func (it *item) premultiplied() bool { return it.refers["prem"] != nil }

// content joins the extents. Their total is no larger than the file.
func (it *item) content() ([]byte, error) { return bytes.Join(it.extents, nil), it.unreadable }

// catalogue is the items of a file. The section numbers below are those of ISO/IEC 14496-12, unless they say otherwise.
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

// parseMeta reads the meta box (8.11.1).
func parseMeta(file, meta []byte) (*catalogue, error) {
	top, _, _ := versioned(meta)
	list, c := split(top.data), &catalogue{byID: map[int]*item{}}
	c.readInfos(list.find("iinf"))
	primary, version, _ := versioned(list.find("pitm")) // 8.11.4
	c.primary = c.byID[primary.integer(wideIf(version > 0))]
	c.readReferences(list.find("iref"))
	c.readProperties(split(list.find("iprp")))
	if !c.readLocations(list.find("iloc"), file, list.find("idat")) || c.primary == nil {
		return nil, fault.Damaged.Errorf("its list of images is invalid or cut short")
	}
	c.linkAlphas()
	return c, nil
}

// readInfos reads the iinf box (8.11.6), which has a box for each item.
func (c *catalogue) readInfos(body []byte) {
	infos, version, _ := versioned(body)
	infos.number(wideIf(version > 0)) // their count
	for _, info := range split(infos.data) {
		f, version, flags := versioned(info.body)
		id := f.integer(wideIf(version > 2))
		f.take(2) // item_protection_index
		it := &item{kind: string(f.take(4)), hidden: flags&1 != 0, refers: map[string][]*item{}}
		c.byID[id] = it
		c.ordered = append(c.ordered, it)
	}
}

// readReferences reads the iref box (8.11.12). Each box in it is named for a kind of reference, and leads from one
// item to others: dimg from a grid to its tiles, and thmb and auxl from a thumbnail or an alpha image to its picture.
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

// readProperties reads the iprp box (ISO/IEC 23008-12, 9.3): a list of properties, and which items have them.
func (c *catalogue) readProperties(list boxes) {
	properties := split(list.find("ipco"))
	for _, b := range list {
		if b.name == "ipma" {
			c.associate(b.body, properties)
		}
	}
}

// associate reads an ipma box, which gives each item's properties by their place in the list, from 1.
func (c *catalogue) associate(body []byte, properties boxes) {
	f, version, flags := versioned(body)
	const maxProperties = 256
	indexBytes := 1 + flags&1
	indexMask := 1<<(8*indexBytes-1) - 1 // the top bit says that the property is essential
	for n := f.integer(4); n > 0 && !f.short; n-- {
		it := c.item(f.integer(wideIf(version > 0)))
		for range f.integer(1) {
			i := f.integer(indexBytes) & indexMask
			if i >= 1 && i <= len(properties) && len(it.properties) < maxProperties {
				it.properties = append(it.properties, properties[i-1])
			}
		}
	}
}

// readLocations reads the iloc box (8.11.3), which says where the bytes of each item are: in the file, or in the
// idat box. It reports false if the box is cut short.
func (c *catalogue) readLocations(body, file, idat []byte) bool {
	const inIdat = 1 // a construction method
	f, version, _ := versioned(body)
	// Four nibbles give the widths of later fields, in bytes.
	widths := f.integer(2)
	offsetBytes, lengthBytes, baseBytes, indexBytes := widths>>12, widths>>8&15, widths>>4&15, widths&15
	methodBytes := 2
	if version == 0 {
		indexBytes, methodBytes = 0, 0
	}
	extents := 0
	for n := f.integer(wideIf(version > 1)); n > 0 && !f.short && extents < maxBoxes; n-- {
		it, source := c.item(f.integer(wideIf(version > 1))), file
		method := f.integer(methodBytes) & 15
		if method == inIdat {
			source = idat
		}
		if inOtherFile := f.integer(2) != 0; inOtherFile || method > inIdat {
			it.unreadable = fault.Unsupported.Errorf("pixels that are stored elsewhere")
		}
		base, size := f.number(baseBytes), uint64(len(source))
		room := size // extents may overlap, but must not add up to more than there is
		it.extents = nil
		for range f.integer(2) {
			extents++
			f.number(indexBytes)
			offset := base + f.number(offsetBytes)
			length := f.number(lengthBytes)
			if length == 0 { // all the rest
				length = size - offset
			}
			if offset > size || length > min(size-offset, room) {
				it.unreadable = io.ErrUnexpectedEOF
				continue
			}
			it.extents = append(it.extents, source[offset:][:length])
			room -= length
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

// linkAlphas gives each image the first auxiliary image whose auxC property (ISO/IEC 23008-12, 6.5.8) says that it
// is alpha. Others hold such things as depth.
func (c *catalogue) linkAlphas() {
	const hevcAlpha, anyAlpha = "urn:mpeg:hevc:2015:auxid:1", "urn:mpeg:mpegB:cicp:systems:auxiliary:alpha"
	for _, it := range c.ordered {
		role, _, _ := versioned(it.properties.find("auxC"))
		if !bytes.HasPrefix(role.data, []byte(hevcAlpha)) && !bytes.HasPrefix(role.data, []byte(anyAlpha)) {
			continue
		}
		for _, picture := range it.refers["auxl"] {
			picture.alpha = cmp.Or(picture.alpha, it)
		}
	}
}
