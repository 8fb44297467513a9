package env

import (
	"regexp"
	"sync"
)

// lazyRegexp compiles a pattern on its first use, so that starting the server does not pay for it.
func lazyRegexp(pattern string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(pattern) })
}
