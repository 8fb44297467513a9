package host

import (
	"encoding/json"
	"slices"
	"strings"

	"go.yaml.in/yaml/v4"

	"viewimage/env/lazy"
)

// accessKeys are all that is parsed, since hosts put up with descriptions that are not valid YAML.
var accessKeys = lazy.Regexp(`(?m)^(?:permissions?|tools|disallowedTools|mode|disable)[ \t]*:.*\n(?:[ \t\r#-].*\n|\n)*`)

// frontMatter gives what that of an agent's Markdown file says of access, as JSON.
func (r *reader) frontMatter(file string) string {
	text, found := strings.CutPrefix(r.text(file), "---")
	text, _, _ = strings.Cut(text, "\n---")
	if text = strings.Join(accessKeys().FindAllString(text+"\n", -1), ""); !found || text == "" {
		return ""
	}
	var top yaml.Node
	if yaml.Unmarshal([]byte(text), &top) != nil || len(top.Content) == 0 {
		r.fail(file, "its front matter is not valid YAML")
		return ""
	}
	return asJSON(top.Content[0])
}

// asJSON keeps the order of keys, which a map would lose. An alias stays its name, and so is no valid permission.
func asJSON(node *yaml.Node) string {
	var parts []string
	for _, child := range node.Content {
		parts = append(parts, asJSON(child))
	}
	switch {
	case node.Kind == yaml.SequenceNode:
		return "[" + strings.Join(parts, ",") + "]"
	case node.Kind == yaml.MappingNode:
		var members []string
		for pair := range slices.Chunk(parts, 2) {
			members = append(members, strings.Join(pair, ":"))
		}
		return "{" + strings.Join(members, ",") + "}"
	case node.ShortTag() == "!!bool":
		return strings.ToLower(node.Value)
	}
	quoted, _ := json.Marshal(node.Value) // any string can be written
	return string(quoted)
}
