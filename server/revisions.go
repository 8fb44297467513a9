package server

import (
	"encoding/json"
	"reflect"
	"slices"

	"github.com/sourcegraph/jsonrpc2"
)

// Revisions are dates, so they compare as strings.
const (
	modern       = "2026-07-28"
	newestLegacy = "2025-11-25"
)

var revisions = []string{modern, newestLegacy, "2025-06-18", "2025-03-26", "2024-11-05"}

const codeUnsupportedRevision = -32022

// caller is what a client has said about itself.
type caller struct {
	revision string // "" if it named none
	name     string
	modern   bool // it speaks in each request's _meta, with no handshake
	can      clientCapabilities
}

type clientCapabilities struct {
	Roots       capability `json:"roots"`
	Elicitation capability `json:"elicitation"`
}

// capability is nil if the client lacks it, and otherwise has its options.
type capability map[string]json.RawMessage

// UnmarshalJSON takes what is no object as a lack, since that is no reason to refuse a client.
func (c *capability) UnmarshalJSON(text []byte) error {
	_ = json.Unmarshal(text, (*map[string]json.RawMessage)(c))
	return nil
}

// showsForms is false for a client that can only send its user to a URL.
func (c clientCapabilities) showsForms() bool {
	return c.Elicitation != nil && (c.Elicitation["form"] != nil || c.Elicitation["url"] == nil)
}

type implementation struct {
	Name    string `json:"name"`
	Version string `json:"version"`
}

// requestMeta is the _meta of a request's params.
type requestMeta struct {
	Revision      *string             `json:"io.modelcontextprotocol/protocolVersion"`
	Capabilities  *clientCapabilities `json:"io.modelcontextprotocol/clientCapabilities"`
	Client        implementation      `json:"io.modelcontextprotocol/clientInfo"`
	CallID        json.RawMessage     `json:"callId"`
	ProgressToken json.RawMessage     `json:"progressToken"`
	Sandbox       json.RawMessage     `json:"codex/sandbox-state"`
	OlderSandbox  json.RawMessage     `json:"codex/sandbox-state-meta"`
}

// sandbox is the read rules that Codex sends, under either of their names. If the two differ, both are passed on in a
// list, which refuses every local read: there is no telling which of them the host means.
func (m requestMeta) sandbox() json.RawMessage {
	var newer, older any
	_, _ = json.Unmarshal(m.Sandbox, &newer), json.Unmarshal(m.OlderSandbox, &older) // one that is absent stays nil
	switch {
	case newer == nil && older == nil:
		return nil
	case newer == nil:
		return m.OlderSandbox
	case older == nil || reflect.DeepEqual(newer, older):
		return m.Sandbox
	}
	return marshal([]json.RawMessage{m.Sandbox, m.OlderSandbox})
}

// identify picks the era of one request.
func (s *Server) identify(meta requestMeta) (caller, error) {
	if meta.Revision == nil {
		s.mu.Lock()
		defer s.mu.Unlock()
		return s.handshake, nil
	}
	if !slices.Contains(revisions, *meta.Revision) {
		refusal := rpcError(codeUnsupportedRevision, "unsupported protocol version")
		refusal.SetError(struct {
			Supported []string `json:"supported"`
			Requested string   `json:"requested"`
		}{revisions, *meta.Revision})
		return caller{}, refusal
	}
	s.stream.omitNullID.Store(*meta.Revision >= newestLegacy)
	if meta.Capabilities == nil {
		return caller{}, rpcError(jsonrpc2.CodeInvalidParams, "_meta needs io.modelcontextprotocol/clientCapabilities")
	}
	return caller{revision: *meta.Revision, name: meta.Client.Name, modern: true, can: *meta.Capabilities}, nil
}

type capabilities struct {
	Tools struct {
		ListChanged bool `json:"listChanged"`
	} `json:"tools"`
	Experimental map[string]struct{} `json:"experimental,omitempty"`
}

func ourCapabilities() capabilities {
	// Codex sends its read rules only to a server that asks for them.
	c := capabilities{Experimental: map[string]struct{}{"codex/sandbox-state": {}, "codex/sandbox-state-meta": {}}}
	c.Tools.ListChanged = true
	return c
}

func (c *configuration) serverInfo() *implementation {
	return &implementation{"viewimage-server", c.Version}
}

func (s *Server) initialize(r *request) (any, error) {
	var params struct {
		Revision string             `json:"protocolVersion"`
		Client   implementation     `json:"clientInfo"`
		Can      clientCapabilities `json:"capabilities"`
	}
	if err := r.decode(&params); err != nil {
		return nil, err
	}
	if !slices.Contains(revisions, params.Revision) || params.Revision == modern {
		params.Revision = newestLegacy
	}
	r.handler.HostConnected()
	s.stream.omitNullID.Store(params.Revision >= newestLegacy)
	s.mu.Lock()
	defer s.mu.Unlock()
	s.handshake = caller{revision: params.Revision, name: params.Client.Name, can: params.Can}
	return struct {
		Revision     string          `json:"protocolVersion"`
		Capabilities capabilities    `json:"capabilities"`
		ServerInfo   *implementation `json:"serverInfo"`
		Instructions string          `json:"instructions,omitempty"`
	}{params.Revision, ourCapabilities(), r.serverInfo(), instructions(r.tools)}, nil
}

func (s *Server) discover(r *request) (any, error) {
	r.handler.HostConnected()
	if !r.caller.modern {
		return nil, rpcError(jsonrpc2.CodeInvalidParams, "_meta needs io.modelcontextprotocol/protocolVersion")
	}
	return struct {
		Revisions    []string     `json:"supportedVersions"`
		Capabilities capabilities `json:"capabilities"`
		Instructions string       `json:"instructions,omitempty"`
		*caching
		resultBase
	}{revisions, ourCapabilities(), instructions(r.tools), r.caching(), r.base()}, nil
}

// resultBase is what any result may have.
type resultBase struct {
	ResultType string     `json:"resultType,omitempty"`
	Meta       resultMeta `json:"_meta,omitzero"`
}

func (r *request) base() resultBase {
	if !r.caller.modern {
		return resultBase{}
	}
	return resultBase{ResultType: "complete", Meta: resultMeta{ServerInfo: r.serverInfo()}}
}

// caching is what modern lists must say. A reload can change them at any time.
type caching struct {
	TTL   int    `json:"ttlMs"`
	Scope string `json:"cacheScope"`
}

func (r *request) caching() *caching {
	if !r.caller.modern {
		return nil
	}
	return &caching{Scope: "private"}
}
