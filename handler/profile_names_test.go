package handler

import "testing"

func TestClientNamesPickTheirProfile(t *testing.T) {
	for want, clients := range map[string][]string{
		"openai":      {"codex-mcp-client", "unknown", ""},
		"anthropic":   {"claude-ai", "local-agent-mode-View Image", "local-agent-mode-a/b"},
		"claude-code": {"claude-code"},
		"portable": {
			"gemini-cli-mcp-client", "gemini-cli-mcp-client-viewimage", "qwen-cli-mcp-client-viewimage",
			"github-copilot-developer", "windsurf-client", "Windsurf", "Cline", "copilot-cli", "@cline/core",
		},
		"vscode": {"Visual Studio Code", "Visual Studio Code - Insiders", "Code - OSS", "VSCodium - Insiders"},
	} {
		for _, client := range clients {
			if got := (Settings{Profile: "auto"}).profile(client).name; got != want {
				t.Errorf("%q gets the profile %s, want %s", client, got, want)
			}
		}
	}
}
