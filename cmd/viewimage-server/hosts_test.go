//go:build linux

package main

import (
	"encoding/json"
	"os"
	"os/exec"
	"slices"
	"strings"
	"testing"
)

// realHost is an agent host that the shared driver runs offline, against a mock model.
type realHost struct{ name, program, client, headless string }

var realHosts = []realHost{
	{"claude-code", "claude", "claude-code", "--flag=--allowedTools=mcp__viewimage"},
	{"gemini", "gemini", "gemini-cli-mcp-client", `--entry={"trust":true}`},
	{"opencode", "opencode", "opencode", "--entry={}"},
	// The driver starts from Gemini's snippet, which lacks alwaysLoadTools.
	{"qwen", "qwen", "qwen-cli-mcp-client-viewimage", `--entry={"trust":true,"alwaysLoadTools":true}`},
}

type hostContent struct {
	Images []struct{ SHA string }
	Texts  []string
}

type hostReport struct {
	Hidden bool `json:"behind_tool_search"`
	Client struct{ Name string }
	Calls  []hostContent // what reached the model
	Sent   []hostContent `json:"server_sent"`
}

func (h realHost) run(t *testing.T, args ...string) (report hostReport) {
	t.Helper()
	args = append([]string{
		"-B", shared(t, "tools/agent_hosts.py"), h.name, h.headless, "--bin", peer(t, ".bin/"+h.program),
		"--server", binary,
	}, args...)
	check(t, json.Unmarshal([]byte(output(t, exec.Command("python3", args...))), &report))
	return report
}

func TestHostsPassPicturesOnUnchanged(t *testing.T) {
	heavy(t)
	needPrograms(t, "python3", "node", "unshare", "ip")
	files := tempDir(t)
	write(t, files+"/ws/photo.jpg", must(os.ReadFile(shared(t, "bench/canon-eos-450d.jpg"))))
	write(t, files+"/ws/screen.png", must(os.ReadFile(shared(t, "bench/screen-4k.png"))))
	region := object{"x": 100, "y": 100, "width": 900, "height": 600}
	for _, h := range realHosts {
		t.Run(h.name, func(t *testing.T) {
			t.Parallel()
			report := h.run(t, "--files", files, "--tap",
				"--tool", "view_image", "--arguments", quoted(object{"path": "photo.jpg"}),
				"--tool", "view_image", "--arguments", quoted(object{"path": "screen.png"}),
				"--tool", "inspect_image", "--arguments", quoted(object{"path": "screen.png", "region": region}))
			if report.Hidden || report.Client.Name != h.client || len(report.Sent) != 3 {
				t.Fatalf("got %+v, want three replies to %s, with the tools in plain sight", report, h.client)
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
