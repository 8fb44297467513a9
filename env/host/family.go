package host

import (
	"cmp"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"viewimage/env/lazy"
)

// familySettings has what guards files in the settings of Gemini CLI, and of Qwen Code, which descends from it.
type familySettings struct {
	Permissions permissions `json:"permissions"`
	Tools       struct {
		Exclude  []string `json:"exclude"`
		Disabled []string `json:"disabled"`
		Core     []string `json:"core"` // if it is given, the only ones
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

// familySettings fills in the variables of each path and rule, as those hosts do.
func (r *reader) familySettings(file string) (s familySettings) {
	r.decode(file, r.text(file), &s)
	filters, expand := s.Context.FileFiltering, func(typed string) string { return r.expand(file, typed) }
	for _, list := range [][]string{
		s.Permissions.Deny, s.Permissions.Ask, s.Tools.Exclude, s.Tools.Disabled, s.Tools.Core,
		filters.Gemini, filters.Qwen, s.PolicyPaths, s.AdminPolicyPaths,
	} {
		for i, text := range list {
			if tool, _, isRule := strings.Cut(text, "("); isRule && !namesReadTool([]string{tool}) {
				continue // a shell command's variables are its own
			}
			list[i] = familyVariable().ReplaceAllStringFunc(text, expand)
		}
	}
	return s
}

var familyVariable = lazy.Regexp(`\$\w+|\$\{\w+(:-[^}]*)?\}`)

// expand leaves a name in lower case that is not set, since web frameworks name folders so.
func (r *reader) expand(file, typed string) string {
	name, otherwise, hasDefault := strings.Cut(strings.TrimSuffix(strings.TrimLeft(typed, "${"), "}"), ":-")
	switch value, isSet := os.LookupEnv(name); {
	case isSet:
		return value
	case hasDefault:
		return otherwise
	case name == strings.ToUpper(name) && name != strings.ToLower(name):
		r.fail(file, "a rule or a path has a variable that the host did not pass on")
	}
	return typed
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
