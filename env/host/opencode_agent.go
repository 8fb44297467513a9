package host

import (
	"encoding/json"
	"slices"
	"strings"

	"go.yaml.in/yaml/v4"
)

// opencodeAccess is what the config allows all agents, or one of them. It is decoded from each source in turn.
type opencodeAccess struct {
	Permission setting         `json:"permission"`
	Tools      map[string]bool `json:"tools"`
	Listed     listedRules     `json:"permissions"`
}

// settings have the older form first, which only switches tools off.
func (a opencodeAccess) settings() []setting {
	var all setting
	for name, isOn := range a.Tools {
		if !isOn && wildcard(name, "read") && !a.Tools["read"] {
			all.members = []setting{{key: "read", action: "deny"}}
		}
	}
	all.merge(a.Permission)
	return slices.Concat(all.members, a.Listed)
}

// agentParts keeps what each source says of each agent, since a later source may choose the one that counts.
type agentParts map[string][]json.RawMessage

// UnmarshalJSON adds to what earlier sources have said.
func (p *agentParts) UnmarshalJSON(data []byte) error {
	var agents map[string]json.RawMessage
	err := json.Unmarshal(data, &agents)
	if *p == nil {
		*p = agentParts{}
	}
	for name, part := range agents {
		(*p)[name] = append((*p)[name], part)
	}
	return err
}

// readAgent takes the folders that may hold its Markdown file.
func (c opencodeConfig) readAgent(r *reader, name string, folders []string) (agent opencodeAccess) {
	for _, part := range slices.Concat(c.Agent[name], c.Agents[name], c.Mode[name]) {
		r.decode("the config of opencode's agent", string(part), &agent)
	}
	for _, folder := range folders {
		for _, kind := range []string{"agent", "agents", "mode", "modes"} {
			file := join(folder, kind, name+".md")
			r.decode(file, r.frontMatter(file), &agent)
		}
	}
	return agent
}

// frontMatter gives that of a Markdown file as JSON, if it speaks of access.
func (r *reader) frontMatter(file string) string {
	text, found := strings.CutPrefix(r.text(file), "---")
	text, _, _ = strings.Cut(text, "\n---")
	if !found || !strings.Contains(text, "permission") && !strings.Contains(text, "tools") {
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
