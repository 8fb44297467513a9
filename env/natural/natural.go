// Package natural orders names as people do, with 2 before 10.
package natural

import "strings"

// Key sorts by the value of numbers, ignores case, and keeps the files of a folder together.
func Key(name string) string {
	const digits = "0123456789"
	var key []byte
	for rest := strings.ReplaceAll(strings.ToLower(name), "/", "\x00"); rest != ""; {
		after := strings.TrimLeft(rest, digits)
		if len(after) == len(rest) {
			key, rest = append(key, rest[0]), rest[1:]
			continue
		}
		number := strings.TrimLeft(rest[:len(rest)-len(after)], "0")
		key = append(key, '0', byte(min(len(number), 255)))
		key, rest = append(key, number...), after
	}
	return string(key)
}
