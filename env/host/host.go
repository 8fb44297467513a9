// Package host knows what differs between agent hosts: the names that they go
// by, where their scratch folders lie, and which files their own rules guard.
package host

import "slices"

// Host is one kind of agent host. The zero Host stands for any other, and has no scratch folder and no rules.
type Host struct {
	Name    string // as the config command takes it
	Profile string // the budget for pictures, or "" for the default one
	Advice  string // for a refusal, where an everyday rule of the host's is likely to be the cause

	clients []string // patterns of the names that it gives itself
	scratch scratch
	guard   guard
}

// Place is where a host works. Its variables are taken from our own environment.
type Place struct {
	Cwd        string   // where the host started us
	Roots      []string // the host's folders
	Home, Temp string
}

// folders are those that may be the project.
func (p Place) folders() []string { return distinct(append([]string{p.Cwd}, p.Roots...)...) }

const portable = "portable"

var hosts = []Host{
	{
		Name: "claude-code", Profile: "claude-code", clients: []string{"claude-code"},
		scratch: scratch{"its session's folder in the temp folder", inClaudeScratch},
		guard:   guard{"the Read rules in its settings", claudeRules},
	},
	{Name: "claude-desktop", Profile: "anthropic", clients: []string{"claude-ai", "local-agent-mode-*"}},
	{
		Name: "codex", clients: []string{"codex-mcp-client"},
		scratch: scratch{"codex-clipboard-* in the temp folder", inTemp("codex-clipboard-*")},
	},
	{
		Name: "cursor", Profile: portable, clients: []string{"cursor-vscode"},
		guard: guard{".cursorignore and its global list", cursorRules},
	},
	{Name: "vscode", Profile: "vscode", clients: []string{"Visual Studio Code*", "Code - OSS*", "VSCodium*"}},
	{
		Name: "gemini", Profile: portable, clients: []string{"gemini-cli-mcp-client*"},
		Advice:  "Gemini CLI also refuses what Git ignores; the user can put a line like `!shots/` in .geminiignore.",
		scratch: scratch{"the project's folder in ~/.gemini/tmp", inGeminiScratch},
		guard:   guard{".gitignore, .geminiignore and its policies for read_file", geminiRules},
	},
	{
		Name: "qwen", Profile: portable, clients: []string{"qwen-cli-mcp-client*"},
		scratch: scratch{"the project's folder and clipboard in ~/.qwen/tmp", inQwenScratch},
		guard:   guard{".qwenignore and the Read rules in its settings", qwenRules},
	},
	{Name: "copilot", Profile: portable, clients: []string{"copilot-cli", "github-copilot-developer"}},
	{
		Name: "cline", Profile: portable, clients: []string{"Cline", "@cline/core"},
		guard: guard{".clineignore", ignoreFiles{names: []string{".clineignore"}, include: "!include "}.rules},
	},
	{
		Name: "windsurf", Profile: portable, clients: []string{"windsurf-client", "Windsurf"},
		guard: guard{".codeiumignore", ignoreFiles{
			names: []string{".codeiumignore", ".windsurfignore", ".devinignore"}, global: windsurfGlobal,
		}.rules},
	},
	{
		Name: "opencode", Profile: portable, clients: []string{"opencode"},
		scratch: scratch{"opencode in the temp folder", inTemp("opencode")},
		guard:   guard{"permission.read in its config", opencodeRules},
	},
	{
		Name: "goose", Profile: portable, clients: []string{"goose*"},
		guard: guard{".gooseignore", ignoreFiles{
			names: []string{".gooseignore"}, global: gooseGlobal, defaults: []string{".env", ".env.*", "secrets.*"},
		}.rules},
	},
}

// ByClient returns the host that gives itself this name in the protocol.
func ByClient(clientName string) Host {
	return find(func(h Host) bool {
		return slices.ContainsFunc(h.clients, func(pattern string) bool { return wildcard(pattern, clientName) })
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
