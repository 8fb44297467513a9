package tiff

import (
	"strconv"

	"viewimage/env/lazy"
)

// imageJCount finds the number of pictures in the description that ImageJ writes.
var imageJCount = lazy.Regexp(`(?s)^ImageJ=.*?\nimages=(\d+)`)

// stack is pictures that follow one another and share one directory, as ImageJ
// and tifffile may write them.
type stack struct {
	pages  int    // that the file holds
	stated int    // that its description promises
	stride uint64 // bytes from one picture to the next
}

// stack reports false unless at least two pictures are there. A page that was
// cut out of a stack often keeps the description.
func (d directory) stack() (stack, bool) {
	match := imageJCount().FindSubmatch(d.values(description).bytes)
	if match == nil {
		return stack{}, false
	}
	l, err := newLayout(entry{directory: d})
	if err != nil || l.compression != uncompressed || l.offsets.count() != 1 {
		return stack{}, false
	}
	start, stride := l.offsets.at(0), l.counts.at(0)
	if _, ok := d.slice(start, stride); !ok || stride == 0 || start < d.offset {
		return stack{}, false
	}
	stated, _ := strconv.Atoi(string(match[1])) // it saturates
	pages := min(stated, maxPages, int((uint64(len(d.data))-start)/stride))
	return stack{pages, stated, stride}, pages > 1
}
