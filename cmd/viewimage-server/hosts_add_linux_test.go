package main

import (
	"os/exec"
	"strings"
	"testing"
)

// The driver's own entry is broken, so only the printed command can have registered the server.
func TestOneLineCommandsWorkInRealHosts(t *testing.T) {
	heavy(t)
	needPrograms(t, "python3", "node", "unshare", "ip")
	const hidden = `it's a "b".png`
	files := tempDir(t)
	write(t, files+"/ws/a.png", fixture("quarters.png"))
	write(t, files+"/ws/"+hidden, fixture("quarters.png"))
	for _, h := range realHosts {
		t.Run(h.name, func(t *testing.T) {
			t.Parallel()
			config := exec.Command(binary, "config", h.name, "--deny", hidden)
			config.Env = []string{"HOME=" + files}
			_, line, _ := strings.Cut(string(must(config.CombinedOutput())), "Or run: "+h.program)
			line, _, _ = strings.Cut(line, "\n")
			program := "'" + peer(t, ".bin/"+h.program) + "'"
			addAndRun := script(t, tempDir(t)+"/host",
				"rm -f .mcp.json; "+program+line+" >&2 && exec "+program+` "$@"`)
			broken, approve := object{"command": "/bin/false"}, h.headless
			switch h.name {
			case "opencode":
				broken = object{"command": []string{"/bin/false"}}
			case "gemini", "qwen":
				approve = "--flag=--yolo"
			}
			report := h.run(t, approve, "--bin", addAndRun, "--entry", quoted(broken), "--files", files,
				"--arguments", quoted(object{"path": "a.png"}), "--arguments", quoted(object{"path": hidden}))
			if len(report.Calls[0].Images) != 1 || len(report.Calls[1].Images) != 0 {
				t.Errorf("got %+v, want a picture and then a refusal", report.Calls)
			}
		})
	}
}
