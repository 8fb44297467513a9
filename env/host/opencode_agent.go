package host

import (
	"cmp"
	"encoding/json"
	"maps"
	"path/filepath"
	"slices"
	"strings"
)

// opencodeAccess is what the config allows all agents, or one of them. It is decoded from each source in turn.
type opencodeAccess struct {
	Permission setting         `json:"permission"`
	Tools      map[string]bool `json:"tools"`
	Listed     listedRules     `json:"permissions"`
}

type opencodeAgent struct {
	opencodeAccess
	Mode    string
	Disable bool
}

var agentFolders = []string{"agent", "agents", "mode", "modes"}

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

// startingAgents are those that opencode may start with. If the usual one is disabled, any primary one may stand in.
func (c opencodeConfig) startingAgents(r *reader, folders []string) (agents []opencodeAgent) {
	usual := c.readAgent(r, cmp.Or(flagsOf("opencode").value("--agent"), c.DefaultAgent, "build"), folders)
	if agents = append(agents, usual); !usual.Disable {
		return agents
	}
	var names []string
	for _, parts := range []agentParts{c.Agent, c.Agents, c.Mode} {
		names = slices.AppendSeq(names, maps.Keys(parts))
	}
	for _, folder := range folders {
		for _, kind := range agentFolders {
			for _, file := range r.list(join(folder, kind), ".md") {
				names = append(names, strings.TrimSuffix(filepath.Base(file), ".md"))
			}
		}
	}
	for _, name := range distinct(names...) {
		if agent := c.readAgent(r, name, folders); !agent.Disable && agent.Mode != "subagent" {
			agents = append(agents, agent)
		}
	}
	return agents
}

// readAgent takes the folders that may hold its Markdown file.
func (c opencodeConfig) readAgent(r *reader, name string, folders []string) (agent opencodeAgent) {
	for _, part := range slices.Concat(c.Agent[name], c.Agents[name], c.Mode[name]) {
		r.decode("the config of opencode's agent", string(part), &agent)
	}
	for _, folder := range folders {
		for _, kind := range agentFolders {
			file := join(folder, kind, name+".md")
			r.decode(file, r.frontMatter(file), &agent)
		}
	}
	return agent
}
