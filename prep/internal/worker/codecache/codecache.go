// Package codecache keeps the machine code of WebAssembly libraries between runs, in the user's cache folder.
package codecache

import (
	"fmt"
	"os"
	"runtime"
)

// Key says whose code it is.
type Key struct {
	Name    string
	Modules []string // those that the code depends on, by the last part of their paths
}

// Advice is for a user whose machine could not compile a library.
const Advice = "Free some memory, check that this system lets programs run the code they compile, and try again."

// Threads is how many a compile should use. Each adds to its memory.
func Threads() int { return min(runtime.GOMAXPROCS(0), 4) }

// Through calls compile with a folder that is sound, or else empty and this process's to fill. If that fails, it calls
// compile with "", so no fault of the cache makes it fail.
func Through[T any](key Key, compile func(folder string) (T, error)) (T, error) {
	if f, err := key.find(); err == nil {
		if compiled, err := compileIn(f, compile); err == nil {
			return compiled, nil
		}
	}
	return compile("")
}

func compileIn[T any](f folder, compile func(folder string) (T, error)) (compiled T, err error) {
	if f.sound() {
		return compile(f.codeFolder())
	}
	unlock, err := f.lock()
	if err != nil {
		return compiled, err
	}
	if f.sound() { // another process has filled it meanwhile
		unlock()
		return compile(f.codeFolder())
	}
	defer unlock()
	if err := f.clear(); err != nil {
		return compiled, err
	}
	if compiled, err = compile(f.codeFolder()); err == nil {
		f.recordChecksum()
	}
	return compiled, err
}

// Unfilled reports whether the cache has never been filled, and could be.
func (k Key) Unfilled() bool {
	f, err := k.find()
	if err != nil {
		return false
	}
	_, err = os.Stat(f.checksumFile())
	return err != nil && f.checkRoom() == nil
}

// Check describes the cache, whose first user is named. It fails if every new worker will have to compile.
func Check(key Key, user string) (state string, err error) {
	f, err := key.find()
	if err != nil {
		return "", err
	}
	if f.sound() {
		return fmt.Sprintf("%s is ready", f), nil
	}
	if err := f.checkRoom(); err != nil {
		return "", err
	}
	if _, err := os.Stat(f.checksumFile()); err == nil {
		return fmt.Sprintf("%s is damaged, and the next %s rebuilds it", f, user), nil
	}
	return fmt.Sprintf("%s is empty, and the first %s fills it", f, user), nil
}
