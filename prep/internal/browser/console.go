package browser

import (
	"cmp"
	"encoding/json"
	"fmt"
	"path"
	"slices"
	"strings"
)

const (
	maxHeard  = 100 // of each kind
	maxLength = 200 // characters of each
)

// Console is what a developer would learn of a page beside its picture.
type Console struct {
	Errors    []string
	Unfetched []string // addresses beyond the page's own origin
	Dialogs   []string
	WentTo    string // the path of the page that it went on to, if it did
	Restless  bool   // it was still changing when it was drawn
	Waiting   bool   // it stood still, but a script had set a timer that was not waited for
	Stopped   bool   // it had not even loaded, or a script would not end
}

// event has the fields of all the events that matter.
type event struct {
	Type, URL, Message string
	Request            struct{ URL string }
	Frame              struct{ ID, URL string }
	Args               []value
	ExceptionDetails   exception
	Entry              struct{ Source, Level, Text string }
}

// value is one of JavaScript.
type value struct {
	Value       any
	Description string
}

func (v value) String() string {
	if v.Value == nil {
		return v.Description
	}
	return fmt.Sprint(v.Value)
}

type exception struct {
	Text, URL  string
	LineNumber int
	Exception  value
}

func (e exception) String() string {
	text := clipped(cmp.Or(e.Exception.String(), e.Text))
	if e.URL == "" {
		return text
	}
	return fmt.Sprintf("%s (%s:%d)", text, clipped(path.Base(e.URL)), e.LineNumber+1)
}

func clipped(text string) string {
	line, _, _ := strings.Cut(text, "\n    at ") // where a stack starts
	return fmt.Sprintf("%.*s", maxLength, strings.Join(strings.Fields(fmt.Sprintf("%.*s", 4*maxLength, line)), " "))
}

// hear must not wait for the browser, whose answers queue behind it.
func (t *Tab) hear(method string, params json.RawMessage) {
	var e event
	_ = json.Unmarshal(params, &e) // other events use some of these names for other things
	t.mu.Lock()
	defer t.mu.Unlock()
	origin := "https://" + t.host
	note := func(list *[]string, text string) {
		if text = strings.ReplaceAll(text, origin, ""); len(*list) < maxHeard && !slices.Contains(*list, text) {
			*list = append(*list, text)
		}
	}
	switch address := cmp.Or(e.Request.URL, e.URL); method {
	case "Inspector.targetCrashed":
		t.end(errCrashed)
	case "Page.frameRequestedNavigation": // its request comes later, and the page must not pass for settled meanwhile
		t.requesting()()
	case "Page.frameNavigated":
		if e.Frame.ID == t.frame {
			t.heard.WentTo = strings.TrimPrefix(e.Frame.URL, origin)
		}
	case "Page.javascriptDialogOpening":
		note(&t.heard.Dialogs, clipped(e.Message))
		go t.dismissDialog()
	case "Runtime.exceptionThrown":
		note(&t.heard.Errors, e.ExceptionDetails.String())
	case "Runtime.consoleAPICalled":
		if e.Type == "error" {
			note(&t.heard.Errors, clipped(strings.Trim(fmt.Sprint(e.Args), "[]")))
		}
	case "Log.entryAdded": // those of the network are told as files and addresses
		if e.Entry.Level == "error" && e.Entry.Source != "network" &&
			!strings.HasPrefix(e.Entry.Text, "Mixed Content") {
			note(&t.heard.Errors, clipped(e.Entry.Text))
		}
	case "Network.requestWillBeSent", "Network.webSocketCreated":
		scheme, _, _ := strings.Cut(address, ":")
		if !strings.HasPrefix(address, origin+"/") && !slices.Contains([]string{"data", "blob", "about"}, scheme) {
			note(&t.heard.Unfetched, clipped(address))
		}
	}
}

func (t *Tab) dismissDialog() {
	_ = t.call(t.life, "Page.handleJavaScriptDialog", struct {
		Accept bool `json:"accept"`
	}{}, nil) // the page may be gone
}
