package handler

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"time"

	"viewimage/env"
	"viewimage/prep"
)

// Hosts and scripts match these lines to the letter.
const (
	invalidImage       = "unable to process image: invalid or unsupported image data"
	omittedTooLarge    = "image content omitted because it exceeded the supported size limit; use a smaller image"
	omittedUnprocessed = "image content omitted because it could not be processed"
	omittedRemote      = "image content omitted because remote image URLs are not supported"
)

// failure is an error in the words that the model gets.
type failure struct {
	outcome string
	line    string
	advice  string // the cause and what to do, if more can be said

	question *env.Question // the user's consent to it would lift the refusal
}

func (f *failure) Error() string { return f.line }

func (f *failure) result() Result {
	if f.advice == "" {
		return Result{Failed: true, Texts: []string{f.line}}
	}
	return Result{Failed: true, Texts: []string{f.line, f.advice}}
}

// rejected is a call that was refused; failed is one that was tried.
func rejected(line, advice string) *failure {
	return &failure{outcome: "rejected", line: line, advice: advice}
}
func failed(line, advice string) *failure {
	return &failure{outcome: "failed", line: line, advice: advice}
}

// asFailure words any error of a call.
func asFailure(ctx context.Context, err error, timeout time.Duration) *failure {
	if ctx.Err() != nil {
		return &failure{outcome: "interrupted", line: "aborted"}
	}
	if f, ok := errors.AsType[*failure](err); ok {
		return f
	}
	if e, ok := errors.AsType[*prep.Error](err); ok {
		return unprepared(e)
	}
	if errors.Is(err, context.DeadlineExceeded) {
		return failed(omittedUnprocessed,
			fmt.Sprintf("It ran out of time after %s. Use a smaller image, or raise --timeout.", timeout))
	}
	return failed(omittedUnprocessed, err.Error())
}

func badDetail(value string) error {
	return rejected("view_image.detail only supports `high` or `original`; omit `detail` for default "+
		"high resized behavior, got `"+echo(value)+"`", "")
}

func unknownEnvironment(id string, known []string) error {
	return rejected("unknown turn environment id `"+echo(id)+"`",
		"The environments are: "+strings.Join(known, ", ")+".")
}

func unresolvable(path, cwd string, err error) error {
	return failed(fmt.Sprintf("unable to resolve image path `%s` against environment cwd `%s`: %v",
		echo(path), echo(cwd), err), "")
}

func unreadable(path string, err error) *failure {
	path = echo(path)
	stage := env.Locate
	if e, ok := errors.AsType[*env.Error](err); ok {
		stage = e.Stage
	}
	switch stage {
	case env.NotFile:
		return failed("image path `"+path+"` is not a file", sentence(err.Error())+" Give the path of an image file.")
	case env.TooLarge:
		return failed(omittedTooLarge, sentence(err.Error()+" (--max-file-bytes)"))
	case env.Read:
		return failed(fmt.Sprintf("unable to read image at `%s`: %v", path, err), "")
	}
	f := failed(fmt.Sprintf("unable to locate image at `%s`: %v", path, err), "")
	if errors.Is(err, env.ErrDenied) {
		f.outcome = "rejected"
		f.advice = "It is outside the allowed folders, or a deny rule of the server or its host covers it. " +
			"Ask the user for access."
	}
	if question, ok := errors.AsType[env.Question](err); ok {
		f.question = &question
	}
	return f
}

func unprepared(e *prep.Error) *failure {
	kind := strings.ToUpper(e.Format)
	switch e.Fault {
	case prep.Empty:
		return failed(invalidImage, "The file is empty. It may still be being written: wait, and try again.")
	case prep.NotImage:
		return failed(invalidImage, notImage(e.Detail))
	case prep.NoPicture:
		return failed(invalidImage, noPicture(e.Format))
	case prep.NoConverter:
		return failed(invalidImage, fmt.Sprintf("%s files need another program. Install %s.", kind, e.Detail))
	case prep.MustConvert:
		return failed(invalidImage, fmt.Sprintf("The %s file cannot be shown: %s.", kind, e.Detail))
	case prep.CutShort:
		return failed(invalidImage,
			"The "+kind+" file is cut short. It may still be being written, or a copy or download did not finish.")
	case prep.Unsupported:
		if e.Format == "zip" {
			return failed(invalidImage, fmt.Sprintf("The ZIP file cannot be read (%s). Unpack it first.", e.Detail))
		}
		return failed(invalidImage,
			fmt.Sprintf("The %s file cannot be decoded (%s). Save it as PNG or plain JPEG.", kind, e.Detail))
	case prep.TooLarge:
		return failed(omittedTooLarge, sentence(e.Detail))
	case prep.OutOfRange:
		return failed(e.Detail, "")
	case prep.Machine:
		return failed(omittedUnprocessed, e.Detail)
	case prep.Crashed:
		return failed(omittedUnprocessed,
			fmt.Sprintf("The decoder failed on this file (%s). Save it in another format.", e.Detail))
	default:
		return failed(invalidImage, fmt.Sprintf("The %s file is damaged (%s). Make or fetch it again.", kind, e.Detail))
	}
}

// noPicture says that a container holds no picture, and what would have counted as one.
func noPicture(format string) string {
	switch format {
	case "zip":
		return "The zip holds no picture. Archives and other containers inside it are not opened."
	case "ipynb":
		return "The notebook holds no picture: no cell has an image output or attachment. It may not have been run."
	case "json":
		return "The file is JSON text that holds no picture." + errorPageHint
	case "folder":
		return "The folder holds no picture."
	}
	return "The " + strings.ToUpper(format) + " file holds no picture."
}
