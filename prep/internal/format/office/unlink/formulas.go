package unlink

import (
	"strings"

	"viewimage/env/lazy"
)

// inwardFunctions are the spreadsheet functions that read nothing but the workbook. A name counts up to its first dot,
// so STDEV stands for STDEV.P too.
var inwardFunctions = set(`ABS ACOS ACOSH ADDRESS AGGREGATE AND ARABIC AREAS ASIN ASINH ATAN ATAN2 ATANH AVEDEV AVERAGE
	AVERAGEA AVERAGEIF AVERAGEIFS BASE BETA BIN2DEC BINOM BINOMDIST BITAND BITOR BITXOR CEILING CHAR CHISQ CHOOSE CLEAN
	CODE COLUMN COLUMNS COMBIN CONCAT CONCATENATE CONFIDENCE CONVERT CORREL COS COSH COUNT COUNTA COUNTBLANK COUNTIF
	COUNTIFS COVAR COVARIANCE CUMIPMT CUMPRINC DATE DATEDIF DATEVALUE DAVERAGE DAY DAYS DAYS360 DB DCOUNT DCOUNTA DDB
	DEC2BIN DEC2HEX DECIMAL DEGREES DEVSQ DGET DMAX DMIN DOLLAR DSUM EDATE EFFECT EOMONTH ERF ERROR EVEN EXACT EXP
	EXPON F FACT FALSE FILTER FIND FIXED FLOOR FORECAST FREQUENCY FV GAMMA GCD GEOMEAN GETPIVOTDATA GROWTH HARMEAN
	HEX2DEC HLOOKUP HOUR HYPERLINK IF IFERROR IFNA IFS INDEX INT INTERCEPT IPMT IRR ISBLANK ISERR ISERROR ISEVEN
	ISFORMULA ISLOGICAL ISNA ISNONTEXT ISNUMBER ISODD ISOWEEKNUM ISREF ISTEXT KURT LARGE LCM LEFT LEN LET LINEST LN LOG
	LOG10 LOGEST LOGNORM LOOKUP LOWER MATCH MAX MAXA MAXIFS MDETERM MEDIAN MID MIN MINA MINIFS MINUTE MINVERSE MIRR
	MMULT MOD MODE MONTH MROUND N NA NETWORKDAYS NOMINAL NORM NORMDIST NORMINV NORMSDIST NORMSINV NOT NOW NPER NPV
	NUMBERVALUE ODD OFFSET OR PEARSON PERCENTILE PERCENTRANK PERMUT PI PMT POISSON POWER PPMT PRICE PRODUCT PROPER PV
	QUARTILE QUOTIENT RADIANS RAND RANDBETWEEN RANK RATE REPLACE REPT RIGHT ROMAN ROUND ROUNDDOWN ROUNDUP ROW ROWS RRI
	RSQ SEARCH SECOND SEQUENCE SIGN SIN SINH SKEW SLN SLOPE SMALL SORT SORTBY SQRT STANDARDIZE STDEV STDEVA STDEVP
	SUBSTITUTE SUBTOTAL SUM SUMIF SUMIFS SUMPRODUCT SUMSQ SWITCH SYD T TAN TANH TEXT TEXTAFTER TEXTBEFORE TEXTJOIN
	TEXTSPLIT TIME TIMEVALUE TODAY TRANSPOSE TREND TRIM TRIMMEAN TRUE TRUNC TTEST TYPE UNICHAR UNICODE UNIQUE UPPER
	VALUE VAR VARA VARP VLOOKUP WEEKDAY WEEKNUM WORKDAY XIRR XLOOKUP XMATCH XNPV XOR YEAR YEARFRAC YIELD`)

var (
	// reachesOut matches the functions that can name a file, OpenDocument's 'file'#sheet, and OOXML's escapes. It is
	// tried on strings too, so that it holds even where LibreOffice ends a string elsewhere than we do.
	reachesOut = lazy.Regexp(`(?i)(WEBSERVICE|FILTERXML|INDIRECT|\bDDE)\s*\(|'#[^"]|_x[0-9a-f]{4}_`)

	// formulaToken matches a string, a quoted name, a function's name, a bracket that ends a workbook's name, and the
	// signs of DDE and of a path.
	formulaToken = lazy.Regexp(`"[^"]*"|'[^']*'|[\pL_][\pL\pN_.]*\s*\(|\][\pL\pN_'!]|[|\\]`)

	// columnName matches a column of a table, as in Sales[Price (net)].
	columnName = lazy.Regexp(`\[[\pL ][\pL\pN ]*\([\pL\pN %$€]*\)\]`)

	vendorPrefix = lazy.Regexp(`^(_XLFN\.|_XLWS\.|COM\.MICROSOFT\.|LEGACY\.)+`)
)

// isSelfContained reports whether a spreadsheet formula is known to read only its own workbook.
func isSelfContained(formula string) bool {
	if reachesOut().MatchString(formula) {
		return false
	}
	for _, token := range formulaToken().FindAllString(columnName().ReplaceAllString(formula, "[]"), -1) {
		switch {
		case token[0] == '"':
		case token[0] == '\'':
			if strings.ContainsAny(token, `[]/\:`) { // no sheet's name has these
				return false
			}
		case strings.HasSuffix(token, "("):
			name := vendorPrefix().ReplaceAllString(strings.ToUpper(token), "")
			family, _, _ := strings.Cut(strings.TrimRight(name, "( \t\r\n"), ".")
			if !inwardFunctions[family] {
				return false
			}
		default:
			return false
		}
	}
	return true
}

// formulaElement drops a formula that may read another file. Its cell keeps the value that was saved.
func (c *cleaner) formulaElement(n *node) {
	formula := ownText(n)
	if strings.TrimSpace(formula) == "" { // Fractions and shapes have elements of the same names.
		return
	}
	setText(n, formula)
	if !isSelfContained(formula) {
		c.remove(n)
	}
}
