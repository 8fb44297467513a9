package tiles

import "golang.org/x/sys/unix"

// preferHugePages spares the page faults that otherwise take a tenth of a large picture's time.
func preferHugePages(pages []byte) {
	_ = unix.Madvise(pages, unix.MADV_HUGEPAGE) // the kernel may have none
}
