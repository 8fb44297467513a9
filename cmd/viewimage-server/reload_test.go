//go:build unix

package main

import (
	"errors"
	"os"
	"os/exec"
	"strings"
	"syscall"
	"testing"
)

// reload rewrites the config file, and waits until the server has read it.
func (c *client) reload(path, config string) {
	before := strings.Count(c.stderr.String(), "reload")
	write(c.t, path, []byte(config))
	check(c.t, c.cmd.Process.Signal(syscall.SIGHUP))
	eventually(c.t, "the server reloads", func() bool { return strings.Count(c.stderr.String(), "reload") > before })
}

func TestReloadAnnouncesAChangedList(t *testing.T) {
	t.Parallel()
	path := configFile(t, "")
	c := start(t, "--config", path, "--log-level", "info").initialize("test")
	c.reload(path, "timeout = '50s'")
	c.reload(path, "no_local = tru")
	if r := c.view("quarters.png"); r.Result.IsError || len(r.Before) != 2 {
		t.Errorf("after a bad file: %v, then %s", r.Before, r.Line)
	}
	c.reload(path, "no_local = true")
	r := c.request("tools/list", nil)
	if len(r.Result.Tools) > 0 || len(r.Before) != 1 || r.Before[0].Method != "notifications/tools/list_changed" {
		t.Errorf("got %v, then %s", r.Before, r.Line)
	}
	c.view("quarters.png").wantFailure(t, "view_image is unavailable in this session")
	c.reload(path, "tools = 'none'")
	wantParts(t, c.view("quarters.png").Line, "-32602")
}

func TestReloadTellsOnlySubscribers(t *testing.T) {
	t.Parallel()
	path := configFile(t, "")
	c := start(t, "--config", path, "--log-level", "info")
	meta := object{
		"io.modelcontextprotocol/protocolVersion": "2026-07-28", "io.modelcontextprotocol/clientCapabilities": object{},
	}
	for _, wanted := range []bool{false, true} {
		c.post("subscriptions/listen", object{"_meta": meta, "notifications": object{"toolsListChanged": wanted}})
		c.read()
	}
	c.reload(path, "original_detail = false")
	changed, _ := c.read()
	wantParts(t, changed.Line, "notifications/tools/list_changed", `"io.modelcontextprotocol/subscriptionId":2`)
	for _, r := range c.finish() {
		if r.Method == changed.Method {
			t.Errorf("also got %s", r.Line)
		}
	}
}

func TestCallInFlightKeepsItsSettings(t *testing.T) {
	t.Parallel()
	dir := tempDir(t)
	remote := quoted([]string{"sh", "-c", "echo $$ >" + dir + "/remote; exec " + sftpServer(t)})
	path := configFile(t, "primary = 'far'\n[[environments]]\nid = 'far'\ncwd = %q\nsftp = %s\n%s", testdata, remote,
		hookConfig(t, "Pre", "cd "+dir+"; echo $$ >hook; until [ -e go ]; do sleep 0.01; done", "timeout = '1h'"))
	c := start(t, "--config", path, "--log-level", "info")
	c.postView(object{"path": "quarters.png"})
	pidIn(t, dir+"/hook")
	c.reload(path, "deny = ['*.png']\nresult = 'mcp'")
	c.view("quarters.png").wantDenied(t)
	write(t, dir+"/go", nil)
	wantParts(t, c.next().Line, `"type":"input_image"`, `"environment_id":"far"`)
	wantGone(t, pidIn(t, dir+"/remote"))
}

func TestVanishedFileKeepsThePolicy(t *testing.T) {
	t.Parallel()
	home := tempDir(t)
	for _, folder := range []string{"/.config", "/Library/Application Support"} {
		write(t, home+folder+"/viewimage/config.toml", []byte("deny = ['*.png']"))
	}
	cmd := exec.Command(binary)
	cmd.Env = []string{"HOME=" + home}
	c := startCommand(t, cmd).initialize("test")
	check(t, errors.Join(os.RemoveAll(home+"/.config"), os.RemoveAll(home+"/Library/Application Support")))
	check(t, cmd.Process.Signal(syscall.SIGHUP))
	eventually(t, "the reload fails", func() bool { return strings.Contains(c.stderr.String(), "cannot reload") })
	c.view("quarters.png").wantDenied(t)
}
