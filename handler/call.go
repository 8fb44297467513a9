package handler

import (
	"context"
	"encoding/json"
	"errors"
	"log/slog"
	"reflect"
	"slices"
	"time"

	"viewimage/env"
	"viewimage/handler/internal/open"
	"viewimage/handler/internal/schedule"
	"viewimage/handler/internal/wording"
	"viewimage/schema"
)

// Call is one use of a tool.
type Call struct {
	Tool      string
	Arguments json.RawMessage
	ID        string
	Client    string          // the client's name, which picks the profile
	Sandbox   json.RawMessage // Codex's sandbox state, if it sent one
	Stdin     []byte          // if not nil, what the path "-" names
	WholeText bool            // read_document is not bound by the size of a reply

	// Scope is what the calling host lets its agent read, or nil for a script.
	Scope *env.Scope
	// Ask puts a question to the user, and adds an acceptance to the scope. It must be set if Scope is.
	Ask func(ctx context.Context, question env.Question) Answer

	// Measure, if set, gives the bytes of the reply that would carry a result, without its picture's base64. What is
	// left of the reply cap is the picture's room. Without it, the size is estimated.
	Measure func(Result) int

	// OnView, if set, is told of each file once its picture is ready.
	OnView func(View)
}

// View names a file that was shown.
type View struct {
	Path, EnvironmentID string
}

// call is the state of a Call on its way through the steps.
type call struct {
	Call
	*Handler
	voice         wording.Voice // the handler's, for this host
	profile       profile
	sandbox       *env.Sandbox
	detail        string
	password      string
	viewportWidth int
	argumentType  reflect.Type
	unknown       []string // arguments that were ignored
	contexts      []string // from hooks
	files         []*open.File
	views         []View            // of the files that are in the picture
	attempt       *schedule.Attempt // the latest
	leave         func()            // gives up the call's lane
}

type tool struct {
	arguments reflect.Type
	run       func(*call, context.Context) (Result, error)
}

var tools = map[string]tool{
	schema.ViewImage:     {reflect.TypeFor[schema.ViewArguments](), (*call).view},
	schema.InspectImage:  {reflect.TypeFor[schema.InspectArguments](), (*call).inspect},
	schema.CompareImages: {reflect.TypeFor[schema.CompareArguments](), (*call).compare},
	schema.ReadDocument:  {reflect.TypeFor[schema.ReadArguments](), (*call).readDocument},
}

// Call runs one call. A failure is a Result too; when ctx ends first, it says "aborted".
func (h *Handler) Call(ctx context.Context, request Call) Result {
	started := time.Now()
	c := &call{Call: request, Handler: h, profile: h.settings.profile(request.Client), leave: func() {}}
	if c.voice = h.voice; request.Scope != nil {
		c.voice.HostAdvice = request.Scope.Host.Advice
	}
	if request.Sandbox != nil {
		c.sandbox = env.ParseSandbox(request.Sandbox)
	}
	defer func() { c.leave() }()
	result, err := c.run(ctx)
	if errors.Is(err, errPending) {
		return Result{}
	}
	outcome := "completed"
	if err != nil {
		const leastRoom = 512 // an error gets through even beside an id that fills the reply
		f := c.voice.Failure(err)
		if ctx.Err() != nil {
			f = wording.Aborted
		}
		result, outcome = Result{Failed: true, Texts: f.Texts()}, f.Outcome
		room := c.profile.replyBytes - c.contextRoom() - c.measure(Result{Failed: true})
		result.Texts = c.shortened(result.Texts, max(room, leastRoom))
	}
	result.Texts = append(result.Texts, c.shortened(c.contexts, c.contextRoom())...)
	c.log(ctx, outcome, result, time.Since(started))
	return result
}

func (c *call) run(ctx context.Context) (result Result, err error) {
	tool, ok := tools[c.Tool]
	if !ok || len(c.environments) == 0 || !c.offers(c.Tool) {
		return Result{}, wording.Unavailable(c.Tool)
	}
	c.argumentType = tool.arguments
	if c.Arguments, err = c.preHooks(ctx, c.takePassword(repaired(c.Arguments, c.argumentType))); err != nil {
		return Result{}, err
	}
	if c.settings.TextOnly {
		return Result{}, wording.TextOnly
	}
	result, err = tool.run(c, ctx)
	if err = errors.Join(err, ctx.Err()); err != nil {
		return Result{}, err
	}
	for _, view := range c.views {
		if c.OnView != nil {
			c.OnView(view)
		}
	}
	if err := c.postHooks(ctx, result); err != nil {
		return Result{}, err
	}
	c.keep(result)
	return result, nil
}

func (c *call) offers(tool string) bool { return slices.Contains(c.settings.tools(), tool) }

func (c *call) notes() wording.Notes { return wording.Opening(c.unknown, c.files) }

func (c *call) log(ctx context.Context, outcome string, result Result, took time.Duration) {
	attrs := []slog.Attr{
		slog.String("tool", c.Tool), slog.String("call_id", c.ID),
		slog.String("outcome", outcome), slog.Duration("took", took),
	}
	switch {
	case result.Failed:
		attrs = append(attrs, slog.String("error", result.Texts[0]))
	case result.Image != nil:
		attrs = append(attrs, slog.String("path", result.Info.Path), slog.String("output", result.omittedURL()))
	}
	c.settings.Logger.LogAttrs(ctx, slog.LevelInfo, "tool call", attrs...)
}
