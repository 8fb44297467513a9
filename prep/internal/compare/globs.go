package compare

import (
	"regexp"
	"strings"

	"viewimage/env/lazy"
)

var globPart = lazy.Regexp(`\*\*/|\*+|\?|\[[^]]+\]|\{[^}]*\}|[^*?[{]+|.`)

// wildcards gives, for each label, what the wildcards of a glob matched in it. Without a glob, that is the label.
func wildcards(glob string, labels []string) []string {
	expression := "(?s)^"
	for _, part := range globPart().FindAllString(glob, -1) {
		switch {
		case part == "**/":
			expression += "((?:.*/)?)"
		case part == "**":
			expression += "(.*)"
		case part[0] == '*':
			expression += "([^/]*)"
		case part == "?" || len(part) > 1 && part[0] == '[':
			expression += "([^/])"
		case len(part) > 1 && part[0] == '{': // its choices are most often extensions, which name no other file
			expression += "(?:" + strings.ReplaceAll(regexp.QuoteMeta(part[1:len(part)-1]), ",", "|") + ")"
		default:
			expression += regexp.QuoteMeta(part)
		}
	}
	pattern, err := regexp.Compile(expression + "$")
	matched := make([]string, len(labels))
	for i, label := range labels {
		if matched[i] = label; err == nil && pattern.MatchString(label) {
			matched[i] = strings.Join(pattern.FindStringSubmatch(label)[1:], "")
		}
	}
	return matched
}
