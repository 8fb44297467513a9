package handler

import (
	"context"
	"encoding/base64"
	"slices"

	"viewimage/handler/internal/wording"
	"viewimage/prep"
)

// The room beside a picture grows in steps, so that the cache still serves a call with a longer id or path.
const (
	roomStep  = 512
	firstRoom = 8 * roomStep
)

// withinCap gives work the room that the reply has for a picture. The words that go with a picture are known only
// once it is made, so in the rare case that they do not fit, it is made again with less room.
func (c *call) withinCap(ctx context.Context, work work) (Result, error) {
	for reserved := c.firstReserve(); ; {
		result, err := work(ctx, c.options(c.detail, reserved))
		if err != nil || result.Image == nil {
			return result, err
		}
		besides := c.measure(result)
		if c.settings.Keep != "" {
			besides += len(encode(fields{}.with("kept", wording.Escaped(c.keptPath(result)))))
		}
		if besides+c.contextRoom()+base64.StdEncoding.EncodedLen(len(result.Image)) <= c.profile.replyBytes {
			return result, nil
		}
		reserved = (max(besides, reserved)/roomStep + 1) * roomStep
	}
}

func (c *call) firstReserve() int { return min(firstRoom, c.profile.replyBytes/4) }

// options are those for a reply in which reserved bytes are taken, besides what hooks may add.
func (c *call) options(detail string, reserved int) prep.Options {
	options := c.settings.options(c.profile, detail, reserved+c.contextRoom())
	options.Password, options.ViewportWidth = c.password, c.viewportWidth
	return options
}

// measure is the bytes of the reply to a call, without its picture's base64.
func (c *call) measure(r Result) int {
	if c.Measure != nil {
		return c.Measure(r)
	}
	// A caller that does not tell may well send the notes a second time, as a text.
	const wrapping = 512
	return wrapping + 2*len(encode(r.Facts)) + len(encode(r.Texts))
}

// contextRoom is the part of a reply that is kept for what hooks add.
func (c *call) contextRoom() int {
	if len(c.settings.Hooks) == 0 {
		return 0
	}
	return min(c.profile.replyBytes/8, 64<<10)
}

// shortened cuts texts, the longest first, until they add at most room bytes to a reply.
func (c *call) shortened(texts []string, room int) []string {
	const shortest = 64
	texts = slices.Clone(texts)
	for len(texts) > 0 && c.measure(Result{Texts: texts})-c.measure(Result{}) > room {
		longest := slices.MaxFunc(texts, func(a, b string) int { return len(a) - len(b) })
		if len(longest) <= shortest {
			texts = texts[:len(texts)-1]
			continue
		}
		texts[slices.Index(texts, longest)] = wording.Clip(longest, min(len(longest)*7/8, max(room, shortest/2)))
	}
	return texts
}
