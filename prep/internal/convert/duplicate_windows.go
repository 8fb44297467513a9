package convert

import "os"

// duplicate gives nil, since a program cannot be handed an open file here.
func duplicate(*os.File) *os.File { return nil }
