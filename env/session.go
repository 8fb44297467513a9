package env

import (
	"context"
	"errors"
	"io"
	"net"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/pkg/sftp"

	"viewimage/env/child"
)

// sshCommand uses the user's own ssh, and so their keys and config. No path
// meets a shell.
func sshCommand(target string) []string {
	argv := []string{
		"ssh",
		"-o", "BatchMode=yes",
		// As sftp(1) has them. With forwarding or a shared connection, ending ours could end the user's own sessions.
		"-o", "ClearAllForwardings=yes",
		"-o", "ForwardAgent=no",
		"-o", "ForwardX11=no",
		"-o", "PermitLocalCommand=no",
		"-o", "ControlMaster=no",
		"-o", "RemoteCommand=none",
		"-o", "RequestTTY=no",
	}
	at := strings.LastIndex(target, "@") + 1
	user, host := target[:at], target[at:]
	if name, port, err := net.SplitHostPort(host); err == nil {
		argv, host = append(argv, "-p", port), name
	}
	return append(argv, "-s", "--", user+strings.Trim(host, "[]"), "sftp")
}

// session is one run of a program that speaks SFTP.
type session struct {
	ctx      context.Context
	stop     context.CancelCauseFunc
	message  child.Message
	activity activity
	greeting greeting
	users    int // guarded by the sftpFiles

	ready     chan struct{} // closed once client or err is set
	client    *sftp.Client
	err       error
	connected atomic.Bool
	ended     chan struct{}
}

// greeting watches the first byte from the remote. In SFTP it is zero, the top of a packet's length.
type greeting struct {
	first  sync.Once
	isText atomic.Bool
}

func (g *greeting) Write(data []byte) (int, error) {
	if len(data) > 0 {
		g.first.Do(func() { g.isText.Store(data[0] != 0) })
	}
	return len(data), nil
}

func newSession(argv []string, running *sync.WaitGroup) *session {
	s := &session{ready: make(chan struct{}), ended: make(chan struct{})}
	s.ctx, s.stop = context.WithCancelCause(context.Background())
	running.Go(func() {
		defer close(s.ended)
		defer s.stop(nil)
		cmd := child.Command(s.ctx, argv...)
		s.client, s.err = s.connect(cmd)
		s.connected.Store(s.err == nil)
		close(s.ready)
		if cmd.Process != nil {
			_ = cmd.Wait() // its message says more than its status
		}
	})
	return s
}

func (s *session) connect(cmd *child.Cmd) (*sftp.Client, error) {
	cmd.Stderr = &s.message
	in, err := cmd.StdinPipe()
	if err != nil {
		return nil, err
	}
	out, err := cmd.StdoutPipe()
	if err != nil {
		return nil, err
	}
	if err := cmd.Start(); err != nil {
		return nil, err
	}
	// Killing is not enough, if the program has handed its pipe to a daemon.
	context.AfterFunc(s.ctx, func() { out.Close() })
	return sftp.NewClientPipe(io.TeeReader(out, io.MultiWriter(&s.activity, &s.greeting)), in)
}

// runInSession returns when ctx ends, even if the remote hangs.
func runInSession[T any](ctx context.Context, s *session, work func(*sftp.Client) (T, error)) (T, error) {
	var result, none T
	done := make(chan error, 1)
	go func() {
		var err error
		defer func() {
			if recover() != nil { // the library trusts the lengths in a reply
				err = errors.New("it sent a malformed SFTP packet")
			}
			done <- err
		}()
		<-s.ready
		if err = s.err; err == nil {
			result, err = work(s.client)
		}
	}()
	select {
	case err := <-done:
		return result, err
	case <-ctx.Done():
		return none, ctx.Err()
	}
}

func (s *session) responds(ctx context.Context) bool {
	_, err := runInSession(ctx, s, (*sftp.Client).Getwd)
	return err == nil
}

// exitGrace is how long a program that has failed gets to say why.
const exitGrace = 500 * time.Millisecond

// endWithReason ends a session that has failed, and says why it did.
func (s *session) endWithReason(err error) error {
	select {
	case <-s.ended:
	case <-time.After(exitGrace):
	}
	s.stop(nil)
	if errors.Is(context.Cause(s.ctx), context.DeadlineExceeded) {
		return whyUnanswered(s.ctx, &s.activity, &s.message)
	}
	if s.greeting.isText.Load() {
		return errors.New("the remote printed something that is not SFTP; " +
			"a login script must print nothing when there is no terminal")
	}
	if said := s.message.String(); said != "" {
		return errors.New("the connection failed: " + said)
	}
	// Not wrapped: a missing program must not read as a missing file.
	return errors.New("the connection failed: " + err.Error())
}
