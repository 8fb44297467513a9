package main

import (
	"context"
	"fmt"
	"log/slog"
	"os"
	"os/signal"
	"syscall"

	"golang.org/x/term"

	"viewimage/schema"
	"viewimage/server"
)

const terminalHint = `viewimage-server is waiting for JSON-RPC (MCP) requests on stdin, one to a line.
An agent host normally starts it. To try a file, run: viewimage-server view PATH
Ctrl-D or Ctrl-C ends it; --help says more.
`

func serve(ctx context.Context, in *invocation) error {
	hangups := make(chan os.Signal, 1)
	signal.Notify(hangups, syscall.SIGHUP)
	c, err := in.load()
	if err != nil {
		return err
	}
	if term.IsTerminal(int(os.Stdin.Fd())) {
		fmt.Fprint(os.Stderr, terminalHint)
	}
	s := server.New(c.Server)
	go in.reloadOn(hangups, s, c.Server.Handler.Logger)
	return s.Serve(ctx, os.Stdin, os.Stdout)
}

func (in *invocation) reloadOn(signals <-chan os.Signal, s *server.Server, logger *slog.Logger) {
	for range signals {
		c, err := in.load()
		if err != nil {
			logger.Error("cannot reload; the old settings stay", "error", err)
			continue
		}
		s.Reload(c.Server)
		logger = c.Server.Handler.Logger
		logger.Info("reloaded the settings")
	}
}

func printSchema(_ context.Context, in *invocation) error {
	c, err := in.load()
	if err != nil {
		return err
	}
	return printJSON(struct {
		Tools []schema.Tool `json:"tools"`
	}{server.New(c.Server).Tools()})
}
