// Package env reads files from the folders and machines where an agent works, under a policy.
package env

import (
	"context"
	"slices"
	"sync/atomic"
)

// Config describes an environment. With none of SSH, SFTP and Exec, it is a
// folder on this machine.
type Config struct {
	ID string
	// Cwd is the base of relative paths. A local one is absolute. A remote one
	// may start with ~, or be relative to where a session starts.
	Cwd     string
	HostCwd bool // a Sandbox's working directory replaces Cwd

	// Scoped binds the environment, which is on this machine, by the [Scope] of each call that has one. Where Rules
	// have roots, they replace the scope's folders. Allow adds to those folders.
	Scoped bool
	Allow  []string

	SSH  string   // [user@]host[:port]
	SFTP []string // a program that speaks SFTP on its stdin and stdout
	Exec []string // a prefix that runs the arguments after it

	Rules []Rules // each must allow a read
}

// Rules are a read policy. A root or glob may be a file URL. While one cannot be understood, each read fails.
type Rules struct {
	Roots []string // the folders that may be read; none means all
	Deny  []string // globs
	Base  string   // of relative roots and globs, if not the environment's Cwd
}

// Local reports whether the environment is a folder on this machine.
func (c Config) Local() bool { return c.SSH == "" && c.SFTP == nil && c.Exec == nil }

// HasRoots reports whether reads are confined to named folders.
func (c Config) HasRoots() bool {
	return slices.ContainsFunc(c.Rules, func(r Rules) bool { return len(r.Roots) > 0 })
}

// files is one kind of environment. It knows no policy.
type files interface {
	// folders says where a session starts, and what ~ stands for.
	folders(ctx context.Context) (start, home string, err error)
	// syntax is sure only once folders has succeeded.
	syntax() syntax
	// follow resolves the links in each path, whether or not it exists.
	follow(ctx context.Context, paths []string) ([]string, error)
	// open is told if path is free of links, and must stay so.
	open(ctx context.Context, path string, followed bool) (*Blob, error)
	list(ctx context.Context, folder string, followed bool) (names []string, err error)
	// scan returns the contents of each folder of the request.
	scan(ctx context.Context, request scan) ([]contents, error)
	close()
}

// Environment is one folder or machine to read from. It is safe for concurrent use.
type Environment struct {
	config   Config
	files    files
	resolved *atomic.Pointer[resolvedConfig]
	sandbox  *Sandbox
	scope    *Scope
}

// New returns the environment that config describes. A remote one connects
// when it is first used.
func New(config Config) *Environment {
	e := &Environment{config: config, resolved: new(atomic.Pointer[resolvedConfig])}
	switch {
	case config.SSH != "":
		e.files = newSFTPFiles(sshCommand(config.SSH))
	case config.SFTP != nil:
		e.files = newSFTPFiles(config.SFTP)
	case config.Exec != nil:
		e.files = execFiles{config.Exec}
	default:
		e.files = localFiles{}
		// Now, before a root can be swapped for a link. A failure shows at each read.
		_, _ = e.resolveConfig(context.Background())
	}
	return e
}

// Within returns the environment as one call sees it. Either bound may be nil. A sandbox binds every environment on
// this machine, and a scope only one that is [Config.Scoped], where no sandbox's rules take its place.
func (e *Environment) Within(sandbox *Sandbox, scope *Scope) *Environment {
	narrowed := *e
	if e.config.Local() {
		narrowed.sandbox = sandbox
	}
	if e.config.Scoped && (sandbox == nil || sandbox.isSilent) {
		narrowed.scope = scope
	}
	return &narrowed
}

func (e *Environment) syntax() syntax { return e.files.syntax() }

// Close ends the environment's programs. No call may be running.
func (e *Environment) Close() { e.files.close() }

// ID is the name that callers know the environment by.
func (e *Environment) ID() string { return e.config.ID }

// Cwd is the base of relative paths, as far as it is known without connecting.
func (e *Environment) Cwd() string {
	if e.config.HostCwd && e.sandbox != nil && e.sandbox.cwd != "" {
		return e.sandbox.cwd
	}
	if s := e.resolved.Load(); s != nil {
		return s.cwd
	}
	return e.config.Cwd
}
