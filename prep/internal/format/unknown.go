package format

import (
	"bytes"
	"strings"

	"viewimage/env/fault"

	"github.com/gabriel-vasile/mimetype"
)

// OtherType is the cause of a [fault.NotImage]: the MIME type that the file has instead.
type OtherType string

func (t OtherType) Error() string { return "the file is " + string(t) }

func notImage(mime string) error { return fault.NotImage.Wrap(OtherType(mime)) }

// GitLFS stands as the MIME type of a Git LFS pointer.
const GitLFS = "application/vnd.git-lfs"

// otherPictures are formats that people meet, that we do not open, and that package mimetype does not know.
var otherPictures = []struct {
	offset          int
	signature, mime string
}{
	{0, "\x76\x2f\x31\x01", "image/x-exr"},
	{0, "DDS \x7c\x00\x00\x00", "image/vnd.ms-dds"},
	{0, "\xabKTX ", "image/ktx"},
	{0, "#?RGBE", "image/vnd.radiance"},
	{0, "\xff\x4f\xff\x51", "image/jp2"},
	{0, "SDPX", "image/x-dpx"},
	{0, "XPDS", "image/x-dpx"},
	{0, "PF\n", "image/x-portable-floatmap"},
	{0, "Pf\n", "image/x-portable-floatmap"},
	{0, "\xd7\xcd\xc6\x9a", "image/wmf"},
	{40, " EMF", "image/emf"},
	{0, "FUJIFILMCCD-RAW", "image/x-raw"},
	{0, "IIRO", "image/x-raw"},
	{0, "IIU\x00", "image/x-raw"},
	{4, "ftypcrx ", "image/x-raw"},
}

// unknown says what a file is instead of a picture that we can open.
func unknown(head []byte) error {
	if len(head) == 0 {
		return fault.Empty.Errorf("the file is empty")
	}
	if bytes.Contains(head[:min(len(head), 64)], []byte("version https://git-lfs.")) {
		return notImage(GitLFS)
	}
	for _, other := range otherPictures {
		if bytes.HasPrefix(head[min(other.offset, len(head)):], []byte(other.signature)) {
			return notImage(other.mime)
		}
	}
	mime, _, _ := strings.Cut(mimetype.Detect(head).String(), ";")
	return notImage(mime)
}
