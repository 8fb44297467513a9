package archive

import (
	"archive/zip"
	"cmp"
	"encoding/binary"
	"hash/crc32"
	"strings"
	"unicode"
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

// CompareNames is the natural order: numbers by their value, and letters whatever their case.
func CompareNames(a, b string) int {
	restA, restB := a, b
	for restA != "" && restB != "" {
		var order int
		sizeA, sizeB := leadingDigits(restA), leadingDigits(restB)
		if sizeA > 0 && sizeB > 0 {
			numberA, numberB := strings.TrimLeft(restA[:sizeA], "0"), strings.TrimLeft(restB[:sizeB], "0")
			order = cmp.Or(cmp.Compare(len(numberA), len(numberB)), strings.Compare(numberA, numberB))
		} else {
			var letterA, letterB rune
			letterA, sizeA = utf8.DecodeRuneInString(restA)
			letterB, sizeB = utf8.DecodeRuneInString(restB)
			order = cmp.Compare(rank(letterA), rank(letterB))
		}
		if order != 0 {
			return order
		}
		restA, restB = restA[sizeA:], restB[sizeB:]
	}
	return cmp.Or(cmp.Compare(len(restA), len(restB)), strings.Compare(a, b))
}

// rank puts a slash first, so that a folder comes before others whose names start with its own.
func rank(letter rune) rune {
	if letter == '/' {
		return -1
	}
	return unicode.ToLower(letter)
}

func leadingDigits(s string) int {
	n := 0
	for n < len(s) && '0' <= s[n] && s[n] <= '9' {
		n++
	}
	return n
}
