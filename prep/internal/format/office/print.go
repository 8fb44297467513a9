package office

import (
	"context"
	"errors"
	"time"

	"viewimage/env/fault"
	"viewimage/prep/caveat"
	"viewimage/prep/internal/admit"
	"viewimage/prep/internal/align"
	"viewimage/prep/internal/container/archive"
	"viewimage/prep/internal/convert"
	"viewimage/prep/internal/document"
	"viewimage/prep/internal/format/office/unlink"
	"viewimage/prep/internal/format/pdf"
	"viewimage/prep/internal/memo"
)

const maxConversionTime = 2 * time.Minute

// conversion is what LibreOffice has made of a file.
type conversion struct {
	blob    document.Blob
	caveats caveat.Set
	sheets  sheetSizes
	trust   align.Trust // in a print
}

// openPrinted is the document of the printed pages.
func (f *file) openPrinted(ctx context.Context) (*document.Document, error) {
	source, caveats, err := f, caveat.Set(nil), error(nil)
	if f.Kind.family == workbooks { // only an xlsx file can be made ready to print
		if source, caveats, err = f.asOpenXML(ctx); err != nil {
			return nil, err
		}
	}
	converted, err := source.convert(ctx, "pdf")
	if err != nil {
		return nil, err
	}
	doc, err := pdf.Open(ctx, converted.blob, "", f.Workers)
	if err != nil {
		return nil, err
	}
	if count := source.count(ctx); count > 0 && count != doc.Pages {
		return nil, fault.Refused.Errorf(
			"LibreOffice made %d pages of its %d slides or sheets (it must be 7.4 or later)",
			doc.Pages,
			count,
		)
	}
	doc.Format, doc.Caveats = f.Kind.Name, caveats.With(converted.caveats...)
	switch f.Kind.family {
	case drawings:
		doc.Text.Caveats = doc.Caveats
		return doc, nil
	case texts:
		doc.Text = f.flowedText(doc.Text, converted.trust)
	case workbooks:
		doc.Page = converted.sheets.checked(doc.Page)
		fallthrough
	default:
		doc.Text = f.placedText(new(*doc), converted.trust)
	}
	if f.ForText { // it has been read by now, so its caveats cost nothing
		text, err := f.read(ctx)
		if err != nil {
			return nil, err
		}
		if doc.Text.Caveats = text.Caveats; f.Kind.family != texts {
			if doc.Text.Outline = text.Outline; text.Count != doc.Pages {
				return nil, errOtherPages
			}
		}
	}
	return doc, nil
}

// asOpenXML is the file in the format that a reader takes, and what it lost on the way.
func (f *file) asOpenXML(ctx context.Context) (*file, caveat.Set, error) {
	if f.Kind.isOpenXML() {
		return f, nil, nil
	}
	kind := kinds[f.Kind.family.mediaType]
	converted, err := f.convert(ctx, kind.Name)
	if err != nil {
		return nil, nil, err
	}
	zipped, err := archive.Open(ctx, converted.blob)
	return &file{f.Opener, File{kind, converted.blob, zipped}, f.version + kind.Name}, converted.caveats, err
}

// convert has LibreOffice save the file in the format of an extension.
func (f *file) convert(ctx context.Context, target string) (conversion, error) {
	return memo.Do(ctx, f.Kept, f.key(target), func() (c conversion, bytes int64, err error) {
		if err := admit.Costly(ctx); err != nil {
			return c, 0, err
		}
		job := convert.Job{Format: convert.Office, Extension: f.Kind.Name, Filter: f.Kind.filter, Target: target}
		var replaced map[string][]byte
		if f.Kind.family == workbooks && f.Kind.isOpenXML() {
			job.WholeSheets = true
			if replaced, c.sheets, err = readySheets(ctx, f.Zipped); err != nil {
				return c, 0, err
			}
			c.caveats.AddIf(len(c.sheets.leftBlank) > 0, caveat.SheetLeftOut)
		}
		var lost caveat.Set
		if job.Data, lost, err = f.harmless(ctx, replaced, target); err != nil {
			return c, 0, err
		}
		c.caveats.Add(lost...)
		c.caveats.AddIf(hasRefreshedField(f.Kind, job.Data), caveat.FieldsRefreshed)
		c.caveats.AddIf(f.isInAnotherLanguage(), caveat.DatesInEnglish)
		c.caveats.AddIf(convert.LacksMath() && f.hasEquation(job.Data), caveat.MathMissing)
		data, err := f.run(ctx, job)
		if err == nil && f.Kind == xls97 {
			data, err = withBuiltInDates(data)
		}
		c.blob = document.InMemory(data)
		if c.trust = align.Sure; target == "pdf" && f.Kind.family != workbooks && hasOtherFonts(f.Zipped, data) {
			c.trust = align.OtherFonts
			c.caveats.AddIf(f.Kind.family == decks, caveat.FontsReplaced)
		}
		c.caveats.AddIf(err == nil && f.Kind == xls97 && hasVolatileFormula(ctx, c.blob), caveat.Recalculated)
		return c, int64(len(data)), err
	})
}

// harmless is what LibreOffice may be given: a copy with no links, or the file itself if it could follow none.
func (f *file) harmless(ctx context.Context, replaced map[string][]byte, target string) ([]byte, caveat.Set, error) {
	const advice = "%w. If you trust it, convert it with `soffice --headless --convert-to %s FILE`"
	if f.Zipped == nil {
		if !convert.Sandboxed(convert.Office) {
			return nil, nil, fault.MustConvert.Errorf(advice, errNoSandbox, kinds[f.Kind.family.mediaType].Name)
		}
		data, err := f.Blob.Bytes()
		return data, nil, err
	}
	data, caveats, err := unlink.Copy(ctx, f.Zipped, replaced)
	switch {
	case errors.Is(err, unlink.ErrEncrypted):
		err = errPasswordUnusable
	case errors.Is(err, unlink.ErrUnsure):
		err = fault.MustConvert.Errorf(advice, err, target)
	}
	return data, caveats, err
}

var errNoSandbox = errors.New("its links to other files cannot be removed, " +
	"and this system has no sandbox that would keep LibreOffice from following them")

func (f *file) run(ctx context.Context, job convert.Job) ([]byte, error) {
	limited, cancel := context.WithTimeout(ctx, maxConversionTime)
	defer cancel()
	result, err := f.Converters.Convert(limited, job)
	switch {
	case errors.Is(err, context.DeadlineExceeded) && ctx.Err() == nil:
		return nil, fault.TooLarge.Errorf("LibreOffice did not convert it in %.0f seconds", maxConversionTime.Seconds())
	case errors.Is(err, fault.Refused) && hasOldPassword(job.Data):
		return nil, errPasswordUnusable
	}
	return result.Data, err
}
