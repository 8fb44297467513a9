//go:build unix

package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
)

// clone copies the work tree into a repository, and clones that by its URL.
func clone(t *testing.T) string {
	needProgram(t, "git")
	needFile(t, filepath.Join(repo, ".git"), "the tests are not in a checkout")
	top := tempDir(t)
	cmd := exec.Command(needProgram(t, "sh"), "-ec", `git init -q --bare "$1/origin"
		export GIT_DIR="$1/origin" GIT_WORK_TREE=.; git add -A
		git -c user.name=test -c user.email=test@localhost commit -qm copy
		unset GIT_DIR GIT_WORK_TREE; git clone -q "file://$1/origin" "$1/main"`, "sh", top)
	cmd.Dir = repo
	output(t, cmd)
	return filepath.Join(top, "main")
}

var codeBlock = regexp.MustCompile("(?ms)^```(sh|toml)\n(.*?)^```")

// TestDocs runs each shell block in a fresh clone, README first, and loads each
// config. A block that .ci/run has word for word is run there instead.
func TestDocs(t *testing.T) {
	heavy(t)
	t.Parallel()
	needPrograms(t, "bash", "jq", "ffmpeg", "ffprobe", "node", "npm", "rsvg-convert", "djxl")
	sftpServer(t)
	peer(t, "sharp")
	dir, bin := clone(t), tempDir(t)
	check(t, os.Symlink(shared(t, ""), filepath.Join(dir, "..", "shared")))
	check(t, os.Symlink(filepath.Join(repo, "scripts/peers/node_modules"),
		filepath.Join(dir, "scripts/peers/node_modules")))
	ci, ran := string(must(os.ReadFile(filepath.Join(repo, ".ci", "run")))), 0
	for _, page := range append([]string{filepath.Join(dir, "README.md")}, must(filepath.Glob(dir+"/docs/*.md"))...) {
		for _, block := range codeBlock.FindAllStringSubmatch(string(must(os.ReadFile(page))), -1) {
			cmd := exec.Command("bash", "-euo", "pipefail", "-c", block[2])
			if block[1] == "toml" {
				cmd = exec.Command(binary, "schema", "--config", configFile(t, "%s", block[2]))
			} else if strings.Contains(ci, block[2]) {
				continue
			}
			cmd.Dir = dir
			cmd.Env = append(os.Environ(), "GOBIN="+bin, "PATH="+bin+":"+os.Getenv("PATH"),
				"GOFLAGS="+os.Getenv("GOFLAGS")+" -benchtime=1x")
			output(t, cmd)
			ran++
		}
	}
	if ran < 10 {
		t.Errorf("only %d blocks were run", ran)
	}
	// The README has installed it. It must not need the clone.
	check(t, os.RemoveAll(dir))
	startCommand(t, exec.Command(filepath.Join(bin, "viewimage-server"))).view(shared(t,
		"bench/dog-orientation-6.jpg")).wantSize(t, 1368, 1824)
}

func TestEveryFlagIsInTheManual(t *testing.T) {
	t.Parallel()
	manual := string(must(os.ReadFile(filepath.Join(repo, "docs", "configuration.md"))))
	for _, command := range []string{"view", "compare", "read"} {
		for _, flag := range regexp.MustCompile(`(?m)^ +(?:-\w, )?(--[a-z-]+)`).FindAllStringSubmatch(output(t,
			exec.Command(binary, command, "--help")), -1) {
			wantParts(t, manual, flag[1])
		}
	}
}

var (
	fencedBlock = regexp.MustCompile("(?ms)^```.*?^```")
	linkTarget  = regexp.MustCompile(`\]\(([^)]+)\)`)
	headingLine = regexp.MustCompile(`(?m)^#+ (.+)$`)
	notInAnchor = regexp.MustCompile(`[^\pL\pN _-]`)
)

// withoutCode is a Markdown file without its code blocks.
func withoutCode(page string) string {
	return fencedBlock.ReplaceAllString(string(must(os.ReadFile(page))), "")
}

// anchorsOf names a page's headings as GitHub does.
func anchorsOf(page string) (anchors []string) {
	for _, heading := range headingLine.FindAllStringSubmatch(withoutCode(page), -1) {
		words := notInAnchor.ReplaceAllString(strings.ToLower(heading[1]), "")
		anchors = append(anchors, strings.ReplaceAll(words, " ", "-"))
	}
	return anchors
}

func TestEveryLinkInTheManualResolves(t *testing.T) {
	t.Parallel()
	checked := 0
	for _, page := range append(must(filepath.Glob(repo+"/*.md")), must(filepath.Glob(repo+"/docs/*.md"))...) {
		for _, link := range linkTarget.FindAllStringSubmatch(withoutCode(page), -1) {
			if strings.Contains(link[1], "://") {
				continue
			}
			checked++
			file, anchor, _ := strings.Cut(link[1], "#")
			target := page
			if file != "" {
				target = filepath.Join(filepath.Dir(page), file)
			}
			if _, err := os.Stat(target); err != nil {
				t.Errorf("%s links to %s: got %v, want a file", page, link[1], err)
			} else if anchor != "" && !slices.Contains(anchorsOf(target), anchor) {
				t.Errorf("%s: got a link to %s, want one of the anchors %q", page, link[1], anchorsOf(target))
			}
		}
	}
	if checked < 30 {
		t.Errorf("got %d relative links, want at least 30", checked)
	}
}
