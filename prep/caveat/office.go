package caveat

// Office files.
var (
	FieldsRefreshed = Caveat{
		Note:   "fields such as dates and references may not show what was saved, since LibreOffice refreshes them",
		Unread: true, Undrawn: true,
	}
	Recalculated = Caveat{
		Note:   "formulas such as TODAY and RAND may not show what was saved, since LibreOffice refreshes them",
		Unread: true, Undrawn: true,
	}
	ConditionsOfToday = Caveat{Note: "conditional formats that depend on the date are drawn as of today"}
	FieldsUndrawn     = Caveat{
		Note: "old equation or button fields may not be drawn; read_document has them", Undrawn: true,
	}
	ControlsLost = Caveat{
		Note:   "form controls, or what is chosen in them, may be missing from its text and its picture",
		Unread: true, Undrawn: true,
	}
	TableStylesUndrawn = Caveat{
		Note:    "the fills and fonts of its tables' styles may not be drawn, which can hide white headings",
		Undrawn: true,
	}
	CellPicturesUndrawn = Caveat{Note: "pictures and linked data in cells are drawn as #VALUE!", Undrawn: true}
	ResultsUnsaved      = Caveat{
		Note:   "some formulas have no saved result, so their values were not read; inspect_image draws them",
		Unread: true,
	}
	ResultsUnsure = Caveat{
		Note: "formulas with no saved result are drawn as LibreOffice calculates and formats them, which may be " +
			"wrong, as where they depend on a new function such as XLOOKUP, a spill, a table's name or INDIRECT",
	}
	LinksWorkedOut = Caveat{
		Note: "the addresses that HYPERLINK formulas work out are not saved, so they were not read", Unread: true,
	}
	MathMissing = Caveat{
		Note:    "its equations are not drawn; install LibreOffice Math (apt install libreoffice-math)",
		MayPass: true, Undrawn: true,
	}
	FontsReplaced = Caveat{
		Note: "some of its fonts are not installed, so text may wrap or overflow here and not for its author " +
			"(for Calibri, apt install fonts-crosextra-carlito)",
	}
	OfficeFilesLeftOut = Caveat{Note: "its Office files are left out; read_document lists them"}
	SparklinesUndrawn  = Caveat{Note: "its sparklines may not be drawn", Undrawn: true}
	SharesMisdrawn     = Caveat{
		Note: "a chart that is stacked to 100% may draw negative values as positive", Undrawn: true,
	}
	HeightsEstimated = Caveat{Note: "some rows' heights are estimated, and may cut text that read_document has whole"}
	UnitsUndrawn     = Caveat{
		Note:    "a chart's axis and labels may show whole values where its author saw units such as thousands",
		Undrawn: true,
	}
	ChartsRedrawn = Caveat{
		Note:    "LibreOffice redraws its charts, and may change or omit colours, labels, error bars and other parts",
		Undrawn: true,
	}
	WatermarksUndrawn = Caveat{Note: "a sheet's background and header pictures are not drawn", Undrawn: true}
	RulesUndrawn      = Caveat{Note: "where several conditional formats hold, only one may be drawn", Undrawn: true}
	ColoursBeyond     = Caveat{Note: "empty cells beyond this picture may be coloured", Undrawn: true}
	SignsUndrawn      = Caveat{Note: "some signs of a symbol font may be drawn as letters or boxes", Undrawn: true}
	LinkedTextUndrawn = Caveat{Note: "a text box that shows a cell may be drawn empty", Undrawn: true}
	ConditionsMayHide = Caveat{Note: "conditional formats may hide some of these cells"}
	DatesInEnglish    = Caveat{
		Note: "dates and numbers that it shows in another language or calendar are given with English words " +
			"and separators, as Gregorian",
		Unread: true,
	}
	CurrencyLeftOut = Caveat{
		Note: "some amounts lack their currency sign, which depends on the reader's country", Unread: true,
	}
)
