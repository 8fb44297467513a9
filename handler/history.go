package handler

import (
	"cmp"
	"context"
	"encoding/base64"
	"encoding/json"
	"errors"
	"fmt"
	"strings"

	"viewimage/env/fault"
	"viewimage/handler/internal/open"
	"viewimage/handler/internal/wording"
	"viewimage/prep"
)

// History is a list of Responses API items whose images have been prepared.
type History struct {
	Items    []json.RawMessage `json:"items"`
	Metadata []HistoryImage    `json:"metadata"`
}

// HistoryImage is the facts about one prepared image of a History.
type HistoryImage struct {
	MessageRole     string `json:"message_role,omitempty"`
	ItemID          string `json:"item_id,omitempty"`
	EffectiveDetail string `json:"effective_detail"`
	SourceWidth     int    `json:"source_width"`
	SourceHeight    int    `json:"source_height"`
	PreparedWidth   int    `json:"prepared_width"`
	PreparedHeight  int    `json:"prepared_height"`
}

// fields is an object that we change in part. What we do not know passes through.
type fields map[string]json.RawMessage

func parseFields(object json.RawMessage) (f fields) {
	_ = json.Unmarshal(object, &f) // what is no object has no fields
	return f
}

func (f fields) text(name string) (text string) {
	_ = json.Unmarshal(f[name], &text) // what is no string has no text
	return text
}

func (f fields) with(name string, value any) fields {
	f[name] = encode(value)
	return f
}

func encode(v any) json.RawMessage {
	encoded, _ := json.Marshal(v) // only our own types, and JSON that has been parsed
	return encoded
}

// historyJob is one run of PrepareHistory.
type historyJob struct {
	*Handler
	History
	profile profile
	notices bool
}

// PrepareHistory prepares the images in items as a tool call would. One that
// fails becomes a text. It fails only when ctx ends.
func (h *Handler) PrepareHistory(
	ctx context.Context, items []json.RawMessage, client string, notices bool,
) (History, error) {
	if err := h.historyGate.Enter(ctx); err != nil {
		return History{}, err
	}
	defer h.historyGate.Leave()
	j := historyJob{h, History{[]json.RawMessage{}, []HistoryImage{}}, h.settings.profile(client), notices}
	for _, item := range items {
		j.add(ctx, item)
	}
	return j.History, ctx.Err()
}

func (j *historyJob) add(ctx context.Context, raw json.RawMessage) {
	item := parseFields(raw)
	var origin HistoryImage
	var listName, preceding string
	switch item.text("type") {
	case "message", "": // the API lets a message leave its type out
		listName, origin.MessageRole = "content", item.text("role")
		if origin.MessageRole == "user" {
			preceding = "user message"
		}
	case "function_call_output", "custom_tool_call_output":
		listName, preceding = "output", "tool output"
		origin.ItemID = cmp.Or(item.text("call_id"), item.text("id"))
	}
	var list []json.RawMessage
	var resized []string
	if listName != "" && json.Unmarshal(item[listName], &list) == nil && len(list) > 0 {
		resized = j.prepareList(ctx, list, origin, preceding)
		raw = encode(item.with(listName, list))
	}
	j.Items = append(j.Items, raw)
	if j.notices && preceding != "" && resized != nil {
		text := "<image_resize_notice>\n" + strings.Join(resized, "\n") + "\n</image_resize_notice>"
		content := []responseItem{{Type: "input_text", Text: text}}
		notice := fields{}.with("type", "message").with("role", "developer").with("content", content)
		j.Items = append(j.Items, encode(notice))
	}
}

// prepareList replaces the images in list, and returns a line for each that
// was resized.
func (j *historyJob) prepareList(
	ctx context.Context, list []json.RawMessage, row HistoryImage, preceding string,
) (resized []string) {
	var images []int
	for i, entry := range list {
		if parseFields(entry).text("type") == "input_image" {
			images = append(images, i)
		}
	}
	for n, i := range images {
		entry := parseFields(list[i])
		if entry.text("image_url") == "" && entry.text("file_id") != "" {
			continue // the provider has it, and we do not
		}
		m, detail, omitted := j.prepareImage(ctx, entry)
		if omitted != "" {
			list[i] = encode(responseItem{Type: "input_text", Text: omitted})
			continue
		}
		if j.settings.ResponsesLite {
			delete(entry, "detail")
		} else if j.settings.unified() || entry.text("detail") == original {
			entry.with("detail", detail) // or the provider would use another budget
		}
		list[i] = encode(entry.with("image_url", dataURL(m.MIME, m.Data)))
		row.EffectiveDetail = detail
		row.SourceWidth, row.SourceHeight = m.Source.Size.X, m.Source.Size.Y
		row.PreparedWidth, row.PreparedHeight = m.Size.X, m.Size.Y
		j.Metadata = append(j.Metadata, row)
		if m.Size != m.Source.Size {
			resized = append(resized, fmt.Sprintf(
				"Image %d of %d in the preceding %s was resized from %s to %s pixels.",
				n+1, len(images), preceding, wording.Dimensions(m.Source.Size), wording.Dimensions(m.Size)))
		}
	}
	return resized
}

// prepareImage returns a picture, or the line that stands in for it.
func (j *historyJob) prepareImage(ctx context.Context, entry fields) (m *prep.Image, detail, omitted string) {
	url, requested := entry.text("image_url"), cmp.Or(entry.text("detail"), "auto")
	if open.IsURL(url) {
		return nil, "", wording.OmittedRemote
	}
	if requested != "auto" && requested != high && requested != original && !j.settings.unified() {
		return nil, "", fmt.Sprintf("image content omitted because detail '%s' is not supported; "+
			"use 'high', 'original', or 'auto'", wording.Clip(requested, 100))
	}
	head, payload, _ := strings.Cut(url, ",")
	head = strings.ToLower(head)
	data, err := base64.RawStdEncoding.DecodeString(strings.TrimRight(payload, "=\r\n"))
	if err != nil || !strings.HasPrefix(head, "data:") || !strings.HasSuffix(head, ";base64") {
		return nil, "", wording.OmittedUnprocessed
	}
	if int64(len(data)) > j.settings.MaxFileBytes {
		return nil, "", wording.OmittedTooLarge
	}
	ctx, cancel := context.WithTimeout(ctx, j.settings.Timeout)
	defer cancel()
	detail = j.settings.detail(requested)
	m, err = j.preparer.Inspect(ctx, prep.InMemory(data), j.settings.options(j.profile, detail, 0), prep.Inspection{})
	if err == nil {
		return m, detail, ""
	}
	if errors.Is(err, fault.TooLarge) {
		return nil, "", wording.OmittedTooLarge
	}
	return nil, "", wording.OmittedUnprocessed
}
