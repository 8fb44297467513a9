package main

import (
	"fmt"
	"os/exec"
	"path/filepath"
	"testing"
)

// screenshotJob is a Job of scripts/peers/screenshots.js.
type screenshotJob struct {
	Page   string `json:"page"`
	Output string `json:"output"`
	Width  int    `json:"width"`
	Height int    `json:"height"`
	Scale  int    `json:"scale"`
}

// templates is the folder of other people's pages.
func templates(t testing.TB) string {
	return needFile(t, filepath.Join(repo, "scripts", "templates", "node_modules"), "run scripts/templates/install.sh")
}

// playwrightShots takes full-page screenshots of pages in a folder, and sets the Output of each job.
func playwrightShots(t *testing.T, root string, jobs []screenshotJob) {
	heavy(t)
	peer(t, "playwright-core")
	dir := tempDir(t)
	for i := range jobs {
		jobs[i].Output = filepath.Join(dir, fmt.Sprint(i, ".png"))
	}
	output(t, exec.Command(needProgram(t, "node"), filepath.Join(repo, "scripts", "peers", "screenshots.js"),
		needProgram(t, "chromium"), root, quoted(jobs)))
}

func TestRealPagesAreAsPlaywrightShowsThem(t *testing.T) {
	t.Parallel()
	root := templates(t)
	jobs := []screenshotJob{
		{Page: "startbootstrap-sb-admin-2/index.html", Width: 1280, Height: 720, Scale: 1},
		{Page: "startbootstrap-sb-admin-2/tables.html", Width: 1280, Height: 800, Scale: 1},
		{Page: "startbootstrap-sb-admin-2/login.html", Width: 1440, Height: 900, Scale: 2},
		{Page: "startbootstrap-sb-admin-2/cards.html", Width: 390, Height: 844, Scale: 3},
		{Page: "material-dashboard/pages/dashboard.html", Width: 1280, Height: 720, Scale: 1},
		{Page: "@tabler/preview/dist/index.html", Width: 1280, Height: 720, Scale: 1},
		{Page: "startbootstrap-landing-page/dist/index.html", Width: 1024, Height: 800, Scale: 1},
		{Page: "sneat-bootstrap-html-admin-template-free/html/index.html", Width: 1280, Height: 720, Scale: 1},
		{Page: "@digitallyhappy/backstrap/dist/base/tables.html", Width: 1280, Height: 800, Scale: 1},
		{Page: "soft-ui-dashboard/pages/dashboard.html", Width: 1280, Height: 720, Scale: 1},
	}
	playwrightShots(t, root, jobs)
	c := start(t, "--cwd", root, "--timeout", "5m")
	for _, job := range jobs {
		r := c.compare(job.Output, job.Page, nil)
		if d := r.Result.Meta.Diff; d.Verdict != "identical" && d.Verdict != "equivalent" {
			t.Errorf("%s: got %s\n%s\nwant no change", job.Page, r.text(), r.notes())
		}
	}
}
