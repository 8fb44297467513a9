package server

import (
	"strings"

	"viewimage/schema"
)

var toolUses = map[string]string{
	schema.ViewImage:     "view_image shows a file",
	schema.InspectImage:  "inspect_image zooms in, turns pages and reads exact colours",
	schema.CompareImages: "compare_images tells what changed",
	schema.ReadDocument:  "read_document reads and searches a document's text",
}

// instructions are what a host with a tool search chooses this server by. They cost tokens in every conversation.
func instructions(tools []schema.Tool) string {
	if len(tools) == 0 {
		return ""
	}
	var uses []string
	for _, tool := range tools {
		uses = append(uses, toolUses[tool.Name])
	}
	return "Use these tools to look at any file that holds a picture: screenshots, photos, HEIC, SVG, PDF, " +
		"Office files, video, folders, notebooks and data arrays. " +
		strings.Join(uses, "; ") + "."
}
