package archive

import (
	"archive/zip"
	"encoding/binary"
	"hash/crc32"
	"slices"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/japanese"
	"golang.org/x/text/encoding/korean"
	"golang.org/x/text/encoding/simplifiedchinese"
	"golang.org/x/text/encoding/traditionalchinese"
)

// codePages are those in which Windows writes names, by its language. A zip does not say which it has.
var codePages = []encoding.Encoding{
	japanese.ShiftJIS, simplifiedchinese.GBK, traditionalchinese.Big5, korean.EUCKR, charmap.CodePage850,
	charmap.CodePage852, charmap.CodePage862, charmap.CodePage866, charmap.Windows874, charmap.Windows1252,
}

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

// isNameGuessed holds for a name whose code page the zip does not tell.
func isNameGuessed(file *zip.File) bool {
	_, found := unicodePath(file)
	return !found && !utf8.ValidString(file.Name)
}

// GuessesNames reports whether [Name] may garble that of a member which may be read.
func (a *Archive) GuessesNames() bool {
	return slices.ContainsFunc(a.Files, func(file *zip.File) bool { return isNameGuessed(file) && !a.withholds(file) })
}

// readings are the clean paths that a member's name may stand for. A deny rule holds if it matches any of them.
func readings(file *zip.File) []string {
	all := []string{asTyped(Name(file))}
	if _, found := unicodePath(file); found || !file.NonUTF8 {
		return all
	}
	for _, page := range codePages {
		name, _ := page.NewDecoder().String(file.Name) // a byte with no meaning is replaced
		all = append(all, asTyped(strings.ReplaceAll(name, `\`, "/")))
	}
	return all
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
