package sandbox

import (
	"runtime"
	"unsafe"

	"golang.org/x/net/bpf"
	"golang.org/x/sys/unix"
)

// architecture is seccomp's name for ours, or 0 for one that has other ways to make a socket.
func architecture() uint32 {
	switch runtime.GOARCH {
	case "amd64":
		return unix.AUDIT_ARCH_X86_64
	case "arm64":
		return unix.AUDIT_ARCH_AARCH64
	}
	return 0
}

func hasSeccomp() bool {
	action := uint32(unix.SECCOMP_RET_ERRNO)
	_, _, errno := unix.Syscall(unix.SYS_SECCOMP, unix.SECCOMP_GET_ACTION_AVAIL, 0, uintptr(unsafe.Pointer(&action)))
	return errno == 0 && architecture() != 0
}

// refuseSockets stands in for namespaces, on this thread. It leaves only Unix sockets that need a connection to send,
// and refuses to connect them. So a program can still listen, and talk to its children over a pair.
func refuseSockets() error {
	const (
		callAt, architectureAt, familyAt, typeAt = 0, 4, 16, 24 // in struct seccomp_data
		firstX32Call, typeMask                   = 0x40000000, 0xf
	)
	load := func(offset uint32) bpf.Instruction { return bpf.LoadAbsolute{Off: offset, Size: 4} }
	skipIf := func(test bpf.JumpTest, value uint32) bpf.Instruction {
		return bpf.JumpIf{Cond: test, Val: value, SkipTrue: 1}
	}
	allow := bpf.RetConstant{Val: unix.SECCOMP_RET_ALLOW}
	refuse := bpf.RetConstant{Val: unix.SECCOMP_RET_ERRNO | uint32(unix.EACCES)}
	filter, err := bpf.Assemble([]bpf.Instruction{
		load(architectureAt),
		skipIf(bpf.JumpEqual, architecture()), refuse,
		load(callAt),
		skipIf(bpf.JumpLessThan, firstX32Call), refuse,
		skipIf(bpf.JumpNotEqual, unix.SYS_CONNECT), refuse,
		skipIf(bpf.JumpNotEqual, unix.SYS_IO_URING_SETUP), refuse, // which can do the same
		bpf.JumpIf{Cond: bpf.JumpEqual, Val: unix.SYS_SOCKET, SkipTrue: 2},
		skipIf(bpf.JumpEqual, unix.SYS_SOCKETPAIR), allow,
		load(familyAt),
		skipIf(bpf.JumpEqual, unix.AF_UNIX), refuse,
		load(typeAt), bpf.ALUOpConstant{Op: bpf.ALUOpAnd, Val: typeMask},
		skipIf(bpf.JumpNotEqual, unix.SOCK_STREAM), allow,
		skipIf(bpf.JumpNotEqual, unix.SOCK_SEQPACKET), allow,
		refuse,
	})
	if err != nil {
		return err
	}
	program := unix.SockFprog{Len: uint16(len(filter)), Filter: (*unix.SockFilter)(unsafe.Pointer(&filter[0]))}
	_, _, errno := unix.Syscall(unix.SYS_SECCOMP, unix.SECCOMP_SET_MODE_FILTER, 0, uintptr(unsafe.Pointer(&program)))
	if errno != 0 {
		return errno
	}
	return nil
}
