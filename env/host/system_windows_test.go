package host

import (
	"slices"
	"testing"

	"golang.org/x/sys/windows/registry"
)

func TestTheRegistryIsRead(t *testing.T) {
	const path = `SOFTWARE\viewimage-test`
	key, _, err := registry.CreateKey(registry.CURRENT_USER, path, registry.SET_VALUE)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _, _ = key.Close(), registry.DeleteKey(registry.CURRENT_USER, path) })
	if err := key.SetStringValue("Settings", "{}"); err != nil {
		t.Fatal(err)
	}
	var r reader
	if got := r.registryTexts(path, "Settings"); !slices.Equal(got, []string{"{}"}) || r.err != nil {
		t.Errorf("got %q and %v, want the user's value alone", got, r.err)
	}
}
