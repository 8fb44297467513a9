package wording

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strings"

	"viewimage/env"
	"viewimage/env/fault"
	"viewimage/prep"
)

// Hosts and scripts match these lines to the letter.
const (
	invalidImage       = "unable to process image: invalid or unsupported image data"
	OmittedTooLarge    = "image content omitted because it exceeded the supported size limit; use a smaller image"
	OmittedUnprocessed = "image content omitted because it could not be processed"
	OmittedRemote      = "image content omitted because remote image URLs are not supported"
)

// Failure is an error in the words that the model gets.
type Failure struct {
	Outcome string // for the log
	Line    string
	Advice  string // the cause and what to do, if more can be said

	Question *env.Question // the user's consent to it would lift the refusal
	cause    error
}

func (f *Failure) Unwrap() error { return f.cause }

func (f *Failure) Error() string { return f.Line }

// Texts are the failure's items in a result.
func (f *Failure) Texts() []string {
	if f.Advice == "" {
		return []string{f.Line}
	}
	return []string{f.Line, f.Advice}
}

// rejected is a call that was refused; failed is one that was tried.
func rejected(line, advice string) *Failure {
	return &Failure{Outcome: "rejected", Line: line, Advice: advice}
}

func failed(line, advice string) *Failure {
	return &Failure{Outcome: "failed", Line: line, Advice: advice}
}

// Aborted is a call that was cancelled.
var Aborted = &Failure{Outcome: "interrupted", Line: "aborted"}

// Failure words any error of a call.
func (v Voice) Failure(err error) *Failure {
	if f, ok := errors.AsType[*Failure](err); ok {
		return f
	}
	e := fault.Of(err)
	if e.Kind == fault.Unknown && errors.Is(err, context.DeadlineExceeded) {
		return failed(OmittedUnprocessed,
			fmt.Sprintf("It ran out of time after %s. Use a smaller image, or raise --timeout.", v.Timeout))
	}
	f := v.byKind(e)
	f.cause = err
	switch {
	case e.Side == "" || e.Path != "" && strings.Contains(f.Line, Echo(e.Path)): // a path tells the side
	case f.Advice == "":
		f.Line = "`" + e.Side + "`: " + f.Line
	default:
		f.Advice = "`" + e.Side + "`: " + f.Advice
	}
	return f
}

func (v Voice) byKind(e *fault.Error) *Failure {
	path, file := Echo(e.Path), strings.Join(strings.Fields("The "+strings.ToUpper(e.Format)+" file"), " ")
	switch e.Kind {
	case fault.NotFound, fault.BadPath, fault.Withheld:
		return v.notFound(e)
	case fault.NotFile:
		return failed("image path `"+path+"` is not a file", sentence(e.Error())+" Give the path of an image file.")
	case fault.Unreadable:
		return failed(fmt.Sprintf("unable to read image at `%s`: %v", path, e), "")
	case fault.Empty:
		return failed(invalidImage, "The file is empty. It may still be being written: wait, and try again.")
	case fault.NotImage:
		mime, _ := errors.AsType[prep.OtherType](e)
		return failed(invalidImage, notImage(string(mime)))
	case fault.NoPicture:
		return failed(invalidImage, noPicture(e.Format))
	case fault.NoText:
		if errors.Is(e, prep.ErrNoDocument) {
			return failed(noText(e.Path), sentence(e.Error())+uncounted)
		}
		return failed(noText(e.Path), sentence(e.Error()))
	case fault.NoProgram:
		return failed(invalidImage,
			fmt.Sprintf("%s files need another program. Install %v.", strings.ToUpper(e.Format), e))
	case fault.Locked:
		return failed(invalidImage, fmt.Sprintf("%s is locked: %v. Give its `password` to read_document, "+
			"inspect_image or compare_images; the user may know it.", file, e))
	case fault.MustConvert, fault.Refused:
		return failed(invalidImage, fmt.Sprintf("%s cannot be shown: %v.", file, e))
	case fault.CutShort:
		return failed(invalidImage,
			file+" is cut short. It may still be being written, or a copy or download did not finish.")
	case fault.Damaged:
		return failed(invalidImage, fmt.Sprintf("%s is damaged (%v). Make or fetch it again.", file, e))
	case fault.Unsupported:
		if e.Format == "zip" {
			return failed(invalidImage,
				fmt.Sprintf("%s cannot be read (unsupported feature: %v). Unpack it first.", file, e))
		}
		return failed(invalidImage,
			fmt.Sprintf("%s cannot be decoded (unsupported feature: %v). Save it as PNG or plain JPEG.", file, e))
	case fault.TooLarge:
		return failed(OmittedTooLarge, sentence(e.Error()))
	case fault.OutOfRange:
		return failed(e.Error(), "")
	case fault.Machine:
		return failed(OmittedUnprocessed, e.Error())
	case fault.Crashed:
		return failed(OmittedUnprocessed,
			fmt.Sprintf("The decoder failed on this file (%v). Save it in another format.", e))
	}
	return failed(OmittedUnprocessed, fmt.Sprintf("%s could not be processed: %v.", file, e))
}

func (v Voice) notFound(e *fault.Error) *Failure {
	f := failed(fmt.Sprintf("unable to locate image at `%s`: %v", Echo(e.Path), e), "")
	if absent, ok := errors.AsType[prep.NoMember](e); ok {
		f.Advice = "To see what it holds, give the path of the zip." + nearNames(absent.Near)
	}
	if errors.Is(e, env.ErrTooMany) {
		return failed(fmt.Sprintf("unable to read image at `%s`: %v", Echo(e.Path), e),
			"Give one file, or a folder further down.")
	}
	if errors.Is(e, env.ErrDenied) {
		f.Outcome = "rejected"
		f.Advice = "It is outside the allowed folders, or a deny rule of the server or its host covers it. " +
			cmp.Or(v.HostAdvice, "Ask the user for access.")
	}
	if question, ok := errors.AsType[env.Question](e); ok {
		f.Question = &question
	}
	return f
}

const listsDocuments = "read_document lists its documents and web pages."

// noPicture says that a container holds no picture, and what would have counted as one.
func noPicture(format string) string {
	switch format {
	case "zip":
		return "The zip holds no picture. For another file inside it, add /NAME to the path. " + listsDocuments +
			uncounted
	case "ipynb":
		return "The notebook holds no picture: no cell has an image output or attachment. " +
			"Run it first, or save its HTML outputs as a web page."
	case "json":
		return "The file is JSON text that holds no picture." + errorPageHint
	case "folder":
		return "The folder holds no picture. " + listsDocuments + uncounted
	}
	return "The " + strings.ToUpper(format) + " file holds no picture. For its text, call read_document."
}

func noText(path string) string { return "unable to read text from `" + Echo(path) + "`" }
