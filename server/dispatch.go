package server

import (
	"context"
	"encoding/json"
	"errors"
	"runtime/debug"

	"github.com/sourcegraph/jsonrpc2"
)

// request is an exchange, with who sent it and the settings that it keeps.
type request struct {
	*exchange
	*configuration
	release func() // says that the request has no more use for its configuration
	conn    *jsonrpc2.Conn
	params  json.RawMessage
	meta    requestMeta
	caller  caller
	answers int // how many of the user's answers came before the request
}

type method struct {
	serve      func(*Server, *request) (any, error)
	concurrent bool // others are served in the order of their arrival
	legacyOnly bool
}

var methods = map[string]method{
	"initialize":           {serve: (*Server).initialize, legacyOnly: true},
	"ping":                 {serve: func(*Server, *request) (any, error) { return struct{}{}, nil }, legacyOnly: true},
	"server/discover":      {serve: (*Server).discover},
	"subscriptions/listen": {serve: (*Server).listen, concurrent: true},
	"history/prepare":      {serve: (*Server).prepareHistory, concurrent: true},
	"tools/list":           {serve: (*Server).listTools},
	"tools/call":           {serve: (*Server).callTool, concurrent: true},
}

// dispatcher is the jsonrpc2.Handler. It is called for one message at a time.
type dispatcher struct{ *Server }

func (s dispatcher) Handle(_ context.Context, conn *jsonrpc2.Conn, in *jsonrpc2.Request) {
	r := &request{conn: conn, params: jsonNull}
	if in.Params != nil {
		r.params = *in.Params
	}
	if in.Notif {
		s.notified(in.Method, r)
		return
	}
	r.exchange = s.stream.exchange(in.ID.Num)
	r.answers = s.questions.answersSoFar()
	r.configuration, r.release = s.useConfiguration()
	m, err := s.route(in.Method, r)
	if err != nil {
		m = method{serve: func(*Server, *request) (any, error) { return nil, err }}
	}
	if m.concurrent {
		go s.respond(r, m)
	} else {
		s.respond(r, m)
	}
}

func (s *Server) route(name string, r *request) (m method, err error) {
	m, ok := methods[name]
	if !ok {
		return m, rpcError(jsonrpc2.CodeMethodNotFound, "unknown method %.200q", name)
	}
	var params struct {
		Meta requestMeta `json:"_meta"`
	}
	if err := r.decode(&params); err != nil {
		return m, err
	}
	r.meta = params.Meta
	if r.caller, err = s.identify(r.meta); err != nil {
		return m, err
	}
	if m.legacyOnly && r.caller.modern && r.caller.revision == modern {
		return m, rpcError(jsonrpc2.CodeMethodNotFound, "revision %s has no method %q", modern, name)
	}
	r.silent = r.caller.revision != ""
	return m, nil
}

func (s *Server) respond(r *request, m method) {
	defer s.stream.end(r.exchange)
	defer r.release()
	result, err := s.recovering(r, m)
	id := jsonrpc2.ID{Num: r.serial}
	if refusal, ok := errors.AsType[*jsonrpc2.Error](err); ok {
		err = r.conn.ReplyWithError(r.ctx, id, refusal)
	} else if result != nil {
		err = r.conn.Reply(r.ctx, id, result)
	}
	if err != nil {
		s.logger.Warn("cannot reply", "error", err)
	}
}

// recovering makes a panic cost one request only.
func (s *Server) recovering(r *request, m method) (result any, err error) {
	defer func() {
		if fault := recover(); fault != nil {
			s.logger.Error("panic", "value", fault, "stack", string(debug.Stack()))
			err = rpcError(jsonrpc2.CodeInternalError, "internal error: %v", fault)
		}
	}()
	return m.serve(s, r)
}

func (s *Server) notified(name string, r *request) {
	var params struct {
		ID json.RawMessage `json:"requestId"`
	}
	switch name {
	case "notifications/cancelled":
		if r.decode(&params) == nil && isID(params.ID) {
			s.stream.cancel(params.ID)
			s.questions.abandon(params.ID)
		}
	case "notifications/initialized", "notifications/roots/list_changed":
		s.refreshRoots()
	}
}

func (r *request) decode(params any) error {
	err := json.Unmarshal(r.params, params)
	if wrong, ok := errors.AsType[*json.UnmarshalTypeError](err); ok && wrong.Field != "" {
		return rpcError(jsonrpc2.CodeInvalidParams, "params.%s cannot be a JSON %s", wrong.Field, wrong.Value)
	}
	if err != nil {
		return rpcError(jsonrpc2.CodeInvalidParams, "params must be an object")
	}
	return nil
}

// notify sends a notification on behalf of a request that is still open. It
// can fail only when the client is gone.
func (r *request) notify(method string, params any) {
	r.whileOpen(func() { _ = r.conn.Notify(r.ctx, method, params) })
}
