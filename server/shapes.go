package server

import (
	"encoding/json"
	"strings"

	"viewimage/handler"
	"viewimage/schema"
)

const (
	shapeMCP        = "mcp"
	shapeInputImage = "input_image"
	shapeCodeMode   = "code-mode"
)

type toolResult struct {
	Content    []content      `json:"content"`
	Structured *schema.Output `json:"structuredContent,omitempty"`
	IsError    bool           `json:"isError,omitempty"`
	resultBase
}

type resultMeta struct {
	ServerInfo     *implementation `json:"io.modelcontextprotocol/serverInfo,omitempty"`
	SubscriptionID json.RawMessage `json:"io.modelcontextprotocol/subscriptionId,omitempty"`
	handler.Facts
}

// content is an item of any shape.
type content struct {
	Type     string     `json:"type"`
	Text     string     `json:"text,omitempty"`
	ImageURL string     `json:"image_url,omitempty"`
	Detail   string     `json:"detail,omitempty"`
	Data     string     `json:"data,omitempty"`
	MIME     string     `json:"mimeType,omitempty"`
	Meta     *imageMeta `json:"_meta,omitempty"`
}

// imageMeta keeps Codex from shrinking the picture again.
type imageMeta struct {
	Detail string `json:"codex/imageDetail"`
}

// shapeName settles "auto": every real MCP client rejects an input_image item.
func (r *request) shapeName() string {
	switch {
	case r.Result == shapeMCP || r.Result == shapeInputImage || r.Result == shapeCodeMode:
		return r.Result
	case r.caller.revision != "":
		return shapeMCP
	default:
		return shapeInputImage
	}
}

func (r *request) shape(result handler.Result) toolResult {
	shape := r.shapeName()
	out := toolResult{IsError: result.Failed, resultBase: r.base()}
	out.Meta.Facts = result.Facts
	if result.Image != nil {
		out.Content, out.Structured = r.picture(shape, result)
	} else if shape == shapeCodeMode && !result.Failed {
		out.Structured = &schema.Output{} // a declared outputSchema demands it
		if result.Text != nil {
			out.Structured.Text = strings.Join(result.Texts, "\n")
		}
	}
	texts := result.Texts
	notices := r.Notices == "on" || r.Notices != "off" && shape == shapeMCP
	if notices && result.Info != nil && len(result.Info.Notes) > 0 {
		texts = append([]string{strings.Join(result.Info.Notes, "\n")}, texts...)
	}
	for _, text := range texts {
		item := content{Type: "text", Text: text}
		if shape == shapeInputImage {
			item.Type = "input_text"
		}
		out.Content = append(out.Content, item)
	}
	return out
}

func (r *request) picture(shape string, result handler.Result) ([]content, *schema.Output) {
	mime, detail := result.Info.Sent.MIME, result.Info.Detail
	url := "data:" + mime + ";base64," + imageMark
	switch shape {
	case shapeInputImage:
		if r.Handler.ResponsesLite {
			detail = ""
		}
		return []content{{Type: "input_image", ImageURL: url, Detail: detail}}, nil
	case shapeCodeMode:
		if r.handler.Registration().Unified {
			detail = ""
		}
		return []content{{Type: "text", Text: result.Summary()}}, &schema.Output{ImageURL: url, Detail: detail}
	default:
		item := content{Type: "image", Data: imageMark, MIME: mime}
		if detail == "original" {
			item.Meta = &imageMeta{detail}
		}
		return []content{item}, nil
	}
}
