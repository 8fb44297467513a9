package purego

import "syscall"

// On Windows the modules call LoadLibrary themselves, so its search is narrowed to the system's own folder.
// Programs that this one starts do not inherit the setting.
func init() {
	const searchSystem32 = 0x800
	setFolders := syscall.NewLazyDLL("kernel32.dll").NewProc("SetDefaultDllDirectories")
	if ok, _, err := setFolders.Call(searchSystem32); ok == 0 {
		panic(err)
	}
}
