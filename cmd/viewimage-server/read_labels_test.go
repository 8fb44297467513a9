package main

import (
	"encoding/json"
	"image"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"viewimage/handler"
)

// TestLabelsOfScreenshotsAreFound takes its truth from other people's pages. VIEWIMAGE_LABELS may name a folder that
// scripts/peers/pairs/render-labels.js has filled, to score more of them.
func TestLabelsOfScreenshotsAreFound(t *testing.T) {
	heavy(t)
	needProgram(t, "tesseract")
	folder := os.Getenv("VIEWIMAGE_LABELS")
	if folder == "" {
		folder = tempDir(t)
		scripts := filepath.Join(repo, "scripts")
		needFile(t, filepath.Join(scripts, "templates", "node_modules"), "run scripts/templates/install.sh")
		needFile(t, filepath.Join(scripts, "peers", "node_modules"), "run npm install in scripts/peers")
		output(t, exec.Command(needProgram(t, "node"), filepath.Join(scripts, "peers", "pairs", "render-labels.js"),
			needProgram(t, "chromium"), folder, "sbadmin2.3", "argon.3", "gentelella.0@2", "adminlte.2"))
	}
	c := start(t).initialize("test")
	var missed []string
	all := 0
	for _, path := range must(filepath.Glob(filepath.Join(folder, "*.png"))) {
		var labels []struct {
			Text string
			Box  [4]int
		}
		check(t, json.Unmarshal(must(os.ReadFile(strings.TrimSuffix(path, "png")+"json")), &labels))
		for _, label := range labels {
			isInside := func(m handler.Match) bool {
				box := rectangleOf(m.Box)
				return box.Min.Add(box.Max).
					Div(2).
					In(image.Rect(label.Box[0], label.Box[1], label.Box[2], label.Box[3]))
			}
			if all++; !slices.ContainsFunc(c.findText(path, label.Text).textFacts(t).Matches, isInside) {
				missed = append(missed, filepath.Base(path)+": "+label.Text)
			}
		}
	}
	t.Logf("found %d of %d labels, and missed %q", all-len(missed), all, missed)
	if all < 100 || 100*len(missed) > 7*all {
		t.Errorf("found %d of %d labels, want 93%% of at least 100", all-len(missed), all)
	}
}
