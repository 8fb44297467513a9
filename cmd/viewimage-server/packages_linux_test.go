package main

import (
	"bufio"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"testing"
)

// packages is a folder that scripts/package.sh has filled, and a home whose project ws has them installed.
type packages struct{ dist, home string }

func TestPackages(t *testing.T) {
	heavy(t)
	t.Parallel()
	needPrograms(t, "bash", "go", "node", "npm", "npx", "micromamba")
	needFile(t, "/usr/share/doc/libaom3/copyright", "the notices quote Debian's libaom3")
	p := packages{dist: tempDir(t), home: tempDir(t)}
	output(t, exec.Command(repo+"/scripts/package.sh", "--this-system", "--output", p.dist))
	check(t, os.Mkdir(p.home+"/ws", 0o755))
	output(t, offline(p.home, "npm", append([]string{"install", "--prefix", p.home + "/ws"}, p.tarballs()...)...))
	for name, test := range map[string]func(*testing.T){
		"a host gets a picture through npx":   p.testHostThroughNpx,
		"a snippet outlasts npx's cache":      p.testSnippetLasts,
		"the launcher stands for the binary":  p.testLauncher,
		"the launcher passes each signal on":  p.testLauncherSignals,
		"the launcher names what is missing":  p.testMissingBinary,
		"the bundle reads the chosen folders": p.testBundle,
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			test(t)
		})
	}
}

// tarballs has the launcher's first.
func (p packages) tarballs() []string { return must(filepath.Glob(p.dist + "/npm/*.tgz")) }

func (p packages) launcher() string { return p.home + "/ws/node_modules/.bin/viewimage-server" }

// offline runs npm or npx with no registry, and with nothing of the developer's own.
func offline(home, program string, args ...string) *exec.Cmd {
	cmd := exec.Command(program, append([]string{"--offline"}, args...)...)
	cmd.Dir, cmd.Env = home, []string{"HOME=" + home, "PATH=" + os.Getenv("PATH"), "npm_config_update_notifier=false"}
	return cmd
}

func wantNoticesBeside(t *testing.T, program string) {
	t.Helper()
	notices := string(must(os.ReadFile(filepath.Join(filepath.Dir(program), noticesFile))))
	for _, text := range []string{"GNU LESSER GENERAL PUBLIC LICENSE", "github.com/yuin/goldmark"} {
		if !strings.Contains(notices, text) {
			t.Errorf("got notices of %d bytes beside %s, want %q in them", len(notices), program, text)
		}
	}
}

func (p packages) testHostThroughNpx(t *testing.T) {
	needPrograms(t, "python3", "unshare", "ip")
	write(t, p.home+"/ws/a.png", fixture("quarters.png"))
	entry := object{"command": needProgram(t, "npx"), "args": []string{"--offline", "--no", "--", "viewimage-server"}}
	report := realHosts[0].run(t, "--files", p.home, "--tap", "--entry", quoted(entry),
		"--arguments", quoted(object{"path": "a.png"}))
	if len(report.Sent) != 1 || len(report.Calls[0].Images) != 1 ||
		report.Calls[0].Images[0] != report.Sent[0].Images[0] {
		t.Errorf("got %+v, want the model to get the one picture that was sent", report)
	}
}

func (p packages) testSnippetLasts(t *testing.T) {
	home, tarballs := tempDir(t), p.tarballs()
	configure := func() string {
		var snippet struct {
			MCPServers map[string]struct{ Command string }
		}
		check(t, json.Unmarshal([]byte(output(t, offline(home, "npx", "--yes", "--package", tarballs[0],
			"--package", tarballs[1], "viewimage-server", "config", "claude-code"))), &snippet))
		return snippet.MCPServers["viewimage"].Command
	}
	command := configure()
	if want := home + "/.viewimage/bin/viewimage-server"; command != want {
		t.Fatalf("got the command %s, want %s", command, want)
	}
	running := startCommand(t, exec.Command(command))
	configure() // an upgrade, while a host runs the copy
	check(t, os.RemoveAll(home+"/.npm"))
	for _, c := range []*client{running, startCommand(t, exec.Command(command))} {
		c.view(testdata + "/quarters.png").picture(t)
	}
	wantNoticesBeside(t, command)
}

func (p packages) testLauncher(t *testing.T) {
	wantNoticesBeside(t, must(filepath.Glob(p.home + "/ws/node_modules/viewimage-server-linux-*/viewimage-server"))[0])
	var project struct{ Version string }
	check(t, json.Unmarshal(must(os.ReadFile(repo+"/scripts/npm/package.json")), &project))
	wantParts(t, output(t, exec.Command(p.launcher(), "--version")), "viewimage-server "+project.Version+"\n")
	startCommand(t, exec.Command(p.launcher())).view(testdata + "/quarters.png").picture(t)
	for want, args := range [][]string{
		{"view", testdata + "/quarters.png"}, {"view", `no "such" $file.png`}, {"--no-such-flag"},
		{"compare", "--exit-code", testdata + "/quarters.png", testdata + "/hello.png"},
	} {
		cmd := exec.Command(p.launcher(), args...)
		said, _ := cmd.CombinedOutput()
		direct, _ := exec.Command(binary, args...).CombinedOutput()
		if got := cmd.ProcessState.ExitCode(); got != want || want > 0 && string(said) != string(direct) {
			t.Errorf("%q: got status %d and %q, want %d and %q", args, got, said, want, direct)
		}
	}
}

// launcherAlone installs the launcher with no binary.
func (p packages) launcherAlone(t *testing.T) (modules string) {
	home := tempDir(t)
	output(t, offline(home, "npm", "install", "--prefix", home, p.tarballs()[0]))
	return home + "/node_modules"
}

func (p packages) testMissingBinary(t *testing.T) {
	cmd := exec.Command(p.launcherAlone(t) + "/.bin/viewimage-server")
	var said strings.Builder
	cmd.Stderr = &said
	if out, _ := cmd.Output(); len(out) > 0 || cmd.ProcessState.ExitCode() != 1 {
		t.Errorf("got %v and %q on stdout, want status 1 and nothing", cmd.ProcessState, out)
	}
	wantParts(t, said.String(), "is not installed", "--omit=optional", filepath.Base(p.tarballs()[1]))
}

// A script stands in for the binary, so that each signal has its own exit status.
func (p packages) testLauncherSignals(t *testing.T) {
	modules := p.launcherAlone(t)
	folder := filepath.Join(modules, filepath.Base(must(filepath.Glob(p.home + "/ws/node_modules/*-linux-*"))[0]))
	check(t, os.Mkdir(folder, 0o755))
	script(t, folder+"/viewimage-server", `trap 'exit 11' HUP; trap 'exit 12' INT; trap 'exit 13' QUIT
		trap 'exit 14' TERM; echo $$; while :; do sleep 0.1; done`)
	for _, test := range []struct {
		signal   syscall.Signal
		toBinary bool
		want     string
	}{
		{syscall.SIGHUP, false, "exit status 11"},
		{syscall.SIGINT, false, "exit status 12"},
		{syscall.SIGQUIT, false, "exit status 13"},
		{syscall.SIGTERM, false, "exit status 14"},
		{syscall.SIGKILL, false, "signal: killed"},
		{syscall.SIGKILL, true, "signal: killed"},
	} {
		cmd := exec.Command(modules + "/.bin/viewimage-server")
		out := bufio.NewReader(must(cmd.StdoutPipe()))
		check(t, cmd.Start())
		var pid int
		must(fmt.Fscan(out, &pid))
		eventually(t, "the launcher has started the binary and its watcher", func() bool {
			children, _ := os.ReadFile(fmt.Sprintf("/proc/%d/task/%[1]d/children", cmd.Process.Pid))
			return len(strings.Fields(string(children))) == 2
		})
		target := cmd.Process.Pid
		if test.toBinary {
			target = pid
		}
		check(t, syscall.Kill(target, test.signal))
		wantGone(t, pid)
		if _ = cmd.Wait(); cmd.ProcessState.String() != test.want {
			t.Errorf("%+v: got %v", test, cmd.ProcessState)
		}
	}
}

// bundleCommand asks the mcpb package what a host would run. It is empty if the host would run nothing.
func bundleCommand(t *testing.T, bundle string, folders []string) (argv []string) {
	cmd := exec.Command("node", "--input-type=module", "-e", `
		import { readFileSync } from "node:fs";
		import { getMcpConfigForManifest } from "@anthropic-ai/mcpb";
		const [extensionPath, folders] = process.argv.slice(1);
		const config = await getMcpConfigForManifest({
			manifest: JSON.parse(readFileSync(extensionPath + "/manifest.json")), extensionPath,
			userConfig: { folders: JSON.parse(folders) }, systemDirs: {}, pathSeparator: "/",
		});
		console.log(JSON.stringify(config ? [config.command, ...config.args] : []));`, bundle, quoted(folders))
	cmd.Dir = repo + "/scripts/peers"
	check(t, json.Unmarshal([]byte(output(t, cmd)), &argv))
	return argv
}

func (p packages) testBundle(t *testing.T) {
	mcpb, bundle, files := peer(t, ".bin/mcpb"), tempDir(t), tempDir(t)
	output(t, exec.Command(mcpb, "unpack", must(filepath.Glob(p.dist + "/*.mcpb"))[0], bundle))
	output(t, exec.Command(mcpb, "validate", bundle+"/manifest.json"))
	first := write(t, files+"/my pictures, 2/a.png", fixture("quarters.png"))
	second := write(t, files+"/--root/a.png", fixture("quarters.png"))
	outside := write(t, files+"/a.png", fixture("quarters.png"))
	run := func(argv ...string) *client {
		cmd := exec.Command(argv[0], argv[1:]...)
		cmd.Dir = files // which a server with no roots would open
		return startCommand(t, cmd).initialize("claude-ai")
	}

	argv := bundleCommand(t, bundle, []string{filepath.Dir(first), filepath.Dir(second)})
	wantNoticesBeside(t, argv[0])
	c := run(argv...)
	c.view(first).picture(t)
	c.view(second).picture(t)
	c.view(outside).wantDenied(t)

	if got := bundleCommand(t, bundle, []string{}); len(got) > 0 {
		t.Errorf("with no folder: got the command %q, want none", got)
	}
	// A host that ignores "required" gives nothing, an empty string or the placeholder.
	fixed := argv[:len(argv)-2]
	for _, folders := range [][]string{{}, {""}} {
		cmd := exec.Command(fixed[0], slices.Concat(fixed[1:], folders)...)
		if said, _ := cmd.CombinedOutput(); cmd.ProcessState.ExitCode() != 2 {
			t.Errorf("with the folders %q: got %v and %q, want status 2", folders, cmd.ProcessState, said)
		}
	}
	unfilled := run(slices.Concat(fixed, []string{"${user_config.folders}"})...)
	unfilled.view(outside).wantFailure(t, "user_config.folders")
}
