package numfmt

import (
	"math"
	"math/rand/v2"
	"strconv"
	"strings"
	"testing"
	"time"
)

func TestNumbers(t *testing.T) {
	const accounting = `_("$"* #,##0.00_);_("$"* \(#,##0.00\);_("$"* "-"??_);_(@_)`
	for _, c := range []struct {
		code  string
		value float64
		want  string
	}{
		{"", 0.1 + 0.2, "0.3"},
		{"General", 0.000012345, "0.000012345"},
		{"General", 1.5e20, "1.5E+20"},
		{`General" units"`, -2.5, "-2.5 units"},
		{"@", 7, "7"},
		{"0.00", 1.005, "1.01"},
		{"0.00", -0.001, "0.00"},
		{"#,##0.00", 99999.996, "100,000.00"},
		{"0.0%", 0.125, "12.5%"},
		{"0.00E+00", -0.00012345, "-1.23E-04"},
		{"0.0E-0", 0.05, "5.0E-2"},
		{"0.0 kg", 2, "2.0 kg"},
		{"0 days", 2, "2 days"},
		{"##0.0E+0", 45321.75, "45.3E+3"},
		{"# ?/?", 2.675, "2 2/3"},
		{"# ??/100", 0.5, "50/100"},
		{accounting, -1234.567, "$(1,234.57)"},
		{accounting, 0, "$-"},
		{`#,##0\ [$€-407]`, 1234, "1,234 €"},
		{`0 "10 kg"`, 3, "3 10 kg"},
		{"[<=9999999]###-####;(###) ###-####", 2125551234, "(212) 555-1234"},
		{`[>=1000000]0.0,,"M";[>=1000]0.0,"K";0`, 45321, "45.3K"},
		{`[>=1000000]0.0,,"M";[>=1000]0.0,"K";0`, -5, "-5"},
		{`$#,##0.0,,,"B"`, 98765432109, "$98.8B"},
		{`0.0,,,,\T`, 4.2e12, "4.2T"},
		{"0.0??,", 1234, "1.234"},
		{"?,???", 1234, "1,234"},
		{"[>=0]0;(0)", -5, "(5)"},
		{"0.00;[Red]0.00", -5, "-5.00"},
		{"0;0", -5, "-5"},
		{`"$"0_);[Red]"$"0`, -5, "-$5"},
		{"0;[Red](0)", -5, "(5)"},
		{"[Red][<0]#,##0;#,##0", -5, "-5"},
		{"[Red][<0](0);0", -5, "(5)"},
		{`"$"0;[Red]0`, -5, "-5"},
		{`0;[Red]"$"0`, -5, "-$5"},
		{"+0%;[Red]0%", -0.5, "-50%"},
		{`[<-999]0,"K";0`, -5000, "-5K"},
		{`0" DR";0" CR"`, -5, "5 CR"},
		{`0"-day";-0"-day"`, -5, "-5-day"},
		{`▲0;▼0`, -5, "▼5"},
		{`"Yes";"Yes";"No"`, -5, "Yes"},
		{`[>=10000000]##\,##\,##\,##0;##,##0`, 123456789, "12,34,56,789"},
		{`mmm d"," yyyy`, 45321, "Jan 30, 2024"},
		{`[$-407]d/\ mmm\ yyyy;@`, 45321, "30. Jan 2024"},
		{"[$-de-DE]dd/mm/yyyy", 45321, "30.01.2024"},
		{`[$-407]dd\/mm\/yyyy`, 45321, "30/01/2024"},
		{"[$-413]dd/mm/yyyy", 45321, "30-01-2024"},
		{"[$-809]dd/mm/yyyy", 45321, "30/01/2024"},
		{"00000", 501, "00501"},
		{"0;-0;;@", 0, ""},
		{";;;", 5, ""},
		{"dddd, mmmm d, yyyy", 45321, "Tuesday, January 30, 2024"},
		{"m/d/yy h:mm AM/PM", 45321.75, "1/30/24 6:00 PM"},
		{"yyyy-mm-dd hh:mm:ss", 45321.999999, "2024-01-31 00:00:00"},
		{"yyyy-mm-dd", 60, "1900-02-29"},
		{"yyyy-mm-dd hh:mm", -1234.567, "1896-08-12 10:23"},
		{"yyyy-mm-dd", 1e9, "1000000000"},
		{"[h]:mm", -1.5, "-36:00"},
		{"mm:ss.00", 61.257 / secondsInDay, "01:01.26"},
	} {
		if got := Parse(c.code).Number(c.value, false).Text; got != c.want {
			t.Errorf("%v as %s is %q, want %q", c.value, c.code, got, c.want)
		}
	}
}

func TestShownValuesReadBack(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	money, date := Parse("#,##0.00"), Parse("yyyy-mm-dd hh:mm:ss")
	for range 5000 {
		value := random.NormFloat64() * math.Pow10(random.IntN(14)-3)
		shown := money.Number(value, false).Text
		back, err := strconv.ParseFloat(strings.ReplaceAll(shown, ",", ""), 64)
		if err != nil || math.Abs(back-value) > 0.0051 {
			t.Fatalf("%v is shown as %q", value, shown)
		}
		when, from1904 := time.Unix(random.Int64N(1<<33)-1<<30, 0).UTC(), random.IntN(2) == 0
		if got, want := date.Number(Serial(when, from1904), from1904).Text, when.Format(time.DateTime); got != want {
			t.Fatalf("got %s, want %s (from 1904: %v)", got, want, from1904)
		}
	}
}

func TestRespellings(t *testing.T) {
	for _, c := range []struct {
		code       string
		value      float64
		hidesZeros bool
		want       Respelling
	}{
		{"0.0", -5, true, Respelling{}},
		{"0.0", 0, false, Respelling{}},
		{`0;-0;"nil"`, 0, true, Respelling{}},
		{"", 0, true, Respelling{Code: `General;-General;""`}},
		{`0";";(0);@`, 0, true, Respelling{Code: `0";";(0);""`}},
		{"[$-F400]h:mm", -0.25, false, Respelling{Code: "h:mm;-h:mm"}},
		{`[>=1000]0,"K";[Red]0`, -5, false, Respelling{"0;-0", 3}},
		{"m/d/yyyy", 0, false, Respelling{Code: `[<61]"1/0/1900";m/d/yyyy`}},
		{"d h:mm", 1.5, false, Respelling{Code: `[<61]"1 "h":"mm;d h:mm`}},
		{"[$-en-GB]d/m", 99, false, Respelling{Code: "d/m;-d/m"}},
		{"m/d/yyyy", 61, false, Respelling{}},
		{`"$".00`, 12.5, false, Respelling{Code: `"$"#.00;-"$"#.00`}},
		{"[Color 10]+0;[Color9]-0", 5, false, Respelling{"+0;-0", 10}},
	} {
		if got := Parse(c.code).ForNumber(c.value, Sheet{HidesZeros: c.hidesZeros}); got != c.want {
			t.Errorf("%s of %v: got %+v, want %+v", c.code, c.value, got, c.want)
		}
	}
}

func FuzzFormat(f *testing.F) {
	for _, code := range []string{`[Red][<0]#,##0.0,"k";# ?/8;0.0E+0%;"a"@`, `[$-409]d-mmm-yy [h]:mm:ss.00 AM/PM`} {
		f.Add(code, -1234.5)
	}
	f.Fuzz(func(t *testing.T, code string, value float64) {
		format := Parse(code)
		format.IsForeign()
		format.ForNumber(value, Sheet{HidesZeros: true})
		if shown := format.Number(value, false).Text + format.Text("a").Text; len(shown) > 5000 {
			t.Errorf("%v as %s takes %d bytes", value, code, len(shown))
		}
	})
}

func TestAnotherCountrysSeparatorsAreForeign(t *testing.T) {
	for code, want := range map[string]bool{
		"[$-407]#,##0": true, "[$-407]0.00": true, "[$-407]dd/mm/yyyy": false, `[$-407]0.00\ [$€-407]`: true,
		"[$€-407] #,##0.00": false, "[$-409]#,##0": false, `[$-407]dd\.mm\.yyyy`: false,
	} {
		if got := Parse(code).IsForeign(); got != want {
			t.Errorf("%s: got %v", code, got)
		}
	}
}
