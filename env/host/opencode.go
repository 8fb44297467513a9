package host

import (
	"path/filepath"
	"slices"
	"strings"
)

// opencodeRule is one pattern of a permission, in which * stands for any text.
type opencodeRule struct {
	verdict  Verdict
	pattern  string
	absolute []string // the pattern from the top of the disk, in each way that it may be meant
}

// opencodePermissions are the rules for opencode's read tool. The last that matches decides.
type opencodePermissions struct {
	read, external []opencodeRule
	worktree       []string // the spellings of what read's patterns start from
	inside         []string // the folders that are not external
}

var opencodeDefaults = []opencodeRule{
	{verdict: Ask, pattern: "*.env"}, {verdict: Ask, pattern: "*.env.*"}, {verdict: Allow, pattern: "*.env.example"},
}

func opencodeRules(r *reader) (all Rules) {
	folder := r.Cwd
	if len(r.Roots) > 0 {
		folder = r.Roots[0]
	}
	project, inRepository := upToRepository(folder)
	p := opencodePermissions{inside: spellings(folder)}
	if len(project) > 0 {
		p.worktree = spellings(project[len(project)-1])
	}
	if inRepository {
		p.inside = append(p.inside, p.worktree...)
	}
	for _, settings := range readOpencodeConfig(r, project) {
		all = append(all, p.with(r.Home, settings))
	}
	return all
}

func (p opencodePermissions) with(home string, settings []setting) opencodePermissions {
	p.read = slices.Clone(opencodeDefaults)
	for _, permission := range settings {
		isRead, isExternal := wildcard(permission.key, "read"), wildcard(permission.key, "external_directory")
		if !isRead && !isExternal {
			continue
		}
		for _, e := range permission.entries() {
			rule := p.newRule(home, e)
			if isRead {
				p.read = append(p.read, rule)
			}
			if isExternal {
				p.external = append(p.external, rule)
			}
		}
	}
	return p
}

func (p opencodePermissions) newRule(home string, e setting) opencodeRule {
	rule := opencodeRule{verdict: actions[e.action], pattern: strings.ReplaceAll(e.key, `\`, "/")}
	if first, rest, _ := strings.Cut(rule.pattern, "/"); first == "~" || first == "$HOME" {
		rule.pattern = filepath.ToSlash(join(home, rest))
	}
	meant := []string{rule.pattern}
	if !filepath.IsAbs(rule.pattern) {
		meant = nil
		// Outside a repository opencode starts from the top of the disk, but a user who denies means the project.
		if rule.verdict != Allow && !strings.HasPrefix(rule.pattern, "*") {
			for _, folder := range distinct(p.inside...) {
				meant = append(meant, filepath.ToSlash(join(folder, rule.pattern)))
			}
		}
	}
	for _, pattern := range meant {
		rule.absolute = append(rule.absolute, pattern)
		fixed := fixedPart(pattern)
		if target := filepath.ToSlash(followed(fixed)); target != "" && target != fixed {
			rule.absolute = append(rule.absolute, target+pattern[len(fixed):])
		}
	}
	return rule
}

func (p opencodePermissions) judge(path string, isFolder bool) (v Verdict) {
	relative, isInside := path, false
	for _, worktree := range slices.Backward(p.worktree) {
		if rel, err := filepath.Rel(worktree, path); err == nil && !filepath.IsLocal(relative) {
			relative = rel
		}
	}
	for _, folder := range p.inside {
		_, ok := below(asOnDisk(folder), asOnDisk(path))
		_, isAbove := below(asOnDisk(path), asOnDisk(folder))
		isInside = isInside || ok || isAbove
	}
	listing := filepath.Join(filepath.Dir(path), "*") // what opencode checks for a file outside
	if isFolder {
		listing = path
	}
	// A disk that ignores case must not undo a denial, nor another widen an allowance.
	for _, form := range []func(string) string{strings.Clone, fold} {
		v = max(v, lastMatch(p.read, form, relative, path, isFolder))
		// Asking about what is outside is left to the caller, which knows what the user has opened.
		if !isInside && lastMatch(p.external, form, listing, listing, isFolder) == Deny {
			return Deny
		}
	}
	return v
}

// lastMatch gives a folder the mildest verdict that a path in it may get.
func lastMatch(rules []opencodeRule, form func(string) string, relative, absolute string, isFolder bool) Verdict {
	matches := func(pattern, path string) bool {
		if path = filepath.ToSlash(path); !isFolder {
			return wildcard(form(pattern), form(path))
		}
		return strings.HasSuffix(pattern, "*") && wildcard(form(pattern), form(strings.TrimPrefix(path+"/", "./")))
	}
	mildest := Deny
	for _, rule := range slices.Backward(rules) {
		if matches(rule.pattern, relative) ||
			slices.ContainsFunc(rule.absolute, func(pattern string) bool { return matches(pattern, absolute) }) {
			return min(mildest, rule.verdict)
		}
		if isFolder {
			mildest = min(mildest, rule.verdict)
		}
	}
	return Allow
}
