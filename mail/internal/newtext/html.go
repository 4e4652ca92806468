package newtext

import (
	"slices"
	"strings"

	"golang.org/x/net/html"
)

var (
	blockElements = wordSet(`address article aside blockquote body caption center dd details div dl dt fieldset
		figure footer form h1 h2 h3 h4 h5 h6 header hr li main nav ol p pre section table tr ul`)
	voidElements = wordSet(`area base br col embed hr img input link meta source track wbr`)
	// Struck-out text is among these: an order crossed out is no order.
	hiddenElements = wordSet(`title style script template xml noframes s strike del`)

	dividerMarks = []string{"quote", "forward", "reference-message", "appendonsend", "olk_src_body"}

	// Word turns "-->" and "==>" into letters of the Wingdings font, and ":)" too.
	wingdings = strings.NewReplacer("à", "->", "è", "->", "ð", "->", "\uf0e8", "->", "ß", "<-", "ç", "<-", "J", ":)", "L", ":(")
)

// A frame is the kind of element that sets some text off, from the least sure
// sign of quotation to the surest.
type frame int

const (
	unframed frame = iota
	// A box has no bar to step out of, so whoever answers below it types inside it.
	boxed
	indented // a blockquote and no more
	barred   // a blockquote with a bar, which writers can also make
	cited    // a blockquote that says it is a citation, or any frame in a box
)

func (f frame) around(inner frame) frame {
	if f == boxed && inner != unframed {
		return cited
	}
	return max(f, inner)
}

// A look is what an element hands down to its content.
type look struct {
	frame                           frame
	hidden, preformatted, wingdings bool
}

type element struct {
	name   string
	look   look
	spaced bool // a blank line sets it off
}

// A page lays HTML out as lines. It works on tokens, not a tree, because the
// time to build a tree is not linear in hostile input.
type page struct {
	lines  []line
	open   []element
	opened map[string]int // how many of each name are open

	text     []byte // the line being filled
	frame    frame  // of that line
	space    bool   // white space is owed before the next word
	breaks   int    // line ends owed before it: 1, or 2 for a blank line
	rowStart int    // len(lines) when the table row got its first text, or -1
	divider  bool   // a divider is owed before the next word
	sameRow  bool   // the next word continues a table row
}

// TagCount reckons the work of reading HTML, in tags. Two of the bytes that can
// part attributes count as one, so a picture in base64 costs little.
func TagCount(source string) int {
	separators := 0
	for _, separator := range []string{" ", "\t", "\n", "\r", "\f", "/", `"`, "'"} {
		separators += strings.Count(source, separator)
	}
	return max(strings.Count(source, "<"), separators/2)
}

// FromHTML lays a page out.
func FromHTML(source string) (Lines, error) {
	p := page{opened: map[string]int{}, rowStart: -1}
	tokens := html.NewTokenizer(strings.NewReader(source))
	for len(p.lines) <= MaxLines {
		switch kind := tokens.Next(); kind {
		case html.ErrorToken:
			p.endLine()
			return p.lines, nil
		case html.TextToken:
			p.write(tokens.Text())
		case html.StartTagToken, html.SelfClosingTagToken:
			t, selfClosing := readTag(tokens), kind == html.SelfClosingTagToken
			if selfClosing || !hiddenElements[t.name] {
				tokens.NextIsNotRawText() // or "<title/>" would turn all later tags into text
			}
			if p.start(t, selfClosing); len(p.open) > maxElementDepth {
				return nil, ErrTooDeep
			}
		case html.EndTagToken:
			name, _ := tokens.TagName()
			p.end(string(name))
		}
	}
	return nil, ErrTooLong
}

// A tag is a start tag with the attributes that matter, in lower case.
type tag struct {
	name  string
	marks string // class, id, name and type, and "cite" if it has that attribute
	style string // style and face, without spaces
}

func readTag(tokens *html.Tokenizer) tag {
	name, more := tokens.TagName()
	t := tag{name: string(name)}
	var marks, style []byte
	for more {
		var key, value []byte
		key, value, more = tokens.TagAttr()
		switch string(key) {
		case "class", "id", "name", "type":
			marks = append(append(marks, value...), ' ')
		case "cite":
			marks = append(marks, "cite "...)
		case "style", "face":
			style = append(append(style, ';'), value...)
		}
	}
	t.marks = strings.ToLower(string(marks))
	t.style = strings.ToLower(strings.ReplaceAll(string(style), " ", ""))
	return t
}

// frame leaves out Gmail's gmail_quote, unless it has a bar: answers between
// quoted lines sit inside it.
func (t tag) frame() frame {
	bar := strings.Contains(t.style, "border-left")
	switch {
	case t.name == "blockquote" && strings.Contains(t.marks, "cite"), t.name == "div" && t.marks == "quote ": // the latter is GMX's
		return cited
	case strings.Contains(t.marks, "yahoo_quoted"), strings.Contains(t.marks, "messagereplysection"): // the latter is Spark's
		return boxed
	case t.name != "blockquote" && (!bar || !strings.Contains(t.marks, "gmail_quote")):
		return unframed
	case bar, strings.Contains(t.marks, "quote"), strings.Contains(t.marks, "reply"):
		return barred
	case strings.Contains(t.style, "40px") && strings.Contains(t.style, "border:none"): // the indent buttons of Gmail and Apple Mail
		return unframed
	}
	return indented
}

// divides reports a rule, or an element that mail programs put around a
// quotation and that writers also type in.
func (t tag) divides() bool {
	return t.name == "hr" || (t.name == "div" || t.name == "span") && t.frame() == unframed &&
		(t.name == "div" && strings.Contains(t.style, "border-left") || slices.ContainsFunc(dividerMarks, func(mark string) bool { return strings.Contains(t.marks, mark) }))
}

func (t tag) lookWithin(outer look) look {
	inner := look{
		frame: outer.frame.around(t.frame()),
		hidden: outer.hidden || hiddenElements[t.name] ||
			strings.Contains(t.style, ";display:none") || strings.Contains(t.style, "line-through") ||
			strings.Contains(t.style, "mso-list:ignore"), // a bullet that Word draws with a letter
		preformatted: outer.preformatted || t.name == "pre" || t.name == "textarea" ||
			strings.Contains(t.style, "white-space:pre") || strings.Contains(t.style, "white-space-collapse:preserve"),
		wingdings: outer.wingdings && !strings.Contains(t.style, "font-family") || strings.Contains(t.style, "wingdings"),
	}
	if strings.Contains(t.style, "white-space:normal") {
		inner.preformatted = false
	}
	return inner
}

func (p *page) look() look {
	if len(p.open) == 0 {
		return look{}
	}
	return p.open[len(p.open)-1].look
}

func (p *page) start(t tag, selfClosing bool) {
	if (t.name == "p" || t.name == "li") && len(p.open) > 0 && p.open[len(p.open)-1].name == t.name {
		p.end(t.name) // their end tags are optional
	}
	// Word's paragraphs, and others with a class or margin, are single lines.
	spaced := t.name == "p" && t.marks == "" && !strings.Contains(t.style, "margin")
	switch {
	case p.look().hidden:
	case strings.Contains(t.marks, "divrplyfwdmsg"): // Outlook's quoted header, in any language
		p.title(p.look().frame)
	case t.frame() == boxed && p.look().frame == unframed:
		p.title(boxed)
	case t.divides():
		p.divider = true
		p.owe(1)
	case t.name == "br":
		p.lineBreak()
	case t.name == "td" || t.name == "th":
		// Short cells make one line, even when each holds a paragraph.
		p.sameRow = p.rowStart == len(p.lines) && len(p.text) > 0
		p.owe(1)
	case t.name == "tr":
		p.rowStart, p.sameRow = -1, false
		p.owe(1)
	case spaced:
		p.owe(2)
	case blockElements[t.name]:
		p.owe(1)
	}
	if !voidElements[t.name] && !selfClosing {
		p.open = append(p.open, element{t.name, t.lookWithin(p.look()), spaced})
		p.opened[t.name]++
	}
}

// title writes out a sign of quotation that is not text.
func (p *page) title(within frame) {
	p.owe(1)
	p.word([]byte(quotationTitle), within)
	p.owe(1)
}

func (p *page) end(name string) {
	if name == "br" {
		p.lineBreak()
	}
	if name == "tr" || name == "table" {
		p.rowStart, p.sameRow = -1, false
	}
	if blockElements[name] && !p.look().hidden {
		p.owe(1)
	}
	for p.opened[name] > 0 {
		last := p.open[len(p.open)-1]
		if !blockElements[name] && name != "td" && name != "th" && last.name == "blockquote" {
			return // a stray </font> or </span> does not end a quotation
		}
		p.open = p.open[:len(p.open)-1]
		p.opened[last.name]--
		if last.spaced {
			p.owe(2)
		}
		if last.name == name {
			return
		}
	}
}

func (p *page) owe(breaks int) { p.breaks = max(p.breaks, breaks) }

// settle ends the line if a block has begun or ended since its last word.
func (p *page) settle() {
	switch {
	case p.sameRow:
		p.space = true
	case p.breaks > 0 && len(p.text) > 0:
		p.endLine()
		if p.breaks > 1 {
			p.endLine()
		}
	}
	p.breaks, p.sameRow = 0, false
}

func (p *page) lineBreak() {
	if p.sameRow {
		return // an empty cell
	}
	p.settle()
	p.endLine()
}

func (p *page) endLine() {
	if p.space && string(p.text) == "--" {
		p.text = append(p.text, ' ')
	}
	l := newLine(string(p.text))
	l.frame, l.quoted = p.frame, l.quoted || p.frame == cited
	p.lines = append(p.lines, l)
	p.text, p.space, p.frame = p.text[:0], false, unframed
}

func (p *page) write(text []byte) {
	look := p.look()
	if look.hidden {
		return
	}
	if look.wingdings {
		text = []byte(wingdings.Replace(string(text)))
	}
	separates := func(c byte) bool { return c == '\n' || c <= ' ' && !look.preformatted }
	for len(text) > 0 && len(p.lines) <= MaxLines {
		n := 0
		for n < len(text) && !separates(text[n]) {
			n++
		}
		switch {
		case n == 0 && look.preformatted:
			p.lineBreak()
			n = 1
		case n == 0:
			p.space = p.space || p.breaks == 0
			n = 1
		default:
			p.word(text[:n], look.frame)
		}
		text = text[n:]
	}
}

func (p *page) word(word []byte, within frame) {
	if within != p.frame && len(p.text) > 0 {
		p.sameRow = false
		p.owe(1)
	}
	p.settle()
	if p.divider && len(p.text) == 0 {
		p.lines, p.divider = append(p.lines, line{divider: true}), false
	}
	if p.space && len(p.text) > 0 {
		p.text = append(p.text, ' ')
	}
	if p.rowStart < 0 {
		p.rowStart = len(p.lines)
	}
	p.text, p.space, p.frame = append(p.text, word...), false, within
}
