package heif

import (
	"os"
	"path/filepath"
	"testing"

	"viewimage/prep/internal/testkit"
)

func TestSoundCodedDataPasses(t *testing.T) {
	for _, folder := range []string{"corpus/heic", "corpus/avif"} {
		for _, path := range testkit.Must(filepath.Glob(filepath.Join(testkit.Shared(t, folder), "*"))) {
			if err := openEveryPage(t.Context(), testkit.Must(os.ReadFile(path))); err != nil {
				t.Errorf("%s: %v", path, err)
			}
		}
	}
}
