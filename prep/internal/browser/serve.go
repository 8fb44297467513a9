package browser

import (
	"context"
	"encoding/json"
	"net/http"
	"net/url"
	"strings"
)

// File is the answer to a request.
type File struct {
	Type string // its MIME type
	Data []byte
}

// Server gives the file at the decoded path of an address, or nil. It is called from several goroutines.
type Server func(ctx context.Context, path string) *File

// intercept has the browser ask us for every address, also for frames and workers that run in other processes.
func (p *process) intercept(ctx context.Context) error {
	return p.call(ctx, "", "Fetch.enable", nil, nil)
}

// setting is a header, or a feature of the screen.
type setting struct {
	Name  string `json:"name"`
	Value string `json:"value"`
}

type response struct {
	Request string    `json:"requestId"`
	Status  int       `json:"responseCode,omitempty"`
	Headers []setting `json:"responseHeaders,omitempty"`
	Body    []byte    `json:"body"`
	Failure string    `json:"errorReason,omitempty"`
}

// answer serves a request from the tab whose host it names. Only that tab knows the name.
func (p *process) answer(params json.RawMessage) {
	var paused struct {
		RequestID    string
		Request      struct{ URL string }
		ResourceType string
	}
	if json.Unmarshal(params, &paused) != nil {
		return
	}
	// Unlike other failures, this one leaves a page in place if it was on its way to the address.
	method, r := "Fetch.failRequest", response{Request: paused.RequestID, Failure: "Aborted"}
	address, err := url.Parse(paused.Request.URL)
	if err != nil {
		address = &url.URL{}
	}
	if tab := p.tab(address.Host); tab != nil {
		defer tab.requesting()()
		if file := tab.fileAt(address.Path); file != nil {
			method, r.Failure, r.Status, r.Body = "Fetch.fulfillRequest", "", http.StatusOK, file.Data
			r.Headers = []setting{{"Content-Type", file.Type}}
		} else if paused.ResourceType != "Document" {
			method, r.Failure, r.Status = "Fetch.fulfillRequest", "", http.StatusNotFound
		}
	}
	if r.Body == nil {
		r.Body = []byte{} // null is no body to the browser
	}
	_ = p.call(p.life, "", method, r, nil) // the page may have dropped the request
}

// requesting counts a request as under way until done is called.
func (t *Tab) requesting() (done func()) {
	t.requests.Add(1)
	return func() { t.answered.Add(1) }
}

func (t *Tab) fileAt(path string) *File {
	t.mu.Lock()
	serve, ctx := t.serve, t.serving
	t.mu.Unlock()
	if serve == nil || strings.HasSuffix(path, "/favicon.ico") { // nothing shows it
		return nil
	}
	return serve(ctx, path)
}
