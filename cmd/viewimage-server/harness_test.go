package main

import (
	"bufio"
	"bytes"
	"encoding/base64"
	"encoding/json"
	"errors"
	"fmt"
	"image"
	_ "image/jpeg"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"runtime/debug"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	_ "golang.org/x/image/webp"

	"viewimage/handler"
)

var (
	// binary is the server under test. It has the race detector if the tests do.
	binary   string
	repo, _  = filepath.Abs("../..")
	testdata = filepath.Join(repo, "testdata")
)

// patience only turns a hang into a failure. No test measures time.
const patience = 2 * time.Minute

func TestMain(m *testing.M) {
	dir, err := os.MkdirTemp("", "viewimage-test")
	if err != nil {
		panic(err)
	}
	// A machine without Go, such as Wine, is given a server that was built elsewhere.
	binary = os.Getenv("VIEWIMAGE_TEST_BINARY")
	if binary == "" {
		binary = buildServer(dir)
	}
	binary = must(filepath.Abs(binary))
	// Keep the developer's own settings out, and let a busy machine take its time.
	settings := filepath.Join(dir, "config.toml")
	must(0, os.WriteFile(settings, fmt.Appendf(nil, "timeout = '%s'", 2*patience), 0o600))
	_ = os.Setenv("VIEWIMAGE_CONFIG", settings)
	_ = os.Unsetenv("CLAUDE_PROJECT_DIR")
	_ = os.Setenv("GORACE", "atexit_sleep_ms=0")
	code := m.Run()
	_ = os.RemoveAll(dir)
	os.Exit(code)
}

func buildServer(dir string) string {
	path := filepath.Join(dir, "viewimage-server")
	if runtime.GOOS == "windows" {
		path += ".exe"
	}
	args := []string{"build", "-o", path}
	info, _ := debug.ReadBuildInfo()
	if slices.Contains(info.Settings, debug.BuildSetting{Key: "-race", Value: "true"}) {
		args = append(args, "-race")
	}
	if out, err := exec.Command("go", args...).CombinedOutput(); err != nil {
		panic(string(out))
	}
	return path
}

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

func check(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// heavy marks a test that the race detector would slow tenfold, because of its pixels or its WebAssembly.
func heavy(t testing.TB) {
	t.Helper()
	if testing.Short() {
		t.Skip("too heavy for -short")
	}
}

// needPrograms is for the top of a test that reaches its programs only after it has checked something.
func needPrograms(t testing.TB, names ...string) {
	t.Helper()
	for _, name := range names {
		needProgram(t, name)
	}
}

func needFile(t testing.TB, path, why string) string {
	t.Helper()
	if _, err := os.Stat(path); err != nil {
		t.Skipf("needs %s: %s", path, why)
	}
	return path
}

func shared(t testing.TB, name string) string {
	t.Helper()
	return needFile(t, filepath.Join(repo, "..", "shared", name), "public test material is kept outside the repository")
}

func needProgram(t testing.TB, name string) string {
	t.Helper()
	path, err := exec.LookPath(name)
	if err != nil {
		t.Skipf("needs the program %s", name)
	}
	return path
}

func tempDir(t testing.TB) string { return must(filepath.EvalSymlinks(t.TempDir())) }

func fixture(name string) []byte { return must(os.ReadFile(filepath.Join(testdata, name))) }

func write(t testing.TB, path string, data []byte) string {
	t.Helper()
	check(t, os.MkdirAll(filepath.Dir(path), 0o755))
	check(t, os.WriteFile(path, data, 0o755))
	return path
}

type object = map[string]any

type reply struct {
	Line   string `json:"-"`
	ID     json.RawMessage
	Method string
	Params json.RawMessage
	Error  *struct {
		Code    int
		Message string
	}
	Result result

	Before []reply `json:"-"` // the notifications since the last reply
}

type result struct {
	Content []struct {
		Type, Text, Data, MimeType, Detail string
		ImageURL                           string `json:"image_url"`
	}
	IsError                  bool
	ResultType, RequestState string
	InputRequests            map[string]struct {
		Method string
		Params json.RawMessage
	}
	Tools []struct{ Name string }
	Meta  struct {
		Info handler.Info `json:"viewimage/info"`
		Diff handler.Diff `json:"viewimage/diff"`
	} `json:"_meta"`
}

func (r reply) info() handler.Info { return r.Result.Meta.Info }
func (r reply) notes() string      { return strings.Join(r.info().Notes, "\n") }

func (r reply) text() string {
	var texts []string
	for _, item := range r.Result.Content {
		if item.Text != "" {
			texts = append(texts, item.Text)
		}
	}
	return strings.Join(texts, "\n")
}

func (r reply) imageData(t testing.TB) []byte {
	t.Helper()
	if r.Result.IsError || len(r.Result.Content) == 0 {
		t.Fatalf("no picture in %.600s", r.Line)
	}
	item := r.Result.Content[0]
	_, fromURL, _ := strings.Cut(item.ImageURL, ",")
	return must(base64.StdEncoding.DecodeString(item.Data + fromURL))
}

func (r reply) picture(t testing.TB) image.Image {
	t.Helper()
	m, _, err := image.Decode(bytes.NewReader(r.imageData(t)))
	check(t, err)
	return m
}

func (r reply) wantSize(t testing.TB, width, height int) {
	t.Helper()
	if got := r.picture(t).Bounds().Size(); got != image.Pt(width, height) {
		t.Errorf("the picture is %v, want %dx%d", got, width, height)
	}
}

func (r reply) wantFailure(t testing.TB, parts ...string) {
	t.Helper()
	if !r.Result.IsError || strings.Contains(r.Line, "base64") {
		t.Fatalf("want a failure, got %.600s", r.Line)
	}
	wantParts(t, r.text(), parts...)
}

func wantParts(t testing.TB, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(text, part) {
			t.Errorf("want %q in:\n%s", part, text)
		}
	}
}

// client drives one server process through pipes.
type client struct {
	t      testing.TB
	cmd    *exec.Cmd
	in     io.WriteCloser
	pipe   io.ReadCloser
	out    *bufio.Reader
	stderr lockedBuffer
	lastID int
	roots  []object // if set, what read answers for them
}

type lockedBuffer struct {
	sync.Mutex
	text []byte
}

func (b *lockedBuffer) Write(p []byte) (int, error) {
	b.Lock()
	defer b.Unlock()
	b.text = append(b.text, p...)
	return len(p), nil
}

func (b *lockedBuffer) String() string {
	b.Lock()
	defer b.Unlock()
	return string(b.text)
}

func start(t testing.TB, args ...string) *client {
	return startCommand(t, exec.Command(binary, args...))
}

func startCommand(t testing.TB, cmd *exec.Cmd) *client {
	c := &client{t: t, cmd: cmd, in: must(cmd.StdinPipe()), pipe: must(cmd.StdoutPipe())}
	c.out, cmd.Stderr = bufio.NewReaderSize(c.pipe, 1<<20), &c.stderr
	if cmd.Dir == "" {
		cmd.Dir = testdata
	}
	check(t, cmd.Start())
	watchdog := time.AfterFunc(3*patience, func() { _ = cmd.Process.Kill() })
	t.Cleanup(func() {
		if cmd.ProcessState == nil {
			c.finish()
		}
		watchdog.Stop()
	})
	return c
}

func (c *client) send(line string) {
	c.t.Helper()
	_, err := io.WriteString(c.in, line+"\n")
	check(c.t, err)
}

func (c *client) post(method string, params any) int {
	c.lastID++
	c.send(string(must(json.Marshal(object{"jsonrpc": "2.0", "id": c.lastID, "method": method, "params": params}))))
	return c.lastID
}

func (c *client) postView(arguments object) int {
	return c.post("tools/call", object{"name": "view_image", "arguments": arguments})
}

func (c *client) cancel(id int) {
	c.send(fmt.Sprintf(`{"jsonrpc":"2.0","method":"notifications/cancelled","params":{"requestId":%d}}`, id))
}

func (c *client) read() (r reply, ok bool) {
	c.t.Helper()
	line, err := c.out.ReadString('\n')
	if errors.Is(err, io.EOF) && line == "" {
		return r, false
	}
	check(c.t, err)
	if r.Line = line; line[0] != '[' {
		check(c.t, json.Unmarshal([]byte(line), &r))
	}
	if r.Method == "roots/list" && c.roots != nil {
		answer := quoted(object{"jsonrpc": "2.0", "id": r.ID, "result": object{"roots": c.roots}})
		_, _ = io.WriteString(c.in, answer+"\n") // the input may have ended
		return c.read()
	}
	return r, true
}

// next returns the next reply or request that is not a notification.
func (c *client) next() reply {
	c.t.Helper()
	var before []reply
	for {
		r, ok := c.read()
		if !ok {
			c.t.Fatalf("the server ended: %s", c.stderr.String())
		}
		if r.Method == "" || r.ID != nil {
			r.Before = before
			return r
		}
		before = append(before, r)
	}
}

func (c *client) request(method string, params any) reply {
	c.t.Helper()
	id := c.post(method, params)
	r := c.next()
	if string(r.ID) != fmt.Sprint(id) {
		c.t.Fatalf("want the reply to %d, got %.300s", id, r.Line)
	}
	return r
}

func (c *client) call(tool string, arguments object) reply {
	c.t.Helper()
	return c.request("tools/call", object{"name": tool, "arguments": arguments})
}

func (c *client) view(path string) reply {
	c.t.Helper()
	return c.call("view_image", object{"path": path})
}

// initialize makes the client a host whose roots hold all that tests read.
func (c *client) initialize(name string) *client {
	public, _ := filepath.EvalSymlinks(filepath.Join(repo, "..", "shared"))
	c.roots = []object{{"uri": repo}, {"uri": os.TempDir()}, {"uri": public}}
	c.request("initialize", object{
		"protocolVersion": "2025-11-25", "capabilities": object{"roots": object{}},
		"clientInfo": object{"name": name, "version": "1"},
	})
	return c
}

// finish ends the input, and returns all that the server still writes.
func (c *client) finish() []reply {
	c.t.Helper()
	_ = c.in.Close()
	return c.rest()
}

func (c *client) rest() (replies []reply) {
	c.t.Helper()
	for r, ok := c.read(); ok; r, ok = c.read() {
		replies = append(replies, r)
	}
	if err := c.cmd.Wait(); err != nil {
		c.t.Errorf("the server ended with %v: %s", err, c.stderr.String())
	}
	return replies
}

func eventually(t testing.TB, what string, done func() bool) {
	t.Helper()
	for deadline := time.Now().Add(patience); !done(); time.Sleep(5 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatalf("gave up waiting until %s", what)
		}
	}
}

func output(t testing.TB, cmd *exec.Cmd) string {
	t.Helper()
	var stderr bytes.Buffer
	cmd.Stderr = &stderr
	out, err := cmd.Output()
	if err != nil {
		t.Fatalf("%v: %v\n%s%s", cmd.Args, err, out, stderr.String())
	}
	return string(out)
}

// script writes a program from another process. A file that this one had open
// for writing during some parallel test's fork could not be run.
func script(t testing.TB, path, body string) string {
	if runtime.GOOS == "windows" {
		t.Skip("Windows cannot run a shell script")
	}
	output(t, exec.Command(needProgram(t, "sh"), "-c", `printf '#!/bin/sh\n%s\n' "$2" >"$1" && chmod +x "$1"`, "sh",
		path, body))
	return path
}

// quoted is a TOML string or array.
func quoted(v any) string { return string(must(json.Marshal(v))) }

func configFile(t testing.TB, format string, args ...any) string {
	return write(t, filepath.Join(tempDir(t), "config.toml"), fmt.Appendf(nil, format, args...))
}
