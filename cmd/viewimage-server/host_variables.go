package main

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"viewimage/handler"
)

// programVariables are the variables by which a program finds its agent, daemon or cluster.
var programVariables = map[string][]string{
	"ssh":     {"SSH_AUTH_SOCK"},
	"docker":  {"DOCKER_HOST", "DOCKER_CONTEXT", "DOCKER_CONFIG", "DOCKER_CERT_PATH", "DOCKER_TLS_VERIFY"},
	"kubectl": {"KUBECONFIG"},
}

// displayVariables are those by which a clipboard's program finds the desktop.
var displayVariables = []string{"DISPLAY", "WAYLAND_DISPLAY", "XAUTHORITY", "XDG_RUNTIME_DIR"}

func neededVariables(settings handler.Settings) []string {
	var names []string
	if settings.Clipboard {
		names = append(names, displayVariables...)
	}
	for _, e := range settings.Environments {
		if e.SSH != "" {
			names = append(names, programVariables["ssh"]...)
		}
		for _, word := range slices.Concat(e.Exec, e.SFTP) {
			names = append(names, programVariables[strings.TrimSuffix(filepath.Base(word), ".exe")]...)
		}
	}
	slices.Sort(names)
	return slices.Compact(names)
}

// passVariables returns what the host's entry needs to hand the named variables on. It never holds their values.
func (h host) passVariables(names []string) string {
	if h.variableList != "" && len(names) > 0 {
		return fmt.Sprintf(h.variableList, asJSON(names))
	}
	references := map[string]string{}
	for _, name := range names {
		// A host may pass a reference to an unset variable as it stands.
		if h.reference != "" && os.Getenv(name) != "" {
			references[name] = fmt.Sprintf(h.reference, name)
		}
	}
	if len(references) == 0 {
		return ""
	}
	return fmt.Sprintf(`, "env": %s`, asJSON(references))
}
