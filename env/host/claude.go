package host

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
)

func claudeHome(p Place) string {
	return cmp.Or(p.variable("CLAUDE_CONFIG_DIR"), join(p.Home, ".claude"))
}

func inClaudeScratch(p Place, path string) bool {
	session := os.Getenv("CLAUDE_CODE_SESSION_ID")
	if session == "" || strings.ContainsAny(session, "*?") {
		return false
	}
	// Claude Code keeps each picture that a tool returns, and tells the model where.
	if within(claudeHome(p), path, "projects", "*", session, "tool-results") {
		return true
	}
	user := fmt.Sprint("claude-", os.Getuid())
	if runtime.GOOS == "windows" { // whose temp folder is the user's own
		user = "claude*"
	}
	temps := distinct(p.variable("CLAUDE_CODE_TMPDIR"), p.Temp, bySystem("", "/tmp", ""))
	return slices.ContainsFunc(temps, func(temp string) bool { return within(temp, path, user, "*", session) })
}

func claudeRules(r *reader) (all Rules) {
	read := func(file string, slash, dot []string) {
		var settings struct {
			Permissions permissions `json:"permissions"`
		}
		r.decode(file, r.text(file), &settings)
		d := dialect{file: file, tools: []string{"Read"}, slash: slash, dot: dot}
		all = append(all, d.rules(r, settings.Permissions)...)
	}
	projects := distinct(append(r.folders(), r.variable("CLAUDE_PROJECT_DIR"))...)
	user := claudeHome(r.Place)
	managed := bySystem("/etc/claude-code", "/Library/Application Support/ClaudeCode", `C:\Program Files\ClaudeCode`)

	for _, file := range append(r.list(join(managed, "managed-settings.d"), ".json"),
		join(managed, "managed-settings.json"), join(user, "remote-settings.json")) {
		read(file, projects, projects)
	}
	read(join(user, "settings.json"), []string{user}, projects)
	for _, project := range projects {
		for _, name := range []string{"settings.json", "settings.local.json"} {
			read(join(project, ".claude", name), []string{project}, []string{project, r.Cwd})
		}
	}
	// Local settings are kept at the top of the repository, even for a session in a subfolder or a work tree.
	for _, top := range checkouts(r.Cwd) {
		if !slices.Contains(projects, top) {
			read(join(top, ".claude", "settings.local.json"), []string{top, r.Cwd}, []string{r.Cwd})
		}
	}
	return all
}

// checkouts returns the top of the Git work tree that holds a folder, and that of the main one if it is another.
func checkouts(folder string) []string {
	folders, found := upToRepository(folder)
	if !found {
		return nil
	}
	top := folders[len(folders)-1]
	link, _ := readText(join(top, ".git")) // in the main one, it is a folder
	gitDir := strings.TrimSpace(strings.TrimPrefix(link, "gitdir:"))
	if main, _, ok := strings.Cut(filepath.ToSlash(gitDir), "/.git/worktrees/"); ok {
		return distinct(top, Place{}.resolve(top, main))
	}
	return []string{top}
}
