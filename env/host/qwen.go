package host

import (
	"cmp"
	"slices"
)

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
		s.Permissions.Deny = slices.Concat(s.Permissions.Deny, s.Tools.Exclude, s.Tools.Disabled)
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
		s := r.familySettings(file)
		add(file, s)
		ignored.names = append(ignored.names, s.Context.FileFiltering.Qwen...)
	}
	return append(all, ignored.rules(r)...)
}
