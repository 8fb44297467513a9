package server

import (
	"strings"

	"viewimage/schema"
)

var toolJobs = map[string]string{
	schema.ViewImage:    "see one file, or a page that you wrote",
	schema.InspectImage: "zoom, turn pages, see a phone's width, a moment of a video or a folder's sheet",
	schema.ReadDocument: "read text and tables; with find, locate words in documents, screenshots or recordings",
	schema.CompareImages: "list what changed between versions, a page and its mock-up, " +
		"or a test run's *-expected.png and *-actual.png",
}

// instructions are what a host with a tool search chooses this server by. They cost tokens in every conversation.
func instructions(tools []schema.Tool) string {
	if len(tools) == 0 {
		return ""
	}
	lines := []string{
		"Look at images, PDF, Office files, HTML, Markdown, video, zips and folders with no script. " +
			"Replies name the next call.",
	}
	for _, tool := range tools {
		lines = append(lines, tool.Name+": "+toolJobs[tool.Name]+".")
	}
	return strings.Join(lines, "\n")
}
