package browser

import (
	"context"
	"encoding/json"
)

// kindOfTarget is an entry of a filter. The first that matches decides, and one with no type matches all.
type kindOfTarget struct {
	Type    string `json:"type,omitempty"`
	Exclude bool   `json:"exclude"`
}

// The browser itself holds the workers that pages share. A page or a worker holds all else that it starts.
var (
	sharedWorkers = []kindOfTarget{{"shared_worker", false}, {"service_worker", false}}
	ownWorkers    = []kindOfTarget{{"service_worker", true}, {}}
)

// meetWorkers has each new worker wait for [process.runWorker], since one that is busy accepts no session.
func (p *process) meetWorkers(ctx context.Context, session string, kinds []kindOfTarget) error {
	return p.call(ctx, session, "Target.setAutoAttach", struct {
		Attach  bool           `json:"autoAttach"`
		Wait    bool           `json:"waitForDebuggerOnStart"`
		Flatten bool           `json:"flatten"`
		Filter  []kindOfTarget `json:"filter"`
	}{true, true, true, kinds}, nil)
}

// runWorker lets a worker run for as long as its page's scripts do. It might otherwise use a core while the tab is
// kept. A command fails only if the worker has ended, or is of a kind that starts no others.
func (p *process) runWorker(params json.RawMessage) {
	var attached struct {
		SessionID  string
		TargetInfo struct{ Type, BrowserContextID string }
	}
	if json.Unmarshal(params, &attached) != nil || attached.TargetInfo.Type == "page" {
		return
	}
	tab, session := p.tab(attached.TargetInfo.BrowserContextID), attached.SessionID
	if tab == nil {
		return
	}
	_ = p.meetWorkers(tab.life, session, ownWorkers)
	_ = p.call(tab.life, session, "Runtime.runIfWaitingForDebugger", nil, nil)
	select {
	case <-tab.frozen:
	case <-tab.life.Done():
		return
	}
	if attached.TargetInfo.Type == "iframe" { // a sandboxed one has a process of its own, and must still be drawn
		_, _ = (&Tab{process: p, session: session, life: tab.life}).stopScripts(tab.life)
		return
	}
	_ = p.call(tab.life, session, "Debugger.enable", nil, nil)
	_ = p.call(tab.life, session, "Debugger.pause", nil, nil)
}
