package format

import (
	"bytes"
	"context"
	"errors"
	"slices"

	"viewimage/env/fault"
	"viewimage/prep/internal/codec/jpeg"
	"viewimage/prep/internal/codec/png"
	"viewimage/prep/internal/container/archive"
	"viewimage/prep/internal/document"
	"viewimage/prep/internal/format/gif"
	"viewimage/prep/internal/format/heif"
	"viewimage/prep/internal/format/jxl"
	"viewimage/prep/internal/format/numpy"
	"viewimage/prep/internal/format/office"
	"viewimage/prep/internal/format/pdf"
	"viewimage/prep/internal/format/simple"
	"viewimage/prep/internal/format/svg"
	"viewimage/prep/internal/format/tiff"
	"viewimage/prep/internal/format/video"
	"viewimage/prep/internal/format/webp"
)

// format is one kind of file: how to know it, and how to read its structure.
type format struct {
	name        string
	extensions  string                 // used only to choose the pages of a container
	sniff       func(head []byte) bool // head is the whole file, or at least its first headBytes
	open        openFunc
	inParts     bool // it reads only the parts that it needs, so a large file need not be in memory
	container   bool // its pages come from other files
	text        bool // its documents may have a Text
	usesProject bool // it is made of the files around it too, so its blob does not tell its version
}

type openFunc func(ctx context.Context, o Opener, blob document.Blob) (*document.Document, error)

// table is tried in order, so the formats with a weak signature, or none, come last. It is a function because
// containers open their members through it.
func table() []format {
	return []format{
		{name: "png", extensions: "png apng", sniff: png.Is, open: inProcess(png.Open)},
		{
			name: "jpeg", extensions: "jpg jpeg jpe jfif mpo",
			sniff: prefix("\xff\xd8\xff"), open: withSecondTry("jpeg", jpeg.Open, simple.OpenNetpbm),
		},
		{name: "gif", extensions: "gif", sniff: prefix("GIF87a", "GIF89a"), open: inProcess(gif.Open)},
		{name: "webp", extensions: "webp", sniff: isWebP, open: inProcess(webp.Open)},
		{name: "avif", extensions: "avif avifs", sniff: brand("avif", "avis"), open: whole(openHEIF)},
		{
			name: "heic", extensions: "heic heif hif",
			sniff: brand("heic", "heix", "heim", "heis", "hevc", "hevx", "mif1", "msf1"), open: whole(openHEIF),
		},
		{name: "tiff", extensions: "tif tiff", sniff: isTIFF, open: withSecondTry("tiff", tiff.Open, tiff.Open)},
		{
			name: "jxl", extensions: "jxl",
			sniff: prefix("\xff\x0a", "\x00\x00\x00\x0cJXL \r\n\x87\n"), open: whole(openJXL),
		},
		{name: "qoi", extensions: "qoi", sniff: prefix("qoif"), open: inProcess(simple.OpenQOI)},
		{name: "bmp", extensions: "bmp dib", sniff: simple.IsBMP, open: inProcess(simple.OpenBMP)},
		{name: "pnm", extensions: "pnm pbm pgm ppm pam", sniff: simple.IsNetpbm, open: inProcess(simple.OpenNetpbm)},
		{name: "ico", extensions: "ico cur", sniff: simple.IsICO, open: inProcess(simple.OpenICO)},
		{name: "npy", extensions: "npy", sniff: prefix(numpy.Magic), open: inProcess(numpy.Open)},
		{
			name: "office", extensions: "doc dot ppt pps xls",
			sniff: office.IsCompound, open: openCompound, inParts: true, container: true, text: true,
		},
		{name: "rtf", extensions: "rtf", sniff: prefix(`{\rtf`), open: openRTF, container: true, text: true},
		{
			name: "zip", extensions: "zip docx docm dotx dotm pptx pptm ppsx ppsm potx potm xlsx xlsm xltx xltm " +
				"odt ott odp otp ods ots odg otg",
			sniff: archive.Is, open: openZip, inParts: true, container: true, text: true,
		},
		// MP4 starts as AVIF and HEIC do, so it comes after them.
		{
			name: "video", extensions: "mp4 m4v mov webm mkv avi flv ogv m2ts",
			sniff: video.Is, open: openVideo, inParts: true,
		},
		{name: "svg", extensions: "svg svgz", sniff: svg.Is, open: whole(openSVG), text: true},
		{name: "pdf", extensions: "pdf", sniff: isPDF, open: openPDF, inParts: true, text: true},
		{name: "json", sniff: isJSON, open: whole(openJSON), container: true},
		{name: "base64", sniff: isBase64, open: whole(openBase64), container: true},
		{name: "tga", extensions: "tga", sniff: simple.IsTGA, open: inProcess(simple.OpenTGA)},
	}
}

// whole is for a format that needs all of its file in memory.
func whole(open func(context.Context, Opener, []byte) (*document.Document, error)) openFunc {
	return func(ctx context.Context, o Opener, blob document.Blob) (*document.Document, error) {
		data, err := blob.Bytes()
		if err != nil {
			return nil, err
		}
		return open(ctx, o, data)
	}
}

// inProcess is for a format that needs nothing but its bytes.
func inProcess(open func([]byte) (*document.Document, error)) openFunc {
	return whole(func(_ context.Context, _ Opener, data []byte) (*document.Document, error) { return open(data) })
}

func openJXL(ctx context.Context, o Opener, data []byte) (*document.Document, error) {
	return jxl.Open(ctx, data, o.Converters, o.MaxPixels)
}

func openSVG(ctx context.Context, o Opener, data []byte) (*document.Document, error) {
	return svg.Open(ctx, data, svg.Programs{Converters: o.Converters, Browsers: o.Browsers}, o.openWebBitmap)
}

// openWebBitmap opens a picture within a drawing, if a browser would.
func (o Opener) openWebBitmap(ctx context.Context, data []byte) (*document.Page, error) {
	f, err := bySignature(data)
	if err != nil || !slices.Contains([]string{"png", "jpeg", "gif", "webp", "avif", "bmp", "ico"}, f.name) {
		return nil, fault.Unsupported.Errorf("this kind of picture within a drawing")
	}
	opened, err := o.openAs(ctx, f, document.InMemory(data))
	if err != nil {
		return nil, err
	}
	return opened.Page(ctx, 0)
}

func openPDF(ctx context.Context, o Opener, blob document.Blob) (*document.Document, error) {
	return pdf.Open(ctx, blob, o.Password, o.Workers)
}

func openVideo(ctx context.Context, o Opener, blob document.Blob) (*document.Document, error) {
	opened, err := video.Open(ctx, blob, o.Converters, o.MaxPixels, o.Purpose != Looking)
	if errors.Is(err, video.ErrNoVideo) {
		return nil, notImage("audio/*")
	}
	return opened, err
}

func prefix(signatures ...string) func([]byte) bool {
	return func(head []byte) bool {
		return slices.ContainsFunc(signatures, func(s string) bool { return bytes.HasPrefix(head, []byte(s)) })
	}
}

func brand(brands ...string) func([]byte) bool {
	return func(head []byte) bool { return heif.HasBrand(head, brands...) }
}

var isTIFF = prefix("II*\x00", "MM\x00*", "II+\x00", "MM\x00+")

func isWebP(head []byte) bool {
	return len(head) >= 12 && string(head[:4]) == "RIFF" && string(head[8:12]) == "WEBP"
}

// isPDF allows for text before the header, as viewers do, but not for an archive that has a PDF in it.
func isPDF(head []byte) bool {
	before, _, found := bytes.Cut(head[:min(len(head), 1024)], []byte("%PDF-"))
	return found && bytes.IndexByte(before, 0) < 0 && (len(before) == 0 || bytes.Contains(head, []byte(" obj")))
}
