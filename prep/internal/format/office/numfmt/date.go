package numfmt

import (
	"math"
	"slices"
	"strconv"
	"time"
)

const (
	startOfDates = -693593 // the year 1
	endOfDates   = 2958466 // the year 10000
	secondsInDay = 24 * 60 * 60
	unixFrom1900 = 25569 // days
	daysTo1904   = 1462
	falseLeapDay = 60 // spreadsheets count a 29 February 1900
)

// Serial is the number that stands for a time's date and clock.
func Serial(t time.Time, from1904 bool) float64 {
	_, offset := t.Zone()
	days := (float64(t.Unix()+int64(offset))+float64(t.Nanosecond())/1e9)/secondsInDay + unixFrom1900
	switch {
	case from1904:
		return days - daysTo1904
	case days >= 2 && days < falseLeapDay+1:
		return days - 1
	}
	return days
}

// moment is a serial number taken apart.
type moment struct {
	seconds    int64 // since midnight
	year, day  int
	month      time.Month
	weekday    time.Weekday
	twelveHour bool
}

func newMoment(seconds int64, from1904 bool) moment {
	days := seconds / secondsInDay
	if from1904 {
		days += daysTo1904
	}
	if seconds %= secondsInDay; seconds < 0 {
		days, seconds = days-1, seconds+secondsInDay
	}
	m := moment{seconds: seconds, weekday: time.Weekday((days%7 + 13) % 7)}
	switch {
	case days > falseLeapDay || days < 0:
		m.year, m.month, m.day = time.Unix((days-unixFrom1900)*secondsInDay, 0).UTC().Date()
	case days > 31:
		m.year, m.month, m.day = 1900, time.February, int(days-31)
	default:
		m.year, m.month, m.day = 1900, time.January, int(days)
	}
	return m
}

func (s *section) namesDay() bool {
	return slices.ContainsFunc(s.items, func(it item) bool {
		return it.kind == datePart && (it.text[0] == 'y' || it.text[0] == 'd')
	})
}

func (s *section) date(serial float64, from1904 bool) string {
	decimals := min(places(s.items), 3)
	perSecond := int64(math.Pow10(decimals))
	ticks := int64(math.Round(serial * secondsInDay * float64(perSecond)))
	part := (ticks%perSecond + perSecond) % perSecond
	seconds := (ticks - part) / perSecond
	m := newMoment(seconds, from1904)
	for _, it := range s.items {
		m.twelveHour = m.twelveHour || it.kind == datePart && (it.text == "am/pm" || it.text == "a/p")
	}
	out := make([]byte, 0, 32)
	for _, it := range s.items {
		switch {
		case it.kind == datePart:
			out = m.appendPart(out, it.text)
		case it.kind == elapsed:
			out = appendPadded(out, seconds/secondsIn(it.text[0]), it.text)
		case it.kind == digit && perSecond > 1:
			perSecond /= 10
			out = strconv.AppendInt(out, part/perSecond%10, 10)
		default:
			out = append(out, it.text...)
		}
	}
	return string(out)
}

func secondsIn(unit byte) int64 {
	switch unit {
	case 'h':
		return 60 * 60
	case 'n':
		return 60
	}
	return 1
}

func appendPadded(out []byte, value int64, code string) []byte {
	if len(code) > 1 && value < 10 {
		out = append(out, '0')
	}
	return strconv.AppendInt(out, value, 10)
}

func (m moment) appendPart(out []byte, code string) []byte {
	hour := m.seconds / secondsIn('h')
	switch code {
	case "am/pm":
		return append(out, [...]string{"AM", "PM"}[hour/12]...)
	case "a/p":
		return append(out, "AP"[hour/12])
	case "y", "yy":
		return appendPadded(out, int64(m.year%100), "yy")
	case "m", "mm":
		return appendPadded(out, int64(m.month), code)
	case "mmm":
		return append(out, m.month.String()[:3]...)
	case "mmmmm":
		return append(out, m.month.String()[0])
	case "d", "dd":
		return appendPadded(out, int64(m.day), code)
	case "ddd", "aaa":
		return append(out, m.weekday.String()[:3]...)
	}
	switch code[0] {
	case 'y', 'e', 'b', 'r': // the years of other calendars are given in the Gregorian one
		return strconv.AppendInt(out, int64(m.year), 10)
	case 'm':
		return append(out, m.month.String()...)
	case 'd', 'a':
		return append(out, m.weekday.String()...)
	case 'h':
		if m.twelveHour {
			hour = (hour+11)%12 + 1
		}
		return appendPadded(out, hour, code)
	case 'n', 's':
		return appendPadded(out, m.seconds/secondsIn(code[0])%60, code)
	}
	return out
}
