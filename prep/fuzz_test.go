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
	options := Options{Budget: Budget{40, 100, 8}, MaxBytes: 1 << 20, MaxPixels: 1 << 18}
	f.Fuzz(func(t *testing.T, data []byte) {
		ctx, cancel := context.WithCancel(t.Context())
		defer cancel()
		ctx = admit.With(ctx, refuseCostly{cancel})
		// Not through Prepare, which would hide a panic.
		_ = New(0).withDocument(ctx, document.InMemory(data), options, func(doc *document.Document) error {
			m, err := New(0).onePage(ctx, nil, doc, options, Inspection{})
			if err == nil && !options.budget().Holds(m.Size) {
				t.Errorf("the size is %v", m.Size)
			}
			return err
		})
	})
}
