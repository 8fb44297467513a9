//go:build unix

package child

import (
	"context"
	"io"
	"os"
	"os/exec"
	"testing"
	"time"
)

func TestNothingOutlivesACommand(t *testing.T) {
	if _, err := exec.LookPath("sh"); err != nil {
		t.Skip("needs the program sh")
	}
	for script, cancelled := range map[string]bool{"sleep 600 & echo": false, "sleep 600 & echo; wait": true} {
		r, w, err := os.Pipe()
		if err != nil {
			t.Fatal(err)
		}
		ctx, cancel := context.WithCancel(t.Context())
		cmd := Command(ctx, "sh", "-c", script)
		cmd.Stdout = w
		if err := cmd.Start(); err != nil {
			t.Fatal(err)
		}
		w.Close()
		_ = r.SetReadDeadline(time.Now().Add(time.Minute)) // it only turns a hang into a failure
		if _, err := r.Read(make([]byte, 1)); err != nil {
			t.Fatal(err)
		}
		if cancelled {
			cancel()
		}
		if err := cmd.Wait(); (err != nil) != cancelled {
			t.Errorf("%q ended with %v", script, err)
		}
		// The pipe ends once no process holds it.
		if _, err := io.ReadAll(r); err != nil {
			t.Errorf("%q left a process: %v", script, err)
		}
		cancel()
		r.Close()
	}
}
