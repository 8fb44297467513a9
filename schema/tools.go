// Package schema holds the tools' argument types and turns settings into the
// tool list.
package schema

import (
	"encoding/json"
	"slices"

	"github.com/invopop/jsonschema"
)

// The names of the tools.
const (
	ViewImage     = "view_image"
	InspectImage  = "inspect_image"
	CompareImages = "compare_images"
	ReadDocument  = "read_document"
)

// Settings are all that the tool list depends on.
type Settings struct {
	Tools        []string // the tools that are switched on
	Environments []string // ids
	Detail       bool     // the model may choose a detail
	Unified      bool     // one budget holds, so code mode reports no detail
	CodeMode     bool     // results carry an Output
}

// Tool is one entry of the tool list.
type Tool struct {
	Name         string          `json:"name"`
	Description  string          `json:"description"`
	InputSchema  json.RawMessage `json:"inputSchema"`
	OutputSchema json.RawMessage `json:"outputSchema,omitempty"`
	Annotations  annotations     `json:"annotations"`
}

type annotations struct {
	ReadOnlyHint bool `json:"readOnlyHint"`
}

type definition struct {
	name, description string
	arguments         any
	fields            descriptions
}

var definitions = []definition{
	{
		name: ViewImage,
		description: "Show a file on disk: any image, HEIC, SVG, PDF, Office, HTML, Markdown, Mermaid, " +
			"video, zip, notebook, NumPy or base64 in JSON.",
		arguments: ViewArguments{},
		fields:    viewFields,
	},
	{
		name: InspectImage,
		description: "Look closer at a folder, a glob or what view_image takes. For " +
			"small text, long or other pages, a moment of a video, coordinates or exact values.",
		arguments: InspectArguments{},
		fields:    inspectFields,
	},
	{
		name: CompareImages,
		description: "Tell what changed in words and looks between two files, folders or globs. " +
			"Prefer it to viewing both.",
		arguments: CompareArguments{},
		fields:    compareFields,
	},
	{
		name: ReadDocument,
		description: "Read or search the text and tables of a PDF, Office, SVG or HTML file, " +
			"picture or video, or search a folder, glob or zip. PDF layout and figures are inferred; check them.",
		arguments: ReadArguments{},
		fields:    readFields,
	},
}

// Names lists every tool, switched on or not.
func Names() []string {
	var names []string
	for _, d := range definitions {
		names = append(names, d.name)
	}
	return names
}

// Tools returns the tools that exist under s, in a stable order.
func Tools(s Settings) []Tool {
	tools := []Tool{}
	for _, d := range definitions {
		if len(s.Environments) == 0 || !slices.Contains(s.Tools, d.name) {
			continue
		}
		tool := Tool{
			Name: d.name, Description: d.description, InputSchema: d.input(s),
			Annotations: annotations{ReadOnlyHint: true},
		}
		if s.CodeMode {
			tool.OutputSchema = d.output(s)
		}
		tools = append(tools, tool)
	}
	return tools
}

func (d definition) input(s Settings) json.RawMessage {
	input := d.describe(d.arguments, d.fields)
	if !s.Detail {
		remove(input, "detail")
	}
	for _, name := range []string{"environment_id", "after_environment_id"} {
		if len(s.Environments) < 2 {
			remove(input, name)
		} else if property, ok := input.Properties.Get(name); ok {
			for _, id := range s.Environments {
				property.Enum = append(property.Enum, id)
			}
		}
	}
	return marshal(input)
}

func (d definition) output(s Settings) json.RawMessage {
	output := d.describe(Output{}, nil)
	if d.name == ReadDocument {
		remove(output, "image_url")
		remove(output, "detail")
	} else {
		remove(output, "text")
	}
	if s.Unified {
		remove(output, "detail")
	}
	if detail, ok := output.Properties.Get("detail"); ok && d.name != ViewImage {
		detail.Enum = nil // once is enough
	}
	if d.name == CompareImages {
		output.Required = nil // identical files give no picture
	}
	return marshal(output)
}

// describe makes a schema with no $ref, $id or $schema, which some hosts reject. Only those of view_image are
// closed, as in Codex, since it costs tokens to say so.
func (d definition) describe(v any, fields descriptions) *jsonschema.Schema {
	reflector := jsonschema.Reflector{
		DoNotReference: true, Anonymous: true, AllowAdditionalProperties: d.name != ViewImage,
	}
	s := reflector.Reflect(v)
	s.Version = ""
	for name, description := range fields {
		s.Properties.Value(name).Description = description
	}
	return s
}

func remove(s *jsonschema.Schema, property string) {
	s.Properties.Delete(property)
	s.Required = slices.DeleteFunc(s.Required, func(name string) bool { return name == property })
}

func marshal(s *jsonschema.Schema) json.RawMessage {
	data, err := json.Marshal(s)
	if err != nil {
		panic(err) // a schema of our own structs always marshals
	}
	return data
}
