package scratch

import (
	"os"
	"path/filepath"
)

// heldFile cannot be removed while a process has it open.
const heldFile = ".held"

func hold(path string) (*os.File, error) { return os.Create(filepath.Join(path, heldFile)) }

func removeIfAbandoned(path string) {
	if os.Remove(filepath.Join(path, heldFile)) == nil {
		_ = os.RemoveAll(path) // nothing more can be done
	}
}
