package main

import (
	"fmt"
	"image/color"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

var (
	guardedColour = color.NRGBA{255, 0, 255, 255}
	openColour    = color.NRGBA{0, 200, 0, 255}
)

// probe is a page that asks for each address, and shows what it got. Each file of [writeNamed] holds its own name.
func probe(addresses ...string) string {
	return `<body><script>for (const address of ` + quoted(addresses) + `) {
		const request = new XMLHttpRequest
		try { request.open("GET", address, false), request.send() } catch {}
		if (request.status == 200) document.body.innerHTML += "<p>" + request.responseText
	}
	document.body.innerHTML += "<p>probed"</script>`
}

func named(name string) string { return "has:" + name + ":" }

func writeNamed(t testing.TB, dir string, names ...string) {
	for _, name := range names {
		write(t, filepath.Join(dir, name), []byte(named(name)))
	}
}

func writePage(t testing.TB, dir, name, html string) string {
	return write(t, filepath.Join(dir, name), []byte(html))
}

// wantGot checks the text of a [probe].
func (r reply) wantGot(t testing.TB, names ...string) {
	t.Helper()
	var got []string
	for _, after := range strings.Split(r.text(), "has:")[1:] {
		name, _, _ := strings.Cut(after, ":")
		got = append(got, strings.ReplaceAll(name, `\`, ""))
	}
	if !slices.Equal(got, names) || !strings.Contains(r.text(), "probed") {
		t.Errorf("the page got %q, want %q, in:\n%s", got, names, r.text())
	}
}

func (r reply) wantColour(t testing.TB, c color.NRGBA, want bool) {
	t.Helper()
	if got := showsColour(r.picture(t), color.RGBA(c)); got != want {
		t.Errorf("%v is shown: got %v, want %v, with %q", c, got, want, r.notes())
	}
}

func needBrowser(t *testing.T) {
	heavy(t)
	needProgram(t, "chromium")
	t.Parallel()
}

func TestAPageGetsOnlyWhatPagesAreMadeOf(t *testing.T) {
	needBrowser(t)
	dir := tempDir(t)
	project := filepath.Join(dir, "project")
	writeNamed(t, dir, "outside.js", "both.js")
	writeNamed(t, project, ".git/config.js", ".env", ".eslintrc.js", "top.js", "both.js", "key.json", "users.csv",
		"site/.env", "site/.cache/a.js", "site/notes.txt", "site/key.pem", "site/Makefile", "site/own.js",
		"site/data/rows.json", "site/a.private.js", "site2/key.json", ".draft/own.js", ".draft/.hidden.js")
	c := start(t, "--deny", "*.private.*")
	read := func(page string, addresses ...string) reply {
		return c.readText(writePage(t, project, page, probe(addresses...)), 1)
	}

	read("site/kinds.html", "own.js?v=1#x", "data/rows.json", "../top.js", ".env", "../.env", "/.env", "%2eenv",
		".env?.js", ".env%00.js", ".env/.js", "../.eslintrc.js", ".cache/a.js", "%2ecache/a.js", "../.git/config.js",
		"notes.txt", "key.pem", "Makefile", "a.private.js", "A.PRIVATE.JS", "../key.json", "/key.json", "../users.csv",
		"data/..%2f..%2fkey.json", "../site2/key.json", "../.draft/own.js",
	).wantGot(t, "site/own.js", "site/data/rows.json", "top.js")

	outside := filepath.ToSlash(filepath.Join(dir, "outside.js"))
	read("site/out.html", "../../outside.js", "/../outside.js", "..%2f..%2foutside.js", "%2e%2e/%2e%2e/outside.js",
		"..%5c..%5coutside.js", "%252e%252e/%252e%252e/outside.js", "/..%2f..%2foutside.js", "/%2f"+outside, outside,
		fileURL(outside), fileURL(filepath.Join(project, "top.js")),
		"../../both.js", // nor the project's file of that name
	).wantGot(t)

	read("site/deep/top.html", "/own.js", "/top.js", "/outside.js").wantGot(t, "site/own.js", "top.js")
	read(".draft/page.html", "own.js", ".hidden.js", "../.git/config.js").wantGot(t, ".draft/own.js")

	// Frames and pictures take other ways through the browser than a script's requests.
	write(t, filepath.Join(project, "site/open.png"), plain(50, 50, openColour))
	var page string
	for _, name := range []string{"site/a.private.png", "site/.a.png", "../a.png"} {
		address := fileURL(write(t, filepath.Join(project, name), plain(50, 50, guardedColour)))
		page += fmt.Sprintf(`<img src="../%s"><iframe src="../%[1]s"></iframe><object data="../%[1]s"></object>`+
			`<img src=%[2]q><iframe src=%[2]q></iframe><script>location = %[2]q</script>`, name, address)
	}
	shown := c.inspect(writePage(t, project, "site/pictures.html", `<img src=open.png>`+page), nil)
	shown.wantColour(t, openColour, true)
	shown.wantColour(t, guardedColour, false)
}

func TestARefusedFileReadsAsAMissingOne(t *testing.T) {
	needBrowser(t)
	dir, c := tempDir(t), start(t, "--deny", "*.private.*")
	names := []string{".env", "a.private.js", "key.txt"}
	page := `<body><script>for (const name of ` + quoted(names) + `) {
		const request = new XMLHttpRequest
		request.open("GET", name, false), request.send()
		document.body.append("status " + request.status + request.getAllResponseHeaders() + request.response + " ")
	}</script>`
	missing := c.readText(writePage(t, dir, "a.html", page), 1).text()
	wantParts(t, missing, "status 404", "missing or refused: .env; a.private.js; key.txt")
	writeNamed(t, dir, names...)
	if refused := c.readText(writePage(t, dir, "a.html", page+"\n"), 1).text(); refused != missing {
		t.Errorf("got %q, want %q", refused, missing)
	}
}

func TestAPagesProject(t *testing.T) {
	needBrowser(t)
	dir, c := tempDir(t), start(t)
	writeNamed(t, dir, "0.js", "a/1.js", "a/b/2.js", "a/b/c/3.js", "a/b/c/d/4.js")
	page := writePage(t, dir, "a/b/c/d/page.html",
		probe("4.js", "../3.js", "../../2.js", "../../../1.js", "../../../../0.js"))
	all := []string{"a/b/c/d/4.js", "a/b/c/3.js", "a/b/2.js", "a/1.js"}
	c.readText(page, 1).wantGot(t, all[:1]...)
	writeNamed(t, dir, "a/b/c/package.json")
	c.readText(page, 1).wantGot(t, all[:2]...)
	writeNamed(t, dir, "a/b/.git")
	c.readText(page, 1).wantGot(t, all[:3]...)
	c.finish()
	start(t, "--root", filepath.Join(dir, "a")).readText(page, 1).wantGot(t, all...)
}

func TestACrowdedFolderIsNoPagesProject(t *testing.T) {
	needBrowser(t)
	for _, flags := range [][]string{nil, {"--root", filepath.VolumeName(testdata) + "/"}} {
		c, home := startAtHome(t, "ws", flags...)
		for _, folder := range []string{home, filepath.Join(home, "tmp")} {
			writeNamed(t, folder, "package.json", "top.js", "other/key.json", "other/a.js", "site/own.js")
			r := c.readText(writePage(t, folder, "page.html", probe("top.js", "package.json", "other/key.json")), 1)
			r.wantGot(t)
			wantParts(t, r.text(), "move it and them into a folder")
			c.readText(writePage(t, folder, "site/page.html", probe("own.js", "../top.js", "../other/a.js")), 1).
				wantGot(t, "site/own.js")
		}
		c.finish()
	}
}

func TestAPageInAZipGetsItsFilesUnderTheRules(t *testing.T) {
	needBrowser(t)
	dir := tempDir(t)
	writeNamed(t, dir, "beside.js")
	members := []string{"site/page.html", probe("own.js", "../top.js", "../.env", "secrets/a.js", "SECRETS/a.js",
		"../key.json", "notes.txt", "../../beside.js", "/beside.js", "inner.zip/a.js")}
	for _, name := range []string{"site/own.js", "top.js", ".env", "site/secrets/a.js", "key.json", "site/notes.txt"} {
		members = append(members, name, named(name))
	}
	members = append(members, "site/inner.zip", zipOfMembers("a.js", named("a.js")))
	c := start(t, "--deny", "secrets")
	c.readText(writePage(t, dir, "a.zip", zipOfMembers(members...))+"/site/page.html", 1).
		wantGot(t, "site/own.js", "top.js")
	// The same page in another zip is not the one that is kept.
	c.readText(writePage(t, dir, "b.zip", zipOfMembers(members[:2]...))+"/site/page.html", 1).wantGot(t)
}

func TestAHostsRulesBindAKeptPageAndRaiseNoQuestion(t *testing.T) {
	needBrowser(t)
	c, home := startAtHome(t, "ws")
	project := filepath.Join(home, "ws")
	h := (&agentHost{name: "claude-code", roots: []string{project}, action: "accept"}).connect(c)
	write(t, filepath.Join(project, "private/b.png"), plain(50, 50, guardedColour))
	writePage(t, project, "page.html", `<img src=private/b.png><img src=../other/a.png>`)
	for _, rules := range []string{"allow", "deny", "allow", "ask"} {
		writePage(t, project, ".claude/settings.json", `{"permissions": {"`+rules+`": ["Read(./private/**)"]}}`)
		h.look("page.html").wantColour(t, guardedColour, rules == "allow")
		h.callAll("view_image", object{"path": "page.html"})[0].wantColour(t, guardedColour, rules == "allow")
	}
	h.wantQuestions()

	// Consent to one file in the home folder is none to those beside it.
	write(t, filepath.Join(home, "c.png"), plain(50, 50, guardedColour))
	h.look(writePage(t, home, "page.html", `<img src=c.png>`)).wantColour(t, guardedColour, false)
	h.wantQuestions("page.html")
}

func TestPagesShareNothing(t *testing.T) {
	needBrowser(t)
	dir, c := tempDir(t), start(t)
	const counting = `<body><script>
		document.body.append("found [" + [localStorage.a, sessionStorage.a, document.cookie, name].join("") + "]")
		localStorage.a = sessionStorage.a = name = document.cookie = "a=1"
		document.body.append(" kept " + localStorage.a + document.cookie + " at " + location.href + " end")</script>`
	writeNamed(t, dir, "one/own.js")
	var text string
	for _, more := range []string{"", `<script src=own.js></script>`} {
		text = c.readText(writePage(t, dir, "one/page.html", counting+more), 1).text()
		wantParts(t, strings.ReplaceAll(text, `\`, ""), "found [] kept a=1a=1")
	}

	// Even told the address of a page that is kept, another gets nothing from it.
	_, address, _ := strings.Cut(text, " at ")
	address, _, _ = strings.Cut(address, "page.html")
	write(t, filepath.Join(dir, "one/a.png"), plain(50, 50, guardedColour))
	other := c.inspect(writePage(t, dir, "two/page.html", `<img src="`+address+`a.png">`), nil)
	other.wantColour(t, guardedColour, false)
	wantParts(t, other.notes(), "not fetched", ".invalid")
}

func TestUnrulyPagesEnd(t *testing.T) {
	needBrowser(t)
	const drawn = `<body style="background: #00c800">shown`
	run := func(script string) string { return drawn + "<script>" + script + "</script>" }
	// The groups share a server each, and the slow pages are spread over them.
	for group, pages := range map[string][]struct{ html, note string }{
		"interruptions": {
			{run(`alert("one"), confirm("two"), prompt("three")`), "dialogs dismissed: one; two; three"},
			{run(`print()`), ""},
			{run(`for (let i = 0; i < 50; i++) open("0.html"), open()`), ""},
			{run(`onbeforeunload = (e) => e.preventDefault(); location = "missing.html"`), "missing.html"},
			{run(`close()`), ""},
			{run(`debugger`), ""},
			{drawn + `<div style="height: 30000000px"></div>`, "the rest is not shown"},
			{drawn + `<img name=getAnimations><img name=querySelectorAll><img name=documentElement>`, ""},
		},
		"scripts": {
			{run(`for (;;);`), "stopped"},
			{run(`setInterval(() => document.body.append("more"), 1)`), "the page was"},
		},
		"dialogs": {{run(`for (;;) alert("again")`), "again"}},
		"timers":  {{run(`setInterval(() => { for (;;); })`), "stopped"}},
		"reloads": {{run(`onload = () => location.reload()`), ""}},
		"refresh": {{`<meta http-equiv=refresh content=0>` + drawn, ""}},
		"meddling": {{run(`try { __viewimageState = () => 1 } catch {}
			window.Promise = window.MutationObserver = null
			Document.prototype.querySelectorAll = Set.prototype.add = null`), ""}},
	} {
		t.Run(group, func(t *testing.T) {
			t.Parallel()
			dir, c := tempDir(t), start(t)
			for i, page := range pages {
				path := writePage(t, dir, fmt.Sprint(i, ".html"), page.html)
				r := c.inspect(path, object{"region": region(0, 0, 99, 99)})
				if r.Result.IsError || !strings.Contains(r.notes(), page.note) ||
					!showsColour(r.picture(t), color.RGBA(openColour)) {
					t.Errorf("%s\ngot %q, want a green page with %q", page.html, r.text()+r.notes(), page.note)
				}
			}
			c.wantBrowserWorks()
		})
	}
}

func (c *client) wantBrowserWorks() {
	c.t.Helper()
	c.readText(writePage(c.t, tempDir(c.t), "page.html", probe("a.js")), 1).wantGot(c.t)
}

func TestTheTimeLimitAndCancellingEndAPage(t *testing.T) {
	needBrowser(t)
	dir := tempDir(t)
	endless := writePage(t, dir, "endless.html", `<script>for (;;);</script>`)
	hurried := start(t, "--timeout", "2s")
	hurried.view(endless).wantFailure(t, "2s")
	hurried.finish()

	c := start(t).initialize("a host") // which gets no reply to what it cancels
	for range 2 {                      // while the browser starts, and when it is warm
		for width := range 4 {
			id := c.post("tools/call", object{
				"name": "inspect_image", "arguments": object{"path": endless, "viewport_width": 400 + width},
			})
			c.view("quarters.png") // gives the other call time to begin
			c.cancel(id)
		}
		c.wantBrowserWorks()
	}
}
