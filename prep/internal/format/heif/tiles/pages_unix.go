//go:build unix

package tiles

import "golang.org/x/sys/unix"

// reserve takes addresses, and no memory yet.
func reserve(size int) ([]byte, error) {
	pages, err := unix.Mmap(-1, 0, size, unix.PROT_NONE, unix.MAP_PRIVATE|unix.MAP_ANON)
	if err == nil {
		preferHugePages(pages)
	}
	return pages, err
}

func commit(pages []byte) error { return unix.Mprotect(pages, unix.PROT_READ|unix.PROT_WRITE) }

func release(pages []byte) {
	_ = unix.Munmap(pages) // it fails only for what reserve did not give
}
