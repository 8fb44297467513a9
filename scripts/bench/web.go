package main

import (
	"fmt"
	"os"
	"path/filepath"
	"time"

	"viewimage/handler"
	"viewimage/schema"
)

// template is one that scripts/templates/install.sh brings.
const template = "scripts/templates/node_modules/startbootstrap-sb-admin-2"

func webRows(work string) []row {
	return []row{
		changedPageRow("web page, warm", "cards.html", work),
		changedPageRow("web page with animated charts, warm", "index.html", work),
		regionRow("second region of a web page", "cards.html", work),
	}
}

// changedPageRow changes the style sheet before each turn, so that the page is loaded anew.
func changedPageRow(name, page, work string) row {
	r := pageRow(name, page, work)
	styles := filepath.Join(filepath.Dir(r.call.Arguments.Path), "css/sb-admin-2.min.css")
	r.vary = func(turn int) call {
		must(0, os.WriteFile(styles, fmt.Appendf(must(os.ReadFile(styles)), "/* %d */", turn), 0o600))
		return r.call
	}
	return r
}

func regionRow(name, page, work string) row {
	r := pageRow(name, page, work)
	path := r.call.Arguments.Path
	r.vary = func(turn int) call {
		return call{schema.InspectImage, arguments{Path: path, Region: &region{200 + turn%400, 80, 640, 400}}}
	}
	r.call = r.vary(0)
	return r
}

// pageRow has a copy of the template to itself. The peer's window has the size of the whole page, and it keeps its
// profile from turn to turn.
func pageRow(name, page, work string) row {
	folder := must(os.MkdirTemp(work, "web"))
	path, output := filepath.Join(folder, "site", page), filepath.Join(folder, "out.png")
	start := func(info *handler.Info) contender {
		argv := []string{
			"chromium", "--headless", "--screenshot=" + output, "--user-data-dir=" + filepath.Join(folder, "profile"),
			fmt.Sprintf("--window-size=%d,%d", info.Source.Width, info.Source.Height), "--hide-scrollbars",
			"--disable-gpu", "--host-resolver-rules=MAP * ~NOTFOUND", "--no-proxy-server",
			"--disable-background-networking", "--disable-component-update",
		}
		if os.Geteuid() == 0 {
			argv = append(argv, "--no-sandbox")
		}
		return startProgram(output, 0, append(argv, path)...)
	}
	makeInput := func() { must(0, os.CopyFS(filepath.Dir(path), os.DirFS(template))) }
	return row{name: name, call: view(path), peer: peer{"chromium", start}, makeInput: makeInput}
}

// varied is a server whose call or files differ from turn to turn.
type varied struct {
	*piped
	vary  func(turn int) call
	turns int
}

// turn ends with a rest, so that what the browser does after a reply does not slow the peer.
func (v *varied) turn() time.Duration {
	const rest = 700 * time.Millisecond
	v.turns++
	v.request = requestOf(v.vary(v.turns))
	wall := v.piped.turn()
	v.reply() // an error would be quick
	time.Sleep(rest)
	return wall
}
