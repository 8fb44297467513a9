package video

import (
	"bytes"
	"slices"
)

// kind is a container: our name for it, and that of ffmpeg's demuxer.
type kind struct{ name, demuxer string }

// Is reports whether a file starts as a video does. HEIC and AVIF start as MP4 does, so ask about them first.
func Is(head []byte) bool { return sniff(head) != kind{} }

func sniff(head []byte) kind {
	has := func(offset int, signatures ...string) bool {
		rest := head[min(offset, len(head)):]
		return slices.ContainsFunc(signatures, func(s string) bool { return bytes.HasPrefix(rest, []byte(s)) })
	}
	start := head[:min(len(head), 4096)]
	switch {
	case has(4, "ftypM4A ", "ftypM4B ", "ftypcrx ", "ftypjp2 "): // sound, and still pictures
		return kind{}
	case has(4, "ftypqt  "), has(0, "\x00") && has(4, "moov", "mdat", "wide", "free", "skip"):
		return kind{"mov", "mov"}
	case has(0, "\x00") && has(4, "ftyp"):
		return kind{"mp4", "mov"}
	case has(0, "\x1a\x45\xdf\xa3") && bytes.Contains(head[:min(len(head), 64)], []byte("webm")):
		return kind{"webm", "matroska"}
	case has(0, "\x1a\x45\xdf\xa3"):
		return kind{"matroska", "matroska"}
	case has(0, "RIFF") && has(8, "AVI "):
		return kind{"avi", "avi"}
	case has(0, "FLV\x01"):
		return kind{"flv", "flv"}
	case has(0, "OggS") && (bytes.Contains(start, []byte("\x80theora")) || bytes.Contains(start, []byte("OVP80"))):
		return kind{"ogg", "ogg"}
	case hasPackets(start, 0, 188), hasPackets(start, 4, 192):
		return kind{"mpegts", "mpegts"}
	}
	return kind{}
}

// hasPackets looks for a transport stream's sync bytes. They are the letter G, so it also wants a byte that text lacks.
func hasPackets(start []byte, offset, size int) bool {
	for i := offset; i < len(start); i += size {
		if start[i] != 0x47 {
			return false
		}
	}
	return len(start) >= 3*size && bytes.IndexByte(start, 0) >= 0 && start[offset+3]&0x30 != 0
}
