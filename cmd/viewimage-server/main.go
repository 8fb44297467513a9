// Command viewimage-server lets AI agents look at image files. It is an MCP
// server on stdio, with a few subcommands for people.
package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"runtime/debug"
	"sync"
	"syscall"
	"time"

	"viewimage/prep"
)

// version is set by the release build.
var version string

// usageError is a mistake in the command line or the config file.
type usageError struct{ error }

func usage(format string, args ...any) error { return usageError{fmt.Errorf(format, args...)} }

// errReported is a failure that has been printed already.
var errReported = errors.New("failed")

// errDifferent ends a comparison that was asked to tell its verdict by the exit status.
var errDifferent = errors.New("different")

// stuckAfter is how long a signal waits for an orderly end. A log line on a
// stderr that nobody reads would block that for ever.
const stuckAfter = 10 * time.Second

func main() {
	prep.TakeOverIfWorker()
	// With a handler, a closed stdout is a write error instead of a kill.
	signal.Notify(make(chan os.Signal, 1), syscall.SIGPIPE)
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	context.AfterFunc(ctx, func() {
		time.Sleep(stuckAfter)
		os.Exit(1)
	})
	err := run(ctx, os.Args[1:])
	stop()
	if stdout.err != nil {
		err = stdout.err
	}
	if err == nil {
		return
	}
	if errors.Is(err, errDifferent) {
		os.Exit(3)
	}
	if !errors.Is(err, errReported) {
		fmt.Fprintln(os.Stderr, "viewimage-server:", printable(err.Error()))
	}
	if errors.As(err, new(usageError)) {
		os.Exit(2)
	}
	os.Exit(1)
}

func run(ctx context.Context, args []string) error {
	in, err := parseCommandLine(args)
	switch {
	case err != nil:
		return err
	case in.help:
		fmt.Fprint(stdout, help(in.command))
		return nil
	case in.version:
		fmt.Fprintln(stdout, "viewimage-server", buildVersion())
		return nil
	}
	if in.command.name != "" && !signal.Ignored(syscall.SIGHUP) { // to the server it means reload
		var stop func()
		ctx, stop = signal.NotifyContext(ctx, syscall.SIGHUP)
		defer stop()
	}
	var sweep sync.WaitGroup // beside the work, so that no answer waits for it
	sweep.Go(prep.SweepCopies)
	defer sweep.Wait()
	return in.command.run(ctx, in)
}

func buildVersion() string {
	if info, ok := debug.ReadBuildInfo(); version == "" && ok {
		return info.Main.Version
	}
	return version
}
