package needs

import (
	"slices"
	"strings"
)

var (
	variables = []string{
		"PATH", "HOME", "USER", "LOGNAME", "PWD", "TMPDIR", "TZ", "TZDIR", "LANG", "LANGUAGE", "LOCPATH",
		"LOCALE_ARCHIVE", "LD_LIBRARY_PATH", "LIBHEIF_PLUGIN_PATH", "CHROME_CONFIG_HOME",
		"XDG_DATA_HOME", "XDG_DATA_DIRS", "XDG_CONFIG_HOME", "XDG_CACHE_HOME", "OMP_THREAD_LIMIT", "TESSDATA_PREFIX",
	}
	variablePrefixes = []string{"LC_", "FONTCONFIG_"}
)

// Variable reports whether a program gets NAME=VALUE from the environment. Any other could be a secret.
func Variable(assignment string) bool {
	name, _, _ := strings.Cut(assignment, "=")
	return slices.Contains(variables, name) ||
		slices.ContainsFunc(variablePrefixes, func(prefix string) bool { return strings.HasPrefix(name, prefix) })
}
