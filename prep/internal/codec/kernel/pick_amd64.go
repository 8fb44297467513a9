//go:build !noasm

package kernel

import "golang.org/x/sys/cpu"

var useAVX2 = cpu.X86.HasAVX2

const useNEON = false
