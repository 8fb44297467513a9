package main

import (
	"context"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// host is how one agent host registers a server.
type host struct {
	name      string
	where     string
	workspace string // what the host replaces with the open folder, if anything
	// snippet has the command as %[1]s, its arguments as %[2]s, and both in one
	// array as %[3]s. They are JSON, which TOML and YAML read too.
	snippet string
}

const (
	plainJSON = `{"mcpServers": {"viewimage": {"command": %[1]s, "args": %[2]s}}}`
	typedJSON = `{"mcpServers": {"viewimage": {"type": "stdio", "command": %[1]s, "args": %[2]s}}}`
)

// Claude Code and Codex name the workspace at run time, so they need no --cwd.
var hosts = []host{
	{name: "claude-code", where: ".mcp.json in your project", snippet: typedJSON},
	{
		name:    "claude-desktop",
		where:   `claude_desktop_config.json, in ~/Library/Application Support/Claude or %APPDATA%\Claude`,
		snippet: plainJSON,
	},
	{name: "codex", where: "~/.codex/config.toml", snippet: "[mcp_servers.viewimage]\ncommand = %[1]s\nargs = %[2]s"},
	{name: "cursor", where: ".cursor/mcp.json in your project", workspace: "${workspaceFolder}", snippet: typedJSON},
	{
		name:      "vscode",
		where:     ".vscode/mcp.json in your project",
		workspace: "${workspaceFolder}",
		snippet:   `{"servers": {"viewimage": {"type": "stdio", "command": %[1]s, "args": %[2]s}}}`,
	},
	{name: "gemini", where: "~/.gemini/settings.json, or .gemini/settings.json in your project", snippet: plainJSON},
	{
		name:    "opencode",
		where:   "~/.config/opencode/opencode.json, or opencode.json in your project",
		snippet: `{"mcp": {"viewimage": {"type": "local", "command": %[3]s, "enabled": true}}}`,
	},
	{
		name:  "goose",
		where: `~/.config/goose/config.yaml, or %APPDATA%\Block\goose\config\config.yaml`,
		snippet: `extensions:
  viewimage:
    name: viewimage
    type: stdio
    cmd: %[1]s
    args: %[2]s
    enabled: true
    timeout: 300`,
	},
}

func hostNames() string {
	var names []string
	for _, h := range hosts {
		names = append(names, h.name)
	}
	return strings.Join(names, ", ")
}

// printHostConfig carries the settings on its own command line into the snippet.
func printHostConfig(_ context.Context, in *invocation) error {
	i := slices.IndexFunc(hosts, func(h host) bool { return h.name == in.operands[0] })
	if i < 0 {
		return usage("unknown host %q; the hosts are %s", in.operands[0], hostNames())
	}
	c, err := in.load()
	if err != nil {
		return err
	}
	self, err := os.Executable()
	if err == nil {
		self, err = filepath.EvalSymlinks(self)
	}
	if err != nil {
		return err
	}
	h, args := hosts[i], in.settings.Arguments(c)
	if h.workspace != "" && !c.HasCwd {
		args = append([]string{"--cwd", h.workspace}, args...)
	}
	fmt.Fprintf(os.Stderr, "Merge this into %s, and restart %s.\n", h.where, h.name)
	if strings.Contains(self, "go-build") {
		fmt.Fprintln(os.Stderr,
			"This binary is a temporary one from `go run`. Install it first: go install ./cmd/viewimage-server")
	}
	snippet := fmt.Sprintf(h.snippet, asJSON(self), asJSON(args), asJSON(append([]string{self}, args...)))
	if json.Valid([]byte(snippet)) {
		return printJSON(json.RawMessage(snippet))
	}
	_, err = fmt.Fprintln(stdout, escapeJSON(snippet))
	return err
}

func asJSON(v any) []byte {
	encoded, _ := json.Marshal(v) // only strings
	return encoded
}
