package host

import (
	"errors"
	"unsafe"

	"golang.org/x/sys/windows"
	"golang.org/x/sys/windows/registry"
)

// describeProcess gives nothing for a process that has ended or is hidden.
func describeProcess(id int) (line commandLine, parent int) {
	process, err := windows.OpenProcess(windows.PROCESS_QUERY_LIMITED_INFORMATION, false, uint32(id))
	if err != nil {
		return nil, 0
	}
	defer func() { _ = windows.CloseHandle(process) }()
	var basic windows.PROCESS_BASIC_INFORMATION
	_ = windows.NtQueryInformationProcess(process, windows.ProcessBasicInformation,
		unsafe.Pointer(&basic), uint32(unsafe.Sizeof(basic)), nil)
	text := new(struct {
		windows.NTUnicodeString
		room [1 << 15]uint16
	})
	if windows.NtQueryInformationProcess(process, windows.ProcessCommandLineInformation,
		unsafe.Pointer(text), uint32(unsafe.Sizeof(*text)), nil) == nil {
		line, _ = windows.DecomposeCommandLine(text.String())
	}
	return line, int(basic.InheritedFromUniqueProcessId)
}

// registryTexts gives a value of the machine and of the user, where they have it.
func (r *reader) registryTexts(path, name string) (texts []string) {
	for _, top := range []registry.Key{registry.LOCAL_MACHINE, registry.CURRENT_USER} {
		key, err := registry.OpenKey(top, path, registry.QUERY_VALUE)
		if err == nil {
			var text string
			text, _, err = key.GetStringValue(name)
			texts, err = append(texts, text), errors.Join(err, key.Close())
		}
		if err != nil {
			r.failUnlessMissing(path, err)
		}
	}
	return texts
}
