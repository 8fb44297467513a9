package numfmt

// BuiltIn is the format that a workbook names by number alone. Dates whose look depends on the reader's country are
// given year first, which nobody misreads, and currencies that do are given without a sign.
func BuiltIn(id int) string {
	switch {
	case id == 32, id == 33:
		return "h:mm:ss"
	case id >= 27 && id <= 36, id >= 50 && id <= 58, id >= 71 && id <= 74, id == 81:
		return builtIn[14]
	case id >= 0 && id < len(builtIn):
		return builtIn[id]
	}
	return ""
}

var builtIn = [...]string{
	1: "0", 2: "0.00", 3: "#,##0", 4: "#,##0.00",
	5: "#,##0;(#,##0)", 6: "#,##0;[Red](#,##0)", 7: "#,##0.00;(#,##0.00)", 8: "#,##0.00;[Red](#,##0.00)",
	9: "0%", 10: "0.00%", 11: "0.00E+00", 12: "# ?/?", 13: "# ??/??",
	14: "yyyy-mm-dd", 15: "d-mmm-yy", 16: "d-mmm", 17: "mmm-yy",
	18: "h:mm AM/PM", 19: "h:mm:ss AM/PM", 20: "h:mm", 21: "h:mm:ss", 22: "yyyy-mm-dd h:mm",
	37: "#,##0;(#,##0)", 38: "#,##0;[Red](#,##0)", 39: "#,##0.00;(#,##0.00)", 40: "#,##0.00;[Red](#,##0.00)",
	41: "#,##0;(#,##0);-", 42: "#,##0;(#,##0);-", 43: "#,##0.00;(#,##0.00);-", 44: "#,##0.00;(#,##0.00);-",
	45: "mm:ss", 46: "[h]:mm:ss", 47: "mm:ss.0", 48: "##0.0E+0", 49: "@",
}
