package numfmt

import (
	"slices"
	"strconv"
	"strings"
)

// IsForeign reports whether the format shows a value in another language or calendar than [Format.Number] does.
func (f *Format) IsForeign() bool {
	return slices.ContainsFunc(f.numbers, func(s section) bool {
		otherLanguage, otherCalendar := readLocale(s.locale)
		return slices.ContainsFunc(s.items, func(it item) bool {
			if it.kind != datePart {
				isSeparator := s.grouped || it.text == "/" || it.text == "." && !s.isDate
				return otherLanguage && isSeparator
			}
			isName := strings.HasPrefix(it.text, "mmm") || strings.HasPrefix(it.text, "ddd") || it.text[0] == 'a'
			isEra := strings.ContainsAny(it.text[:1], "gbr")
			return otherCalendar || isEra || otherLanguage && (isName || it.text[0] == 'e')
		})
	})
}

// readLocale takes what follows the hyphen in [$-407] or [$-de-DE].
func readLocale(locale string) (otherLanguage, otherCalendar bool) {
	const english, lastGregorian, systemDate, systemTime = 9, 2, 0xf800, 0xf400
	name, calendar, _ := strings.Cut(strings.ToLower(locale), ",")
	if code, err := strconv.ParseUint(name, 16, 32); err == nil && len(name) > len("de") {
		language := code & 0xffff
		return language != 0 && language&0x3ff != english && language != systemDate && language != systemTime,
			code>>16&0x7f > lastGregorian
	}
	language, _, _ := strings.Cut(name, "-")
	code, _ := strconv.ParseUint(calendar, 16, 16)
	return language != "" && language != "en" && language != "x", code&0x7f > lastGregorian
}

// dateSeparator is what a language that does not use a slash puts between day and month.
func dateSeparator(locale string) string {
	name, _, _ := strings.Cut(strings.ToLower(locale), ",")
	if code, err := strconv.ParseUint(name, 16, 32); err == nil && len(name) > len("de") {
		name = languages[code&0x3ff]
	}
	switch language, _, _ := strings.Cut(name, "-"); language {
	case "bg", "cs", "de", "et", "fi", "hr", "hu", "is", "lv", "nb", "pl", "ro", "ru", "sk", "sl", "tr", "uk":
		return "."
	case "da", "lt", "nl", "sv":
		return "-"
	}
	return "/"
}

// languages has Windows's numbers for those of [dateSeparator].
var languages = map[uint64]string{
	0x02: "bg", 0x05: "cs", 0x06: "da", 0x07: "de", 0x0b: "fi", 0x0e: "hu", 0x0f: "is", 0x13: "nl", 0x14: "nb",
	0x15: "pl", 0x18: "ro", 0x19: "ru", 0x1a: "hr", 0x1b: "sk", 0x1d: "sv", 0x1f: "tr", 0x22: "uk", 0x24: "sl",
	0x25: "et", 0x26: "lv", 0x27: "lt",
}

// LacksCurrency reports whether a [BuiltIn] format has a currency sign that it is given without.
func LacksCurrency(id int) bool { return id >= 5 && id <= 8 || id == 42 || id == 44 }
