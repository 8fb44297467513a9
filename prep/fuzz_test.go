package prep

import (
	"context"
	"testing"

	"viewimage/prep/internal/admit"
	"viewimage/prep/internal/document"
	"viewimage/prep/internal/testkit"
)

// refuseCostly ends a call that would start a program. Those formats' parsers have fuzzers of their own.
type refuseCostly struct{ end func() }

func (r refuseCostly) Costly()       { r.end() }
func (refuseCostly) Waiting() func() { return func() {} }

// FuzzPrepare takes each format that is decoded in this process through the whole pipeline.
func FuzzPrepare(f *testing.F) {
	for _, file := range testkit.Fixtures("[qpf]*.*") {
		f.Add(file)
	}
	options := Options{
		Limits:    Limits{Budget: Budget{Side: 40, Patches: 100, PatchSide: 8}, MaxBytes: 1 << 20},
		MaxPixels: 1 << 18,
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		ctx, cancel := context.WithCancel(t.Context())
		defer cancel()
		ctx = admit.With(ctx, refuseCostly{cancel})
		// Not through Inspect, which would hide a panic.
		m, err := New(0).inspect(ctx, located{blob: document.InMemory(data)}, options, Inspection{})
		if err == nil && !options.Budget.Holds(m.Size) {
			t.Errorf("the size is %v, want one within %v", m.Size, options.Budget)
		}
	})
}
