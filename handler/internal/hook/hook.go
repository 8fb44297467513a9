// Package hook runs one hook program, and reads its verdict.
package hook

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os/exec"
	"slices"
	"time"

	"viewimage/env/child"
)

// Verdict is what a hook asks for.
type Verdict struct {
	Block   bool
	Reason  string
	Input   json.RawMessage // arguments that replace the call's, if not nil
	Context string
}

const (
	blockStatus = 2
	maxOutput   = 1 << 20
	noReason    = "the hook gave no reason"
)

// Run gives input to a program. Its error means that the hook itself failed.
func Run(ctx context.Context, argv []string, timeout time.Duration, input []byte) (Verdict, error) {
	ctx, cancel := context.WithTimeout(ctx, timeout)
	defer cancel()
	var message child.Message
	out := child.Output{Limit: maxOutput}
	cmd := child.Command(ctx, argv...)
	cmd.Stdin, cmd.Stdout, cmd.Stderr = bytes.NewReader(input), &out, &message
	err := cmd.Run()
	exit, exited := errors.AsType[*exec.ExitError](err)
	switch {
	case err == nil:
		return parse(out.Data)
	case ctx.Err() != nil:
		return Verdict{}, fmt.Errorf("timed out after %s", timeout)
	case exited && exit.ExitCode() == blockStatus:
		return Verdict{Block: true, Reason: cmp.Or(message.String(), noReason)}, nil
	case out.Full:
		return Verdict{}, fmt.Errorf("printed over %d MiB", maxOutput>>20)
	case message.String() != "":
		return Verdict{}, fmt.Errorf("failed (%w): %s", err, message.String())
	}
	return Verdict{}, fmt.Errorf("failed (%w)", err)
}

type answer struct {
	Decision   string `json:"decision"`
	Reason     string `json:"reason"`
	Continue   *bool  `json:"continue"`
	StopReason string `json:"stopReason"`
	Quiet      bool   `json:"suppressOutput"` // Codex's hooks may set these two
	Message    string `json:"systemMessage"`
	Specific   struct {
		Event    string           `json:"hookEventName"`
		Decision string           `json:"permissionDecision"`
		Reason   string           `json:"permissionDecisionReason"`
		Input    *json.RawMessage `json:"updatedInput"`
		Context  string           `json:"additionalContext"`
	} `json:"hookSpecificOutput"`
}

func parse(output []byte) (Verdict, error) {
	output = bytes.TrimSpace(bytes.TrimPrefix(output, []byte("\ufeff")))
	if len(output) == 0 {
		return Verdict{}, nil
	}
	var a answer
	decoder := json.NewDecoder(bytes.NewReader(output))
	decoder.DisallowUnknownFields() // a misspelt denial must not let a call through
	if output[0] != '{' || decoder.Decode(&a) != nil || decoder.InputOffset() < int64(len(output)) {
		return Verdict{}, errors.New("printed something that is not a hook's JSON answer")
	}
	v := Verdict{Context: a.Specific.Context}
	switch {
	case a.Decision == "block", a.Specific.Decision == "deny", a.Continue != nil && !*a.Continue:
		v.Block, v.Reason = true, cmp.Or(a.Specific.Reason, a.Reason, a.StopReason, noReason)
	case !slices.Contains([]string{"", "approve", "allow"}, a.Decision),
		a.Specific.Decision != "" && a.Specific.Decision != "allow":
		return Verdict{}, fmt.Errorf("gave the unknown decision %.100q", a.Decision+a.Specific.Decision)
	case a.Specific.Input != nil:
		v.Input = *a.Specific.Input
	}
	return v, nil
}
