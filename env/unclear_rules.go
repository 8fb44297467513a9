package env

import (
	"errors"
	"fmt"
	"strings"

	"viewimage/env/lazy"
)

var (
	urlScheme     = lazy.Regexp(`^([A-Za-z][A-Za-z0-9+.-]+://|(?i:file:))`)
	othersHome    = lazy.Regexp(`^~([\w-]+$|[\w.-]+/)`)
	nameSeparator = lazy.Regexp(`\\([\pL\pN.]|\*\*)`) // no glob needs such an escape
	severalRules  = lazy.Regexp(`^[^{]*[,;] *(\*|/|~/)|^\*\.\w+ +\*\.`)
	hostsRule     = lazy.Regexp(`^(Read|ReadFile|read_file)\(.*\)$`)
	// A lower-case $name counts only at the start, since web frameworks name folders so.
	variable = lazy.Regexp(`\$[{(]|\$[A-Z_][A-Z0-9_]+\b|^\$[A-Za-z_]\w*(/|$)|\$env:|%[A-Za-z_][\w()]{2,}%`)
	// Windows' own folders and streams only look like variables.
	systemName = lazy.Regexp(`(?i)\$(RECYCLE\.BIN|WINDOWS\.~)|:\$(DATA|I30|INDEX_ALLOCATION)`)
)

func unclearRule(kind, rule string, why error) error {
	return fmt.Errorf("the %s `%s` cannot be understood (%w), so reads are refused until it is corrected",
		kind, rule, why)
}

// mistake says why a root or glob is plainly not meant as it would be read, or returns nil.
func (s syntax) mistake(home, rule string) error {
	if fromURL, ok := s.fileURLPath(rule); ok {
		rule = fromURL
	}
	slashed := s.toSlash(rule)
	_, quoted := unquote(rule)
	switch {
	case quoted || strings.HasPrefix(rule, `"`) || strings.HasSuffix(rule, `"`):
		return errors.New("it is in quotes")
	case strings.TrimSpace(rule) != rule:
		return errors.New("it starts or ends with a space")
	case urlScheme().MatchString(rule):
		return errors.New("it is a URL that names no file here")
	case variable().MatchString(systemName().ReplaceAllString(slashed, "")):
		return errors.New("it holds a variable that nothing has expanded")
	case othersHome().MatchString(slashed):
		return errors.New("~ stands only for your own home folder")
	case home == "" && (rule == "~" || strings.HasPrefix(slashed, "~/")):
		return errors.New("there is no home folder for ~")
	case !s.windows && (windowsPath().MatchString(rule) || nameSeparator().MatchString(rule)):
		return errors.New("it is a Windows path, and this environment is not Windows")
	case strings.HasPrefix(rule, "!"):
		return errors.New("a rule cannot be negated")
	case hostsRule().MatchString(rule):
		return errors.New("it is a host's rule; give only the path in its brackets")
	case severalRules().MatchString(rule):
		return errors.New("it is a list; give each rule by itself")
	}
	return nil
}

// globMistake also looks at each choice of a leading {a,b}.
func (s syntax) globMistake(home, glob string) error {
	for _, choice := range choices(glob) {
		if err := s.mistake(home, choice); err != nil {
			return err
		}
	}
	return nil
}
