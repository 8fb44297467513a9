package env

import (
	"context"
	"os"
	"strings"

	"viewimage/env/child"
	"viewimage/env/fault"
	"viewimage/env/lazy"
)

var (
	shellEscape = lazy.Regexp(`\\([ !"#$&'()*,;<=>?\[\\\]^{|}~` + "`]|[^[:ascii:]])")
	windowsPath = lazy.Regexp(`^(/?[A-Za-z]:[\\/]|\\\\[^\\])`)
)

// Respell undoes the ways in which people give paths: quotes, a terminal's
// backslashes, ~, file URLs, and Windows paths under WSL. It returns a path that
// needs none of that unchanged, and fails for one that cannot work here.
func (e *Environment) Respell(ctx context.Context, given string) (string, error) {
	onWindows := e.syntax().windows
	p, quoted := unquote(strings.TrimSpace(given))
	if fromURL, ok := e.syntax().fileURLPath(p); ok {
		p = escapeRawBytes(fromURL)
	} else if !quoted && !onWindows && !windowsPath().MatchString(p) {
		p = shellEscape().ReplaceAllString(p, "$1")
	}
	switch {
	case windowsPath().MatchString(p) && !onWindows:
		if !e.config.Local() || !underWSL() {
			return "", fault.BadPath.Errorf("it is a Windows path, and this environment is not Windows")
		}
		return fromWindows(ctx, strings.TrimPrefix(p, "/"))
	case strings.HasPrefix(p, "~") && e.config.SFTP == nil:
		if s, err := e.resolveConfig(ctx); err == nil {
			return s.syntax.expand(s.home, p), nil
		}
	}
	return p, nil
}

func unquote(p string) (string, bool) {
	for _, pair := range [][2]string{{`"`, `"`}, {"'", "'"}, {"`", "`"}, {"“", "”"}, {"‘", "’"}} {
		if rest, ok := strings.CutPrefix(p, pair[0]); ok && strings.HasSuffix(rest, pair[1]) {
			// A shell writes a quote inside quotes so.
			return strings.ReplaceAll(strings.TrimSuffix(rest, pair[1]), `'\''`, "'"), true
		}
	}
	return p, false
}

// underWSL also asks the kernel, since hosts may filter the environment.
func underWSL() bool {
	release, _ := os.ReadFile("/proc/sys/kernel/osrelease") // other systems lack it
	return os.Getenv("WSL_DISTRO_NAME") != "" || strings.Contains(strings.ToLower(string(release)), "microsoft")
}

// fromWindows asks wslpath, which knows where the drives are mounted. Without
// it, they are taken to be in the usual place.
func fromWindows(ctx context.Context, p string) (string, error) {
	out := child.Output{Limit: 2 * maxPath}
	cmd := child.Command(ctx, "wslpath", "-u", p) // p starts with a drive or a backslash, so it is no option
	if cmd.Stdout = &out; cmd.Run() == nil && len(out.Data) > 1 {
		return strings.TrimSuffix(string(out.Data), "\n"), nil
	}
	if p[1] != ':' {
		return "", fault.BadPath.Errorf("it is a Windows network path that WSL cannot translate")
	}
	return "/mnt/" + strings.ToLower(p[:1]) + strings.ReplaceAll(p[2:], `\`, "/"), nil
}
