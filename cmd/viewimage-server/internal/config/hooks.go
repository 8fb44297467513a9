package config

import (
	"cmp"
	"fmt"

	"viewimage/handler"
)

type hook struct {
	Event        string   `toml:"event,omitempty"`
	Command      []string `toml:"command,omitempty"`
	Timeout      string   `toml:"timeout,omitempty"`
	OnError      string   `toml:"on_error,omitempty"`
	IncludeImage bool     `toml:"include_image,omitempty"`
}

func (o *options) setHooks(h *handler.Settings) error {
	for i, given := range o.Hooks {
		prefix := fmt.Sprintf("hooks.%d.", i)
		if !namesProgram(given.Command) {
			return bad(prefix+"command", "must name a program")
		}
		made := handler.Hook{
			Event: given.Event, Command: given.Command, AllowOnError: given.OnError == "allow",
			IncludeImage: given.IncludeImage,
		}
		err := cmp.Or(
			oneOf(prefix+"event", given.Event, handler.PreToolUse, handler.PostToolUse),
			oneOf(prefix+"on_error", cmp.Or(given.OnError, "block"), "block", "allow"),
			parseDuration(prefix+"timeout", cmp.Or(given.Timeout, "10s"), &made.Timeout),
		)
		if err != nil {
			return err
		}
		h.Hooks = append(h.Hooks, made)
	}
	return nil
}
