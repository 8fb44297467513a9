package css

import (
	"fmt"
	"slices"
	"strings"
	"testing"
)

func written(list []Declaration) string {
	parts := make([]string, len(list))
	for i, d := range list {
		if parts[i] = d.Name + "=" + d.Value; d.Important {
			parts[i] += "!"
		}
	}
	return strings.Join(parts, ";")
}

var declarations = map[string]string{
	" FILL : Red ;; b:c  d":               "fill=Red;b=c d",
	"a:b ! /**/ IMPORTANT;c:'!important'": "a=b!;c='!important'",
	"/*;*//**/a/**/:1/**/2/*":             "a=1 2",
	"--A: red /* b */;--b:;--c:{d;e}":     "--A=red;--b=;--c={d;e}",
	"a:url(data:b;c,/*d);e:';}'":          "a=url(data:b;c,/*d);e=';}'",
	"a:f( 1 , 2 / 3;4)":                   "a=f( 1,2/3;4)",
	"a;*b:c;d e:f;:g;h:i);j:k":            "h=i);j=k",
	"{a:b};c:d};e:f":                      "c=d;e=f",
}

func TestParseDeclarations(t *testing.T) {
	check(t, declarations, func(text string) string { return written(ParseDeclarations(text)) })
}

var sheets = map[string]string{
	"<!-- a , b>c [d='e,{'] {f:g} -->":          "a|b>c [d='e,{']{f=g}",
	"a/**/.b /*}*/ :c{d:e":                      "a.b :c{d=e}",
	"a{b:c};d{e:f}g{h:i}}j{k:l}m{}":             "a{b=c}g{h=i}",
	"@charset 'a';@import url(a);b{c:d}":        "b{c=d}links",
	"@MEDIA screen{a{b:c}}@media print{d{e:f}}": "a{b=c}",
	"@media print{a{b:c};)}d{e:f}":              "d{e=f}",
	"@media(min-width:1px){a{b:c}}":             "@media",
	"@supports (a:b){c{d:e}}":                   "c{d=e}",
	"@supports not (a:b){c{d:e}}":               "",
	"@-webkit-keyframes a{to{b:c}}d{e:f}":       "d{e=f}",
	"@layer a{b{c:d}}":                          "style",
	"a{b:c;#d{e:f}g:h}i{j:k}":                   "a{b=c;g=h}i{j=k}style",
	"a{@media print{b:c}@media all{d:e}}f{g:h}": "a{d=e}f{g=h}",

	"@font-face{font-family:'A b';src:url(data:a;b)}@font-face{font-family:c;src:url(d)}": "A b",
	strings.Repeat("@media all{", 99) + "a{b:c}" + strings.Repeat("}", 99) + "d{e:f}":     "d{e=f}style",
}

func TestParseSheet(t *testing.T) {
	check(t, sheets, func(text string) (got string) {
		sheet := ParseSheet(text)
		for _, r := range sheet.Rules {
			got += strings.Join(r.Selectors, "|") + "{" + written(r.Declarations) + "}"
		}
		if sheet.Links {
			got += "links"
		}
		return got + strings.Join(append(sheet.Unread, sheet.EmbeddedFonts...), " ")
	})
}

func TestMediaMatches(t *testing.T) {
	const yes, no, unknown = "true true", "false true", "false false"
	check(t, map[string]string{
		" ": yes, "print, Screen": yes, "only screen and (prefers-color-scheme: light)": yes, "not print": yes,
		"(prefers-color-scheme: dark)": no, "not all": no, "print and (min-width: 1px)": no,
		"(min-width: 1px)": unknown, "(forced-colors:active) or (color)": unknown,
	}, func(text string) string { return fmt.Sprint(MediaMatches(text)) })
}

func checkDeclarations(t *testing.T, list []Declaration) {
	t.Helper()
	for _, d := range list {
		lowered := strings.HasPrefix(d.Name, "--") || d.Name == strings.ToLower(d.Name)
		if d.Name == "" || !lowered || strings.ContainsAny(d.Name, " :;{}") || d.Value != strings.TrimSpace(d.Value) {
			t.Fatalf("got %+v", d)
		}
	}
}

func FuzzDeclarations(f *testing.F) {
	seed(f, declarations)
	f.Fuzz(func(t *testing.T, text string) {
		list := ParseDeclarations(text)
		checkDeclarations(t, list)
		if longer := ParseDeclarations("a:b;" + text); !slices.Equal(longer[1:], list) {
			t.Fatalf("got %v, but %v after another", list, longer)
		}
	})
}

func FuzzSheet(f *testing.F) {
	seed(f, sheets)
	f.Fuzz(func(t *testing.T, text string) {
		sheet := ParseSheet(text)
		for _, r := range sheet.Rules {
			checkDeclarations(t, r.Declarations)
		}
		if longer := ParseSheet("a{b:c}" + text); len(longer.Rules) != len(sheet.Rules)+1 {
			t.Fatalf("got %v, but %v after another", sheet.Rules, longer.Rules)
		}
		for _, kind := range sheet.Unread {
			if kind != "style" && kind != "@media" {
				t.Fatalf("the file's word %q would reach a note", kind)
			}
		}
	})
}
