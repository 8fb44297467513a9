package convert

import (
	"fmt"
	"os"
	"os/exec"
	"syscall"
)

// passPipes names the pipes to a browser by their handles, since Windows has no descriptors to inherit.
func passPipes(cmd *exec.Cmd, commands, answers *os.File) {
	handles := []syscall.Handle{syscall.Handle(commands.Fd()), syscall.Handle(answers.Fd())}
	cmd.SysProcAttr.AdditionalInheritedHandles = handles
	cmd.Args = append(cmd.Args, fmt.Sprintf("--remote-debugging-io-pipes=%d,%d", handles[0], handles[1]))
}
