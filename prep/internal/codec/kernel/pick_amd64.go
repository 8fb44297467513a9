//go:build !noasm

package kernel

import "golang.org/x/sys/cpu"

var useAVX2, hasBMI2 = cpu.X86.HasAVX2, cpu.X86.HasBMI2

const useNEON = false
