package handler

import (
	"context"
	"encoding/base64"
	"encoding/json"
	"fmt"
	"path/filepath"
	"slices"
	"time"

	"viewimage/handler/internal/hook"
	"viewimage/handler/internal/wording"
)

// The events that a Hook can be for.
const (
	PreToolUse  = "PreToolUse"
	PostToolUse = "PostToolUse"
)

// Hook is a program that sees each call, and may block or change it.
type Hook struct {
	Event        string
	Command      []string
	Timeout      time.Duration
	AllowOnError bool
	IncludeImage bool
}

type hookInput struct {
	Event    string          `json:"hook_event_name"`
	Tool     string          `json:"tool_name"`
	Input    json.RawMessage `json:"tool_input"`
	ID       string          `json:"tool_use_id"`
	Cwd      string          `json:"cwd"`
	Response *hookResponse   `json:"tool_response,omitempty"`
}

type hookResponse struct {
	Content []responseItem `json:"content"`
	Meta    Facts          `json:"_meta"`
}

// responseItem is a content item of the Responses API.
type responseItem struct {
	Type     string `json:"type"`
	Text     string `json:"text,omitempty"`
	ImageURL string `json:"image_url,omitempty"`
	Detail   string `json:"detail,omitempty"`
}

// preHooks returns the arguments that the hooks leave.
func (c *call) preHooks(ctx context.Context, arguments json.RawMessage) (json.RawMessage, error) {
	for _, h := range c.hooks(PreToolUse) {
		verdict := c.ask(ctx, h, arguments, nil)
		if verdict.Block && ctx.Err() == nil {
			return nil, wording.BlockedBefore(verdict.Reason, c.Tool)
		}
		if verdict.Input != nil {
			arguments = repaired(verdict.Input, c.argumentType)
		}
	}
	return arguments, ctx.Err()
}

func (c *call) postHooks(ctx context.Context, result Result) error {
	for _, h := range c.hooks(PostToolUse) {
		if verdict := c.ask(ctx, h, c.Arguments, result.forHook(h.IncludeImage)); verdict.Block {
			return wording.BlockedAfter(verdict.Reason)
		}
	}
	return ctx.Err()
}

func (c *call) hooks(event string) []Hook {
	return slices.DeleteFunc(slices.Clone(c.settings.Hooks), func(h Hook) bool { return h.Event != event })
}

func (c *call) ask(ctx context.Context, h Hook, arguments json.RawMessage, response *hookResponse) hook.Verdict {
	if c.hookGate.Enter(ctx) != nil {
		return hook.Verdict{Block: true}
	}
	defer c.hookGate.Leave()
	if len(arguments) == 0 {
		arguments = json.RawMessage("{}")
	}
	input, err := json.Marshal(hookInput{h.Event, c.Tool, arguments, c.ID, c.cwdOf(arguments), response})
	if err != nil {
		return hook.Verdict{Block: true, Reason: "the arguments are not JSON"}
	}
	verdict, err := hook.Run(ctx, h.Command, h.Timeout, append(input, '\n'))
	if err != nil && ctx.Err() == nil {
		c.settings.Logger.Warn("hook failed", "command", h.Command[0], "error", err)
		reason := fmt.Sprintf("the hook %s %v", filepath.Base(h.Command[0]), err)
		verdict = hook.Verdict{Block: !h.AllowOnError, Reason: reason}
	}
	if verdict.Context != "" && !slices.Contains(c.contexts, verdict.Context) {
		c.contexts = append(c.contexts, verdict.Context)
	}
	verdict.Reason = wording.Clip(verdict.Reason, wording.MaxEcho)
	return verdict
}

// cwdOf is the folder that the relative paths in arguments start from.
func (c *call) cwdOf(arguments json.RawMessage) string {
	var fields map[string]json.RawMessage
	var id *string
	if json.Unmarshal(arguments, &fields) == nil && json.Unmarshal(fields["environment_id"], &id) == nil {
		if named, err := c.environment(id); err == nil {
			return named.Cwd()
		}
	}
	primary, _ := c.environment(nil)
	return primary.Cwd()
}

func (r Result) forHook(includeImage bool) *hookResponse {
	response := &hookResponse{Meta: r.Facts}
	if r.Image != nil {
		url := r.omittedURL()
		if includeImage {
			url = dataURL(r.Info.Sent.MIME, r.Image)
		}
		response.Content = []responseItem{{Type: "input_image", ImageURL: url, Detail: r.Info.Detail}}
	}
	for _, text := range r.Texts {
		response.Content = append(response.Content, responseItem{Type: "input_text", Text: text})
	}
	return response
}

func dataURL(mime string, data []byte) string {
	return "data:" + mime + ";base64," + base64.StdEncoding.EncodeToString(data)
}
