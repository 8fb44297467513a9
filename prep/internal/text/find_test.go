package text

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"
)

func found(words, s string) (matches []string) {
	for at := range NewQuery(words).In(s) {
		matches = append(matches, s[at.Start:at.End])
	}
	return matches
}

func TestMatchesMapBackToTheirText(t *testing.T) {
	for _, test := range []struct{ words, text, want string }{
		{"TERM", "a term, a Term", "term|Term"},
		{"office", "the oﬃce is", "oﬃce"},
		{"oﬃce", "the OFFICE is", "OFFICE"},
		{"f", "oﬀ", "ﬀ"},
		{"strasse", "Straße", "Straße"},
		{"οδος", "ΟΔΟΣ", "ΟΔΟΣ"},
		{"café", "un cafe\u0301 noir, cafe", "cafe\u0301"},
		{" late  fee ", "a late \r\n\u00a0fee.", "late \r\n\u00a0fee"},
		{"example", "exam\u00adple exam\u00ad\nple exam-\nple exam-ple", "exam\u00adple|exam\u00ad\nple|exam-\nple"},
		{"well-known", "well-\nknown well‐known wellknown", "well-\nknown|well‐known"},
		{"pre- and post", "pre-\nand post", "pre-\nand post"},
		{"exam-\nple", "example exam-\nple", "example|exam-\nple"},
		{"a - b", "a -\nb", "a -\nb"},
		{"ple", "exam-\nple", "ple"},
		{`"it's"`, "“it’s”", "“it’s”"},
		{"合同条款", "本合同\n条款", "合同\n条款"},
		{"cat", "magic\nattack, magic attack", ""},
		{"a.example/b?c", "a.example/\nb?c a.\nexample\n/b?c a.example/ b?c", "a.example/\nb?c|a.\nexample\n/b?c"},
		{"this—that", "this—\nthat", "this—\nthat"},
		{"e3b0c44298fc1c149afbf4", "is e3b0c44298fc1c149a\nfbf4", "e3b0c44298fc1c149a\nfbf4"},
		{"code -32602", "code -\n32602", "code -\n32602"},
		{"reference", "referen\nce preferen\nce referen\nces referen ce", "referen\nce"},
		{"3↔4", "3↔\ufe0e4", "3↔\ufe0e4"},
		{"3.14", "in 3.\n14 of", ""},
		{"aa", "aaaaa", "aa|aa"},
		{"(vmax) is", "(V_(max)) is", "(V_(max)) is"},
		{"(n+1)", "2^(n+1)", "(n+1)"},
		{"h2o", "H_2 O, H_2O, H₂O, H2 O", "H_2 O|H_2O|H₂O"},
		{"10^3", "103 10³ 10^3", "10³|10^3"},
		{"user_id", "userid user_id", "user_id"},
		{"fx", "f(x)", ""},
		{"a.c", "abc a.c", "a.c"},
		{" \u200b", "a b", ""},
	} {
		if got := strings.Join(found(test.words, test.text), "|"); got != test.want {
			t.Errorf("%q in %q: got %q, want %q", test.words, test.text, got, test.want)
		}
	}
}

func TestWordsAreFoundHoweverTheLinesBreak(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	words := strings.Fields("the Lessee shall indemnify größer naïve услуга of all")
	for range 500 {
		var query, set []string
		for range 1 + random.IntN(4) {
			word := []rune(words[random.IntN(len(words))])
			split := 1 + random.IntN(len(word)-1)
			inside := []string{"", "-\n", "\u00ad", "- \r\n"}[random.IntN(4)]
			query = append(query, strings.ToUpper(string(word)))
			set = append(set, string(word[:split])+inside+string(word[split:]))
		}
		want := strings.Join(set, []string{" ", "\n", "  \t"}[random.IntN(3)])
		if got := found(strings.Join(query, " "), "1 "+want+" 2"); !slices.Equal(got, []string{want}) {
			t.Fatalf("%q: got %q, want %q", query, got, want)
		}
	}
}

func TestContextIsOneLineOfWholeWords(t *testing.T) {
	s := strings.Repeat("before\n", 30) + "clause" + strings.Repeat(" afterwards", 30)
	want := "…" + strings.Repeat("before ", 8) + "clause" + strings.Repeat(" afterwards", 5) + "…"
	if got := Context(s, slices.Collect(NewQuery("clause").In(s))[0]); got != want {
		t.Errorf("got %q", got)
	}
}

func FuzzFind(f *testing.F) {
	f.Add("office", "the oﬃ-\nce is “ß” e\u0301")
	f.Add("a-\nb", "a\u00ad\nb 合\n同 \xff")
	f.Fuzz(func(t *testing.T, words, s string) {
		end := 0
		for at := range NewQuery(words).In(s) {
			if at.Start < end || at.End <= at.Start || at.End > len(s) {
				t.Fatalf("%v comes after %d, in %d bytes", at, end, len(s))
			}
			end = at.End
			line := Context(s, at)
			if strings.Contains(line, "\n") || utf8.ValidString(s) && !utf8.ValidString(line) {
				t.Fatalf("the context is %q", line)
			}
		}
		if !NewQuery(s).Empty() && len(found(s, s)) != 1 {
			t.Fatal("the text does not match itself")
		}
	})
}

func TestAPhraseIsFoundAcrossAFootnoteMark(t *testing.T) {
	for _, c := range []struct{ words, text, want string }{
		{"tenant shall", "a tenant^12 shall pay", "tenant^12 shall"},
		{"tenant shall", "a tenant^1^iv shall pay", "tenant^1^iv shall"},
		{"tenant shall", "a tenant ^1 shall pay", "tenant ^1 shall"},
		{"tenant^12 shall", "a tenant^12 shall pay", "tenant^12 shall"},
		{"tenant¹² shall", "a tenant^12 shall pay", "tenant^12 shall"},
		{"tenant shall", "a tenant¹² shall pay", "tenant¹² shall"},
		{"salt holds", "salt²,³ holds", "salt²,³ holds"},
		{"salt holds", "salt ¹⁵, ¹⁶ holds", "salt ¹⁵, ¹⁶ holds"},
		{"salt holds", "salt⁽⁷⁻⁹⁾ holds", "salt⁽⁷⁻⁹⁾ holds"},
		{"salt holds", "salt^(4–6) holds", "salt^(4–6) holds"},
		{"salt. it", "salt.[1][12, 14] it", "salt.[1][12, 14] it"},
		{"salt holds", "salt [3], [7, p. 4]–[9] holds", "salt [3], [7, p. 4]–[9] holds"},
		{"salt holds", "salt ⁹,\n¹⁰ holds", "salt ⁹,\n¹⁰ holds"},
		{"salt[1] it", "salt[12] it", ""},
		{"x y", "x²-3 y", ""},
		{"tenant12 shall", "a tenant¹² shall pay", "tenant¹² shall"},
		{"x^2", "x² and x2", "x²"},
		{"m²", "m² and m2", "m²|m2"},
		{"rent. Then", "rent^*. Then", "rent^*. Then"},
		{"tenant shall", "a tenant^1 never shall", ""},
		{"tenant shall", "a tenant^", ""},
	} {
		if got := strings.Join(found(c.words, c.text), "|"); got != c.want {
			t.Errorf("%q in %q: got %q, want %q", c.words, c.text, got, c.want)
		}
	}
}

func TestASheetsDateIsFoundAsAnyCountryShowsIt(t *testing.T) {
	const rent = "Rent\t2024-01-30 9:15"
	const row = rent + "\t04/03/2024"
	for words, want := range map[string]string{
		"1/30/2024": "2024-01-30", "30.01.2024": "2024-01-30", "01/30/24": "2024-01-30", "2024-01-30": "2024-01-30",
		"rent 1/30/2024 9:15": rent, "04.03.2024": "04/03/2024", "1/31/2024": "", "1/3/2024": "",
	} {
		got := ""
		for at := range NewQuery(words).in(row, (&Passage{Row: 1}).mayRespell) {
			got += row[at.Start:at.End]
		}
		if got != want {
			t.Errorf("%q: got %q, want %q", words, got, want)
		}
	}
}
