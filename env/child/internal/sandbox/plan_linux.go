package sandbox

import (
	"bytes"
	"encoding/base64"
	"encoding/gob"
	"os"
	"slices"
	"strconv"
	"strings"
)

// plan is what the launcher is told.
type plan struct {
	Rules
	Program    string // "" only tries the namespaces
	ExtraFiles int
	NewRoot    bool // it is in new namespaces
}

// maxPart keeps a variable under the kernel's limit of 128 KiB, which a long list of fonts would pass.
const maxPart = 64 << 10

func planVariable(part int) string { return "VIEWIMAGE_SANDBOX_PLAN_" + strconv.Itoa(part) }

func (p plan) variables() (assignments []string) {
	var encoded bytes.Buffer
	_ = gob.NewEncoder(&encoded).Encode(p) // plain data always encodes
	for part := range slices.Chunk(base64.StdEncoding.AppendEncode(nil, encoded.Bytes()), maxPart) {
		assignments = append(assignments, planVariable(len(assignments))+"="+string(part))
	}
	return assignments
}

// takePlan removes the plan from the environment.
func takePlan() (p plan, err error) {
	var text string
	for part := 0; os.Getenv(planVariable(part)) != ""; part++ {
		text += os.Getenv(planVariable(part))
		_ = os.Unsetenv(planVariable(part))
	}
	err = gob.NewDecoder(base64.NewDecoder(base64.StdEncoding, strings.NewReader(text))).Decode(&p)
	return p, err
}
