package office

import (
	"bytes"
	"encoding/binary"
	"io"

	"viewimage/env/fault"
	"viewimage/prep/internal/document"
)

const oldFormat = "it is in the binary format of Office 97 to 2003. Convert it with " + convertCommand

// compoundStreams tell what a compound file is. An encrypted OOXML file is a compound file too.
var compoundStreams = map[string]struct {
	format  string
	refusal string
}{
	"WordDocument":        {"doc", oldFormat},
	"PowerPoint Document": {"ppt", oldFormat},
	"Workbook":            {"xls", oldFormat},
	"Book":                {"xls", oldFormat},
	"EncryptedPackage": {
		"office", "it has a password. Remove that with `msoffcrypto-tool FILE OUT -p PASSWORD` " +
			"(pip install msoffcrypto-tool)",
	},
}

// IsCompound reports whether a file is in Microsoft's compound format, as old Office files and installers are.
func IsCompound(head []byte) bool {
	return bytes.HasPrefix(head, []byte("\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1"))
}

// RefuseCompound names the kind of Office file that a compound file is, and says how to convert it. The error is nil
// for any other file. It reads the entries from the directory's start on, which writers keep together.
func RefuseCompound(blob document.Blob) (format string, err error) {
	const shiftAt, directoryAt, entryBytes, nameBytes, searched = 30, 48, 128, 64, 1 << 20
	header := make([]byte, directoryAt+4)
	if _, err := blob.ReadAt(header, 0); err != nil {
		return "", err
	}
	sector := int64(binary.LittleEndian.Uint32(header[directoryAt:]))
	start := (sector + 1) << min(header[shiftAt], 12)
	directory, err := io.ReadAll(io.NewSectionReader(blob, min(start, blob.Size()), searched))
	if err != nil {
		return "", err
	}
	for ; len(directory) >= entryBytes; directory = directory[entryBytes:] {
		length := min(directory[nameBytes], nameBytes)
		name := bytes.ReplaceAll(directory[:length], []byte{0}, nil) // from UTF-16
		if stream, known := compoundStreams[string(name)]; known {
			return stream.format, fault.MustConvert.Errorf("%s", stream.refusal)
		}
	}
	return "", nil
}
