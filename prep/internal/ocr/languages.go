package ocr

import (
	"cmp"
	"context"
	"os"
	"slices"
	"strings"

	"golang.org/x/text/language"

	"viewimage/env/fault"
	"viewimage/prep/internal/convert"
)

// Languages are those that Tesseract has, by its names for them.
func Languages(ctx context.Context, converters *convert.Runner) ([]string, error) {
	result, err := converters.Convert(ctx, convert.Job{Format: convert.OCR})
	if err != nil {
		return nil, err
	}
	_, list, _ := strings.Cut(string(result.Data), "\n") // the first line is a heading
	isNoLanguage := func(name string) bool { return name == "osd" || name == "equ" }
	return slices.DeleteFunc(strings.Fields(list), isNoLanguage), nil
}

// chooseLanguages returns only installed names, so that nothing else reaches Tesseract's arguments.
func chooseLanguages(named, installed []string) ([]string, error) {
	isMissing := func(name string) bool { return !slices.Contains(installed, name) }
	if len(named) == 0 {
		locale := cmp.Or(os.Getenv("LC_ALL"), os.Getenv("LC_MESSAGES"), os.Getenv("LANG"))
		if named = slices.DeleteFunc(slices.Compact([]string{"eng", languageOf(locale)}), isMissing); len(named) == 0 {
			return nil, missingLanguage("eng")
		}
	}
	if i := slices.IndexFunc(named, isMissing); i >= 0 {
		return nil, missingLanguage(named[i])
	}
	return named, nil
}

func missingLanguage(name string) error {
	suffix := strings.ReplaceAll(strings.ToLower(name), "_", "-")
	if suffix == "" || strings.Trim(suffix, "abcdefghijklmnopqrstuvwxyz-") != "" {
		suffix = "all" // the name must not become part of a command
	}
	return fault.NoProgram.Errorf("Tesseract's language %q (Debian: apt install tesseract-ocr-%s; "+
		"macOS: brew install tesseract-lang)", name, suffix)
}

// languageOf is Tesseract's name for the language of a locale such as de_DE.UTF-8, or "".
func languageOf(locale string) string {
	if end := strings.IndexAny(locale, ".@"); end >= 0 {
		locale = locale[:end]
	}
	tag, err := language.Parse(locale)
	if err != nil {
		return ""
	}
	base, _ := tag.Base()
	script, _ := tag.Script()
	switch name := base.ISO3(); {
	case name == "zho" && script.String() == "Hant":
		return "chi_tra"
	case name == "zho":
		return "chi_sim"
	case name == "nob", name == "nno":
		return "nor"
	default:
		return name
	}
}
