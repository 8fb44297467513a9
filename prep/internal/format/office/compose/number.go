package compose

import (
	"fmt"
	"strconv"
	"strings"

	"viewimage/prep/caveat"
	"viewimage/prep/internal/block"
)

// alphabets count by their letters, and then by each letter twice.
var alphabets = map[string]string{
	"lowerLetter":  "abcdefghijklmnopqrstuvwxyz",
	"upperLetter":  "ABCDEFGHIJKLMNOPQRSTUVWXYZ",
	"russianLower": "абвгдежзиклмнопрстуфхцчшщыэюя",
	"russianUpper": "АБВГДЕЖЗИКЛМНОПРСТУФХЦЧШЩЫЭЮЯ",
	"chicago":      "*†‡§",
}

// series have a sign for each of their first numbers.
var series = map[string]string{
	"decimalEnclosedCircle":        "①②③④⑤⑥⑦⑧⑨⑩⑪⑫⑬⑭⑮⑯⑰⑱⑲⑳",
	"decimalEnclosedCircleChinese": "①②③④⑤⑥⑦⑧⑨⑩",
	"ideographTraditional":         "甲乙丙丁戊己庚辛壬癸",
	"ganada":                       "가나다라마바사아자차카타파하",
	"aiueoFullWidth":               "アイウエオカキクケコサシスセソタチツテト",
	"hebrew1":                      "אבגדהוזחטי",
}

// Number writes n in one of Word's formats. One that is not known gives digits, and a caveat.
func (s *Source) Number(format string, n int) string {
	const longest = 4000 // beyond this, letters would run on
	switch format {
	case "none":
		return ""
	case "", "decimal", "decimalHalfWidth", "decimalFullWidth", "bullet":
		return strconv.Itoa(n)
	case "decimalZero":
		return fmt.Sprintf("%02d", n)
	}
	if n > 0 && n < longest {
		if text := spelled(format, n); text != "" {
			return text
		}
	}
	s.Caveats.Add(caveat.NumbersAsDigits)
	return strconv.Itoa(n)
}

func spelled(format string, n int) string {
	if letters := []rune(alphabets[format]); len(letters) > 0 {
		return strings.Repeat(string(letters[(n-1)%len(letters)]), (n-1)/len(letters)+1)
	}
	if signs := []rune(series[format]); n <= len(signs) {
		return string(signs[n-1])
	}
	switch format {
	case "upperRoman":
		return block.Roman(n)
	case "lowerRoman":
		return strings.ToLower(block.Roman(n))
	case "chineseCounting", "chineseCountingThousand", "japaneseCounting", "taiwaneseCounting",
		"taiwaneseCountingThousand":
		return chinese(n)
	}
	return ""
}

// chinese stops below a hundred, where the formats begin to differ.
func chinese(n int) string {
	digits := []string{"", "一", "二", "三", "四", "五", "六", "七", "八", "九"}
	switch {
	case n < 10:
		return digits[n]
	case n < 20:
		return "十" + digits[n%10]
	case n < 100:
		return digits[n/10] + "十" + digits[n%10]
	}
	return ""
}
