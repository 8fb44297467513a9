//go:build linux

package main

import (
	"encoding/json"
	"os/exec"
	"slices"
	"strings"
	"testing"
)

func TestHostsPassPicturesOnUnchanged(t *testing.T) {
	heavy(t)
	needPrograms(t, "python3", "node", "unshare", "ip")
	photo, screen := shared(t, "bench/canon-eos-450d.jpg"), shared(t, "bench/screen-4k.png")
	region := object{"x": 100, "y": 100, "width": 900, "height": 600}
	type content struct {
		Images []struct{ SHA string }
		Texts  []string
	}
	for _, h := range []struct{ name, program, client, headless string }{
		{"claude-code", "claude", "claude-code", "--flag=--allowedTools=mcp__viewimage"},
		{"gemini", "gemini", "gemini-cli-mcp-client", `--entry={"trust":true}`},
		{"opencode", "opencode", "opencode", "--entry={}"},
		// The driver starts from Gemini's snippet, which lacks alwaysLoadTools.
		{"qwen", "qwen", "qwen-cli-mcp-client-viewimage", `--entry={"trust":true,"alwaysLoadTools":true}`},
	} {
		t.Run(h.name, func(t *testing.T) {
			t.Parallel()
			out := output(t, exec.Command("python3", "-B", shared(t, "tools/agent_hosts.py"), h.name, h.headless,
				"--bin", peer(t, ".bin/"+h.program), "--server", binary, "--tap",
				"--tool", "view_image", "--arguments", quoted(object{"path": photo}),
				"--tool", "view_image", "--arguments", quoted(object{"path": screen}),
				"--tool", "inspect_image", "--arguments", quoted(object{"path": screen, "region": region})))
			var report struct {
				Hidden bool `json:"behind_tool_search"`
				Client struct{ Name string }
				Calls  []content
				Sent   []content `json:"server_sent"`
			}
			check(t, json.Unmarshal([]byte(out), &report))
			if report.Hidden || report.Client.Name != h.client || len(report.Sent) != 3 {
				t.Fatal(out)
			}
			for i, sent := range report.Sent {
				got := report.Calls[i]
				if len(sent.Images) != 1 || !slices.Equal(sent.Images, got.Images) {
					t.Errorf("call %d: sent %v, and the model got %v", i, sent, got)
				}
				wantParts(t, strings.Join(got.Texts, "\n"), sent.Texts...)
				if notes := strings.Join(sent.Texts, "\n"); strings.Contains(strings.ToLower(notes), "unknown") {
					t.Errorf("call %d has the notes %q", i, notes)
				}
			}
		})
	}
}
