package archive

import (
	"archive/zip"
	"encoding/binary"
	"hash/crc32"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/charmap"
)

// Name is a member's name in UTF-8, with slashes. Many writers use UTF-8 without saying so. Any other name is in code
// page 437, unless an extra field has it in UTF-8.
func Name(file *zip.File) string {
	name, found := unicodePath(file)
	switch {
	case found:
	case utf8.ValidString(file.Name):
		name = file.Name
	default:
		name, _ = charmap.CodePage437.NewDecoder().String(file.Name) // every byte has a meaning
	}
	return strings.ReplaceAll(name, `\`, "/")
}

// unicodePath reads Info-ZIP's extra field: a version, the checksum of the plain name, and the name in UTF-8.
func unicodePath(file *zip.File) (name string, found bool) {
	const unicodePathID = 0x7075
	order := binary.LittleEndian
	for extra := file.Extra; len(extra) >= 4; {
		id, end := order.Uint16(extra), 4+int(order.Uint16(extra[2:]))
		if end > len(extra) {
			break
		}
		field := extra[4:end]
		if id == unicodePathID && len(field) > 5 && field[0] == 1 {
			isCurrent := order.Uint32(field[1:]) == crc32.ChecksumIEEE([]byte(file.Name))
			return string(field[5:]), isCurrent && utf8.Valid(field[5:])
		}
		extra = extra[end:]
	}
	return "", false
}
