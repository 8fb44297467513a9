package web

import (
	"context"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	"viewimage/prep/internal/browser"
)

const (
	mermaidAddress = "/~mermaid.js"
	mermaidFile    = "mermaid/dist/mermaid.min.js"
)

// mermaid is the project's copy of that library, or else the user's, or nil.
func (s *site) mermaid(ctx context.Context) *browser.File {
	// pnpm keeps it in a folder whose name starts with a dot.
	isMermaid := func(target string) bool { return strings.HasSuffix(target, "/"+mermaidFile) }
	for _, name := range s.upwards("node_modules/" + mermaidFile) {
		if data, err := s.project.Read(ctx, name, maxFileBytes, isMermaid); err == nil {
			return fileOf(name, data)
		}
	}
	for _, folder := range globalModules() {
		for _, within := range []string{"", "@mermaid-js/mermaid-cli/node_modules"} {
			if data, err := os.ReadFile(filepath.Join(folder, within, mermaidFile)); err == nil {
				return fileOf(mermaidFile, data)
			}
		}
	}
	return nil
}

// globalModules are the folders on this machine where "npm install -g" may have put a package. They hold installed
// software, and so are not the read policy's concern.
func globalModules() []string {
	home, _ := os.UserHomeDir() // without one, its prefixes are not absolute
	prefixes := []string{
		os.Getenv("npm_config_prefix"), os.Getenv("NPM_CONFIG_PREFIX"), filepath.Join(os.Getenv("AppData"), "npm"),
		filepath.Join(home, ".npm-global"), filepath.Join(home, ".local"), "/usr/local", "/opt/homebrew",
	}
	if node, err := exec.LookPath("node"); err == nil {
		prefixes = append(prefixes, filepath.Dir(filepath.Dir(node)))
	}
	var folders []string
	for _, prefix := range prefixes {
		if filepath.IsAbs(prefix) {
			folders = append(
				folders,
				filepath.Join(prefix, "lib", "node_modules"),
				filepath.Join(prefix, "node_modules"),
			)
		}
	}
	return folders
}
