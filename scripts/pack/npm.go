package main

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"slices"
)

const projectFile = "scripts/npm/package.json"

// project is what [projectFile] says, and every package repeats.
type project struct {
	Name        string `json:"name"`
	Version     string `json:"version"`
	Description string `json:"description"`
	Private     bool   `json:"private,omitempty"` // npm refuses to publish
	License     string `json:"license,omitempty"`
	Author      string `json:"author,omitempty"`
	Homepage    string `json:"homepage,omitempty"`
	Repository  string `json:"repository,omitempty"`
}

type npmManifest struct {
	project
	Bin                  map[string]string `json:"bin,omitempty"`
	OptionalDependencies map[string]string `json:"optionalDependencies,omitempty"`
	OS                   []string          `json:"os,omitempty"`
	CPU                  []string          `json:"cpu,omitempty"`
	PreferUnplugged      bool              `json:"preferUnplugged,omitempty"` // or Yarn keeps the binary zipped
}

func readProject() (p project, err error) {
	data, err := os.ReadFile(projectFile)
	if err != nil {
		return p, err
	}
	decoder := json.NewDecoder(bytes.NewReader(data))
	decoder.DisallowUnknownFields()
	if err := decoder.Decode(&p); err != nil {
		return p, fmt.Errorf("%s: %w", projectFile, err)
	}
	return p, nil
}

var nodeWords = map[string]string{"windows": "win32", "amd64": "x64"}

func inNode(goWord string) string { return cmp.Or(nodeWords[goWord], goWord) }

// binaryPackage is the name that launcher.js looks for.
func (r release) binaryPackage(s system) string {
	return r.Name + "-" + inNode(s.os) + "-" + inNode(s.arch)
}

func (r release) writeBinaryPackage(s system, binary file) error {
	m := npmManifest{
		project: r.project, OS: []string{inNode(s.os)}, CPU: []string{inNode(s.arch)}, PreferUnplugged: true,
	}
	m.Name = r.binaryPackage(s)
	return r.writeNPM(m, binary)
}

// writeLauncherPackage depends only on what was built, so that npm looks for nothing else.
func (r release) writeLauncherPackage(systems []system) error {
	m := npmManifest{
		project: r.project, Bin: map[string]string{r.Name: "launcher.js"}, OptionalDependencies: map[string]string{},
	}
	for _, s := range systems {
		m.OptionalDependencies[r.binaryPackage(s)] = r.Version
	}
	launcher, err := os.ReadFile("scripts/npm/launcher.js")
	if err != nil {
		return err
	}
	return r.writeNPM(m, append([]file{{"launcher.js", launcher, executable}}, r.manual...)...)
}

func (r release) writeNPM(m npmManifest, files ...file) error {
	return writeTarball(filepath.Join(r.output, "npm", m.Name+"-"+m.Version+".tgz"), "package/",
		slices.Concat([]file{jsonFile("package.json", m)}, files, r.legal))
}
