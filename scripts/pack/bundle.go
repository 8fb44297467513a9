package main

import (
	"cmp"
	"slices"
)

// bundleManifest is the manifest.json of an MCP bundle.
type bundleManifest struct {
	ManifestVersion string `json:"manifest_version"`
	Name            string `json:"name"`
	Version         string `json:"version"`
	Description     string `json:"description"`
	License         string `json:"license,omitempty"`
	Homepage        string `json:"homepage,omitempty"`
	Author          struct {
		Name string `json:"name"`
	} `json:"author"`
	Server struct {
		Type       string `json:"type"`
		EntryPoint string `json:"entry_point"`
		Config     struct {
			Command string   `json:"command"`
			Args    []string `json:"args"`
		} `json:"mcp_config"`
	} `json:"server"`
	ToolsGenerated bool `json:"tools_generated"`
	Compatibility  struct {
		Platforms []string `json:"platforms"`
	} `json:"compatibility"`
	UserConfig map[string]bundleSetting `json:"user_config"`
}

type bundleSetting struct {
	Type        string `json:"type"`
	Title       string `json:"title"`
	Description string `json:"description"`
	Multiple    bool   `json:"multiple"`
	Required    bool   `json:"required"`
}

func (r release) writeBundle(s system, binary file) error {
	m := bundleManifest{
		ManifestVersion: "0.3", Name: r.Name, Version: r.Version, Description: r.Description,
		License: r.License, Homepage: r.Homepage, ToolsGenerated: true,
		UserConfig: map[string]bundleSetting{"folders": {
			Type: "directory", Title: "Folders", Multiple: true, Required: true,
			Description: "The agent can look at files in these folders, and nowhere else.",
		}},
	}
	m.Author.Name = cmp.Or(r.Author, r.Name) // the format demands one
	m.Compatibility.Platforms = []string{inNode(s.os)}
	m.Server.Type, m.Server.EntryPoint = "binary", binary.name
	m.Server.Config.Command = "${__dirname}/" + binary.name
	// A host spreads the folders as bare arguments, so it cannot put --root before each.
	m.Server.Config.Args = []string{"serve-in", "--", "${user_config.folders}"}
	return writeZip(r.path(s, ".mcpb"), slices.Concat([]file{jsonFile("manifest.json", m), binary}, r.legal))
}
