package host

import (
	"cmp"
	"encoding/json"
	"errors"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/pelletier/go-toml/v2"
)

// policyRule is a [[rule]] in a policy file of Gemini CLI.
type policyRule struct {
	ToolName    toolNames
	ArgsPattern string
	Decision    string
	Priority    int
	Modes       []string

	// With one of these, a rule is for other calls than the main agent's read_file.
	MCPName, Subagent                            string
	CommandPrefix, CommandRegex, ToolAnnotations any

	Interactive *bool // we cannot tell whether the session is, so such a rule may only narrow

	args *regexp.Regexp
}

// toolNames is a list, or one name.
type toolNames []string

func (t *toolNames) UnmarshalText(name []byte) error {
	*t = toolNames{string(name)}
	return nil
}

func (p policyRule) isForReading(mode string) bool {
	return slices.ContainsFunc(p.ToolName, func(name string) bool { return wildcard(name, "read_file") }) &&
		(len(p.Modes) == 0 || slices.Contains(p.Modes, mode)) &&
		p.MCPName == "" && p.Subagent == "" && p.CommandPrefix == nil && p.CommandRegex == nil &&
		p.ToolAnnotations == nil && (p.Interactive == nil || p.Decision != "allow")
}

// policies are rules for read_file, of which the first that matches decides.
type policies struct {
	rules    []policyRule
	projects []string
}

var policyVerdicts = map[string]Verdict{"allow": Allow, "ask_user": Ask, "deny": Deny}

// readPolicies takes files or folders, the one of the highest rank first.
func readPolicies(r *reader, mode string, paths ...string) (all policies) {
	for _, path := range distinct(paths...) {
		files := r.list(path, ".toml")
		if filepath.Ext(path) == ".toml" {
			files = []string{path}
		}
		var rules []policyRule
		for _, file := range files {
			rules = append(rules, readPolicy(r, mode, file)...)
		}
		slices.SortFunc(rules, func(a, b policyRule) int {
			return cmp.Or(b.Priority-a.Priority, int(policyVerdicts[b.Decision]-policyVerdicts[a.Decision]))
		})
		all.rules = append(all.rules, rules...)
	}
	if len(all.rules) > 0 {
		all.projects = spellings(r.Cwd)
	}
	return all
}

func readPolicy(r *reader, mode, file string) (rules []policyRule) {
	var policy struct{ Rule []policyRule }
	if err := toml.Unmarshal([]byte(r.text(file)), &policy); err != nil {
		if at, ok := errors.AsType[*toml.DecodeError](err); ok {
			line, _ := at.Position()
			r.fail(file, "line %d is not valid in a policy", line)
		}
		r.fail(file, "it is not a valid policy")
	}
	for i, rule := range policy.Rule {
		if !rule.isForReading(mode) {
			continue
		}
		verdict, isKnown := policyVerdicts[rule.Decision]
		var err error
		switch rule.args, err = regexp.Compile(rule.ArgsPattern); {
		case !isKnown:
			r.fail(file, "the decision of rule %d is not allow, ask_user or deny", i+1)
		case err == nil:
			rules = append(rules, rule)
		case verdict != Allow:
			r.fail(file, "the argsPattern of rule %d is not in RE2 syntax, which has no lookaround", i+1)
		}
	}
	return rules
}

// judge tries the arguments with which read_file could be called. They say nothing of a whole folder.
func (p policies) judge(path string, isFolder bool) Verdict {
	if isFolder || len(p.rules) == 0 {
		return Allow
	}
	calls := []string{readFileArguments(path), readFileArguments(asOnDisk(path))}
	for _, project := range p.projects {
		if rest, ok := strings.CutPrefix(path, project+string(os.PathSeparator)); ok {
			calls = append(calls, readFileArguments(rest), readFileArguments(asOnDisk(rest)))
		}
	}
	for _, rule := range p.rules {
		if slices.ContainsFunc(calls, rule.args.MatchString) {
			return policyVerdicts[rule.Decision]
		}
	}
	return Allow
}

func readFileArguments(path string) string {
	var quoted strings.Builder
	encoder := json.NewEncoder(&quoted)
	encoder.SetEscapeHTML(false)
	_ = encoder.Encode(path) // any string can be written
	return `{"file_path":` + strings.TrimSpace(quoted.String()) + "}"
}
