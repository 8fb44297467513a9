package video

import (
	"bytes"
	"encoding/binary"
	"image"
	"io"
)

// missesCrop reports whether the container asks for a cropping that this ffmpeg does not know of.
func (v *video) missesCrop(head []byte) bool {
	whole := image.Pt(v.stream.Width, v.stream.Height)
	switch {
	case v.stream.cropped() != whole:
		return false
	case v.demuxer == "mov":
		tracks := tracksOf(box{SectionReader: io.NewSectionReader(v.blob, 0, v.blob.Size())}.find("moov"))
		return v.stream.Index < len(tracks) && hasSmallerAperture(tracks[v.stream.Index], whole)
	}
	return v.demuxer == "matroska" && hasPixelCrop(head)
}

// hasSmallerAperture reads the clap box of an MP4's track, which starts with a width and a height as fractions.
func hasSmallerAperture(track box, whole image.Point) bool {
	descriptions := track.find("mdia", "minf", "stbl", "stsd")
	if descriptions.SectionReader == nil {
		return false
	}
	head := make([]byte, 4096)
	n, _ := descriptions.ReadAt(head, 0) // it is mostly shorter
	_, clap, _ := bytes.Cut(head[:n], []byte("\x00\x00\x00\x28clap"))
	var size struct{ Width, WidthDivisor, Height, HeightDivisor uint32 }
	if _, err := binary.Decode(clap, binary.BigEndian, &size); err != nil {
		return false
	}
	return int64(size.Width) < int64(whole.X)*int64(size.WidthDivisor) ||
		int64(size.Height) < int64(whole.Y)*int64(size.HeightDivisor)
}

// hasPixelCrop reports whether a Matroska file has a PixelCrop element that is not 0, before its first cluster.
func hasPixelCrop(head []byte) bool {
	head, _, _ = bytes.Cut(head, []byte("\x1f\x43\xb6\x75"))
	for _, side := range []byte{0xaa, 0xbb, 0xcc, 0xdd} {
		_, rest, _ := bytes.Cut(head, []byte{0x54, side})
		if len(rest) > 2 && (rest[0] == 0x81 && rest[1] > 0 || rest[0] == 0x82 && rest[1]|rest[2] > 0) { // its length
			return true
		}
	}
	return false
}
