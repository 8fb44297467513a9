package video

import (
	"encoding/binary"
	"io"
	"slices"
)

// box is the content of one of an MP4's boxes (ISO/IEC 14496-12).
type box struct {
	name string
	*io.SectionReader
}

// children is nil if the boxes do not fill b exactly, as in a file that is cut short, or if there are very many.
func (b box) children() (all []box) {
	const maxBoxes = 256
	if b.SectionReader == nil {
		return nil
	}
	for at := int64(0); at < b.Size(); {
		var header [16]byte
		n, _ := b.ReadAt(header[:], at) // a box that is read short fails the check of its size
		size, skip := int64(binary.BigEndian.Uint32(header[:])), int64(8)
		switch size {
		case 0:
			size = b.Size() - at
		case 1:
			size, skip = int64(binary.BigEndian.Uint64(header[8:])), 16
		}
		if int64(n) < skip || size < skip || size > b.Size()-at || len(all) == maxBoxes {
			return nil
		}
		all = append(all, box{string(header[4:8]), io.NewSectionReader(b, at+skip, size-skip)})
		at += size
	}
	return all
}

// find goes down a path of names. It gives the zero box if there is none.
func (b box) find(path ...string) box {
	for _, name := range path {
		children := b.children()
		i := slices.IndexFunc(children, func(child box) bool { return child.name == name })
		if i < 0 {
			return box{}
		}
		b = children[i]
	}
	return b
}

func tracksOf(movie box) []box {
	return slices.DeleteFunc(movie.children(), func(b box) bool { return b.name != "trak" })
}

// table reads the words that follow a box's version and count. A box that is absent has none.
func (b box) table() (words []uint32, ok bool) {
	if b.SectionReader == nil {
		return nil, true
	}
	if b.Size() < 8 || b.Size() > 8+8*maxFrames {
		return nil, false
	}
	words = make([]uint32, b.Size()/4)
	err := binary.Read(io.NewSectionReader(b, 0, b.Size()), binary.BigEndian, words)
	return words[2:], err == nil
}

// mp4Packets lists a track's packets from its tables, which spares ffprobe from reading the whole file. The report has
// ffprobe's first packets. It returns nil unless the track is plain and agrees with them.
func mp4Packets(file *io.SectionReader, r *report) []packet {
	movie := box{SectionReader: file}.find("moov")
	tracks := tracksOf(movie)
	isFragmented := movie.find("mvex").name != ""
	if isFragmented || r.stream.Index >= len(tracks) || len(r.packets) == 0 {
		return nil
	}
	track := tracks[r.stream.Index]
	edits, ok := track.find("edts", "elst").table()
	const editWords, emptyEdit = 3, 0xffffffff
	if len(edits) == 2*editWords && edits[1] == emptyEdit { // it only delays the start
		edits = edits[editWords:]
	}
	if !ok || len(edits) >= 2*editWords {
		return nil
	}
	packets := samplePackets(track.find("mdia", "minf", "stbl"))
	if len(packets) < len(r.packets) {
		return nil
	}
	shift := r.packets[0].shown - packets[0].shown
	for i := range packets {
		p := &packets[i]
		p.shown += shift
		p.isHidden = p.shown < r.stream.Start
		isCutOff := p.shown >= r.stream.Start+r.stream.Duration
		disagrees := i < len(r.packets) && (p.shown != r.packets[i].shown || p.isHidden != r.packets[i].isHidden)
		if isCutOff || disagrees {
			return nil
		}
	}
	return packets
}

// samplePackets reads a sample table's durations, offsets of showing and key frames.
func samplePackets(samples box) (packets []packet) {
	durations, okDurations := samples.find("stts").table()
	offsets, okOffsets := samples.find("ctts").table()
	keys, okKeys := samples.find("stss").table()
	if !okDurations || !okOffsets || !okKeys {
		return nil
	}
	clock := int64(0)
	for ; len(durations) >= 2; durations = durations[2:] {
		count, step := int64(durations[0]), int64(int32(durations[1]))
		if step < 0 || count > int64(maxFrames-len(packets)) {
			return nil
		}
		for range count {
			packets = append(packets, packet{shown: clock, decoded: clock, duration: step, isKey: keys == nil})
			clock += step
		}
	}
	for rest := packets; len(offsets) >= 2; offsets = offsets[2:] {
		count := min(int64(offsets[0]), int64(len(rest)))
		for i := range count {
			rest[i].shown += int64(int32(offsets[1]))
		}
		rest = rest[count:]
	}
	for _, number := range keys {
		if number >= 1 && int64(number) <= int64(len(packets)) {
			packets[number-1].isKey = true
		}
	}
	return packets
}
