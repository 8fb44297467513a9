package main

import (
	"bytes"
	"context"
	"encoding/json"
	"image"
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"github.com/modelcontextprotocol/go-sdk/mcp"
)

func peer(t testing.TB, pattern string) string {
	t.Helper()
	found := must(filepath.Glob(filepath.Join(repo, "scripts", "peers", "node_modules", pattern)))
	if found == nil {
		t.Skipf("needs %s: run npm install in scripts/peers", pattern)
	}
	return found[0]
}

// codex returns a Python command that can drive the real Codex CLI, offline.
func codex(t *testing.T, args ...string) *exec.Cmd {
	needProgram(t, "unshare")
	needProgram(t, "ip")
	cmd := exec.Command(needProgram(t, "python3"), append([]string{"-B"}, args...)...)
	cmd.Env = append(os.Environ(), "CODEX_BIN="+peer(t, "@openai/codex-*/vendor/*/bin/codex"),
		"PYTHONPATH="+shared(t, "tools"))
	return cmd
}

func TestGoSDK(t *testing.T) {
	t.Parallel()
	// The picture is outside the project, so the real client has to carry both the roots and a question.
	var questions []string
	sdk := mcp.NewClient(&mcp.Implementation{Name: "test"}, &mcp.ClientOptions{
		ElicitationHandler: func(_ context.Context, r *mcp.ElicitRequest) (*mcp.ElicitResult, error) {
			questions = append(questions, r.Params.Message)
			return &mcp.ElicitResult{Action: "accept"}, nil
		},
	})
	cmd := exec.Command(binary)
	cmd.Dir = testdata
	sdk.AddRoots(&mcp.Root{URI: "file://" + filepath.ToSlash(t.TempDir())}) //nolint:staticcheck // hosts still do
	session, err := sdk.Connect(t.Context(), &mcp.CommandTransport{Command: cmd}, nil)
	check(t, err)
	defer session.Close()
	tools := must(session.ListTools(t.Context(), nil)).Tools
	if tools[0].Name != "view_image" || !tools[0].Annotations.ReadOnlyHint {
		t.Errorf("the first tool is %+v", tools[0])
	}
	result := must(session.CallTool(t.Context(), &mcp.CallToolParams{
		Name: "view_image", Arguments: object{"path": filepath.Join(testdata, "quarters.jpg")},
	}))
	m, _, err := image.Decode(bytes.NewReader(result.Content[0].(*mcp.ImageContent).Data))
	check(t, err)
	wantQuarters(t, m)
	if len(questions) != 1 {
		t.Errorf("the questions were %q, want one", questions)
	}
}

func TestTypeScriptSDK(t *testing.T) {
	t.Parallel()
	peer(t, "@modelcontextprotocol/sdk")
	args := []string{
		filepath.Join(repo, "scripts", "peers", "sdk-client.js"), binary, filepath.Join(testdata, "quarters.png"),
		"--allow", testdata,
	}
	var r reply
	check(t, json.Unmarshal([]byte(output(t, exec.Command(needProgram(t, "node"), args...))), &r.Result))
	wantQuarters(t, r.picture(t))
	wantParts(t, output(t, exec.Command("node", append(args, "--result", "code-mode")...)),
		`"structuredContent":{"image_url":"data:image/png`)
}

func TestCodex(t *testing.T) {
	t.Parallel()
	path := filepath.Join(testdata, "hello.png")
	out := output(t, codex(t, shared(t, "tools/codex_host.py"), "mcp",
		"--args", string(must(json.Marshal(object{"path": path, "detail": "original"}))),
		"--args", string(must(json.Marshal(object{"path": path}))), "--", binary))
	wantParts(t, out, `"width": 2304, "height": 864`, `"width": 2048, "height": 768`)
}
