package schema

import (
	"strings"
	"testing"
)

func TestArgumentsFollowTheSettings(t *testing.T) {
	for _, test := range []struct {
		settings Settings
		part     string
		want     bool
	}{
		{Settings{Environments: []string{"a"}}, `"environment_id"`, false},
		{Settings{Environments: []string{"a", "b"}}, `"enum":["a","b"]`, true},
		{Settings{Environments: []string{"a"}}, `"detail"`, false},
		{Settings{Environments: []string{"a"}, Detail: true}, `"enum":["high","original"]`, true},
		{Settings{Environments: []string{"a"}}, `"image_url"`, false},
		{Settings{Environments: []string{"a"}, CodeMode: true}, `"required":["image_url","detail"]`, true},
		{Settings{Environments: []string{"a"}, CodeMode: true, Unified: true}, `"detail"`, false},
	} {
		test.settings.Tools = []string{ViewImage}
		tool := Tools(test.settings)[0]
		if text := string(tool.InputSchema) +
			string(tool.OutputSchema); strings.Contains(text, test.part) != test.want {
			t.Errorf("%+v: want %s to be there: %t, in %s", test.settings, test.part, test.want, text)
		}
	}
}

func TestNoEnvironmentMeansAnEmptyList(t *testing.T) {
	if tools := Tools(Settings{Tools: Names()}); tools == nil || len(tools) > 0 {
		t.Errorf("got %#v", tools)
	}
}

func TestSchemasStandAlone(t *testing.T) {
	for _, tool := range Tools(Settings{Tools: Names(), Environments: []string{"a", "b"}, CodeMode: true}) {
		if text := string(tool.InputSchema) + string(tool.OutputSchema); strings.Contains(text, `"$`) {
			t.Errorf("%s has a keyword that some hosts reject: %s", tool.Name, text)
		}
	}
}
