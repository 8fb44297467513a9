package main

import (
	"path/filepath"
	"strings"
	"testing"

	"github.com/santhosh-tekuri/jsonschema/v6"
)

func modernMeta() object {
	return object{
		"io.modelcontextprotocol/protocolVersion": "2026-07-28", "io.modelcontextprotocol/clientCapabilities": object{},
	}
}

func TestRepliesMatchEachRevisionsSchema(t *testing.T) {
	t.Parallel()
	for _, revision := range []string{"2024-11-05", "2025-03-26", "2025-06-18", "2025-11-25", "2026-07-28"} {
		for _, shape := range []string{"auto", "code-mode"} {
			t.Run(revision+"/"+shape, func(t *testing.T) {
				path, compiler := filepath.Join(shared(t, "mcp-schema"), revision+".json"), jsonschema.NewCompiler()
				definitions := "#/definitions/"
				if revision >= "2025-11-25" {
					definitions = "#/$defs/"
				}
				validate := func(r reply, resultType string) {
					t.Helper()
					for _, m := range append(r.Before, r) {
						check(t, must(compiler.Compile(path+definitions+
							"JSONRPCMessage")).Validate(must(jsonschema.UnmarshalJSON(strings.NewReader(m.Line)))))
					}
					if resultType != "" {
						result := must(jsonschema.UnmarshalJSON(strings.NewReader(r.Line))).(object)["result"]
						check(t, must(compiler.Compile(path+definitions+resultType)).Validate(result))
					}
				}
				c, meta := start(t, "--result", shape), object{}
				if revision == "2026-07-28" {
					meta = modernMeta()
					validate(c.request("server/discover", object{"_meta": meta}), "DiscoverResult")
				} else {
					r := c.request("initialize", object{"protocolVersion": revision})
					wantParts(t, r.Line, revision)
					validate(r, "InitializeResult")
					validate(c.request("ping", nil), "EmptyResult")
				}
				validate(c.request("tools/list", object{"_meta": meta}), "ListToolsResult")
				for _, arguments := range []object{
					{"path": "quarters.png", "detail": "original"}, {"path": "quarters.gif", "x": 1},
					{"path": "missing.png"},
				} {
					validate(c.request("tools/call", object{
						"name": "view_image", "arguments": arguments, "_meta": meta,
					}), "CallToolResult")
				}
				validate(c.request("tools/call", object{"name": "other", "_meta": meta}), "")
				if revision >= "2025-11-25" {
					c.send("{]")
					validate(c.next(), "")
				}
				if revision == "2026-07-28" {
					c.post("subscriptions/listen", object{
						"notifications": object{"toolsListChanged": true}, "_meta": meta,
					})
					ending := c.finish()
					validate(ending[1], "SubscriptionsListenResult")
					validate(reply{Line: ending[2].Line, Before: ending[:1]}, "")
				}
			})
		}
	}
}
