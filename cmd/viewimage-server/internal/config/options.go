// Package config turns flags and the TOML file into settings.
package config

import (
	"slices"
	"strings"

	"github.com/pelletier/go-toml/v2"
	"github.com/spf13/pflag"

	"viewimage/handler"
)

// options are the settings as people write them. A key is its flag's name with
// underscores.
type options struct {
	Cwd            string   `toml:"cwd,omitempty"`
	Roots          []string `toml:"roots,omitempty"`
	Allow          []string `toml:"allow,omitempty"`
	Deny           []string `toml:"deny,omitempty"`
	NoLocal        bool     `toml:"no_local"`
	Clipboard      bool     `toml:"clipboard"`
	Primary        string   `toml:"primary,omitempty"`
	Session        string   `toml:"session"`
	Tools          list     `toml:"tools"`
	OriginalDetail bool     `toml:"original_detail"`
	UnifiedBudget  bool     `toml:"unified_budget"`
	ResponsesLite  bool     `toml:"responses_lite"`
	TextOnly       bool     `toml:"text_only"`
	Result         string   `toml:"result"`
	Notices        string   `toml:"notices"`
	Events         bool     `toml:"events"`
	LegacyEvents   bool     `toml:"legacy_events"`
	Profile        string   `toml:"profile"`
	MaxReplyBytes  int      `toml:"max_reply_bytes,omitempty"`
	Background     string   `toml:"background"`
	MaxFileBytes   int64    `toml:"max_file_bytes,omitempty"`
	MaxPixels      int64    `toml:"max_pixels"`
	Timeout        string   `toml:"timeout"`
	CacheBytes     int64    `toml:"cache_bytes"`
	Keep           string   `toml:"keep,omitempty"`
	OCRLanguages   list     `toml:"ocr_languages,omitempty"`
	LogLevel       string   `toml:"log_level"`

	Environments []environment `toml:"environments,omitempty"`
	Hooks        []hook        `toml:"hooks,omitempty"`

	allowFlags, denyFlags, envFlags []string // these add to the file's
	fileLimitSet                    bool     // MaxFileBytes is the user's, and so bounds every file
}

func defaults() options {
	return options{
		Session:        "normal",
		Profile:        "auto",
		Tools:          list{"all"},
		OriginalDetail: true,
		Result:         "auto",
		Notices:        "auto",
		Events:         true,
		Background:     "auto",
		MaxFileBytes:   256 << 20,
		MaxPixels:      1 << 28,
		Timeout:        "55s", // clients commonly give up after 60, and would never read why
		CacheBytes:     64 << 20,
		LogLevel:       "warn",
	}
}

// bind defines the flags, with what o holds as their defaults.
func (o *options) bind(f *pflag.FlagSet) {
	f.StringVar(&o.Cwd, "cwd", o.Cwd,
		"base `DIR` of relative paths (default: the host's workspace, else the current one)")
	f.StringArrayVar(&o.Roots, "root", o.Roots,
		"read only inside `DIR`, instead of the host's folders; may be repeated")
	f.StringArrayVar(&o.allowFlags, "allow", nil, "read inside `DIR` as well as the host's folders; may be repeated")
	f.StringArrayVar(&o.denyFlags, "deny", nil, "never read what matches `GLOB`; may be repeated")
	f.StringArrayVar(&o.envFlags, "env", nil,
		"add an environment, `ID=WHERE`: a folder, ssh://[user@]host[:port]/dir or docker://container/dir")
	f.BoolVar(&o.NoLocal, "no-local", o.NoLocal, "leave the local environment out")
	f.BoolVar(&o.Clipboard, "clipboard", o.Clipboard, "let the path clipboard: name the picture on the clipboard")
	f.StringVar(&o.Session, "session", o.Session, "`KIND` of session: normal or reviewer")
	f.Var(&o.Tools, "tools", "`LIST` of the tools to offer, or all, or none")
	f.BoolVar(&o.OriginalDetail, "original-detail", o.OriginalDetail, "the model can take original detail")
	f.BoolVar(&o.UnifiedBudget, "unified-budget", o.UnifiedBudget, "use the original budget for every image")
	f.BoolVar(&o.ResponsesLite, "responses-lite", o.ResponsesLite, "leave detail out of input_image items")
	f.BoolVar(&o.TextOnly, "text-only", o.TextOnly, "the model takes no images: refuse every call")
	f.StringVar(&o.Result, "result", o.Result, "result `SHAPE`: auto, mcp, input_image or code-mode")
	f.StringVar(&o.Notices, "notices", o.Notices, "`WHEN` to add a text that says what was changed: auto, on or off")
	f.BoolVar(&o.Events, "events", o.Events, "send the item/started and item/completed notifications")
	f.BoolVar(&o.LegacyEvents, "legacy-events", o.LegacyEvents, "also send view_image_tool_call notifications")
	f.StringVar(&o.Profile, "profile", o.Profile,
		"`NAME` of the size limits to keep to: "+strings.Join(handler.Profiles(), ", "))
	f.IntVar(&o.MaxReplyBytes, "max-reply-bytes", o.MaxReplyBytes,
		"longest reply line, `N` bytes (default: the profile's)")
	f.StringVar(&o.Background, "background", o.Background,
		"`WHAT` to lay transparency on: auto, keep, checker or #rrggbb")
	f.Int64Var(&o.MaxFileBytes, "max-file-bytes", o.MaxFileBytes,
		"largest file, `N` bytes; the default spares a local video, PDF or zip")
	f.Int64Var(&o.MaxPixels, "max-pixels", o.MaxPixels, "largest image, `N` pixels")
	f.StringVar(&o.Timeout, "timeout", o.Timeout, "`TIME` limit of one call")
	f.Int64Var(&o.CacheBytes, "cache-bytes", o.CacheBytes, "keep `N` bytes of prepared images; 0 turns the cache off")
	f.StringVar(&o.Keep, "keep", o.Keep, "save each picture that is sent in `DIR`")
	f.Var(
		&o.OCRLanguages,
		"ocr-languages",
		"`LIST` of Tesseract's languages, such as eng,deu (default: English and the locale's)",
	)
	f.StringVar(&o.LogLevel, "log-level", o.LogLevel, "`LEVEL` of the log on stderr: debug, info, warn or error")
}

// text is o as a config file.
func (o options) text() string {
	o.Deny, o.Environments = slices.Concat(o.Deny, o.denyFlags), slices.Clone(o.Environments)
	o.Allow = slices.Concat(o.Allow, o.allowFlags)
	for _, flag := range o.envFlags {
		e, _ := parseEnvironment(flag) // settings has checked it
		o.Environments = append(o.Environments, e)
	}
	if !o.fileLimitSet {
		o.MaxFileBytes = 0 // written out, the default would bound more
	}
	text, _ := toml.Marshal(o) // it has only strings, numbers and lists
	return string(text)
}

// list is names with commas between them, or in the file also an array.
type list []string

func (l *list) String() string { return strings.Join(*l, ",") }
func (l *list) Type() string   { return "list" }

func (l *list) Set(text string) error {
	*l = strings.FieldsFunc(text, func(r rune) bool { return r == ',' || r == ' ' })
	return nil
}

func (l *list) UnmarshalText(text []byte) error { return l.Set(string(text)) }
