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

const claudeRegistryKey = `SOFTWARE\Policies\ClaudeCode`

func claudeRules(r *reader) (all Rules) {
	add := func(source string, p permissions, slash, dot []string) {
		all = append(all, dialect{file: source, tools: []string{"Read"}, slash: slash, dot: dot}.rules(r, p)...)
	}
	parse := func(source, text string, slash, dot []string) {
		var settings struct {
			Permissions permissions `json:"permissions"`
		}
		r.decode(source, text, &settings)
		add(source, settings.Permissions, slash, dot)
	}
	read := func(file string, slash, dot []string) { parse(file, r.text(file), slash, dot) }
	projects := distinct(append(r.folders(), r.variable("CLAUDE_PROJECT_DIR"))...)

	flags := flagsOf("claude")
	denied := flags.list("--disallowedTools", "--disallowed-tools")
	isRead := func(tool string) bool { return tool == "Read" || tool == "default" }
	if flags.each("--tools") != nil && !slices.ContainsFunc(flags.list("--tools"), isRead) {
		denied = append(denied, "Read")
	}
	add("--disallowedTools", permissions{Deny: denied}, projects, projects)
	if given := flags.value("--settings"); strings.HasPrefix(strings.TrimSpace(given), "{") {
		parse("--settings", given, projects, projects)
	} else if file := r.resolve(r.Cwd, given); file != "" {
		read(file, append([]string{filepath.Dir(file)}, projects...), projects)
	}

	for _, text := range r.registryTexts(claudeRegistryKey, "Settings") {
		parse(claudeRegistryKey, text, projects, projects)
	}
	profiles := bySystem("", "/Library/Managed Preferences", "")
	for _, folder := range distinct(profiles, join(profiles, filepath.Base(r.Home))) {
		file := join(folder, "com.anthropic.claudecode.plist")
		parse(file, r.propertyList(file), projects, projects)
	}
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
