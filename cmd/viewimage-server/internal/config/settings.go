package config

import (
	"cmp"
	"log/slog"
	"os"
	"slices"
	"strings"
	"time"

	"viewimage/handler"
	"viewimage/prep"
	"viewimage/schema"
	"viewimage/server"
)

// minReplyBytes leaves room for the facts and a small picture.
const minReplyBytes = 4096

// settings checks the options. Its error is the first *keyError.
func (o *options) settings() (server.Settings, error) {
	h := handler.Settings{
		OriginalDetail:  o.OriginalDetail,
		UnifiedBudget:   o.UnifiedBudget,
		ResponsesLite:   o.ResponsesLite,
		TextOnly:        o.TextOnly,
		Profile:         o.Profile,
		MaxReplyBytes:   o.MaxReplyBytes,
		Background:      prep.Background(o.Background),
		MaxFileBytes:    o.MaxFileBytes,
		LargeLocalFiles: !o.fileLimitSet,
		MaxPixels:       o.MaxPixels,
		CacheBytes:      o.CacheBytes,
		OCRLanguages:    splitLanguages(o.OCRLanguages),
		Clipboard:       o.Clipboard,
		Reviewer:        o.Session == "reviewer",
	}
	if o.Keep != "" {
		h.Keep = absolute(".", o.Keep)
	}
	err := cmp.Or(
		oneOf("result", o.Result, "auto", "mcp", "input_image", "code-mode"),
		oneOf("notices", o.Notices, "auto", "on", "off"),
		atLeast("max_reply_bytes", int64(cmp.Or(o.MaxReplyBytes, minReplyBytes)), minReplyBytes),
		atLeast("max_file_bytes", o.MaxFileBytes, 1),
		atLeast("max_pixels", o.MaxPixels, 1),
		atLeast("cache_bytes", o.CacheBytes, 0),
		validBackground(h.Background),
		parseDuration("timeout", o.Timeout, &h.Timeout),
		o.setTools(&h),
		o.setLogger(&h),
		oneOf("profile", o.Profile, handler.Profiles()...),
		oneOf("session", o.Session, "normal", "reviewer"),
		o.setEnvironments(&h),
		o.setHooks(&h),
	)
	return server.Settings{
		Handler: h, Result: o.Result, Notices: o.Notices, NoEvents: !o.Events, LegacyEvents: o.LegacyEvents,
	}, err
}

func (o *options) setTools(h *handler.Settings) error {
	for _, name := range o.Tools {
		if err := oneOf("tools", name, append(schema.Names(), "all", "none")...); err != nil {
			return err
		}
	}
	switch {
	case slices.Contains(o.Tools, "none") && len(o.Tools) > 1:
		return bad("tools", "cannot have none beside other names")
	case slices.Contains(o.Tools, "all"):
		h.Tools = schema.Names()
	case !slices.Contains(o.Tools, "none"):
		h.Tools = o.Tools
	}
	return nil
}

func (o *options) setLogger(h *handler.Settings) error {
	var level slog.Level
	if level.UnmarshalText([]byte(o.LogLevel)) != nil {
		return bad("log_level", "must be debug, info, warn or error, not %q", o.LogLevel)
	}
	h.Logger = slog.New(slog.NewTextHandler(os.Stderr, &slog.HandlerOptions{Level: level}))
	return nil
}

func oneOf(key, value string, allowed ...string) error {
	if !slices.Contains(allowed, value) {
		return bad(key, "must be one of %s, not %q", strings.Join(allowed, ", "), value)
	}
	return nil
}

func atLeast(key string, value, least int64) error {
	if value < least {
		return bad(key, "must be at least %d, not %d", least, value)
	}
	return nil
}

func validBackground(b prep.Background) error {
	if err := b.Validate(); err != nil {
		return bad("background", "%v, not %q", err, b)
	}
	return nil
}

func parseDuration(key, text string, into *time.Duration) (err error) {
	if *into, err = time.ParseDuration(text); err != nil || *into <= 0 {
		return bad(key, "must be a time such as \"30s\", not %q", text)
	}
	return nil
}

// splitLanguages takes Tesseract's own spelling too, such as eng+deu.
func splitLanguages(entries []string) (languages []string) {
	for _, entry := range entries {
		languages = append(languages, strings.FieldsFunc(entry, func(c rune) bool { return c == '+' })...)
	}
	return languages
}
