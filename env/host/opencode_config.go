package host

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"os"
	"slices"
	"strings"
)

// setting is a member of opencode's "permission": an action, or more members. Their order counts.
type setting struct {
	key, action string
	members     []setting
}

var (
	actions      = map[string]Verdict{"allow": Allow, "ask": Ask, "deny": Deny}
	errNotAction = errors.New(`a permission is not "allow", "ask" or "deny"`)
)

// parseSetting takes valid JSON, with objects down to a depth.
func parseSetting(data json.RawMessage, depth int) (s setting, err error) {
	decoder := json.NewDecoder(bytes.NewReader(data))
	first, _ := decoder.Token()
	s.action, _ = first.(string)
	if _, isAction := actions[s.action]; isAction || first == nil {
		return s, nil
	}
	if first != json.Delim('{') || depth == 0 {
		return s, errNotAction
	}
	for decoder.More() {
		key, _ := decoder.Token()
		var value json.RawMessage
		_ = decoder.Decode(&value)
		member, err := parseSetting(value, depth-1)
		if err != nil {
			return s, err
		}
		if member.key, _ = key.(string); strings.Contains(member.key, "{file:") {
			return s, errors.New("a permission's pattern comes from {file:...}, which is not supported")
		}
		if s.members = append(s.members, member); len(s.members) > maxPatterns {
			return s, errors.New("a permission has too many patterns")
		}
	}
	return s, nil
}

// UnmarshalJSON merges into what earlier files have set.
func (s *setting) UnmarshalJSON(data []byte) error {
	later, err := parseSetting(data, 2)
	if later.action != "" {
		later = setting{members: later.entries()}
	}
	s.merge(later)
	return err
}

// merge does as opencode does: a key that is set again keeps its place.
func (s *setting) merge(later setting) {
	if later.action != "" {
		s.action, s.members = later.action, nil
	}
	for _, member := range later.members {
		s.action = ""
		if i := slices.IndexFunc(s.members, func(m setting) bool { return m.key == member.key }); i >= 0 {
			s.members[i].merge(member)
		} else {
			s.members = append(s.members, member)
		}
	}
}

// entries takes a lone action as one for "*".
func (s *setting) entries() []setting {
	if s.action != "" {
		return []setting{{key: "*", action: s.action}}
	}
	return s.members
}

// listedRules are permissions in the form of opencode 2.
type listedRules []setting

// UnmarshalJSON adds to what earlier files have listed.
func (l *listedRules) UnmarshalJSON(data []byte) error {
	var rules []struct{ Action, Resource, Effect string }
	if err := json.Unmarshal(data, &rules); err != nil {
		return err
	}
	for _, rule := range rules {
		if _, isAction := actions[rule.Effect]; !isAction {
			return errNotAction
		}
		*l = append(*l, setting{key: rule.Action, members: []setting{{key: rule.Resource, action: rule.Effect}}})
	}
	return nil
}

// opencodeConfig is decoded from each file in turn.
type opencodeConfig struct {
	opencodeAccess
	DefaultAgent        string `json:"default_agent"`
	Agent, Agents, Mode agentParts
}

// readOpencodeConfig takes the project's folders, from the innermost to the top of its repository. A call does not say
// which agent makes it, so it gives the settings of each that opencode may start with.
func readOpencodeConfig(r *reader, project []string) (ofAgents [][]setting) {
	var c opencodeConfig
	read := func(file string) { r.decode(file, withVariables(r.text(file)), &c) }
	readIn := func(folder string) {
		read(join(folder, "opencode.json"))
		read(join(folder, "opencode.jsonc"))
	}
	if off := strings.ToLower(os.Getenv("OPENCODE_DISABLE_PROJECT_CONFIG")); off == "true" || off == "1" {
		project = nil
	}
	global := join(r.configHome(), "opencode")
	read(join(global, "config.json"))
	readIn(global)
	read(r.variable("OPENCODE_CONFIG"))
	for _, folder := range slices.Backward(project) {
		readIn(folder)
	}
	var own []string
	for _, folder := range distinct(append(slices.Clone(project), r.Home)...) {
		own = append(own, join(folder, ".opencode"))
	}
	own = append(own, r.variable("OPENCODE_CONFIG_DIR"))
	for _, folder := range own {
		readIn(folder)
	}
	r.decode("OPENCODE_CONFIG_CONTENT", withVariables(os.Getenv("OPENCODE_CONFIG_CONTENT")), &c)
	readIn(bySystem("/etc/opencode", "/Library/Application Support/opencode",
		join(cmp.Or(os.Getenv("ProgramData"), `C:\ProgramData`), "opencode")))
	r.decode("OPENCODE_PERMISSION", os.Getenv("OPENCODE_PERMISSION"), &c.Permission)
	for _, agent := range c.startingAgents(r, append([]string{global}, own...)) {
		ofAgents = append(ofAgents, append(c.settings(), agent.settings()...))
	}
	return ofAgents
}

// withVariables fills in each {env:NAME}.
func withVariables(text string) string {
	parts := strings.Split(text, "{env:")
	for i, part := range parts[1:] {
		parts[i+1] = "{env:" + part
		if name, rest, ok := strings.Cut(part, "}"); ok {
			parts[i+1] = os.Getenv(name) + rest
		}
	}
	return strings.Join(parts, "")
}
