package wording

import (
	"fmt"
	"strings"

	"viewimage/env"
)

// Calls that the settings rule out.
var (
	TextOnly            = rejected("view_image is not allowed because you do not support image inputs", "")
	ClipboardInReview   = rejected("the clipboard cannot be read in a reviewer session", "Give the path of a file.")
	ClipboardIsNotThere = rejected("the clipboard can be read only in the environment `local`",
		"Call again in that environment, or give the path of a file.")
)

// Unavailable is a tool that has no environment.
func Unavailable(tool string) error {
	return rejected(tool+" is unavailable in this session", "The settings leave no environment for it to read from.")
}

// BadArguments is a call that cannot be understood.
func BadArguments(why string) error { return rejected("failed to parse function arguments: "+why, "") }

// BadDetail is a detail that does not exist.
func BadDetail(value string) error {
	advice := ""
	if value == "low" {
		advice = "For a smaller, cheaper picture, give inspect_image `max_side`."
	}
	return rejected("view_image.detail only supports `high` or `original`; omit `detail` for default "+
		"high resized behavior, got `"+Echo(value)+"`", advice)
}

// UnknownEnvironment is an id that names none.
func UnknownEnvironment(id string, known []string) error {
	return rejected("unknown turn environment id `"+Echo(id)+"`",
		"The environments are: "+strings.Join(known, ", ")+".")
}

// BlockedBefore is a PreToolUse hook's refusal.
func BlockedBefore(reason, tool string) error {
	return rejected(fmt.Sprintf("Tool call blocked by PreToolUse hook: %s. Tool: %s", reason, tool), "")
}

// BlockedAfter is a PostToolUse hook's refusal.
func BlockedAfter(reason string) error { return rejected(reason, "") }

// RewrittenTooLate is a hook that changed other arguments when it was shown a repaired path.
func RewrittenTooLate(argument, path string) error {
	return rejected(fmt.Sprintf("a PreToolUse hook changed more than `%s` after that was repaired", argument),
		fmt.Sprintf("Call again with `%s`.", Echo(path)))
}

// Question is one for the user.
func Question(q env.Question) string {
	what, why := "the file", "It is outside this project."
	if q.Shallow {
		what = "the files directly in the folder"
	} else if q.IsFolder {
		what = "everything in the folder"
	}
	if q.ByRule {
		why = "Your settings say to ask."
	}
	path := strings.ReplaceAll(Escaped(q.Path), "`", `\u0060`) // a host may show the text as Markdown
	return fmt.Sprintf("Let the agent read %s `%s` until viewimage-server ends? %s", what, path, why)
}

// Why there is no consent.
const (
	NobodyToAsk = "this host cannot ask the user"
	Declined    = "the user has not agreed"
	Unanswered  = "the user has not answered"
)

// WithoutConsent gives the way out of a refusal that has a question. It names no folder, which would tell what exists
// and where a link leads.
func WithoutConsent(refusal *Failure, why string) error {
	if refusal.Question.ByRule {
		return rejected(refusal.Line,
			"One of the host's rules says to ask before it is read, and "+why+". The user can change that rule.")
	}
	return rejected(refusal.Line, "It is outside the project's folders, and "+why+
		". The user can add `--allow FOLDER` to the server's arguments.")
}
