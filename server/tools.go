package server

import (
	"encoding/json"

	"github.com/sourcegraph/jsonrpc2"

	"viewimage/handler"
	"viewimage/schema"
)

func (s *Server) listTools(r *request) (any, error) {
	var params struct {
		Cursor string `json:"cursor"`
	}
	if err := r.decode(&params); err != nil {
		return nil, err
	}
	if params.Cursor != "" {
		return nil, rpcError(jsonrpc2.CodeInvalidParams, "unknown cursor: the list has one page")
	}
	return struct {
		Tools []schema.Tool `json:"tools"`
		*caching
		resultBase
	}{r.tools, r.caching(), r.base()}, nil
}

func (s *Server) callTool(r *request) (any, error) {
	var params struct {
		Name      string          `json:"name"`
		Arguments json.RawMessage `json:"arguments"`
		retry
	}
	if err := r.decode(&params); err != nil {
		return nil, err
	}
	if !r.knows(params.Name) {
		return nil, rpcError(jsonrpc2.CodeInvalidParams, "unknown tool %.200q", params.Name)
	}
	defer r.reportProgress()()
	callID := idText(r.id)
	if isID(r.meta.CallID) {
		callID = idText(r.meta.CallID)
	}
	dialogue := s.newDialogue(r, params.retry)
	scope := dialogue.scope()
	if dialogue.needs != nil {
		return dialogue.needs, nil
	}
	result := r.handler.Call(r.ctx, handler.Call{
		Tool: params.Name, Arguments: params.Arguments, ID: callID, Client: r.caller.name, Sandbox: r.meta.sandbox(),
		Scope: scope, Ask: dialogue.ask, Measure: r.measure,
		OnView: func(view handler.View) {
			r.announce(callID, view)
			// While the client is not reading, the call keeps its lane, and
			// finished pictures do not pile up.
			s.stream.out.drain()
		},
	})
	if dialogue.needs != nil {
		return dialogue.needs, nil
	}
	r.image = result.Image
	return r.shape(result), nil
}

// measure is the bytes of the line that would carry a result, without its picture's base64.
func (r *request) measure(result handler.Result) int {
	line := marshal(envelope{JSONRPC: jsonRPCVersion, ID: r.id, Result: marshal(r.shape(result))})
	return len(escapeControls(line)) + len("\n")
}

type itemEvent struct {
	Item          viewItem `json:"item"`
	EnvironmentID string   `json:"environment_id"`
}

type viewItem struct {
	Type string `json:"type"`
	ID   string `json:"id"`
	Path string `json:"path"`
}

type legacyEvent struct {
	CallID string `json:"call_id"`
	Path   string `json:"path"`
}

func (r *request) announce(callID string, view handler.View) {
	event := itemEvent{viewItem{"imageView", callID, view.Path}, view.EnvironmentID}
	if !r.NoEvents {
		r.notify("item/started", event)
		r.notify("item/completed", event)
	}
	if r.LegacyEvents {
		r.notify("view_image_tool_call", legacyEvent{callID, view.Path})
	}
}
