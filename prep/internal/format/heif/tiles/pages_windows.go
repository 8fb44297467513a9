package tiles

import (
	"unsafe"

	"golang.org/x/sys/windows"
)

// reserve takes addresses, and no memory yet.
func reserve(size int) ([]byte, error) {
	address, err := windows.VirtualAlloc(0, uintptr(size), windows.MEM_RESERVE, windows.PAGE_NOACCESS)
	if err != nil {
		return nil, err
	}
	return unsafe.Slice((*byte)(unsafe.Add(nil, address)), size), nil
}

func commit(pages []byte) error {
	_, err := windows.VirtualAlloc(addressOf(pages), uintptr(len(pages)), windows.MEM_COMMIT, windows.PAGE_READWRITE)
	return err
}

func release(pages []byte) {
	_ = windows.VirtualFree(addressOf(pages), 0, windows.MEM_RELEASE) // it fails only for what reserve did not give
}

func addressOf(pages []byte) uintptr { return uintptr(unsafe.Pointer(unsafe.SliceData(pages))) }
