package main

import (
	"fmt"
	"image/color"
	"strings"
	"testing"
)

// mathML takes a formula in which "frac(" opens an element, ")" closes one, and each other word is a token.
func mathML(short string) string {
	markup, open := "<math>", []string{"math"}
	for word := range strings.FieldsSeq(short + " )") {
		name, isOpening := strings.CutSuffix(word, "(")
		switch {
		case isOpening:
			markup, open = markup+"<m"+name+">", append(open, "m"+name)
		case word == ")":
			markup, open = markup+"</"+open[len(open)-1]+">", open[:len(open)-1]
		case word[0] >= '0' && word[0] <= '9':
			markup += "<mn>" + word + "</mn>"
		case word[0] >= 'a' && word[0] <= 'z':
			markup += "<mi>" + word + "</mi>"
		default:
			markup += "<mo>" + word + "</mo>"
		}
	}
	return markup
}

func TestAPagesFormulasKeepTheirForm(t *testing.T) {
	t.Parallel()
	const unseen = `style="position:absolute;clip:rect(1px,1px,1px,1px);width:1px;height:1px;overflow:hidden"`
	half := mathML("frac( 1 2 )")
	katex := `<span class=katex><span ` + unseen + `>` + half + `</span><span aria-hidden=true>%s</span></span>`
	cases := [][2]string{
		{half, "1/2"},
		{mathML("sup( 10 3 )"), "10^3"},
		{mathML("x = frac( row( - b + sqrt( sup( b 2 ) - 4 a c ) ) row( 2 a ) )"), "x=(-b+√(b^2-4ac))/(2a)"},
		{mathML("2 frac( 1 2 ) + style( frac( 1 2 ) ) x"), "2 1/2+(1/2) x"},
		{mathML("1 / frac( 2 3 ) + frac( frac( 1 2 ) 3 )"), "1/(2/3)+(1/2)/3"},
		{mathML("sup( frac( a b ) 2 ) + sup( 2 3 ) 4"), "(a/b)^2+2^3 4"},
		{mathML("root( x 3 ) y + subsup( x i 2 )"), "root_3√x y+x_i^2"},
		{mathML("underover( ∑ row( i = 1 ) n ) sin &#x2061; i"), "∑_(i=1)^n sin i"},
		{mathML("over( x ^ ) + sup( f ′ ) phantom( 9 )"), "x\u0302+f′"},
		{mathML("fenced( table( tr( td( 1 ) td( 2 ) ) tr( td( 3 ) td( 4 ) ) ) )"), "(1, 2; 3, 4)"},
		{mathML("multiscripts( c prescripts( ) 6 14 )"), "_6^14 c"},
		{`<math><semantics><mfrac linethickness=0><mi>n</mi><mi>k</mi></mfrac><annotation>TeX</annotation>` +
			`</semantics><mrow style="opacity:0"><mtext>Concealed</mtext></mrow></math>`, "(n¦k)"},
		{fmt.Sprintf(katex, "<span>2</span><span>1</span>"), "1/2"},
		{fmt.Sprintf(katex, "other signs"), "[picture: 1/2]"},
		{`<mjx-container><svg aria-hidden=true width=9 height=9><circle r=9 /></svg><mjx-assistive-mml ` + unseen +
			`>` + half + `</mjx-assistive-mml></mjx-container>`, "[picture: 1/2]"},
		{`<mjx-container><mjx-math data-latex="10^3">103</mjx-math></mjx-container>`, "[picture: 10^3]"},
		{`<span class=katex><span aria-hidden=true>21</span></span>`, "[picture]"},
		{"10<sup>3</sup> 10<sup>-1.5</sup> 101<sub>2</sub> H<sub>2</sub>O", "10³ 10⁻¹.⁵ 101₂ H₂O"},
		{"2<sup>n</sup> 2<sup>n+1</sup> x<sub>i</sub>y 2<sup>2<sup>3</sup></sup>", "2^n 2^(n+1) x_(i)y 2^(2³)"},
		{`2<span style="vertical-align:super">k</span> 1<sup>st</sup> Acme<sup>®</sup>`, "2^k 1st Acme®"},
	}
	page := "<!doctype html>"
	for i, c := range cases {
		page += fmt.Sprintf("<p>Case %d: %s end</p>", i, c[0])
	}
	c, _ := webProject(t, "a.html", page)
	text := c.readText("a.html", 1).text()
	for i, c := range cases {
		wantParts(t, text, fmt.Sprintf("Case %d: %s end", i, c[1]))
	}
	wantParts(t, c.findText("a.html", "H2O").text(), "1 match")
	if box := c.findText("a.html", "10^3").textFacts(t).Matches[0].Box; rectangleOf(box).Empty() {
		t.Errorf("got the box %v, want the formula's", box)
	}
}

func TestWordsUnderAnOpaqueElementAreHidden(t *testing.T) {
	t.Parallel()
	// The cover has words of its own, so that the place of those under it is not flat.
	const over = `position:absolute;left:0;top:0;width:300px;height:60px;margin:0;overflow:hidden;line-height:9px;`
	filler := strings.Repeat("#### ", 60)
	cover := func(style string) string { return `<div style="` + over + style + `">` + filler + `</div>` }
	picture := func(name string) string { return `<img src=` + name + ` style="` + over + `">` + cover("") }
	cases := []struct {
		html     string // around the word
		isHidden bool
	}{
		{"%s" + cover("background:white"), true},
		{"%s" + cover("background:linear-gradient(red,blue);pointer-events:none"), true},
		{"<div inert>%s</div>" + cover("background:oklch(0.9 0 0)"), true},
		{"<iframe srcdoc='%s' height=40></iframe>" + cover("background:white"), true},
		{"%s" + picture("solid.png"), true},
		{"%s" + cover("background:url(solid.png)"), true},
		{"<div class=veiled>%s</div>" + cover(""), true},
		{"<input value=%s>" + cover("background:white"), true},
		{"<svg height=30><text y=20>%s</text></svg>" + cover("background:white"), true},
		{"<div><template shadowrootmode=open>%s</template></div>" + cover("background:white"), true},
		{"<div><template shadowrootmode=open><b>%s</b></template></div>", false},
		{"<div><template shadowrootmode=open>%s</template></div>", false},
		{"<div><template shadowrootmode=open><b><slot></slot></b></template>%s</div>", false},
		{"<iframe srcdoc='%s' height=40></iframe>", false},
		{"<input value=%s style='opacity:1!important;transition:9s'>", false},
		{"<svg height=30><text y=20><tspan>%s</tspan></text></svg>", false},
		{"<button style='background:magenta;user-select:none'>%s</button>", false},
		{"<b style='background:linear-gradient(red,blue) text;-webkit-text-fill-color:#0000'>%s</b>", false},
		{"%s" + cover("background:url(sheer.png)"), false},
		{"%s" + picture("sheer.png"), false},
		{"%s" + cover("background:#fff8"), false},
		{"%s<div style='opacity:.5'>" + cover("background:white") + "</div>", false},
		{"%s" + cover("background:white;z-index:-1"), false},
		{"%s" + cover("background:white;left:25px"), true},
		{"%s" + cover("backdrop-filter:blur(8px);font-size:0"), true},
		{cover("backdrop-filter:blur(8px);font-size:0") + "<div style='position:relative'>%s</div>", false},
		{"<b style='color:transparent;text-shadow:0 0 10px #000'>%s</b>", true},
		{"<b style='color:transparent;text-shadow:0 0 0 #000'>%s</b>", false},
		{"%s" + cover("background:white;clip-path:inset(0 0 0 99px)"), false},
		{cover("background:white") + "<div inert style='position:relative'>%s</div>", false},
	}
	page := `<!doctype html><style>.veiled::after{content:"";` + over + `background:linear-gradient(red,blue)}</style>`
	for i := range 2 * len(cases) { // in the window, and below it
		page += `<div style="position:relative;height:60px;padding:0 9px;line-height:40px">` +
			fmt.Sprintf(cases[i%len(cases)].html, fmt.Sprintf("Word%dx", i)) + "</div>"
	}
	c, _ := webProject(t, "a.html", page, "solid.png", string(plain(4, 4, pureRed)),
		"sheer.png", string(plain(4, 4, color.NRGBA{255, 0, 0, 99})),
		"modal.html", `<!doctype html><p style="margin:20px">Behind<p style="margin:200px">Beside</p>
			<dialog style="`+over+`">Front `+filler+`</dialog>
			<script>document.querySelector("dialog").showModal()</script>`)
	before := c.view("a.html").imageData(t)
	text := c.readText("a.html", 1).text()
	for i := range 2 * len(cases) {
		if want := cases[i%len(cases)]; strings.Contains(text, fmt.Sprintf("Word%dx", i)) == want.isHidden {
			t.Errorf("%d: got hidden %v, want %v, in %.200s", i, !want.isHidden, want.isHidden, want.html)
		}
	}
	if again := c.readText("a.html", 1).text(); again != text {
		t.Errorf("a second read: got %q, want %q", again, text)
	}
	if after := c.view("a.html").imageData(t); string(after) != string(before) {
		t.Error("got another picture after the read, want the same")
	}
	wantParts(t, c.readText("modal.html", 1).text(), "Beside", "Front")
	wantParts(t, c.findText("modal.html", "behind").text(), "no match", "1 hidden word")
}

func TestWordsThatScrollOutFromUnderABarAreRead(t *testing.T) {
	t.Parallel()
	const bar = `<!doctype html><p style="position:absolute;top:720px">Refund policy</p>
		<div style="position:fixed;left:0;bottom:0;width:100%;height:90px;background:black"></div>`
	const long = bar + `<div style="height:2000px"></div>`
	c, _ := webProject(t, "long.html", long, "short.html", bar, "locked.html", long+`<body style="overflow:hidden">`,
		"splash.html", long+`<div style="position:fixed;inset:0;background:red"></div>`)
	wantParts(t, c.findText("long.html", "refund policy").text(), "1 match")
	for _, page := range []string{"short.html", "locked.html", "splash.html"} {
		wantParts(t, c.findText(page, "refund policy").text(), "no match", "2 hidden words")
	}
}

func TestALongListOfRowsWithBackdropsIsRead(t *testing.T) {
	heavy(t)
	t.Parallel()
	row := `<div style="position:relative"><i style="position:absolute;inset:0;background:#eef"></i>` +
		strings.Repeat(`<span style="position:relative">one of five </span>`, 5) + `</div>`
	c, _ := webProject(t, "a.html", "<!doctype html>"+strings.Repeat(row, 1500)+"The end")
	wantParts(t, c.findText("a.html", "five the end").text(), "1 match")
}

func TestWhatStylesAddToAPageIsRead(t *testing.T) {
	t.Parallel()
	c, _ := webProject(t, "a.html", `<!doctype html><style>
		body { counter-reset: part } h2 { counter-reset: clause } ::before { margin-right: .4em }
		h2::before { counter-increment: part; content: "Part " counter(part, upper-roman) ". " }
		h3::before { counter-increment: clause; content: counter(part) "." counter(clause) }
		nav ol { counter-reset: n; list-style: none }
		nav li::before { counter-increment: n; content: counters(n, ".") }
		tr { counter-increment: row } td::before { content: counter(row, decimal-leading-zero) }
		.steps li::marker { content: "Step " counter(list-item) ": " } ul { list-style: "✗ " }
		.old, .link { position: relative } .link::after { top: 100% !important }
		.old::after, .link::after { content: ""; position: absolute; inset: 50% 0 auto; height: 2px; background: red }
		</style><h2>Terms</h2><h3>Rent</h3><h2 hidden>Gone</h2><h2>Fees</h2><h3>Late</h3><h3>Other</h3>
		<nav><ol><li>one<ol><li>inner</ol><li>two</ol></nav><table><tr><td>a<tr><td>b</table>
		<ol class=steps start=4><li>mix</ol><ul><li>Refunds</ul>
		<p><select size=3><option>S<option selected>M</select> <b class=old>$99</b> <b class=link>$79</b>`)
	wantParts(t, c.readText("a.html", 1).text(), "Part I. Terms", "1.1 Rent", "Part II. Fees", "2.2 Other",
		"- 1 one", "- 1.1 inner", "- 2 two", "| 02 b |", "- Step 4: mix", "- ✗ Refunds",
		"[field: S, M (selected)] [maybe struck out: $99] $79")
}

func TestPartsThatAreDrawnOnlyNearTheWindowAreShown(t *testing.T) {
	t.Parallel()
	const part = `<section style="content-visibility:auto;contain-intrinsic-size:auto 99px">
		<p style="height:2000px;margin:0;background:%s">%s</section>`
	c, _ := webProject(t, "a.html", `<body style="margin:0">`+strings.Repeat(fmt.Sprintf(part, "white", "Near"), 3)+
		fmt.Sprintf(part, "red", "Far"))
	c.inspect("a.html", object{"region": object{"x": 0, "y": 7000, "width": 1000, "height": 99}}).
		wantColourAt(t, 500, 50, pureRed)
	wantParts(t, c.findText("a.html", "far").text(), "1 match")
}

func TestAPagesWordsAreSpacedAsTheyAreSeen(t *testing.T) {
	t.Parallel()
	cases := [][2]string{
		{`<b style="margin-right:20px">Room 12</b><b>3 beds</b>`, "Room 12 3 beds"},
		{`<b>un</b><i>done</i> <code style="padding:9px">x</code>.`, "undone x."},
		{`Read<span style="position:absolute;width:1px;height:1px;overflow:hidden"></span> this`, "Read this"},
		{`a/<code style="padding:6px">b</code>/c <kbd style="padding:6px">Alt</kbd><kbd>F</kbd>`, "a/b/c Alt F"},
		{`<svg height=50><text y=20><tspan>Floor 5</tspan><tspan x=0 dy=20>10 a</tspan></text></svg>`, "Floor 5 10 a"},
		{`<svg height=30><symbol id=s><text y=20>Acme Corp</text></symbol><use href=#s /></svg>`, "Acme Corp"},
		{`<span style="display:flex"><small>$</small><b>49</b><small>.99</small></span>`, "$49.99"},
		{`<span style="display:flex;gap:9px"><b>7</b><b>8</b></span>`, "7\n\n8"},
		{`<b style="font-size:40px">$49<small style="font-size:15px;vertical-align:top">99</small></b>`, "$49⁹⁹"},
		{`<b style="display:inline-block">H</b><b style="display:inline-block">i</b>`, "Hi"},
		{`<b style="float:left;font-size:50px">O</b>nce upon`, "Once upon"},
		{`<s>$30 <b style="display:inline-block">now</b></s>`, "[deleted: $30] now"},
		{"<pre>  if a:\n      # why\n      b()</pre>", "  if a:\n      \\# why\n      b()"},
		{`<label><input type=checkbox checked style="opacity:0">Alerts</label>`, "[field: checked] Alerts"},
		{`<input value=key style="-webkit-text-security:disc"> <b style="-webkit-text-security:disc">47</b>`,
			"[field: •••] ••"},
		{`Pay <b style="filter:blur(8px)">84,000</b> <b style="filter:blur(1px)">now</b>`, "Pay now"},
		{`<progress value=70 max=100></progress>`, "[field: 70 of 100]"},
		{`<ol style="list-style:lower-greek"><li>Alpha</ol>`, "1. Alpha"},
		{`<button role=switch aria-checked=false>Dark</button>`, "[field: unchecked] Dark"},
	}
	page := "<!doctype html><meta charset=utf-8>"
	for _, c := range cases {
		page += `<div style="clear:both">` + c[0] + "</div>"
	}
	c, _ := webProject(t, "a.html", page,
		"wide.html", `<html dir=rtl><h1>Invoice total</h1><p style="width:3000px;text-align:left">Far end`)
	text := c.readText("a.html", 1).text()
	for _, c := range cases {
		wantParts(t, text+"\n", "\n"+c[1]+"\n")
	}
	wantParts(t, text, "list numbers are given in digits")
	wantParts(t, c.readText("wide.html", 1).text(), "Invoice total", "Far end")
}

func TestPartsThatFadeOutAgainAreShown(t *testing.T) {
	t.Parallel()
	const page = `<!doctype html><body style="margin:0"><style>%s</style><p style="height:2000px;margin:0">Top</p>
		<div id=part style="height:99px;background:red">Plans</div><p style="height:2000px">End<script>%s</script>`
	const fades = `#part { opacity: 0; translate: 0 300px; transition: .5s } #part.in { opacity: 1; translate: none }`
	const toggle = `part.classList.toggle("in", scrollY > 1500)`
	for name, how := range map[string][2]string{
		"observed": {fades, `new IntersectionObserver(([e]) =>
			part.classList.toggle("in", e.isIntersecting)).observe(part)`},
		"throttled": {fades, `let t; onscroll = () => t ||= setTimeout(() => { t = 0; ` + toggle + ` }, 99)`},
		"timeline": {`@keyframes a { from { opacity: 0 } } #part { animation: a both; animation-timeline: view();
			animation-range: entry }`, ""},
	} {
		t.Run(name, func(t *testing.T) {
			c, _ := webProject(t, "a.html", fmt.Sprintf(page, how[0], how[1]))
			c.inspect("a.html", object{"region": object{"x": 0, "y": 2000, "width": 1000, "height": 99}}).
				wantColourAt(t, 500, 50, pureRed)
			wantParts(t, c.findText("a.html", "plans").text(), "1 match")
		})
	}
}

func TestAParagraphThatIsPushedDownAPageIsNotAdded(t *testing.T) {
	t.Parallel()
	const rest = "\n\nThe customer shall pay within sixty days.\n\nEither party may end this agreement."
	c, dir := webProject(t, "a.md", "# Terms"+rest, "b.md", "# Terms\n\nA new one."+rest)
	got := c.compareWords(dir+"/a.md", dir+"/b.md").text()
	if wantParts(t, got, `added on page 1: "A new one."`); strings.Count(got, "added") != 1 {
		t.Errorf("got %s", got)
	}
}

func TestAnEditInARuledCellOfAShiftedPageKeepsItsGround(t *testing.T) {
	t.Parallel()
	const table = `<table border=1 style="border-collapse:collapse;font:16px sans-serif">
		<tr><th>Item<th>Count<tr><td>Apples<td>%d
		<tr><td>Pears<td>7</table>`
	c, dir := webProject(t, "a.html", "<!doctype html>"+fmt.Sprintf(table, 3),
		"b.html", "<!doctype html><p>A banner</p>"+fmt.Sprintf(table, 4))
	got := c.compareWords(dir+"/a.html", dir+"/b.html").text()
	if wantParts(t, got, `"3" to "4"`); strings.Count(got, "changed") != 1 {
		t.Errorf("got %s", got)
	}
}

func TestAChangeThatMayBeTheBrowsersIsToldOf(t *testing.T) {
	t.Parallel()
	const page = `<!doctype html><p style="font-size:40px">The <span style="text-decoration:underline %s">WHO</span>`
	c, _ := webProject(t, "a.html", fmt.Sprintf(page, "dotted"), "b.html", fmt.Sprintf(page, "dashed"))
	wantParts(t, c.compare("a.html", "b.html", nil).text(), "1 change", "give `threshold: 16`")
}

func TestAnEditBesideALabelOfTheStylesIsOneChange(t *testing.T) {
	t.Parallel()
	const page = `<!doctype html><style>p{font:16px sans-serif}p::before{content:"Status: "}</style><p>`
	c, _ := webProject(t, "a.html", page+"Overdue", "b.html", page+"Paid")
	wantParts(t, c.compare("a.html", "b.html", nil).text(), "1 change.", `"Overdue" to "Paid"`)
}

func TestWhiteWordsAreHiddenThoughOtherInkReachesIntoTheirBoxes(t *testing.T) {
	t.Parallel()
	c, _ := webProject(t, "a.html", `<!doctype html><meta charset=utf-8><style>i{color:#fff}</style>
		<p style="line-height:1">gypsy jumping<br><i>white one</i><br>Third Line
		<p><u>under <i>white</i> line</u>
		<div style="background:#333;color:#fff;line-height:1">Bar</div><div style="line-height:1"><i>white</i></div>
		<p style="color:#eee">pale 二 I<p style="background:linear-gradient(red,blue) text;color:#0000">cut 二`)
	wantParts(t, c.readText("a.html", 1).text(),
		"gypsy jumping\nThird Line", "under line", "Bar", "pale 二 I", "cut 二", "[4 words are hidden")
}

func TestShortWordsThatAPageTurnsAreRead(t *testing.T) {
	t.Parallel()
	c, _ := webProject(t, "a.html", `<!doctype html><style>p{margin:70px;width:99px}</style>
		<p style="writing-mode:vertical-rl">it is up<p style="transform:rotate(-90deg)"><b>a way in</b>
		<p style="rotate:90deg">I go on`)
	wantParts(t, c.readText("a.html", 1).text(), "it is up", "a way in", "I go on")
}

func TestWhatStylesAddIsJoinedAsItIsSeen(t *testing.T) {
	t.Parallel()
	c, _ := webProject(t, "a.html", `<!doctype html><style>b::before { content: attr(data-a) }
		b::after { content: attr(data-z) } .far::after { margin-left: 6px } .up::after { vertical-align: super }</style>
		<p><b data-z=/mo>$9</b> for <b data-a=v>2.1</b> by <b data-a=@ data-z=,>jane</b> <b data-z=s>item</b>
		<b class=far data-z=new>Plan</b> <b class=up data-z=2>10</b> <b data-a="&#xf007;">Me</b>
		<p style="text-transform:capitalize">sign-in, it's (the) 1st`)
	wantParts(t, c.readText("a.html", 1).text(), "$9/mo for v2.1 by @jane, items Plan new 10 2 Me",
		"Sign-In, It's (The) 1st")
}
