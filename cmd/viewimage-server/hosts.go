package main

import (
	"context"
	"encoding/json"
	"fmt"
	"os"
	"runtime"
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
	// The keys that pass variables on go at %[4]s.
	snippet      string
	variableList string // the key that lists variables to pass on, if the host has one
	reference    string // else how "env" refers to a variable, if the host filters them
	add          string // the host's command that takes the server's command line, if it has one
	addJSON      string // or the one that takes the entry
	addEntry     string // that entry, spelled like snippet
	addLacks     string // what the command cannot set
	headless     string // what a run without a person needs
}

const (
	plainJSON = `{"mcpServers": {"viewimage": {"command": %[1]s, "args": %[2]s%[4]s}}}`
	typedJSON = `{"mcpServers": {"viewimage": {"type": "stdio", "command": %[1]s, "args": %[2]s%[4]s}}}`
)

// Claude Code and Codex name the workspace at run time, so they need no --cwd.
var hosts = []host{
	{
		name: "claude-code", where: ".mcp.json in your project",
		snippet: `{"mcpServers": {"viewimage": {"type": "stdio", "command": %[1]s, "args": %[2]s,
			"alwaysLoad": true}}}`,
		addJSON: "claude mcp add-json --scope project viewimage", headless: "--allowedTools=mcp__viewimage",
		addEntry: `{"type":"stdio","command":%[1]s,"args":%[2]s,"alwaysLoad":true}`,
	},
	{
		name:    "claude-desktop",
		where:   `claude_desktop_config.json, in ~/Library/Application Support/Claude or %APPDATA%\Claude`,
		snippet: plainJSON,
	},
	{
		name: "codex", where: "~/.codex/config.toml", add: "codex mcp add viewimage --",
		snippet: "[mcp_servers.viewimage]\ncommand = %[1]s\nargs = %[2]s%[4]s", variableList: "\nenv_vars = %s",
	},
	{
		name: "cursor", where: ".cursor/mcp.json in your project", workspace: "${workspaceFolder}",
		snippet: typedJSON, reference: "${env:%s}",
	},
	{
		name:      "vscode",
		where:     ".vscode/mcp.json in your project",
		workspace: "${workspaceFolder}",
		snippet:   `{"servers": {"viewimage": {"type": "stdio", "command": %[1]s, "args": %[2]s%[4]s}}}`,
		addJSON:   "code --add-mcp", addEntry: `{"name":"viewimage","command":%[1]s,"args":%[2]s}`,
	},
	{
		name: "gemini", where: "~/.gemini/settings.json, or .gemini/settings.json in your project",
		snippet: plainJSON, reference: "${%s}", headless: `"trust": true in the entry`,
		add: "gemini mcp add viewimage",
	},
	{
		name: "qwen", where: "~/.qwen/settings.json, or .qwen/settings.json in your project",
		snippet:  `{"mcpServers": {"viewimage": {"command": %[1]s, "args": %[2]s, "alwaysLoadTools": true}}}`,
		headless: `"trust": true in the entry`,
		add:      "qwen mcp add viewimage", addLacks: `"alwaysLoadTools", so the model has to search for the tools`,
	},
	{
		name: "copilot", where: "~/.copilot/mcp-config.json", reference: "${%s}", headless: "--allow-tool=viewimage",
		snippet: `{"mcpServers": {"viewimage": {"type": "local", "command": %[1]s, "args": %[2]s,
			"tools": ["*"], "deferTools": "never"%[4]s}}}`,
	},
	{
		name: "cline", where: "cline_mcp_settings.json (Configure MCP Servers, or in ~/.cline/data/settings)",
		snippet: plainJSON, reference: "${env:%s}", add: "cline mcp add viewimage --yes --",
	},
	{name: "windsurf", where: "~/.codeium/windsurf/mcp_config.json", snippet: plainJSON, reference: "${env:%s}"},
	{
		name:    "opencode",
		where:   "~/.config/opencode/opencode.json, or opencode.json in your project",
		snippet: `{"mcp": {"viewimage": {"type": "local", "command": %[3]s, "enabled": true}}}`,
		add:     "opencode mcp add viewimage --",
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
func printHostConfig(ctx context.Context, in *invocation) error {
	i := slices.IndexFunc(hosts, func(h host) bool { return h.name == in.operands[0] })
	if i < 0 {
		return usage("unknown host %q; the hosts are %s", in.operands[0], hostNames())
	}
	c, err := in.load()
	if err != nil {
		return err
	}
	self, err := lastingBinary()
	if err != nil {
		return err
	}
	h, args := hosts[i], in.settings.Arguments(c)
	if h.workspace != "" && !c.HasCwd {
		args = append([]string{"--cwd", h.workspace}, args...)
	}
	fmt.Fprintf(os.Stderr, "Merge this into %s, and restart %s.\n", h.where, h.name)
	argv := append([]string{self}, args...)
	variables := h.passVariables(neededVariables(c.Server.Handler))
	snippet := fmt.Sprintf(h.snippet, asJSON(self), asJSON(args), asJSON(argv), variables)
	// The commands cannot carry variables, and their quoting is not that of Windows.
	if line := h.addCommand(argv); line != "" && variables == "" && runtime.GOOS != "windows" {
		fmt.Fprintln(os.Stderr, "Or run:", line)
		if h.addLacks != "" {
			fmt.Fprintf(os.Stderr, "That command cannot set %s.\n", h.addLacks)
		}
	}
	if h.headless != "" {
		fmt.Fprintf(os.Stderr, "A headless run also needs %s, which approves every call.\n", h.headless)
	}
	for _, line := range readableBy(h.name, c.Server.Handler.Environments) {
		fmt.Fprintln(os.Stderr, printable(line))
	}
	// Only the host knows what its variables stand for.
	if !strings.Contains(strings.Join(in.settings.Arguments(c), " "), "${") {
		warnOfUnclearRules(ctx, c.Server.Handler.Environments)
	}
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

// addCommand returns the POSIX shell command that does what the snippet does, if there is one that can be shown.
func (h host) addCommand(argv []string) string {
	line := h.add
	if h.addJSON != "" {
		line, argv = h.addJSON, []string{fmt.Sprintf(h.addEntry, asJSON(argv[0]), asJSON(argv[1:]))}
	} else if !strings.HasSuffix(line, "--") && len(argv) > 1 { // or the host would take our flags for its own
		argv = slices.Concat(argv[:1], []string{"--"}, argv[1:])
	}
	if line == "" {
		return ""
	}
	for _, word := range argv {
		line += " '" + strings.ReplaceAll(word, "'", `'\''`) + "'"
	}
	if printable(line) != line {
		return ""
	}
	return line
}
