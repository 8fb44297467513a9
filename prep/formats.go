package prep

import (
	"bytes"
	"context"
	"slices"
	"strings"

	"github.com/gabriel-vasile/mimetype"

	"viewimage/prep/internal/codec/jpeg"
	"viewimage/prep/internal/codec/png"
	"viewimage/prep/internal/document"
	"viewimage/prep/internal/format/gif"
	"viewimage/prep/internal/format/heif"
	"viewimage/prep/internal/format/simple"
	"viewimage/prep/internal/format/svg"
	"viewimage/prep/internal/format/tiff"
	"viewimage/prep/internal/format/webp"
)

// format is one kind of file: how to know it, and how to read its structure.
type format struct {
	name  string
	sniff func(data []byte) bool
	open  opener
}

type opener func(d *opened, ctx context.Context, data []byte) (*document.Document, error)

// Those with a weak signature, or none, come last.
var formats = []format{
	{"png", prefix(png.Signature), inProcess(png.Open)},
	{"jpeg", prefix("\xff\xd8\xff"), withSecondTry(jpeg.Open)},
	{"gif", prefix("GIF87a", "GIF89a"), inProcess(gif.Open)},
	{"webp", isWebP, inProcess(webp.Open)},
	{"avif", brand("avif", "avis"), (*opened).openHEIF},
	{"heic", brand("heic", "heix", "heim", "heis", "hevc", "hevx", "mif1", "msf1"), (*opened).openHEIF},
	{"tiff", prefix("II*\x00", "MM\x00*", "II+\x00", "MM\x00+"), withSecondTry(tiff.Open)},
	{"jxl", prefix("\xff\x0a", "\x00\x00\x00\x0cJXL \r\n\x87\n"), (*opened).openJXL},
	{"qoi", prefix("qoif"), inProcess(simple.OpenQOI)},
	{"bmp", simple.IsBMP, inProcess(simple.OpenBMP)},
	{"pnm", simple.IsNetpbm, inProcess(simple.OpenNetpbm)},
	{"ico", simple.IsICO, inProcess(simple.OpenICO)},
	{"svg", svg.Is, (*opened).openSVG},
	{"pdf", isPDF, (*opened).openPDF},
	{"tga", simple.IsTGA, inProcess(simple.OpenTGA)},
}

func inProcess(open func([]byte) (*document.Document, error)) opener {
	return func(_ *opened, _ context.Context, data []byte) (*document.Document, error) { return open(data) }
}

func (d *opened) openPDF(ctx context.Context, data []byte) (*document.Document, error) {
	return d.preparer.workers.OpenPDF(ctx, data)
}

func prefix(signatures ...string) func([]byte) bool {
	return func(data []byte) bool {
		return slices.ContainsFunc(signatures, func(s string) bool { return bytes.HasPrefix(data, []byte(s)) })
	}
}

func brand(brands ...string) func([]byte) bool {
	return func(data []byte) bool { return heif.HasBrand(data, brands...) }
}

func isWebP(data []byte) bool {
	return len(data) >= 12 && string(data[:4]) == "RIFF" && string(data[8:12]) == "WEBP"
}

// isPDF allows for text before the header, as viewers do, but not for an
// archive that has a PDF in it.
func isPDF(data []byte) bool {
	before, _, found := bytes.Cut(data[:min(len(data), 1024)], []byte("%PDF-"))
	return found && bytes.IndexByte(before, 0) < 0 && (len(before) == 0 || bytes.Contains(data, []byte("endobj")))
}

// GitLFS is the Detail of a NotImage error for a Git LFS pointer.
const GitLFS = "application/vnd.git-lfs"

func identify(data []byte) (format, error) {
	if len(data) == 0 {
		return format{}, &Error{Fault: Empty}
	}
	for _, f := range formats {
		if f.sniff(data) {
			return f, nil
		}
	}
	kind, _, _ := strings.Cut(mimetype.Detect(data).String(), ";")
	if bytes.Contains(data[:min(len(data), 64)], []byte("version https://git-lfs.")) {
		kind = GitLFS
	}
	return format{}, &Error{Fault: NotImage, Detail: kind}
}
