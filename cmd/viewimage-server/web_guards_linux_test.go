package main

import (
	"fmt"
	"io/fs"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
)

// browserHost is a server whose browser has a folder for its home and its temporary files, by which it can be found.
type browserHost struct {
	*client
	home, programs string
}

// startBrowserHost without our sandbox is as on macOS and Windows, where only the browser's own settings hold.
func startBrowserHost(t *testing.T, sandboxed bool) browserHost {
	h := browserHost{home: tempDir(t), programs: filepath.Join(tempDir(t), "flatpak/exports/bin")}
	check(t, os.MkdirAll(h.programs, 0o700))
	if !sandboxed {
		script(t, h.programs+"/chromium", "exec "+needProgram(t, "chromium")+` "$@"`)
	}
	cmd := exec.Command(binary)
	cmd.Env = append(os.Environ(), "HOME="+h.home, "TMPDIR="+h.home, "PATH="+h.programs+":"+os.Getenv("PATH"))
	h.client = startCommand(t, cmd)
	return h
}

func withAndWithoutSandbox(t *testing.T, test func(t *testing.T, h browserHost, sandboxed bool)) {
	needBrowser(t)
	for name, sandboxed := range map[string]bool{"sandbox": true, "no sandbox": false} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			test(t, startBrowserHost(t, sandboxed), sandboxed)
		})
	}
}

// listeners count the connections and packets that reach two ports on loopback.
type listeners struct {
	tcp   net.Listener
	udp   net.PacketConn
	heard atomic.Int32 // all but the test's own
	own   atomic.Int32
}

const ownCall = "the test itself"

func listen(t *testing.T) *listeners {
	l := &listeners{tcp: must(net.Listen("tcp", "127.0.0.1:0")), udp: must(net.ListenPacket("udp", "127.0.0.1:0"))}
	t.Cleanup(func() { _, _ = l.tcp.Close(), l.udp.Close() })
	go func() {
		for connection, err := l.tcp.Accept(); err == nil; connection, err = l.tcp.Accept() {
			data := make([]byte, len(ownCall))
			_, _ = connection.Read(data) // silence counts too
			l.count(data)
			_ = connection.Close()
		}
	}()
	go func() {
		data := make([]byte, 2048)
		for n, _, err := l.udp.ReadFrom(data); err == nil; n, _, err = l.udp.ReadFrom(data) {
			l.count(data[:n])
		}
	}()
	return l
}

func (l *listeners) count(data []byte) {
	if string(data) == ownCall {
		l.own.Add(1)
	} else {
		l.heard.Add(1)
	}
}

// wantSilence calls both listeners itself. That shows that they hear, and that all which came before is counted.
func (l *listeners) wantSilence(t *testing.T) {
	for _, address := range []net.Addr{l.tcp.Addr(), l.udp.LocalAddr()} {
		connection := must(net.Dial(address.Network(), address.String()))
		must(connection.Write([]byte(ownCall)))
		check(t, connection.Close())
	}
	eventually(t, "the listeners hear the test", func() bool { return l.own.Load() == 2 })
	if heard := l.heard.Load(); heard > 0 {
		t.Errorf("got %d connections and packets, want none", heard)
	}
}

// callingScript tries every way out that a script has, and gives the number of those that it could begin.
const callingScript = `async function callOut() {
	const connect = async (server, candidate) => {
		const [a, b] = [0, 1].map(() => new RTCPeerConnection({iceServers: server ? [server] : []}))
		a.createDataChannel("a")
		await a.setLocalDescription(), await b.setRemoteDescription(a.localDescription)
		await b.setLocalDescription(), await a.setRemoteDescription(b.localDescription)
		if (candidate) await a.addIceCandidate({sdpMid: "0", candidate: "candidate:1 1 " + candidate})
		;(self.kept ??= []).push(a, b)
	}
	const turn = (urls) => connect({urls, username: "a", credential: "b"})
	const ways = [
		() => void fetch("http://$host:$tcp/", {mode: "no-cors"}).catch(() => {}),
		() => void fetch("https://$host:$tcp/", {method: "POST", keepalive: true}).catch(() => {}),
		() => void import("https://$host:$tcp/a.js").catch(() => {}),
		() => new WebSocket("ws://$host:$tcp/"), () => new WebSocket("wss://$host:$tcp/"),
		() => new EventSource("https://$host:$tcp/"), () => new WebTransport("https://$host:$udp/"),
		() => navigator.sendBeacon("https://$host:$tcp/", "a"), () => open("http://$host:$tcp/"),
		() => connect({urls: "stun:$host:$udp"}), () => turn("turn:$host:$udp"),
		() => turn("turn:$host:$tcp?transport=tcp"), () => turn("turns:$host:$tcp"),
		() => connect(null, "udp 2122260223 $host $udp typ host"),
		() => connect(null, "tcp 1518280447 $host $tcp typ host tcptype passive"),
	]
	return (await Promise.allSettled(ways.map(async (way) => way()))).filter((way) => !way.reason).length
}
`

const callingPage = `<link rel=preconnect href="http://$host:$tcp"><link rel=preconnect href="https://$host:$tcp">
<link rel=dns-prefetch href="//$host:$tcp"><link rel=prefetch href="http://$host:$tcp/a">
<link rel=stylesheet href="https://$host:$tcp/a.css"><link rel=icon href="https://$host:$tcp/a.png">
<script type=speculationrules>
{"prefetch": [{"urls": ["http://$host:$tcp/b"]}], "prerender": [{"urls": ["http://$host:$tcp/c"]}]}</script>
<body><img src="http://$host:$tcp/a.png"><video src="https://$host:$tcp/a.mp4"></video>
<iframe src="http://$host:$tcp/"></iframe><iframe name=target></iframe><iframe src=redirect.html></iframe>
<form method=post target=target action="http://$host:$tcp/"></form><a ping="https://$host:$tcp/" href="#a"></a>
<script src=call.js></script><script>
	const waiting = setInterval(() => {}, 50), ran = new Set
	const tell = ({data}) => {
		document.body.append(data + ". "), ran.add(data)
		if (ran.size == 3) setTimeout(() => clearInterval(waiting), 1000)
	}
	onmessage = new Worker("worker.js").onmessage = tell
	document.forms[0].submit(), document.links[0].click()
	callOut().then((ways) => tell({data: "page tried " + ways}))
</script><iframe sandbox=allow-scripts src=frame.html></iframe>`

func TestAPageHasNoNetwork(t *testing.T) {
	withAndWithoutSandbox(t, func(t *testing.T, h browserHost, sandboxed bool) {
		l := listen(t)
		_, tcp, _ := net.SplitHostPort(l.tcp.Addr().String())
		_, udp, _ := net.SplitHostPort(l.udp.LocalAddr().String())
		for _, host := range []string{"127.0.0.1", "localhost"} {
			dir, addressed := tempDir(t), strings.NewReplacer("$host", host, "$tcp", tcp, "$udp", udp)
			for name, text := range map[string]string{
				"page.html": callingPage, "call.js": callingScript,
				"worker.js": callingScript + `callOut().then((ways) => postMessage("worker tried " + ways))`,
				"frame.html": "<script>" + callingScript +
					`callOut().then((ways) => parent.postMessage("frame tried " + ways, "*"))</script>`,
				"redirect.html": `<meta http-equiv=refresh content="0; url=http://$host:$tcp/">`,
				"form.html":     `<form action="http://$host:$tcp/"></form><script>document.forms[0].submit()</script>`,
			} {
				writePage(t, dir, name, addressed.Replace(text))
			}
			// A busy machine may freeze the page before all its parts have run.
			var text string
			for try := 0; try < 5 && strings.Count(text, " tried ") < 3; try++ {
				page := writePage(t, dir, fmt.Sprint(try, ".html"), addressed.Replace(callingPage))
				text = h.readText(page, 1).text()
			}
			wantParts(t, text, "page tried 15", "frame tried 15", "worker tried 7", "not fetched")
			for _, name := range []string{"redirect.html", "form.html"} {
				wantParts(t, h.inspect(filepath.Join(dir, name), nil).notes(), "not fetched", host+":"+tcp)
			}
		}
		if pid, _ := awaitProcess(t, "--user-data-dir="+h.home); !sandboxed &&
			must(os.Readlink(fmt.Sprint("/proc/", pid, "/ns/net"))) != must(os.Readlink("/proc/self/ns/net")) &&
			os.Geteuid() == 0 { // for other users, the browser's own sandbox gives some of its processes another
			t.Error("the browser has a network of its own, so its settings were not tested")
		}
		h.finish()
		l.wantSilence(t)
	})
}

func TestAPageSavesNoFileAndStartsNoProgram(t *testing.T) {
	needBrowser(t)
	h, dir := startBrowserHost(t, false), tempDir(t)
	for _, opener := range []string{"xdg-open", "xdg-email"} {
		script(t, h.programs+"/"+opener, "touch '"+h.home+"/saved by "+opener+"'")
	}
	writeNamed(t, dir, "a.csv")
	// This comes first, since a browser starts only one program until its user does something.
	h.inspect(writePage(t, dir, "mail.html", `<script>location = "mailto:nobody"</script>`), nil).
		wantFailure(t, "blocked")
	const wait = `<script>setTimeout(() => document.body.append("waited"), 900)</script>`
	for i, page := range []string{
		`<a download=saved href="data:text/plain,a"></a><script>document.links[0].click()</script>`,
		`<a download=saved href=a.csv></a><script>document.links[0].click()</script><iframe src=a.csv></iframe>`,
		`<iframe src="news:nothing"></iframe>`,
		`<script>onload = () => location = "made-up:nothing"</script>`,
	} {
		wantParts(t, h.readText(writePage(t, dir, fmt.Sprint(i, ".html"), "<body>"+page+wait), 1).text(), "waited")
	}
	for _, folder := range []string{h.home, dir} {
		_ = filepath.WalkDir(folder, func(path string, _ fs.DirEntry, _ error) error { // files come and go
			name := filepath.Base(path)
			if strings.HasPrefix(name, "saved") || strings.HasSuffix(name, ".crdownload") ||
				name == "a.csv" && folder != dir {
				t.Errorf("got %s, want no such file", path)
			}
			return nil
		})
	}
}

// listeningSockets are those of a process that take TCP connections.
func listeningSockets(pid int) (found []string) {
	var open []string
	for _, path := range must(filepath.Glob(fmt.Sprint("/proc/", pid, "/fd/*"))) {
		target, _ := os.Readlink(path) // it may have been closed
		open = append(open, target)
	}
	for _, table := range []string{"tcp", "tcp6"} {
		text, _ := os.ReadFile(fmt.Sprint("/proc/", pid, "/net/", table)) // it may have ended
		for line := range strings.Lines(string(text)) {
			const state, inode, listening = 3, 9, "0A"
			if f := strings.Fields(line); f[state] == listening && slices.Contains(open, "socket:["+f[inode]+"]") {
				found = append(found, f[1])
			}
		}
	}
	return found
}

func TestTheBrowserOpensNoPortAndEndsWithTheServer(t *testing.T) {
	withAndWithoutSandbox(t, func(t *testing.T, h browserHost, sandboxed bool) {
		if listen(t); listeningSockets(os.Getpid()) == nil {
			t.Error("the test does not find its own port")
		}
		dir := tempDir(t)
		h.wantBrowserWorks()
		awaitProcess(t, h.home)
		for pid, line := range processesNaming(h.home) {
			if ports := listeningSockets(pid); ports != nil {
				t.Errorf("%.80s listens on %v, want no port", line, ports)
			}
		}
		h.finish()
		wantNoProcess(t, h.home)
		_ = filepath.WalkDir(h.home, func(path string, _ fs.DirEntry, err error) error {
			if strings.HasPrefix(filepath.Base(path), "viewimage-tmp") {
				t.Errorf("got %s left behind, want nothing", path)
			}
			return err
		})

		killed := startBrowserHost(t, sandboxed)
		killed.wantBrowserWorks()
		killed.postView(object{"path": writePage(t, dir, "endless.html", `<script>for (;;);</script>`)})
		killed.view("quarters.png")
		killed.killNine()
		wantNoProcess(t, killed.home)
	})
}

func TestAPageThatEatsMemoryEnds(t *testing.T) {
	needBrowser(t)
	dir, c := tempDir(t), start(t)
	r := c.inspect(writePage(t, dir, "page.html",
		`<script>for (const all = []; ; ) all.push(new Uint8Array(1 << 26).fill(1))</script>`), nil)
	// A slow machine stops the script before it has had enough.
	if text := r.text() + r.notes(); !strings.Contains(text, "memory") && !strings.Contains(text, "stopped") &&
		!strings.Contains(text, "allocation failed") {
		t.Errorf("got %q, want a word on memory or on a script that was stopped", text)
	}
	c.wantBrowserWorks()
}

// runningThreads are those of the browser that use a core or wait for one.
func (h browserHost) runningThreads() (names []string) {
	for pid := range processesNaming(h.home) {
		for _, path := range must(filepath.Glob(fmt.Sprint("/proc/", pid, "/task/*/stat"))) {
			stat, _ := os.ReadFile(path) // it may have ended
			if name, _, isRunning := strings.Cut(string(stat), ") R "); isRunning {
				names = append(names, name)
			}
		}
	}
	return names
}

func TestAKeptPageUsesNoCore(t *testing.T) {
	needBrowser(t)
	const wait = `<body><script>const waiting = setInterval(() => {}, 50)
		const begun = () => { document.body.append("begun"), clearInterval(waiting) }</script>`
	h, dir := startBrowserHost(t, true), tempDir(t)
	for name, text := range map[string]string{
		"busy.js":    `postMessage(1); for (;;);`,
		"nested.js":  `new Worker("busy.js").onmessage = () => { postMessage(1); setInterval(() => { for (;;); }) }`,
		"shared.js":  `onconnect = (e) => { e.ports[0].postMessage(1); for (;;); }`,
		"service.js": `new BroadcastChannel("a").postMessage(1); setTimeout(() => { for (;;); })`,
		"frame.html": `<script>parent.postMessage(1, "*"); setTimeout(() => { for (;;); }, 99)</script>`,
	} {
		writePage(t, dir, name, text)
	}
	for i, script := range []string{
		`new Worker("busy.js").onmessage = begun`,
		`new Worker("nested.js").onmessage = begun`,
		`new SharedWorker("shared.js").port.onmessage = begun`,
		`new BroadcastChannel("a").onmessage = begun; navigator.serviceWorker.register("service.js")`,
		`onmessage = begun; document.write("<iframe sandbox=allow-scripts src=frame.html></iframe>")`,
	} {
		page := writePage(t, dir, fmt.Sprint(i, ".html"), wait+"<script>"+script+"</script>")
		wantParts(t, h.readText(page, 1).text(), "begun")
		eventually(t, "the browser rests after "+script, func() bool { return h.runningThreads() == nil })
		if processesNaming(h.home) == nil {
			t.Fatalf("%s: the browser rested only when it had ended", script)
		}
	}
	writePage(t, dir, "paint.js", `onmessage = ({data}) => {
		const pen = data.getContext("2d")
		pen.fillStyle = "#00c800", pen.fillRect(0, 0, 99, 99), setTimeout(() => postMessage(1), 300) }`)
	h.view(writePage(t, dir, "paint.html", wait+`<canvas id=paper></canvas><script>
		const painter = new Worker("paint.js"), canvas = paper.transferControlToOffscreen()
		painter.onmessage = begun, painter.postMessage(canvas, [canvas])</script>`)).wantColour(t, openColour, true)
}
