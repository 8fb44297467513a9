package main

import (
	"bytes"
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/modelcontextprotocol/go-sdk/mcp"
)

// agent does one job of the guide through the Go SDK's client, and keeps account of what that costs.
type agent struct {
	t       *testing.T
	project string
	session *mcp.ClientSession

	calls, pictureTokens int
	transcript           string // the calls and the text of their replies, with the project as /ws
}

// newAgent starts the server as a host does: with no flags, and with an empty project as its folder and its one root.
func newAgent(t *testing.T) *agent {
	heavy(t)
	needProgram(t, "tesseract")
	t.Parallel()
	a := &agent{t: t, project: tempDir(t)}
	sdk := mcp.NewClient(&mcp.Implementation{Name: "test"}, nil)
	sdk.AddRoots(&mcp.Root{URI: "file://" + filepath.ToSlash(a.project)}) //nolint:staticcheck // hosts still do
	cmd := exec.Command(binary)
	cmd.Dir = a.project
	a.session = must(sdk.Connect(t.Context(), &mcp.CommandTransport{Command: cmd}, nil))
	t.Cleanup(func() { _ = a.session.Close() })
	return a
}

func (a *agent) path(name string) string { return filepath.Join(a.project, name) }

func (a *agent) copyIn(from, name string) { write(a.t, a.path(name), must(os.ReadFile(from))) }

// call takes a call as the guide and the replies spell it, such as `view_image {"path":"a.png"}`.
func (a *agent) call(spelled string) (r reply) {
	a.t.Helper()
	tool, arguments, _ := strings.Cut(spelled, " ")
	result, err := a.session.CallTool(a.t.Context(), &mcp.CallToolParams{
		Name: tool, Arguments: json.RawMessage(arguments),
	})
	check(a.t, err)
	r.Line = quoted(object{"result": result})
	check(a.t, json.Unmarshal([]byte(r.Line), &r))
	if r.Result.IsError {
		a.t.Fatalf("%s failed: %s", spelled, r.text())
	}
	a.calls, a.pictureTokens = a.calls+1, a.pictureTokens+r.info().Tokens
	a.transcript += strings.ReplaceAll(spelled+"\n"+r.text()+"\n", a.project, "/ws")
	return r
}

var spelledCall = regexp.MustCompile(`(?m)\b(?:view_image|inspect_image|read_document|compare_images) \{.*\}$`)

// follow makes the first call that a reply suggests, letter for letter.
func (a *agent) follow(r reply) reply {
	a.t.Helper()
	next := spelledCall.FindString(r.text())
	if next == "" {
		a.t.Fatalf("want a next call in:\n%s", r.text())
	}
	return a.call(next)
}

// wantShown has Tesseract itself read a reply's picture. With VIEWIMAGE_JOB_PICTURES, that folder gets a copy.
func (a *agent) wantShown(r reply, phrases ...string) {
	a.t.Helper()
	if folder := os.Getenv("VIEWIMAGE_JOB_PICTURES"); folder != "" {
		name := a.t.Name() + strconv.Itoa(a.calls) + "." + strings.TrimPrefix(r.Result.Content[0].MimeType, "image/")
		write(a.t, filepath.Join(folder, name), r.imageData(a.t))
	}
	const sparseText, localThresholds = "11", "thresholding_method=2" // for close-ups on a dark sheet
	cmd := exec.Command("tesseract", "-", "-", "--psm", sparseText, "-c", localThresholds)
	cmd.Stdin, cmd.Env = bytes.NewReader(r.imageData(a.t)), append(os.Environ(), "OMP_THREAD_LIMIT=1")
	wantParts(a.t, strings.Join(strings.Fields(output(a.t, cmd)), " "), phrases...)
}

var (
	textBlock = regexp.MustCompile("(?ms)^```text\n(.*?)^```")
	anyNumber = regexp.MustCompile(`\d[\d.]*`)
)

// wantAsInTheGuide checks the job's row of the guide's table, and each line that its section quotes. Numbers in those
// may differ, since places depend on the machine's fonts, and "…" stands for what is left out.
func (a *agent) wantAsInTheGuide(title string) {
	a.t.Helper()
	const mostCalls, charactersPerToken, margin = 3, 4, 0.15
	tokens := a.pictureTokens + utf8.RuneCountInString(a.transcript)/charactersPerToken
	a.t.Logf("%d calls and %d tokens, %d of them in pictures:\n%s", a.calls, tokens, a.pictureTokens, a.transcript)
	guide := string(must(os.ReadFile(filepath.Join(repo, "docs", "guide.md"))))
	row := regexp.MustCompile(`\| \[` + title + `\]\S+ \| (\d) \| ([\d,]+) \|`).FindStringSubmatch(guide)
	_, section, _ := strings.Cut(guide, "\n## "+title+"\n")
	section, _, _ = strings.Cut(section, "\n## ")
	quote := textBlock.FindStringSubmatch(section)
	if row == nil || quote == nil {
		a.t.Fatalf("want a row and a section with a transcript for %q in the guide", title)
	}
	if row[1] != strconv.Itoa(a.calls) || a.calls > mostCalls {
		a.t.Errorf("got %d calls, want the guide's %s, and at most %d", a.calls, row[1], mostCalls)
	}
	stated := must(strconv.ParseFloat(strings.ReplaceAll(row[2], ",", ""), 64))
	if share := float64(tokens) / stated; share < 1-margin || share > 1+margin {
		a.t.Errorf("got %d tokens, want about the guide's %s", tokens, row[2])
	}
	for line := range strings.Lines(anyNumber.ReplaceAllString(quote[1], "N")) {
		wantParts(a.t, anyNumber.ReplaceAllString(a.transcript, "N"), strings.Split(strings.TrimSpace(line), "…")...)
	}
}
