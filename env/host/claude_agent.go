package host

import (
	"encoding/json"
	"io/fs"
	"path/filepath"
	"regexp"
	"strings"
)

// claudeAgent is what narrows the tools of an agent of Claude Code.
type claudeAgent struct{ Tools, DisallowedTools toolList }

// toolList is a list, or a string that has one.
type toolList []string

// UnmarshalJSON takes a blank string as no list.
func (t *toolList) UnmarshalJSON(data []byte) error {
	var text string
	if json.Unmarshal(data, &text) != nil {
		return json.Unmarshal(data, (*[]string)(t))
	}
	*t = listItem().FindAllString(text, -1)
	return nil
}

// readAgent applies each definition of the name, whichever of them Claude Code takes. A plugin's has a prefix.
func (c *claudeSettings) readAgent(name string, flags commandLine) {
	if name == "" {
		return
	}
	var given map[string]claudeAgent
	text, _ := c.jsonOrFile(flags.value("--agents"))
	c.decode("--agents", text, &given)
	c.restrict("--agents", given[name].Tools, given[name].DisallowedTools)

	name = name[strings.LastIndexByte(name, ':')+1:]
	isNamed := regexp.MustCompile(`(?m)^name: *["']?` + regexp.QuoteMeta(strings.ToValidUTF8(name, "")) + `["']?\s*$`)
	user := claudeHome(c.Place)
	folders, _ := filepath.Glob(join(user, "plugins", "cache", "*", "*", "*")) // a market, a plugin and a version
	for _, plugin := range flags.list("--plugin-dir") {
		folders = append(folders, c.resolve(c.Cwd, plugin))
	}
	parents, _ := upToRepository(c.Cwd)
	for _, project := range append(parents, c.projects...) {
		folders = append(folders, join(project, ".claude"))
	}
	for _, folder := range distinct(append(folders, user)...) {
		_ = filepath.WalkDir(followed(join(folder, "agents")), func(file string, _ fs.DirEntry, _ error) error {
			if text, _ := readText(file); filepath.Ext(file) == ".md" && isNamed.MatchString(text) {
				var agent claudeAgent
				c.decode(file, c.frontMatter(file), &agent)
				c.restrict(file, agent.Tools, agent.DisallowedTools)
			}
			return nil
		})
	}
}
