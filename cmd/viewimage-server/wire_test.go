//go:build unix

package main

import (
	"fmt"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
)

const ping = `{"jsonrpc":"2.0","id":"p","method":"ping"}`

func TestFraming(t *testing.T) {
	t.Parallel()
	indented := "{\n  \"jsonrpc\": \"2.0\",\n  \"id\": \"p\",\n  \"method\": \"ping\"\n}"
	for name, test := range map[string]struct{ input, first string }{
		"BOM and CRLF":      {"\ufeff" + ping + "\r\n\r", `"result"`},
		"indented":          {indented, `"result"`},
		"indented, Windows": {"\ufeff" + strings.ReplaceAll(indented, "\n", "\r\n"), `"result"`},
		"indented, cut off": {indented[:24], "-32700"},
		"not UTF-8":         {"{\"a\":\"\xe9\"}", "not UTF-8"},
		"deeply nested":     {strings.Repeat("[", 100_000), "-32700"},
		"oversized": {
			`{"jsonrpc":"2.0","id":7,"params":"` + strings.Repeat("x", 64<<20) + `"}`, `"id":7,"error":{"code":-32600`,
		},
	} {
		t.Run(name, func(t *testing.T) {
			c := start(t)
			c.send(test.input + "\n" + ping)
			replies := c.finish()
			if len(replies) != 2 {
				t.Fatalf("got %d replies, want 2", len(replies))
			}
			wantParts(t, replies[0].Line, test.first)
			wantParts(t, replies[1].Line, `"id":"p","result":{}`)
		})
	}
}

// The client writes everything before it reads anything.
func TestThousandRequestsThenEOF(t *testing.T) {
	t.Parallel()
	c := start(t)
	for range 1000 {
		c.postView(object{"path": "quarters.png"})
		c.send(ping)
	}
	answered := map[string]int{}
	for _, r := range c.finish() {
		if r.Result.Content != nil {
			r.wantSize(t, 64, 48)
			answered[string(r.ID)]++
		}
	}
	for id := 1; id <= 1000; id++ {
		if n := answered[fmt.Sprint(id)]; n != 1 {
			t.Fatalf("request %d got %d replies", id, n)
		}
	}
}

// busy starts a server with more work than it can have done by the time that it
// has read the next few lines.
func busy(t *testing.T, mcp bool) (c *client, last int) {
	c = start(t, "--cache-bytes", "0")
	if mcp {
		c.initialize("test")
	}
	var calls []string
	for last = 101; last <= 124; last++ {
		calls = append(calls, fmt.Sprintf(`{"jsonrpc":"2.0","id":%d,"method":"tools/call",`+
			`"params":{"name":"view_image","arguments":{"path":"hello.png"}}}`, last))
	}
	c.send(strings.Join(calls, "\n"))
	return c, last - 1
}

func responses(replies []reply) (byID map[string]reply, order []string) {
	byID = map[string]reply{}
	for _, r := range replies {
		if r.Method == "" {
			byID[string(r.ID)], order = r, append(order, string(r.ID))
		}
	}
	return byID, order
}

func TestCancelAndPingWhileBusy(t *testing.T) {
	t.Parallel()
	for _, mcp := range []bool{false, true} {
		c, last := busy(t, mcp)
		// More than the pipe holds is unread, so the server cannot get this far.
		id := c.postView(object{"path": "hello.png"})
		c.cancel(id)
		c.send(ping)
		byID, order := responses(c.finish())
		if order[len(order)-1] == `"p"` {
			t.Error("the ping waited for the images")
		}
		byID[fmt.Sprint(last)].wantSize(t, 2048, 768)
		if r, answered := byID[fmt.Sprint(id)]; !mcp {
			r.wantFailure(t, "aborted")
		} else if answered {
			t.Errorf("a cancelled MCP call was answered: %.200s", r.Line)
		}
	}
}

func TestSIGTERMAnswersAndExits(t *testing.T) {
	t.Parallel()
	c, _ := busy(t, false)
	c.send(ping)
	var replies []reply
	for r := c.next(); string(r.ID) != `"p"`; r = c.next() {
		replies = append(replies, r)
	}
	check(t, c.cmd.Process.Signal(syscall.SIGTERM))
	if _, order := responses(append(replies, c.rest()...)); len(order) != 24 {
		t.Errorf("got %d replies, want 24", len(order))
	}
}

func TestSIGTERMWithAClientThatDoesNotRead(t *testing.T) {
	t.Parallel()
	c, _ := busy(t, false)
	c.next()
	check(t, c.cmd.Process.Signal(syscall.SIGTERM))
	check(t, c.cmd.Wait())
}

func TestClosedStdoutEndsTheServer(t *testing.T) {
	t.Parallel()
	c := start(t)
	check(t, c.pipe.Close())
	c.send(ping)
	if err := c.cmd.Wait(); c.cmd.ProcessState.ExitCode() != 1 {
		t.Errorf("a reply was lost, and the server ended with %v", err)
	}
	wantParts(t, c.stderr.String(), "broken pipe")

	c = start(t)
	c.request("ping", nil)
	check(t, c.pipe.Close())
	check(t, c.in.Close())
	check(t, c.cmd.Wait())
}

func TestFIFOIsRefused(t *testing.T) {
	t.Parallel()
	fifo := filepath.Join(tempDir(t), "a.png")
	check(t, syscall.Mkfifo(fifo, 0o644))
	start(t).view(fifo).wantFailure(t, "image path `"+fifo+"` is not a file", "named pipe")
}

func TestTimeLimit(t *testing.T) {
	t.Parallel()
	start(t, "--timeout", "1ns").view("hello.png").wantFailure(t, "could not be processed", "--timeout")
}

func TestLogHasOutcomesAndNoImageData(t *testing.T) {
	t.Parallel()
	c := start(t, "--log-level", "debug")
	url := c.view("quarters.png").Result.Content[0].ImageURL
	c.view("missing\x1b.png")
	c.call("view_image", object{})
	c.finish()
	log := c.stderr.String()
	wantParts(t, log, "outcome=completed", "outcome=failed", "outcome=rejected",
		fmt.Sprintf("<image data URL omitted: %d bytes>", len(url)))
	if strings.Contains(log, "iVBOR") || strings.Contains(log, "\x1b") {
		t.Errorf("the log has image data or an escape: %q", log)
	}
}
