package wording

import (
	"fmt"
	"slices"
	"strings"

	"viewimage/prep"
)

// otherFormat is a format of pictures that is not opened, and a command that converts it.
type otherFormat struct {
	name, command string
}

const withImageMagick = "magick FILE out.png"

var otherFormats = map[string]otherFormat{
	"image/x-exr":               {"OpenEXR", "ffmpeg -apply_trc iec61966_2_1 -i FILE out.png"},
	"image/vnd.ms-dds":          {"DDS", withImageMagick},
	"image/ktx":                 {"KTX", "ktx extract FILE out.png"},
	"image/vnd.radiance":        {"Radiance HDR", withImageMagick},
	"image/jp2":                 {"JPEG 2000", withImageMagick},
	"image/x-dpx":               {"DPX", withImageMagick},
	"image/x-portable-floatmap": {"PFM", withImageMagick},
	"image/vnd.adobe.photoshop": {"Photoshop", "magick 'FILE[0]' out.png"},
	"image/x-xcf":               {"GIMP", "magick FILE -flatten out.png"},
	"image/wmf":                 {"WMF", "soffice --convert-to png FILE"},
	"image/emf":                 {"EMF", "soffice --convert-to png FILE"},
	"image/x-raw":               {"camera raw", "dcraw -T FILE"},
	"image/vnd.djvu":            {"DjVu", "ddjvu -format=pdf FILE out.pdf"},
	"application/dicom":         {"DICOM", withImageMagick},
	"application/fits":          {"FITS", withImageMagick},
	"application/postscript":    {"PostScript", "ps2pdf -dEPSCrop FILE out.pdf"},
}

var archiveTypes = []string{
	"gzip", "x-tar", "x-xz", "x-bzip2", "zstd", "x-7z-compressed", "x-rar-compressed", "vnd.rar",
}

const errorPageHint = " If it was downloaded, the server may have sent an error page."

// notImage says what a file is instead, given its MIME type.
func notImage(mime string) string {
	if other, ok := otherFormats[mime]; ok {
		return fmt.Sprintf("The file is in the %s format (%s), which is not supported. Convert it first: `%s`.",
			other.name, mime, other.command)
	}
	family, subtype, _ := strings.Cut(mime, "/")
	is := func(what, advice string) string {
		return "The file is " + what + " (" + mime + "), not an image." + advice
	}
	switch {
	case mime == prep.GitLFS:
		return "The file is a Git LFS pointer, not the image. Run `git lfs pull` in its repository."
	case family == "image":
		return "The file is an image in a format that is not supported (" + mime + "). Convert it first: `" +
			withImageMagick + "`."
	case family == "video":
		return "The file is a video in a format that is not supported (" + mime + "). Convert it first: " +
			"`ffmpeg -i FILE out.mp4`."
	case family == "audio":
		return is("audio", "")
	case strings.Contains(subtype, "json"):
		return is("JSON text", errorPageHint)
	case subtype == "html":
		return is("HTML text", errorPageHint+" To see it as a web page, name it .html.")
	case family == "text":
		return is("text", " Read it with your own tool for files."+errorPageHint)
	case slices.Contains(archiveTypes, subtype):
		return is("an archive", " Only a zip is opened: unpack it first.")
	case subtype == "octet-stream":
		return "The file is not an image in a known format."
	}
	return is("another kind of file", "")
}
