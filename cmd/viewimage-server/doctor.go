package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os/exec"
	"runtime"
	"strings"
	"time"

	"viewimage/env"
	"viewimage/handler"
	"viewimage/prep"
	"viewimage/server"
)

// report prints findings, and remembers if any was a fault.
type report struct{ failed bool }

func (r *report) line(verdict, format string, args ...any) {
	r.failed = r.failed || verdict == "FAIL"
	fmt.Fprintf(stdout, "  %-7s %s\n", verdict, printable(fmt.Sprintf(format, args...)))
}

func doctor(ctx context.Context, in *invocation) error {
	c, err := in.load()
	if err != nil {
		return err
	}
	fmt.Fprintf(stdout, "viewimage-server %s, %s/%s\nKernels: %s\n",
		buildVersion(), runtime.GOOS, runtime.GOARCH, prep.Kernels())
	fmt.Fprintf(stdout, "\nSettings (config file: %s)\n", printable(cmp.Or(c.File, "none")))
	printEach("  ", strings.Split(strings.TrimSpace(c.Text()), "\n"))

	var r report
	settings := c.Server.Handler
	fmt.Fprintln(stdout, "\nTools")
	r.checkTools(c.Server)
	fmt.Fprintln(stdout, "\nEnvironments")
	for _, config := range settings.Environments {
		r.checkEnvironment(ctx, config, min(settings.Timeout, 20*time.Second))
	}
	printReadable(settings.Environments)
	r.checkHooks(settings.Hooks)
	if settings.Clipboard {
		r.checkClipboard()
	}
	r.checkPDFCache()
	r.checkPrograms()
	r.checkLanguages(ctx, settings.OCRLanguages)
	if r.failed {
		return errors.New("some checks failed")
	}
	return nil
}

func (r *report) checkClipboard() {
	fmt.Fprintln(stdout, "\nClipboard (found, not read)")
	if path, err := handler.ClipboardProgram(); err == nil {
		r.line("ok", "%s", path)
	} else {
		r.line("FAIL", "%v", err)
	}
}

func (r *report) checkPDFCache() {
	fmt.Fprintln(stdout, "\nPDF cache")
	state, err := prep.CheckPDFCache()
	if err == nil {
		r.line("ok", "%s", state)
		return
	}
	r.line("slow", "it cannot be used: %v", err)
	r.line("", "PDFs still open, but the first after each pause takes seconds. "+
		"Make the user's cache folder writable, with 24 MiB free.")
}

func (r *report) checkTools(settings server.Settings) {
	tools := server.New(settings).Tools()
	for _, tool := range tools {
		r.line("ok", "%s", tool.Name)
	}
	switch h := settings.Handler; {
	case len(tools) > 0:
	case len(h.Tools) == 0:
		r.line("none", "--tools switches them all off")
	case len(h.Environments) == 0:
		r.line("FAIL", "there is no environment: drop --no-local, or add one with --env")
	default:
		r.line("FAIL", "a reviewer session needs view_image, and roots in every environment: "+
			"add --root, or roots in the config file")
	}
}

func (r *report) checkEnvironment(ctx context.Context, config env.Config, timeout time.Duration) {
	ctx, cancel := context.WithTimeout(ctx, timeout)
	defer cancel()
	e := env.New(config)
	defer e.Close()
	switch err := e.Check(ctx); {
	case err == nil:
		r.line("ok", "%s: %s", config.ID, e.Cwd())
	case errors.Is(err, env.ErrDenied):
		r.line("ok", "%s: %s, which the read policy does not allow as a whole, "+
			"so relative paths may be refused", config.ID, e.Cwd())
	default:
		r.line("FAIL", "%s: %v", config.ID, err)
		r.line("", "%s", remedy(config))
	}
}

func remedy(config env.Config) string {
	switch {
	case config.SSH != "":
		return "Check that the folders exist, and that ssh reaches " + config.SSH +
			" with no prompt: accept its host key, and load your key into the agent."
	case config.Local():
		return "Create the folder, or correct cwd or roots."
	}
	return "Check that the folders exist, and that the command works by hand; " +
		"a container must be running, and have sh."
}

func (r *report) checkHooks(hooks []handler.Hook) {
	if len(hooks) > 0 {
		fmt.Fprintln(stdout, "\nHooks (found, not run)")
	}
	for _, hook := range hooks {
		if path, err := exec.LookPath(hook.Command[0]); err == nil {
			r.line("ok", "%s: %s", hook.Event, path)
		} else {
			r.line("FAIL", "%s: %v; correct its command, or make the file executable", hook.Event, err)
		}
	}
}
