package main

import (
	"encoding/json"
	"fmt"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

// agentHost is a client of either era that tells its roots, and whose user gives the same answer to every question.
type agentHost struct {
	*client
	modern    bool
	name      string
	roots     []string
	action    string // "" if it cannot ask
	questions []string
}

func inBothEras(t *testing.T, test func(t *testing.T, modern bool)) {
	for name, modern := range map[string]bool{"legacy": false, "modern": true} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			test(t, modern)
		})
	}
}

func (h *agentHost) connect(c *client) *agentHost {
	if h.client = c; !h.modern {
		c.request("initialize", object{
			"protocolVersion": "2025-11-25", "capabilities": h.capabilities(), "clientInfo": object{"name": h.name},
		})
	}
	return h
}

func (h *agentHost) capabilities() object {
	can := object{}
	if h.roots != nil {
		can["roots"] = object{}
	}
	if h.action != "" {
		can["elicitation"] = object{}
	}
	return can
}

func (h *agentHost) answer(method string, params json.RawMessage) object {
	if method == "roots/list" {
		var roots []object
		for _, root := range h.roots {
			roots = append(roots, object{"uri": "file://" + root})
		}
		return object{"roots": roots}
	}
	var question struct{ Message string }
	check(h.t, json.Unmarshal(params, &question))
	h.questions = append(h.questions, question.Message)
	return object{"action": h.action}
}

// callAll sends the calls at once, and returns their results in any order.
func (h *agentHost) callAll(tool string, all ...object) (results []reply) {
	h.t.Helper()
	sent := map[string]object{}
	post := func(params object) { sent[fmt.Sprint(h.post("tools/call", params))] = params }
	for _, arguments := range all {
		params := object{"name": tool, "arguments": arguments}
		if h.modern {
			params["_meta"] = object{
				"io.modelcontextprotocol/protocolVersion":    "2026-07-28",
				"io.modelcontextprotocol/clientCapabilities": h.capabilities(),
				"io.modelcontextprotocol/clientInfo":         object{"name": h.name},
			}
		}
		post(params)
	}
	for len(results) < len(all) {
		switch r := h.next(); {
		case r.Method != "":
			h.send(quoted(object{"jsonrpc": "2.0", "id": r.ID, "result": h.answer(r.Method, r.Params)}))
		case r.Result.ResultType == "input_required":
			again, responses := maps.Clone(sent[string(r.ID)]), object{}
			for key, request := range r.Result.InputRequests {
				responses[key] = h.answer(request.Method, request.Params)
			}
			again["inputResponses"], again["requestState"] = responses, r.Result.RequestState
			post(again)
		default:
			results = append(results, r)
		}
	}
	return results
}

func (h *agentHost) look(path string) reply {
	return h.callAll("inspect_image", object{"path": path})[0]
}

func (h *agentHost) wantQuestions(parts ...string) {
	h.t.Helper()
	if len(h.questions) != len(parts) {
		h.t.Fatalf("the questions were %q, want %q", h.questions, parts)
	}
	for i, part := range parts {
		wantParts(h.t, h.questions[i], part)
	}
	h.questions = nil
}

// startAtHome starts the server with a home folder that has a project, ws, and a picture in each of some folders.
func startAtHome(t *testing.T, dir string, args ...string) (c *client, home string) {
	home = tempDir(t)
	for _, folder := range []string{".", "ws", "ws/private", "other", "other/below", "more", "tmp"} {
		write(t, filepath.Join(home, folder, "a.png"), fixture("quarters.png"))
	}
	write(t, filepath.Join(home, "b.png"), fixture("quarters.png"))
	cmd := exec.Command(binary, args...)
	temp := filepath.Join(home, "tmp")
	cmd.Env = append(os.Environ(), "HOME="+home, "USERPROFILE="+home, "TMPDIR="+temp, "TMP="+temp, "CLAUDE_CONFIG_DIR=")
	cmd.Dir = filepath.Join(home, dir)
	return startCommand(t, cmd), home
}

func TestTenCallsAtOnceCauseOneQuestion(t *testing.T) {
	inBothEras(t, func(t *testing.T, modern bool) {
		for _, action := range []string{"accept", "decline"} {
			c, home := startAtHome(t, "ws")
			h := (&agentHost{modern: modern, roots: []string{filepath.Join(home, "ws")}, action: action}).connect(c)
			var calls []object
			for range 10 {
				calls = append(calls, object{"path": "../other/a.png"})
			}
			for _, r := range h.callAll("view_image", calls...) {
				if action == "accept" {
					r.picture(t)
				} else {
					r.wantFailure(t, "has not agreed")
				}
			}
			h.wantQuestions("everything in the folder `" + filepath.Join(home, "other") + "`")
		}
	})
}

func TestAQuestionNamesWhatItOpens(t *testing.T) {
	inBothEras(t, func(t *testing.T, modern bool) {
		c, home := startAtHome(t, "ws")
		h := (&agentHost{modern: modern, action: "accept"}).connect(c)
		h.look("~/a.png").picture(t)
		h.look("../b.png").picture(t)
		h.look("../tmp/a.png").picture(t)
		h.wantQuestions("the file `"+filepath.Join(home, "a.png"), "the file `"+filepath.Join(home, "b.png"),
			"the file `"+filepath.Join(home, "tmp", "a.png"))

		write(t, filepath.Join(home, "at 1\u202fPM.png"), fixture("quarters.png"))
		h.look("../at 1 PM.png").picture(t)
		if pages := h.look("../**/[ab].png").info().Source.Pages; pages != 4 { // two there, and the project's two
			t.Errorf("the home folder's glob has %d pictures, want 4", pages)
		}
		h.wantQuestions("the file `", "the files directly in the folder `"+home+"`")

		h.callAll("compare_images", object{"before": "../other/**/*.png", "after": "../more"})[0].picture(t)
		h.look("../other/below/a.png").picture(t)
		h.wantQuestions("folder `"+filepath.Join(home, "other")+"`", "folder `"+filepath.Join(home, "more")+"`")
	})
}

func TestAnEmptyAnswerSaysWhatDoesNotCount(t *testing.T) {
	t.Parallel()
	c, home := startAtHome(t, "ws")
	write(t, home+"/ws/.claude/settings.json", []byte(`{"permissions": {"ask": ["Read(a.png)"]}}`))
	write(t, home+"/ws/b.zip", []byte(zipOfMembers("a.png", string(fixture("quarters.png")))))
	h := (&agentHost{name: "claude-code"}).connect(c)
	for _, tool := range []string{"view_image", "inspect_image", "read_document"} {
		for _, path := range []string{"b.zip", "private"} {
			h.callAll(tool, object{"path": path})[0].wantFailure(t, "need the user's consent")
		}
	}
}

func TestGeminiIsToldHowToOpenWhatGitIgnores(t *testing.T) {
	t.Parallel()
	c, home := startAtHome(t, "ws")
	write(t, home+"/ws/.git/HEAD", nil)
	write(t, home+"/ws/.gitignore", []byte("a.png"))
	c.initialize("gemini-cli-mcp-client").view("a.png").wantFailure(t, "does not allow", ".geminiignore")
	write(t, home+"/ws/.geminiignore", []byte("!a.png"))
	c.view("a.png").picture(t)
}

func TestASandboxWithNoProfileOpensNothing(t *testing.T) {
	t.Parallel()
	c, _ := startAtHome(t, "ws")
	(&agentHost{name: "codex-mcp-client"}).connect(c).request("tools/call", object{
		"name": "view_image", "arguments": object{"path": "../other/a.png"},
		"_meta": object{"codex/sandbox-state-meta": object{"sandboxPolicy": object{"type": "read-only"}}},
	}).wantFailure(t, "--allow FOLDER")
}

func TestARefusalTellsNothingOfTheFile(t *testing.T) {
	inBothEras(t, func(t *testing.T, modern bool) {
		c, _ := startAtHome(t, ".") // the home folder is no project
		h := (&agentHost{modern: modern}).connect(c)
		want := h.look("other/a.png")
		want.wantFailure(t, "--allow FOLDER")
		for _, name := range []string{"missing.png", "below", "*.png", "a.png/x"} {
			got := h.look("other/" + name).text()
			if got = strings.Replace(got, filepath.FromSlash(name), "a.png", 1); got != want.text() && name != "*.png" {
				t.Errorf("%s gives %q, want %q", name, got, want.text())
			}
			wantParts(t, got, "--allow FOLDER")
		}
		h.callAll("read_document", object{"path": "a.png"})[0].wantFailure(t, "--allow FOLDER")
	})
}

func TestTheHostsOwnRulesAlwaysHold(t *testing.T) {
	inBothEras(t, func(t *testing.T, modern bool) {
		c, home := startAtHome(t, "ws", "--root", "..")
		h := (&agentHost{modern: modern, name: "claude-code", action: "decline"}).connect(c)
		setRules := func(text string) { write(t, filepath.Join(home, "ws/.claude/settings.json"), []byte(text)) }
		h.look("private/a.png").picture(t)

		setRules(`{"permissions": {"deny": ["Read(./private/**)"]}}`)
		h.look("private/a.png").wantFailure(t, "deny rule")
		if pages := h.look("**/*.png").info().Source.Pages; pages != 1 {
			t.Errorf("the glob has %d pictures, want 1", pages)
		}
		h.wantQuestions()

		setRules(`{"permissions": {"ask": ["Read(./private/**)"]}}`)
		h.look("private/a.png").wantFailure(t, "says to ask")
		wantParts(t, h.look("**/*.png").notes(), "need the user's consent are left out")
		h.action = "accept"
		h.look("private/a.png").picture(t)
		h.wantQuestions("settings say to ask", "the file `"+filepath.Join(home, "ws", "private", "a.png"))

		setRules(`{"permissions": `)
		h.look("a.png").wantFailure(t, "settings.json")
	})
}

func TestAllowAddsFoldersAndConfiguredEnvironmentsStayOpen(t *testing.T) {
	folder := tempDir(t)
	write(t, filepath.Join(folder, "shots", "a.png"), fixture("quarters.png"))
	settings := write(t, filepath.Join(folder, "config.toml"), []byte(`allow = ["shots"]`))
	c, home := startAtHome(t, "ws", "--config", settings, "--allow", "../more", "--env", "own=../other")
	h := (&agentHost{}).connect(c)
	h.look(filepath.Join(folder, "shots", "a.png")).picture(t)
	h.look("../more/a.png").picture(t)
	h.look(filepath.Join(home, "other", "a.png")).wantFailure(t, "--allow")
	h.call("view_image", object{"path": "a.png", "environment_id": "own"}).picture(t)
}

func TestTheHostsRulesHoldWhereverCwdPoints(t *testing.T) {
	c, home := startAtHome(t, "ws", "--cwd", "private")
	write(t, filepath.Join(home, "ws", ".clineignore"), []byte("a.png\n"))
	(&agentHost{name: "Cline"}).connect(c).look("a.png").wantFailure(t, "deny rule")
}
