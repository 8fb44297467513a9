package child

import "golang.org/x/sys/windows"

// LowerPriority makes a program that has started give way to others, if the system allows it.
func (c *Cmd) LowerPriority() {
	_ = c.Process.WithHandle(func(handle uintptr) {
		_ = windows.SetPriorityClass(windows.Handle(handle), windows.BELOW_NORMAL_PRIORITY_CLASS)
	})
}
