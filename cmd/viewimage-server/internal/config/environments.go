package config

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"github.com/bmatcuk/doublestar/v4"

	"viewimage/env"
	"viewimage/handler"
)

type environment struct {
	ID    string   `toml:"id,omitempty"`
	SSH   *string  `toml:"ssh,omitempty"`
	SFTP  []string `toml:"sftp,omitempty"`
	Exec  []string `toml:"exec,omitempty"`
	Cwd   string   `toml:"cwd,omitempty"`
	Roots []string `toml:"roots,omitempty"`
	Deny  []string `toml:"deny,omitempty"`

	flag string // the --env that it came from, if any
}

const localID = "local"

var (
	validID = regexp.MustCompile(`^[A-Za-z0-9_-]+$`)
	// A leading hyphen would be taken for an option.
	validHost = regexp.MustCompile(`^[^-\s/][^\s/]*$`)
)

func (e environment) local() bool { return e.SSH == nil && e.SFTP == nil && e.Exec == nil }

// parseEnvironment reads the value of --env.
func parseEnvironment(flag string) (environment, error) {
	id, where, _ := strings.Cut(flag, "=")
	e := environment{ID: id, flag: flag}
	scheme, rest, isURL := strings.Cut(where, "://")
	host, folder, hasFolder := strings.Cut(rest, "/")
	if e.Cwd = folder; hasFolder && !strings.HasPrefix(folder, "~") {
		e.Cwd = "/" + folder
	}
	switch {
	case !isURL && where != "", scheme == "file":
		e.Cwd = absoluteFolder(".", where)
	case scheme == "ssh" && validHost.MatchString(host):
		e.SSH = &host
	case scheme == "docker" && validHost.MatchString(host):
		e.Exec = []string{"docker", "exec", host}
	default:
		return e, bad("env", "must be ID=DIR, ID=ssh://[user@]host[:port]/dir or ID=docker://container/dir, not %q",
			flag)
	}
	return e, nil
}

func (o *options) setEnvironments(h *handler.Settings) error {
	all := slices.Clone(o.Environments)
	for _, flag := range o.envFlags {
		e, err := parseEnvironment(flag)
		if err != nil {
			return err
		}
		all = append(all, e)
	}
	cwd := absoluteFolder(".", cmp.Or(o.Cwd, os.Getenv("CLAUDE_PROJECT_DIR"), "."))
	machine := env.Rules{Base: cwd, Deny: slices.Concat(o.Deny, o.denyFlags)}
	for _, root := range o.Roots {
		machine.Roots = append(machine.Roots, absoluteFolder(".", root))
	}
	err := cmp.Or(validRoots("roots", o.Roots), validGlobs("deny", o.Deny), validGlobs("--deny", o.denyFlags),
		validFolders("allow", o.Allow), validFolders("--allow", o.allowFlags))
	if err != nil {
		return err
	}
	if !o.NoLocal {
		local := env.Config{ID: localID, Cwd: cwd, HostCwd: o.Cwd == "", Rules: []env.Rules{machine}, Scoped: true}
		for _, folder := range slices.Concat(o.Allow, o.allowFlags) {
			local.Allow = append(local.Allow, absoluteFolder(".", folder))
		}
		h.Environments = []env.Config{local}
	}
	for i, e := range all {
		if err := e.validate(fmt.Sprintf("environments.%d.", i), h.Environments); err != nil {
			return err
		}
		h.Environments = append(h.Environments, e.config(machine))
	}
	return o.putPrimaryFirst(h)
}

func (e environment) config(machine env.Rules) env.Config {
	c := env.Config{
		ID: e.ID, Cwd: e.Cwd, SFTP: e.SFTP, Exec: e.Exec, Rules: []env.Rules{{Roots: e.Roots, Deny: e.Deny}},
	}
	if e.SSH != nil {
		c.SSH = *e.SSH
	}
	if e.local() {
		if e.Roots == nil {
			c.Rules[0].Roots = []string{e.Cwd}
		}
		// The machine's relative globs hold from both folders.
		c.Rules = append(c.Rules, machine, env.Rules{Deny: machine.Deny})
	}
	return c
}

func (e environment) validate(prefix string, earlier []env.Config) error {
	wrong := func(key, format string, args ...any) error {
		if e.flag != "" {
			return bad("env", "%q: %s %s", e.flag, key, fmt.Sprintf(format, args...))
		}
		return bad(prefix+key, format, args...)
	}
	switch {
	case !validID.MatchString(e.ID) || len(e.ID) > 64:
		return wrong("id", "must be 1 to 64 letters, digits, hyphens or underscores, not %q", e.ID)
	case slices.ContainsFunc(earlier, func(c env.Config) bool { return c.ID == e.ID }):
		return wrong("id", "%q is taken", e.ID)
	case e.SSH != nil && (e.SFTP != nil || e.Exec != nil), e.SFTP != nil && e.Exec != nil:
		return wrong("id", "%q may have only one of ssh, sftp and exec", e.ID)
	case e.SSH != nil && !validHost.MatchString(*e.SSH):
		return wrong("ssh", "must be [user@]host[:port], not %q", *e.SSH)
	case e.SFTP != nil && !namesProgram(e.SFTP):
		return wrong("sftp", "must name a program")
	case e.Exec != nil && !namesProgram(e.Exec):
		return wrong("exec", "must name a program")
	case e.Exec != nil && strings.TrimSuffix(filepath.Base(e.Exec[0]), ".exe") == "ssh":
		return wrong("exec", "cannot be ssh, which would give paths to a shell; use the ssh key")
	case e.SFTP != nil && slices.ContainsFunc(slices.Concat(e.Roots, e.Deny, []string{e.Cwd}), startsAtHome):
		return wrong("sftp", "cannot tell where ~ is; write the folder out")
	case e.local() && e.Cwd == "":
		return wrong("cwd", "is needed for a local folder")
	}
	return cmp.Or(validRoots(prefix+"roots", e.Roots), validGlobs(prefix+"deny", e.Deny))
}

func startsAtHome(path string) bool { return path == "~" || strings.HasPrefix(path, "~/") }

func namesProgram(argv []string) bool { return len(argv) > 0 && argv[0] != "" }

// validRoots refuses what could be meant as "nothing" or as "everything".
func validRoots(key string, roots []string) error {
	if roots != nil && len(roots) == 0 {
		roots = []string{""}
	}
	return validFolders(key, roots)
}

func validFolders(key string, folders []string) error {
	if slices.Contains(folders, "") {
		return bad(key, "cannot be empty; name a folder, or leave it out")
	}
	return nil
}

func validGlobs(key string, globs []string) error {
	for _, glob := range globs {
		if glob == "" || !doublestar.ValidatePattern(filepath.ToSlash(glob)) {
			return bad(key, "has the invalid glob %q", glob)
		}
		if strings.ContainsFunc(glob, unicode.IsControl) { // as in "C:\temp", which would deny nothing
			return bad(key, "has a control character in %q"+backslashAdvice, glob)
		}
	}
	return nil
}

func (o *options) putPrimaryFirst(h *handler.Settings) error {
	if o.Primary == "" || o.Primary == localID && o.NoLocal {
		return nil
	}
	i := slices.IndexFunc(h.Environments, func(c env.Config) bool { return c.ID == o.Primary })
	if i < 0 {
		return bad("primary", "%q is not an environment", o.Primary)
	}
	h.Environments = slices.Concat(h.Environments[i:i+1], h.Environments[:i], h.Environments[i+1:])
	return nil
}
