package host

import (
	"cmp"
	"path/filepath"
	"slices"
	"strings"
)

// familySettings has what guards files in the settings of Gemini CLI, and of Qwen Code, which descends from it.
type familySettings struct {
	Permissions permissions `json:"permissions"`
	Tools       struct {
		Exclude []string `json:"exclude"`
		Core    []string `json:"core"` // if it is given, the only ones
	} `json:"tools"`
	General struct {
		Mode string `json:"defaultApprovalMode"`
	} `json:"general"`
	Context struct {
		FileFiltering struct {
			Gemini []string `json:"customIgnoreFilePaths"`
			Qwen   []string `json:"customIgnoreFiles"`
			Git    *bool    `json:"respectGitIgnore"`
		} `json:"fileFiltering"`
	} `json:"context"`
	PolicyPaths      []string `json:"policyPaths"`
	AdminPolicyPaths []string `json:"adminPolicyPaths"`
}

var familyReadTool = []string{"Read", "read_file", "ReadFile", "ReadFileTool"}

// namesReadTool takes a list whose names may have arguments in brackets.
func namesReadTool(tools []string) bool {
	return slices.ContainsFunc(tools, func(tool string) bool {
		name, _, _ := strings.Cut(tool, "(")
		return slices.Contains(familyReadTool, name)
	})
}

// familyFiles lists the settings files of the machine, the user and the projects. The first outranks the others, of
// which the later counts.
func familyFiles(p Place, variablePrefix, systemFolder, userFolder, projectFolder string) []string {
	system := cmp.Or(p.variable(variablePrefix+"_SYSTEM_SETTINGS_PATH"), join(systemFolder, "settings.json"))
	defaults := cmp.Or(p.variable(variablePrefix+"_SYSTEM_DEFAULTS_PATH"),
		join(filepath.Dir(system), "system-defaults.json"))
	files := []string{system, defaults, join(userFolder, "settings.json")}
	for _, folder := range p.folders() {
		files = append(files, join(folder, projectFolder, "settings.json"))
	}
	return distinct(files...)
}

func qwenHome(p Place) string { return cmp.Or(p.variable("QWEN_HOME"), join(p.Home, ".qwen")) }

func inQwenScratch(p Place, path string) bool {
	base := cmp.Or(p.variable("QWEN_RUNTIME_DIR"), qwenHome(p))
	return within(base, path, "tmp", "clipboard") || slices.ContainsFunc(spellings(p.Cwd), func(project string) bool {
		return within(base, path, "tmp", projectHash(project))
	})
}

func qwenRules(r *reader) (all Rules) {
	ignored := ignoreFiles{names: []string{".qwenignore", ".agentignore", ".aiignore"}}
	system := bySystem("/etc/qwen-code", "/Library/Application Support/QwenCode", `C:\ProgramData\qwen-code`)
	add := func(source string, s familySettings) {
		s.Permissions.Deny = append(s.Permissions.Deny, s.Tools.Exclude...)
		if len(s.Tools.Core) > 0 && !namesReadTool(s.Tools.Core) {
			all = append(all, everywhere(Deny))
		}
		all = append(all, dialect{
			file: source, tools: familyReadTool, slash: r.folders(), dot: r.folders(), isQwen: true,
		}.rules(r, s.Permissions)...)
	}
	var given familySettings
	flags := flagsOf("qwen")
	given.Tools.Exclude, given.Tools.Core = flags.list("--exclude-tools"), flags.list("--core-tools")
	add("--exclude-tools", given)
	for _, file := range familyFiles(r.Place, "QWEN_CODE", system, qwenHome(r.Place), ".qwen") {
		var s familySettings
		r.decode(file, r.text(file), &s)
		add(file, s)
		ignored.names = append(ignored.names, s.Context.FileFiltering.Qwen...)
	}
	return append(all, ignored.rules(r)...)
}
