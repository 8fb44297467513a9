package browser

import (
	"context"
	"image"
	"net/url"
	"strings"

	"golang.org/x/sync/errgroup"
)

func (p *process) load(ctx context.Context, page Page) (*Tab, error) {
	t, err := p.newTab(ctx)
	if err != nil {
		return nil, err
	}
	if err := t.load(ctx, page); err != nil {
		t.discard()
		return nil, err
	}
	return t, nil
}

// open makes it a blank page in a fresh context.
func (t *Tab) open(ctx context.Context) error {
	var made struct{ BrowserContextID, TargetID, SessionID string }
	if err := t.process.call(ctx, "", "Target.createBrowserContext", nil, &made); err != nil {
		return err
	}
	t.context = made.BrowserContextID
	if err := t.process.call(ctx, "", "Browser.setDownloadBehavior", struct {
		inContext
		Behavior string `json:"behavior"`
	}{inContext{t.context}, "deny"}, nil); err != nil {
		return err
	}
	if err := t.process.call(ctx, "", "Target.createTarget", struct {
		inContext
		URL string `json:"url"`
	}{inContext{t.context}, "about:blank"}, &made); err != nil {
		return err
	}
	t.frame = made.TargetID
	if err := t.process.call(ctx, "", "Target.attachToTarget", struct {
		Target  string `json:"targetId"`
		Flatten bool   `json:"flatten"`
	}{t.frame, true}, &made); err != nil {
		return err
	}
	t.session = made.SessionID
	t.process.tabs.Store(t.session, t)
	t.process.tabs.Store(t.host, t)
	t.process.tabs.Store(t.context, t)
	if err := t.process.meetWorkers(ctx, t.session, ownWorkers); err != nil {
		return err
	}
	return t.callAll(ctx, []command{
		{Method: "Page.enable"}, {Method: "Runtime.enable"}, {Method: "Log.enable"}, {Method: "Network.enable"},
		{Method: "Inspector.enable"},
		{Method: "Page.addScriptToEvaluateOnNewDocument", Params: struct {
			Source string `json:"source"`
		}{watchScript}},
	})
}

// callAll sends commands whose order does not matter.
func (t *Tab) callAll(ctx context.Context, commands []command) error {
	var all errgroup.Group
	for _, c := range commands {
		all.Go(func() error { return t.call(ctx, c.Method, c.Params, nil) })
	}
	return all.Wait()
}

func (t *Tab) load(ctx context.Context, page Page) error {
	t.density = page.Viewport.Density
	if err := t.callAll(ctx, screenOf(page)); err != nil {
		return err
	}
	t.serveWith(ctx, page.Serve)
	address := url.URL{Path: page.Path}
	var navigated struct{ ErrorText string }
	if err := t.call(ctx, "Page.navigate", struct {
		URL string `json:"url"`
	}{"https://" + t.host + address.EscapedPath()}, &navigated); err != nil {
		return err
	}
	if navigated.ErrorText != "" {
		return &refusal{"the browser did not load the page: " + navigated.ErrorText}
	}
	outcome, err := t.settle(ctx)
	if err != nil {
		return err
	}
	t.mu.Lock()
	t.Console = t.heard
	t.mu.Unlock()
	if strings.HasPrefix(t.Console.WentTo, "chrome-error:") { // the browser's own page would pass for this one
		return &refusal{"it goes on to an address that is blocked, such as mailto:"}
	}
	t.Console.Restless, t.Console.Stopped = outcome == restless, outcome == stopped
	t.Console.Waiting = outcome == waiting
	if went, err := url.Parse(t.Console.WentTo); err == nil && went.Path == page.Path {
		t.Console.WentTo = ""
	}
	return t.measure(ctx, page.Viewport.Size)
}

func (t *Tab) serveWith(ctx context.Context, serve Server) {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.serve, t.serving = serve, ctx
}

// screenOf are the commands that give a tab its window.
func screenOf(page Page) []command {
	type colour struct {
		R int `json:"r"`
		G int `json:"g"`
		B int `json:"b"`
		A int `json:"a"`
	}
	size := page.Viewport.Size
	commands := []command{{Method: "Emulation.setDeviceMetricsOverride", Params: struct {
		Width        int  `json:"width"`
		Height       int  `json:"height"`
		ScreenWidth  int  `json:"screenWidth"`
		ScreenHeight int  `json:"screenHeight"`
		Density      int  `json:"deviceScaleFactor"`
		Mobile       bool `json:"mobile"`
	}{size.X, size.Y, size.X, size.Y, page.Viewport.Density, false}}}
	// Otherwise the user's system would choose.
	commands = append(commands, command{Method: "Emulation.setEmulatedMedia", Params: struct {
		Features []setting `json:"features"`
	}{[]setting{{"prefers-color-scheme", "light"}, {"prefers-reduced-motion", "no-preference"}}}})
	if page.Transparent {
		commands = append(commands, command{Method: "Emulation.setDefaultBackgroundColorOverride", Params: struct {
			Colour colour `json:"color"`
		}{}})
	}
	return commands
}

func (t *Tab) measure(ctx context.Context, viewport image.Point) error {
	var metrics struct {
		CSSContentSize    struct{ Width, Height float64 }
		CSSLayoutViewport struct{ PageX, PageY int }
	}
	err := t.call(ctx, "Page.getLayoutMetrics", nil, &metrics)
	content, scrolled := metrics.CSSContentSize, metrics.CSSLayoutViewport
	t.inView = image.Rectangle{Max: viewport}.Add(image.Pt(scrolled.PageX, scrolled.PageY))
	t.Size = image.Pt(max(int(content.Width), viewport.X), max(int(content.Height), viewport.Y))
	return err
}
