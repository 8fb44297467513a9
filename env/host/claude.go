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

// claudeSettings gathers the rules of each source, from the lowest rank to the highest.
type claudeSettings struct {
	*reader
	projects []string
	rules    Rules
	agent    string // that the session starts with
}

func claudeRules(r *reader) Rules {
	c := claudeSettings{reader: r, projects: distinct(append(r.folders(), r.variable("CLAUDE_PROJECT_DIR"))...)}
	flags := flagsOf("claude")
	c.readFiles()
	c.readFlags(flags)
	c.readManaged()
	c.readAgent(cmp.Or(flags.value("--agent"), c.agent), flags)
	return c.rules
}

func (c *claudeSettings) add(source string, p permissions, slash, dot []string) {
	d := dialect{file: source, tools: []string{"Read"}, slash: slash, dot: dot}
	c.rules = append(c.rules, d.rules(c.reader, p)...)
}

func (c *claudeSettings) parse(source, text string, slash, dot []string) {
	var settings struct {
		Permissions permissions `json:"permissions"`
		Agent       string      `json:"agent"`
	}
	c.decode(source, text, &settings)
	c.add(source, settings.Permissions, slash, dot)
	c.agent = cmp.Or(settings.Agent, c.agent)
}

func (c *claudeSettings) readFiles() {
	read := func(file string, slash, dot []string) { c.parse(file, c.text(file), slash, dot) }
	user := claudeHome(c.Place)
	read(join(user, "settings.json"), []string{user}, c.projects)
	for _, project := range c.projects {
		for _, name := range []string{"settings.json", "settings.local.json"} {
			read(join(project, ".claude", name), []string{project}, []string{project, c.Cwd})
		}
	}
	// Local settings are kept at the top of the repository, even for a session in a subfolder or a work tree.
	for _, top := range checkouts(c.Cwd) {
		if !slices.Contains(c.projects, top) {
			read(join(top, ".claude", "settings.local.json"), []string{top, c.Cwd}, []string{c.Cwd})
		}
	}
}

func (c *claudeSettings) readFlags(flags commandLine) {
	var offered toolList
	if flags.each("--tools") != nil {
		offered = append(toolList{}, flags.list("--tools")...)
	}
	c.restrict("--disallowedTools", offered, flags.list("--disallowedTools", "--disallowed-tools"))
	for _, flag := range []string{"--settings", "--managed-settings"} {
		text, folder := c.jsonOrFile(flags.value(flag))
		c.parse(flag, text, append([]string{folder}, c.projects...), c.projects)
	}
}

// jsonOrFile gives the text that a flag has or names, and the folder of that file.
func (c *claudeSettings) jsonOrFile(given string) (text, folder string) {
	if given == "" || strings.HasPrefix(strings.TrimSpace(given), "{") {
		return given, ""
	}
	file := c.resolve(c.Cwd, given)
	return c.text(file), filepath.Dir(file)
}

// restrict takes the only tools that are offered, or nil for all, and the rules that deny.
func (c *claudeSettings) restrict(source string, offered, denied toolList) {
	isRead := func(tool string) bool {
		return tool == "default" || tool == "*" || strings.HasPrefix(tool+"(", "Read(")
	}
	if offered != nil && !slices.ContainsFunc(offered, isRead) {
		denied = append(denied, "Read")
	}
	c.add(source, permissions{Deny: denied}, c.projects, c.projects)
}

func (c *claudeSettings) readManaged() {
	parse := func(source, text string) { c.parse(source, text, c.projects, c.projects) }
	for _, text := range c.registryTexts(claudeRegistryKey, "Settings") {
		parse(claudeRegistryKey, text)
	}
	profiles := bySystem("", "/Library/Managed Preferences", "")
	for _, folder := range distinct(profiles, join(profiles, filepath.Base(c.Home))) {
		file := join(folder, "com.anthropic.claudecode.plist")
		parse(file, c.propertyList(file))
	}
	managed := bySystem("/etc/claude-code", "/Library/Application Support/ClaudeCode", `C:\Program Files\ClaudeCode`)
	for _, file := range append(c.list(join(managed, "managed-settings.d"), ".json"),
		join(managed, "managed-settings.json"), join(claudeHome(c.Place), "remote-settings.json")) {
		parse(file, c.text(file))
	}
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
