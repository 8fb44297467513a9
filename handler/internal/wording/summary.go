package wording

import (
	"cmp"
	"fmt"
	"image"
	"image/color"
	"math"
	"slices"
	"strconv"
	"strings"

	"viewimage/env/lazy"
	"viewimage/prep"
	"viewimage/schema"
)

// PlaceFormat is how a [prep.Place] or a [prep.TextPlace] stands in a cursor.
const PlaceFormat = "%d.%d.%d"

// maxListed is the number of changes that a summary spells out.
const maxListed = 12

// namesKind matches a glob that ends in an extension, and so leaves out nothing that it matches.
var namesKind = lazy.Regexp(`[*?].*\.[\w{},]+$`)

// Summary tells all that a model needs of a comparison, without its picture.
func (v Voice) Summary(found *prep.Comparison, rules prep.Rules, did schema.CompareArguments) string {
	var lines Notes
	total := len(found.Differences) + found.MoreDifferences
	lines.add(true, "%s", verdictLine(found, rules, total))
	for i, d := range found.Differences[:min(len(found.Differences), maxListed)] {
		lines.add(true, "%d. %s", i+1, describeDifference(d, found))
	}
	if total > maxListed {
		did.Cursor = fmt.Sprintf(PlaceFormat, rules.From.Pair, rules.From.Inner, rules.From.Skip+maxListed)
		lines.add(
			true,
			"%d more are not listed here. For those: %s",
			total-maxListed,
			spellCall(schema.CompareImages, did),
		)
	}
	lines.add(found.LooksSkipped, "Looks were not compared, only words: Office files need LibreOffice to be drawn, "+
		"and a sheet may be too large.")
	lines.add(found.WordsSkipped, "Only looks were compared, so comments, links and hidden text may differ unseen.")
	lines.add(found.Flowed, "Where text has flowed, looks were compared only roughly: fonts, places, rules, tables' "+
		"borders and fills, repeated headers and footers, fine details of figures, and figures that hold an edit "+
		"may differ unseen.")
	lines.add(found.Pushed && !found.Flowed,
		"Of the words that an edit pushes aside, the place and slight changes of look are not listed.")
	lines.add(mayBeReordered(found), "A PDF's order of reading is inferred, so words that only flowed may be listed.")
	lines.add(found.Renumbered && !found.Flowed,
		"Figures in margins that count up with the pages were taken for page numbers, and may differ.")
	lines.add(found.PartsUndrawn, "The looks of what is out of view or left out were not compared.")
	lines.add(found.Lossy, "Under lossy compression, a faint change, such as a hairline's shade, may differ unseen.")
	lines.add(found.Lossy && total > 0 && found.Source.Duration > 0,
		"A video's compression may itself show as a change.")
	before, after := found.Before, found.Source
	lines.add(found.Scale != 1, "After is at %g times the scale, so moves of 1 or 2 px do not count, and a small "+
		"digit, a comma or a hairline may differ unseen. To be sure, compare at one scale.", found.Scale)
	lines.add(found.Redrawn && found.Scale == 1, "The two may be drawn by different programs, so a small digit, "+
		"a comma, a shade or a hairline may differ unseen. To be sure, give `exact`.")
	isMove := func(d prep.Difference) bool { return d.Kind == "moved" && d.AfterText == "" && !d.WholePage }
	lines.add(found.Scale == 1 && slices.ContainsFunc(found.Differences, isMove),
		"In what moved, a slight change of shade may not be listed.")
	lines.add(mayBeBrowserNoise(found) && rules.Threshold < browserNoise, "A browser may draw dots and curves a "+
		"little apart on each load. If a change looks like none, give `threshold: %d`.", browserNoise)
	lines.add(before.Size != after.Size && !found.LooksSkipped && max(before.Pages, after.Pages) == 1,
		"The size changed from %s to %s.", Dimensions(before.Size), Dimensions(after.Size))
	lines.add(before.Duration != after.Duration && min(before.Pages, after.Pages) > 1,
		"The playing time changed from %g s to %g s.", Seconds(before.Duration), Seconds(after.Duration))
	lines.add(found.DeepUnknown, "Only the top 8 bits of each channel could be compared, and the data has more.")
	lines.add(found.InSRGB, "Colours were compared in sRGB, so those outside it may differ unseen.")
	lines.add(found.Clipped, "Values outside 0 to 1 were clipped for that.")
	lines.add(found.Rounded, "Integers past 2^53 could be compared only when rounded, so they may differ unseen.")
	lines.add(found.OtherBytes, "Only what can be shown or read was compared, so other parts may differ, "+
		"such as metadata, timing, sound, code, attachments or further pictures.")
	isListing := (after.Format == "folder" || after.Format == "zip") && rules.Page == nil
	lines.add(isListing && !namesKind().MatchString(did.After),
		"Only pictures and documents were compared: no notebook, JSON, .npz or format that cannot be shown, "+
			"and none in an inner zip, a linked folder or under a leading dot on disk. "+
			"One with no extension or an ambiguous one, such as .ts, may need its own path. "+
			"Web pages count if a glob names them, as `*.html` does.")
	lines.add(isListing && namesKind().MatchString(did.After) && found.Verdict != prep.Different,
		"A wildcard skips linked folders and names on disk with a leading dot.")
	isLone := func(d prep.Difference) bool { return d.WholePage && d.Kind != "changed" }
	lines.add(isListing && (found.Verdict != prep.Different || slices.ContainsFunc(found.Differences, isLone)),
		"A file that a rule denies counts as absent.")
	lines.add(found.Withheld > 0, "Files that a hook blocked, and that were not compared: %d.", found.Withheld)
	if next := found.Next; next != nil {
		did.Cursor = fmt.Sprintf(PlaceFormat, next.Pair, next.Inner, 0)
		lines.add(true, "Time ran out. To go on: %s", spellCall(schema.CompareImages, did))
	}
	return strings.Join(lines, "\n")
}

// browserNoise is how many levels apart Chromium has been seen to smooth one shape.
const browserNoise = 16

// mayBeBrowserNoise holds for a change in a web page that is neither of words nor of a flat colour.
func mayBeBrowserNoise(found *prep.Comparison) bool {
	isWeb := func(format string) bool { return slices.Contains([]string{"html", "markdown", "mermaid"}, format) }
	return slices.ContainsFunc(found.Differences, func(d prep.Difference) bool {
		return (isWeb(found.Source.Format) || strings.Contains(d.Page.Label, ".htm")) &&
			d.Kind == "changed" && d.Colours == nil && d.BeforeText+d.AfterText == ""
	})
}

// mayBeReordered holds for the changes that a PDF read in another order would give: a move, or several on one page.
func mayBeReordered(found *prep.Comparison) bool {
	formats := []string{found.Before.Format, found.Source.Format}
	if !slices.Contains(formats, "pdf") || !found.Flowed && formats[0] == formats[1] {
		return false
	}
	edits := map[int]int{}
	return slices.ContainsFunc(found.Differences, func(d prep.Difference) bool {
		if d.BeforeText+d.AfterText == "" {
			return false
		}
		edits[d.Page.Number]++
		return d.Kind == "moved" || edits[d.Page.Number] > 1
	})
}

func verdictLine(found *prep.Comparison, rules prep.Rules, total int) string {
	subject := "The images are"
	switch {
	case rules.Page != nil:
		subject = fmt.Sprintf("Page %d of both is", *rules.Page)
	case rules.From.Pair+rules.From.Inner > 0:
		subject = "The remaining pages are"
	case found.Before.Format == "folder" && found.Source.Format == "folder":
		subject = fmt.Sprintf("The folders, of %d and %d files, are", found.Before.Pages, found.Source.Pages)
	case max(found.Before.Pages, found.Source.Pages) > 1:
		subject = fmt.Sprintf("The files, of %d and %d pages, are", found.Before.Pages, found.Source.Pages)
	}
	switch {
	case found.Verdict == prep.Identical:
		return subject + " identical: no pixel differs."
	case found.Verdict == prep.Equivalent && found.LooksSkipped:
		return subject + " equivalent in their words."
	case found.Verdict == prep.Equivalent && found.WordsSkipped && found.Changed == 0 && rules.Threshold == 0:
		return subject + " equivalent in their looks."
	case found.Verdict == prep.Equivalent && found.PartsUndrawn:
		return subject + " equivalent as far as they are drawn."
	case found.Verdict == prep.Equivalent && found.Flowed && len(rules.Ignore) > 0:
		return subject + " equivalent: outside the ignored parts, words only flow on to other lines or pages."
	case found.Verdict == prep.Equivalent && found.Flowed:
		return subject + " equivalent: the words are the same, and only flow on to other lines or pages."
	case found.Verdict == prep.Equivalent && found.Data == nil && found.Changed == 0 && rules.Threshold > 0:
		return fmt.Sprintf("%s equivalent, and identical within the threshold: no pixel differs by more than %d.",
			subject, rules.Threshold)
	case found.Verdict == prep.Equivalent && len(rules.Ignore) > 0:
		return subject + " equivalent: only ignored parts, rendering noise, compression or scale differ."
	case found.Verdict == prep.Equivalent:
		return subject + " equivalent: nothing differs by more than rendering noise, compression or scale can make it."
	case total == 0:
		return subject + " not all compared, so they count as different. No change was found so far."
	case rules.From.Skip > 0:
		return fmt.Sprintf("%s different: after the first %d changes, %d more.", subject, rules.From.Skip, total)
	case total == 1:
		return subject + " different: 1 change."
	}
	return fmt.Sprintf("%s different: %d changes.", subject, total)
}

func describeDifference(d prep.Difference, found *prep.Comparison) string {
	page := fmt.Sprintf("%s %d", pageWord(found.Source), d.Page.Number)
	if d.Page.Label != "" {
		page = Escaped(Clip(d.Page.Label, 200)) + " (" + page + ")"
	}
	if d.InnerPage > 0 {
		page = fmt.Sprintf("page %d of %s", d.InnerPage, page)
	}
	if d.Failure != nil && d.Failure.Side == "" {
		return fmt.Sprintf("%s: %s, which could not be compared (%s)", d.Kind, page, d.Failure.Kind)
	}
	if d.Failure != nil {
		return fmt.Sprintf("%s: %s, which cannot be opened in %s (%s)",
			d.Kind, page, d.Failure.Side, cmp.Or(d.Failure.Kind, "it could not be processed"))
	}
	if d.BeforeText+d.AfterText != "" {
		return describeEdit(d, page)
	}
	if d.WholePage {
		return d.Kind + ": " + page
	}
	text := d.Kind + ": "
	if d.Page.Label != "" || max(found.Before.Pages, found.Source.Pages) > 1 {
		text = d.Kind + " on " + page + ": "
	}
	switch {
	case d.After.Empty():
		text += place(d.Before) + " of before"
	case d.Kind == "moved":
		text += place(d.After) + ", " + distance(d)
	default:
		text += place(d.After)
	}
	if d.Share > 0 {
		text += ", " + percent(d.Share) + " of the page"
	}
	if d.Colours != nil {
		text += ", from " + hexColour(d.Colours[0]) + " to " + hexColour(d.Colours[1])
	}
	return text
}

func describeEdit(d prep.Difference, page string) string {
	const longest = 300 // bytes
	quote := func(text string) string { return `"` + strings.ReplaceAll(Clip(text, longest), `"`, `\"`) + `"` }
	if d.Cell != "" {
		page += ", cell " + d.Cell
	}
	if d.Kind == "changed" {
		return fmt.Sprintf("changed on %s: %s to %s", page, quote(d.BeforeText), quote(d.AfterText))
	}
	return fmt.Sprintf("%s on %s: %s", d.Kind, page, quote(cmp.Or(d.AfterText, d.BeforeText)))
}

func place(r image.Rectangle) string {
	return fmt.Sprintf("%s at (%d, %d)", Dimensions(r.Size()), r.Min.X, r.Min.Y)
}

// distance is in the pixels of the file after.
func distance(d prep.Difference) string {
	var parts Notes
	along := func(before, after int, back, forth string) {
		moved := after - int(math.Round(float64(before)*d.Scale))
		parts.add(moved < 0, "%d px %s", -moved, back)
		parts.add(moved > 0, "%d px %s", moved, forth)
	}
	along(d.Before.Min.X, d.After.Min.X, "left", "right")
	along(d.Before.Min.Y, d.After.Min.Y, "up", "down")
	parts.add(len(parts) == 0, "under 1 px")
	return "by " + strings.Join(parts, " and ")
}

func percent(share float64) string {
	if share < 0.0001 {
		return "under 0.01%"
	}
	rounded, _ := strconv.ParseFloat(strconv.FormatFloat(100*share, 'g', 2, 64), 64) // to two figures
	return number(rounded) + "%"
}

func hexColour(c color.NRGBA) string {
	if c.A != 255 {
		return fmt.Sprintf("#%02x%02x%02x%02x", c.R, c.G, c.B, c.A)
	}
	return Colour(c)
}
