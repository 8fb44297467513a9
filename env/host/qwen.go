package host

import (
	"cmp"
	"path/filepath"
	"slices"
)

// familySettings has what guards files in the settings of Gemini CLI, and of Qwen Code, which descends from it.
type familySettings struct {
	Permissions permissions `json:"permissions"`
	Tools       struct {
		Exclude []string `json:"exclude"`
	} `json:"tools"`
	Context struct {
		FileFiltering struct {
			Gemini []string `json:"customIgnoreFilePaths"`
			Qwen   []string `json:"customIgnoreFiles"`
		} `json:"fileFiltering"`
	} `json:"context"`
	PolicyPaths      []string `json:"policyPaths"`
	AdminPolicyPaths []string `json:"adminPolicyPaths"`
}

// familyFiles lists the settings files of the machine, the user and the projects.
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
	for _, file := range familyFiles(r.Place, "QWEN_CODE", system, qwenHome(r.Place), ".qwen") {
		var s familySettings
		r.decode(file, r.text(file), &s)
		s.Permissions.Deny = append(s.Permissions.Deny, s.Tools.Exclude...)
		all = append(all, dialect{
			file: file, tools: []string{"Read", "read_file", "ReadFile", "ReadFileTool"},
			slash: r.folders(), dot: r.folders(), isQwen: true,
		}.rules(r, s.Permissions)...)
		ignored.names = append(ignored.names, s.Context.FileFiltering.Qwen...)
	}
	return append(all, ignored.rules(r)...)
}
