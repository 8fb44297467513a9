package child

import "context"

// Limits describes a program that parses hostile files. Beyond these it may read only installed software and the files
// that it inherits open. It gets no network, and only harmless variables. Its time is that of its context.
type Limits struct {
	Read   []string // files and folders
	Write  []string // folders, which it may read too
	Memory int64    // in bytes, with all that it starts; 0 is no limit

	Fonts       bool // it reads the user's fonts
	SocketInTmp bool // it makes a socket in /tmp, whatever TMPDIR says
	OwnSandbox  bool // it builds a sandbox of its own, which ours must leave room for
}

// Confined is for a program that is held to limits, as far as the system can. See [Holds].
func Confined(ctx context.Context, limits Limits, argv ...string) *Cmd {
	cmd := Command(ctx, argv...)
	cmd.limits = &limits
	return cmd
}

// Protection is what the system enforces of a program's [Limits].
type Protection struct {
	Files   bool // it reads and writes only what it was given
	Network bool // it reaches no address, and none of the user's Unix sockets
	Memory  bool

	Means string // what enforces that, or why nothing does
}
