package host

import (
	"cmp"
	"os"
	"slices"
	"strings"
)

func geminiHome(p Place) string {
	return join(cmp.Or(p.variable("GEMINI_CLI_HOME"), p.Home), ".gemini")
}

// inGeminiScratch goes by the file in which each scratch folder names its project.
func inGeminiScratch(p Place, path string) bool {
	for _, home := range spellings(geminiHome(p)) {
		if rest, ok := below(asOnDisk(join(home, "tmp")), asOnDisk(path)); ok && rest != "" {
			name, _, _ := strings.Cut(rest, "/")
			owner, _ := readText(join(home, "tmp", name, ".project_root")) // without it, the folder is not ours
			return slices.ContainsFunc(spellings(p.Cwd), func(project string) bool {
				return asOnDisk(project) == asOnDisk(strings.TrimSpace(owner))
			})
		}
	}
	return false
}

// geminiBuiltIn is what Gemini CLI refuses in any project.
var geminiBuiltIn = []string{
	".git", "node_modules", "gha-creds-*.json", ".env", ".env.*", "!.env.{example,sample,template,dist}",
}

func geminiRules(r *reader) (all Rules) {
	for _, folder := range r.folders() {
		all = append(all, newPatternList(folder, Deny, parsePatterns(geminiBuiltIn)))
	}
	ignored := ignoreFiles{names: []string{".geminiignore"}}
	system := bySystem("/etc/gemini-cli", "/Library/Application Support/GeminiCli", `C:\ProgramData\gemini-cli`)
	flags := flagsOf("gemini")
	given := flags.list("--policy", "--admin-policy")
	mode, respectsGit := "default", true
	files := familyFiles(r.Place, "GEMINI_CLI", system, geminiHome(r.Place), ".gemini")
	for _, file := range slices.Concat(files[1:], files[:1]) {
		s := r.familySettings(file)
		if namesReadTool(s.Tools.Exclude) || s.Tools.Core != nil && !namesReadTool(s.Tools.Core) {
			all = append(all, everywhere(Deny))
		}
		ignored.names = append(ignored.names, s.Context.FileFiltering.Gemini...)
		given = slices.Concat(given, s.AdminPolicyPaths, s.PolicyPaths)
		mode, respectsGit = cmp.Or(s.General.Mode, mode), *cmp.Or(s.Context.FileFiltering.Git, &respectsGit)
	}
	for _, folder := range geminiExtensions(r) {
		var manifest struct{ ExcludeTools []string }
		file := join(folder, "gemini-extension.json")
		if r.decode(file, r.text(file), &manifest); namesReadTool(manifest.ExcludeTools) {
			all = append(all, everywhere(Deny))
		}
		given = append(given, join(folder, "policies"))
	}
	if flags.each("--yolo", "-y") != nil {
		mode = "yolo"
	}
	// A call does not say in which mode it is made, so the usual one and that of the start both count.
	mode = strings.Replace(cmp.Or(flags.value("--approval-mode"), mode), "auto_edit", "autoEdit", 1)
	for _, mode := range distinct("default", mode) {
		for _, path := range given { // a project may name these, so they must not outrank the user's denials
			all = append(all, readPolicies(r, mode, r.resolve(r.Cwd, path)))
		}
		all = append(all, readPolicies(r, mode, join(system, "policies"), join(geminiHome(r.Place), "policies")))
	}
	if respectsGit {
		all = append(all, gitIgnores(r, ignored)...)
	}
	return append(all, ignored.rules(r)...)
}

// geminiExtensions are the folders of all that are installed, since they can only narrow.
func geminiExtensions(r *reader) (folders []string) {
	top := join(geminiHome(r.Place), "extensions")
	entries, _ := os.ReadDir(top) // without it there are none
	for _, e := range entries {
		var installed struct{ Type, Source string }
		file := join(top, e.Name(), ".gemini-extension-install.json")
		if r.decode(file, r.text(file), &installed); installed.Type == "link" {
			folders = append(folders, r.resolve(top, installed.Source))
		}
		folders = append(folders, join(top, e.Name()))
	}
	return folders
}

// gitIgnores are those of Git, out of which the host's own ignore files may let a path.
func gitIgnores(r *reader, own ignoreFiles) (all Rules) {
	for _, folder := range r.folders() {
		if _, inRepository := upToRepository(folder); !inRepository {
			continue
		}
		var last []pattern
		for _, name := range own.names {
			last = append(last, own.patterns(r, folder, r.resolve(folder, name))...)
		}
		excluded := own.patterns(&reader{}, folder, join(folder, ".git", "info", "exclude"))
		all = append(all, newNestedIgnores(".gitignore", folder, excluded, last))
	}
	return all
}
