// Package worker runs a [Module] in a child process of this same binary, because WebAssembly cannot be cancelled and
// keeps its memory. It knows no format.
//
// The parent's side is in pool.go, process.go and exchange.go, and the child's in serve.go.
package worker

import "context"

// Module is a decoder that answers a Q with an R. Both cross a pipe as gob. Its functions run in the worker, which must
// have been given the module by [TakeOver].
type Module[Q, R any] struct {
	Name   string
	Load   func() error // called before the first request, and off the call's clock
	Answer func(q Q, parent *Parent) (R, error)
	Kept   func() []string // the [Exchange.Key] of each file that it holds open; may be nil
}

// Ask has one of the pool's workers answer a request. If a read of the file fails, Ask returns that very error.
func (m Module[Q, R]) Ask(ctx context.Context, pool *Pool, q Q, e Exchange) (R, error) {
	var r R
	w, err := pool.acquire(ctx, m.Name, e.Key)
	if err != nil {
		return r, err
	}
	defer pool.release(w)
	err = w.ask(ctx, request{Module: m.Name}, &exchange{Exchange: e, question: q, answer: &r})
	return r, err
}

// AnyModule is a [Module] of any types.
type AnyModule interface {
	name() string
	kept() []string
	serve(q request, parent *Parent) (answer any, err error)
}

func (m Module[Q, R]) name() string { return m.Name }

func (m Module[Q, R]) kept() []string {
	if m.Kept == nil {
		return nil
	}
	return m.Kept()
}

func (m Module[Q, R]) serve(q request, parent *Parent) (any, error) {
	if q.Load {
		return nil, m.Load()
	}
	var question Q
	if err := parent.pipe.decoder.Decode(&question); err != nil {
		return nil, err
	}
	return m.Answer(question, parent)
}
