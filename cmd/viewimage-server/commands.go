package main

import (
	"context"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/spf13/pflag"

	"viewimage/cmd/viewimage-server/internal/config"
)

type command struct {
	name     string
	operands []string
	summary  string
	flags    func(*pflag.FlagSet, *invocation) // its own, if any
	run      func(context.Context, *invocation) error
}

// serveIn is for hosts that give a list of folders as bare arguments, as those of MCP bundles do.
const serveIn = "serve-in"

var commands = []command{
	{"", nil, "serve on stdin and stdout", nil, serve},
	{serveIn, []string{"DIR..."}, "serve, with each DIR as a --root", nil, serve},
	{"view", []string{"PATH"}, "say what the model would get for a file; - is stdin", viewFlags, view},
	{"compare", []string{"BEFORE", "AFTER"}, "say what changed between two files", compareFlags, compare},
	{"read", []string{"PATH"}, "print or search the text of a document", readFlags, read},
	{"schema", nil, "print the tool list for these settings", nil, printSchema},
	{"config", []string{"HOST"}, "print the snippet that registers the server in a host", nil, printHostConfig},
	{"doctor", nil, "check settings, environments and converters", nil, doctor},
}

// invocation is a parsed command line.
type invocation struct {
	command       command
	operands      []string
	settings      *config.Flags
	help, version bool

	flags *pflag.FlagSet

	output, environment, password string
	json                          bool
	view                          viewOptions
	compare                       compareOptions
	read                          readOptions
}

func parseCommandLine(args []string) (*invocation, error) {
	// Settings may stand before the subcommand, so it is found with them parsed.
	probe, _ := newFlagSet(commands[0])
	probe.SetInterspersed(false)
	if err := probe.Parse(args); err != nil {
		return nil, usage("%w; see --help", err)
	}
	i := slices.IndexFunc(commands, func(c command) bool { return c.name == probe.Arg(0) })
	if i < 0 {
		return nil, usage("unknown command %q; see --help", probe.Arg(0))
	}
	flags, in := newFlagSet(commands[i])
	if err := flags.Parse(args); err != nil {
		return nil, usage("%w; see --help", err)
	}
	in.operands = flags.Args()[min(1, flags.NArg()):]
	if in.command.name == serveIn && len(in.operands) > 0 {
		for _, folder := range in.operands {
			_ = flags.Set("root", folder) // it takes any string
		}
		in.settings.DefaultCwd = in.operands[0] // such a host starts us in a folder that may not be read
		in.command, in.operands = commands[0], nil
	}
	if len(in.operands) != len(in.command.operands) && !in.help && !in.version {
		return nil, usage("usage: %s; see --help", in.command.synopsis())
	}
	return in, nil
}

func newFlagSet(c command) (*pflag.FlagSet, *invocation) {
	flags := pflag.NewFlagSet("", pflag.ContinueOnError)
	flags.SetOutput(io.Discard)
	flags.SortFlags = false
	in := &invocation{command: c, flags: flags}
	if c.flags != nil {
		c.flags(flags, in)
	}
	in.settings = config.AddFlags(flags)
	flags.BoolVarP(&in.help, "help", "h", false, "print this help")
	flags.BoolVar(&in.version, "version", false, "print the version")
	return flags, in
}

// load reads the config file, and lays the flags over it.
func (in *invocation) load() (config.Config, error) {
	c, err := in.settings.Load()
	if err != nil {
		return c, usageError{err}
	}
	c.Server.Version = buildVersion()
	return c, nil
}

func (c command) synopsis() string {
	return strings.Join(strings.Fields("viewimage-server "+c.name+" "+strings.Join(c.operands, " ")+" [flags]"), " ")
}

func help(chosen command) string {
	var out strings.Builder
	out.WriteString("viewimage-server lets AI agents look at anything that holds a picture, over MCP on stdio.\n")
	out.WriteString("\nUsage:\n")
	for _, c := range commands {
		if chosen.name == "" || chosen.name == c.name {
			fmt.Fprintf(&out, "  %-46s %s\n", c.synopsis(), c.summary)
		}
	}
	if chosen.name == "" || chosen.name == "config" {
		fmt.Fprintf(&out, "\nHosts: %s\n", hostNames())
	}
	flags, _ := newFlagSet(chosen)
	fmt.Fprintf(&out, "\nFlags:\n%s\nA subcommand lists its own flags with --help.\n", flags.FlagUsagesWrapped(100))
	out.WriteString("Exit status: 0 done, 1 failed, 2 bad usage or config, 3 different (compare --exit-code).\n")
	return out.String()
}
