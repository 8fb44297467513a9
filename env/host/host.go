// Package host knows what differs between agent hosts: the names that they go
// by, where their scratch folders lie, and which files their own rules guard.
package host

import (
	"path"
	"slices"
	"strings"
)

// Host is one kind of agent host. The zero Host stands for any other, and has no scratch folder and no rules.
type Host struct {
	Name    string // as the config command takes it
	Profile string // the budget for pictures, or "" for the default one

	clients []string // patterns of the names that it gives itself
	scratch scratch
	guards  []guard
}

// Place is where a host works. Its variables are taken from our own environment.
type Place struct {
	Cwd        string   // where the host started us
	Roots      []string // the host's folders
	Home, Temp string
}

const portable = "portable"

var hosts = []Host{
	{Name: "claude-code", Profile: "claude-code", clients: []string{"claude-code"}},
	{Name: "claude-desktop", Profile: "anthropic", clients: []string{"claude-ai", "local-agent-mode-*"}},
	{Name: "codex", clients: []string{"codex-mcp-client"}},
	{Name: "cursor", Profile: portable, clients: []string{"cursor-vscode"}},
	{Name: "vscode", Profile: "vscode", clients: []string{"Visual Studio Code*", "Code - OSS*", "VSCodium*"}},
	{Name: "gemini", Profile: portable, clients: []string{"gemini-cli-mcp-client*"}},
	{Name: "qwen", Profile: portable, clients: []string{"qwen-cli-mcp-client*"}},
	{Name: "copilot", Profile: portable, clients: []string{"copilot-cli", "github-copilot-developer"}},
	{Name: "cline", Profile: portable, clients: []string{"Cline", "@cline/core"}},
	{Name: "windsurf", Profile: portable, clients: []string{"windsurf-client", "Windsurf"}},
	{Name: "opencode", Profile: portable, clients: []string{"opencode"}},
	{Name: "goose", Profile: portable, clients: []string{"goose*"}},
}

// ByClient returns the host that gives itself this name in the protocol.
func ByClient(clientName string) Host {
	unslashed := func(s string) string { return strings.ReplaceAll(s, "/", " ") } // or a star would stop there
	return find(func(h Host) bool {
		return slices.ContainsFunc(h.clients, func(pattern string) bool {
			matches, _ := path.Match(unslashed(pattern), unslashed(clientName)) // the patterns are valid
			return matches
		})
	})
}

// ByName returns the host with this [Host.Name].
func ByName(name string) Host {
	return find(func(h Host) bool { return h.Name == name })
}

func find(wanted func(Host) bool) Host {
	if i := slices.IndexFunc(hosts, wanted); i >= 0 {
		return hosts[i]
	}
	return Host{}
}
