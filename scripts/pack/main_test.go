package main

import (
	"os"
	"path/filepath"
	"testing"
)

func TestCleanRemovesOnlyPackages(t *testing.T) {
	r := release{project: project{Name: "server"}, output: t.TempDir()}
	stays := map[string]bool{
		"server_linux_amd64.mcpb": false, "server_darwin_arm64.tar.gz": false, "server_windows_amd64.zip": false,
		"npm/server-0.0.9.tgz": false, "npm/server-win32-x64-0.0.9.tgz": false,
		"server_notes/plan.txt": true, "server_backup.zip": true, "npm/server-plugin-1.0.0.tgz": true,
	}
	for name := range stays {
		path := filepath.Join(r.output, name)
		if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(path, nil, plain); err != nil {
			t.Fatal(err)
		}
	}
	if err := r.clean(); err != nil {
		t.Fatal(err)
	}
	for name, want := range stays {
		if _, err := os.Stat(filepath.Join(r.output, name)); (err == nil) != want {
			t.Errorf("%s: got that it stays: %v, want %v", name, err == nil, want)
		}
	}
}
