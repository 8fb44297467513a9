// Package handler takes one tool call through its steps, and knows no protocol. Its three parts are below it: open
// finds the files, schedule says when the call may work, and wording says all that a model reads.
package handler

import (
	"log/slog"
	"slices"

	"viewimage/env"
	"viewimage/env/host"
	"viewimage/handler/internal/schedule"
	"viewimage/handler/internal/wording"
	"viewimage/prep"
	"viewimage/schema"
)

// Handler runs calls under one set of settings. It is safe for concurrent use.
type Handler struct {
	settings     Settings
	environments []*env.Environment
	queues       map[route]schedule.Queue
	preparer     *prep.Preparer
	voice        wording.Voice

	hookGate, historyGate *schedule.Gate
}

const hookSlots = 32

// New returns a Handler. It opens nothing until a call needs it.
func New(settings Settings) *Handler {
	if settings.Logger == nil {
		settings.Logger = slog.New(slog.DiscardHandler)
	}
	h := &Handler{
		settings: settings, queues: map[route]schedule.Queue{}, preparer: prep.New(settings.CacheBytes),
		hookGate: schedule.NewGate(hookSlots), historyGate: schedule.NewGate(schedule.CallSlots()),
	}
	h.voice = wording.Voice{
		Tools:            settings.tools(),
		ManyEnvironments: len(settings.Environments) > 1,
		Timeout:          settings.Timeout,
	}
	for _, config := range settings.Environments {
		h.environments = append(h.environments, env.New(config))
		for _, other := range settings.Environments {
			h.queues[route{config.ID, other.ID}] = schedule.NewQueue()
		}
	}
	return h
}

// Close ends the programs that the handler started. No call may be running.
func (h *Handler) Close() {
	for _, e := range h.environments {
		e.Close()
	}
	h.preparer.Close()
}

// HostConnected starts, in the background, what later calls would wait for.
func (h *Handler) HostConnected() { h.preparer.CompileAhead() }

// Registration is the handler's part of what the tool list depends on.
func (h *Handler) Registration() schema.Settings {
	s := schema.Settings{
		Tools:   h.settings.tools(),
		Detail:  h.settings.OriginalDetail && !h.settings.unified(),
		Unified: h.settings.unified(),
	}
	for _, e := range h.environments {
		s.Environments = append(s.Environments, e.ID())
	}
	return s
}

// NeedsRoots reports whether the folders of this host have a bearing on what it may read.
func (h *Handler) NeedsRoots(caller host.Host) bool {
	return slices.ContainsFunc(h.settings.Environments, func(c env.Config) bool {
		return c.Scoped && (!c.HasRoots() || caller.Guarded() != "")
	})
}

// environment finds one by its id; nil means the primary one.
func (c *call) environment(id *string) (*env.Environment, error) {
	i := slices.IndexFunc(c.environments, func(e *env.Environment) bool { return id == nil || e.ID() == *id })
	if i < 0 {
		return nil, wording.UnknownEnvironment(*id, c.Registration().Environments)
	}
	return c.environments[i].Within(c.sandbox, c.Scope), nil
}
