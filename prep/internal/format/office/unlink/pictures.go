package unlink

import (
	"bytes"
	"compress/gzip"
	"encoding/base64"
	"encoding/binary"
	"io"
	"path"
	"slices"
	"strings"

	"viewimage/env/lazy"
)

const maxNesting = 3

var mediaType = lazy.Regexp(`^application/[a-z.-]+\s*$`)

func hasPrefix(data []byte, prefixes ...string) bool {
	return slices.ContainsFunc(prefixes, func(p string) bool { return bytes.HasPrefix(data, []byte(p)) })
}

func isBitmap(data []byte) bool {
	isWebP := hasPrefix(data, "RIFF") && hasPrefix(data[min(8, len(data)):], "WEBP")
	return isWebP ||
		hasPrefix(data, "\x89PNG\r\n\x1a\n", "\xff\xd8\xff", "GIF87a", "GIF89a", "BM", "II*\x00", "MM\x00*")
}

func isMetafile(data []byte) bool {
	isEMF := hasPrefix(data, "\x01\x00\x00\x00") && hasPrefix(data[min(40, len(data)):], " EMF")
	return isEMF || hasPrefix(data, "\xd7\xcd\xc6\x9a", "\x01\x00\x09\x00", "\x02\x00\x09\x00", "VCLMTF")
}

const gzipSignature = "\x1f\x8b\x08"

var errHiddenSVG = unsure("a picture has an SVG inside it")

// content returns what may be kept of a member or an inline picture. That is nothing, unless it is XML or a picture of
// a known kind. So macros, fonts, media and embedded documents go.
func (c *cleaner) content(data []byte) ([]byte, error) {
	c.nesting++
	defer func() { c.nesting-- }()
	switch {
	case c.nesting > maxNesting:
		return nil, unsure("its pictures are nested too deeply")
	case isBitmap(data):
		if mentionsSVG(data[:min(len(data), sniffedBytes)]) && !hasPrefix(data, "\x89PNG", "\xff\xd8\xff") {
			return nil, errHiddenSVG // LibreOffice tests for SVG before it is sure of the other kinds.
		}
		return data, nil
	case isMetafile(data):
		return c.metafile(data)
	case hasPrefix(data, gzipSignature):
		r, err := gzip.NewReader(bytes.NewReader(data))
		if err != nil {
			return nil, errUnreadable
		}
		unpacked, err := c.read(r)
		if err != nil {
			return nil, err
		}
		return c.content(unpacked)
	case isXML(data) && !isAlternativeText(c.part):
		return c.xml(data)
	}
	return nil, nil
}

// isAlternativeText holds for the content of an altChunk, which is dropped and seldom is XML.
func isAlternativeText(name string) bool {
	return slices.Contains([]string{".htm", ".html", ".xhtml"}, strings.ToLower(path.Ext(name)))
}

// base64Picture returns "" if nothing can be kept.
func (c *cleaner) base64Picture(encoded string) (string, error) {
	data, err := base64.StdEncoding.DecodeString(strings.Join(strings.Fields(encoded), ""))
	if err != nil {
		return "", unsure("a picture is not valid base64")
	}
	kept, err := c.content(data)
	c.removed = c.removed || kept == nil
	return base64.StdEncoding.EncodeToString(kept), err
}

// sniffedBytes is more than LibreOffice reads to tell a picture's kind.
const sniffedBytes = 8 << 10

func mentionsSVG(data []byte) bool {
	signs := []string{"<svg", "DOCTYPE svg", "<\x00s\x00v\x00g"}
	return slices.ContainsFunc(signs, func(sign string) bool { return bytes.Contains(data, []byte(sign)) })
}

// metafile checks an EMF, WMF or SVM file. It can hold pictures of any kind, and an SVG among them could link.
func (c *cleaner) metafile(data []byte) ([]byte, error) {
	if mentionsSVG(data) || holdsGzip(data) {
		return nil, errHiddenSVG
	}
	// What is split across records escapes that search. Without these marks, the plain records are drawn instead.
	data = bytes.ReplaceAll(data, []byte("WMFC"), []byte("WMF-"))
	if hasSplitObject(data) {
		c.removed = true
		data = bytes.ReplaceAll(data, []byte("EMF+"), []byte("EMF-"))
	}
	return data, nil
}

// holdsGzip tells a compressed picture from pixels that happen to start like one.
func holdsGzip(data []byte) bool {
	const maxTries, shortestLink = 1000, 32
	for range maxTries {
		at := bytes.Index(data, []byte(gzipSignature))
		if at < 0 {
			return false
		}
		if r, err := gzip.NewReader(bytes.NewReader(data[at:])); err == nil {
			head, _ := io.ReadAll(io.LimitReader(r, sniffedBytes)) // LibreOffice uses what comes before an error
			if len(head) >= shortestLink && (mentionsSVG(head) || isMetafile(head)) {
				return true
			}
		}
		data = data[at+1:]
	}
	return true
}

// hasSplitObject looks in each EMF+ comment for an object that continues in the next record.
func hasSplitObject(data []byte) bool {
	const header, object, continued = 12, 0x4008, 0x8000
	steps := len(data)
	for {
		_, after, found := bytes.Cut(data, []byte("EMF+"))
		if !found {
			return false
		}
		data = after
		for records := after; len(records) >= header; steps-- {
			kind, flags := binary.LittleEndian.Uint16(records), binary.LittleEndian.Uint16(records[2:])
			if kind == object && flags&continued != 0 || steps < 0 {
				return true
			}
			size := max(int64(binary.LittleEndian.Uint32(records[4:])), header)
			records = records[min(size, int64(len(records))):]
		}
	}
}
