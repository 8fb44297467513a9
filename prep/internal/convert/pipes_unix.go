//go:build unix

package convert

import (
	"os"
	"os/exec"
)

// passPipes gives a browser the pipes as its descriptors 3 and 4.
func passPipes(cmd *exec.Cmd, commands, answers *os.File) {
	cmd.ExtraFiles = []*os.File{commands, answers}
}
