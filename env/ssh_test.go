package env

import (
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

func TestSSHOverridesWhatCouldEndTheUsersSessions(t *testing.T) {
	if _, err := exec.LookPath("ssh"); err != nil {
		t.Skip("needs the program ssh")
	}
	config := filepath.Join(t.TempDir(), "config")
	own := "ForwardAgent yes\nForwardX11 yes\nPermitLocalCommand yes\nControlMaster auto\n"
	if err := os.WriteFile(config, []byte(own), 0o600); err != nil {
		t.Fatal(err)
	}
	// -G prints the settings in force, and connects to nothing.
	arguments := slices.Concat([]string{"-G", "-F", config}, sshCommand("localhost")[1:])
	out, err := exec.Command("ssh", arguments...).Output()
	if err != nil {
		t.Fatal(err)
	}
	for _, want := range []string{
		"forwardagent no", "forwardx11 no", "permitlocalcommand no", "controlmaster false", "clearallforwardings yes",
	} {
		if !strings.Contains(string(out), want) {
			t.Errorf("want %q in:\n%s", want, out)
		}
	}
}
