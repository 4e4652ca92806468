package judge

import (
	"go/ast"
	"go/parser"
	"go/token"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"pbem.example/judge/internal/judge/command"
	"pbem.example/judge/internal/record"
	"pbem.example/judge/internal/slice"
	"pbem.example/judge/internal/txn"
	"pbem.example/judge/internal/wording"
	syntax "pbem.example/judge/parser/command"
	"pbem.example/judge/templates"
)

func parseSource(t *testing.T) (files []*ast.File) {
	t.Helper()
	var names []string
	for _, folder := range []string{"*", "../game", "../game/bounce", "../game/exchange", "../game/roster", "../press", "../press/addressee", "../press/box", "../person", "../league", "../league/standings", "../wording"} {
		names = append(names, txn.Must(filepath.Glob(folder+"/*.go"))...)
	}
	for _, name := range names {
		if !strings.HasSuffix(name, "_test.go") {
			files = append(files, txn.Must(parser.ParseFile(token.NewFileSet(), name, nil, parser.SkipObjectResolution)))
		}
	}
	return files
}

func eachNode[N ast.Node](files []*ast.File, visit func(N)) {
	for _, file := range files {
		for node := range ast.Preorder(file) {
			if n, ok := node.(N); ok {
				visit(n)
			}
		}
	}
}

func stringOf(e ast.Expr) string {
	if literal, ok := e.(*ast.BasicLit); ok && literal.Kind == token.STRING {
		return txn.Must(strconv.Unquote(literal.Value))
	}
	return ""
}

func nameOf(e ast.Expr) string {
	switch e := e.(type) {
	case *ast.Ident:
		return e.Name
	case *ast.SelectorExpr:
		return e.Sel.Name
	}
	return ""
}

// namedWordings finds the strings that are passed as a wording, or are spelt like one.
func namedWordings(files []*ast.File) (names []string) {
	takes := map[string]int{"Name": 0, "Reason": 0}
	eachNode(files, func(f *ast.FuncDecl) {
		at := 0
		for _, field := range f.Type.Params.List {
			if kind := nameOf(field.Type); (kind == "Name" || kind == "Reason") && f.Name.Name != "Setting" {
				takes[f.Name.Name] = at
			}
			at += len(field.Names)
		}
	})
	eachNode(files, func(call *ast.CallExpr) {
		if at, ok := takes[nameOf(call.Fun)]; ok && at < len(call.Args) && stringOf(call.Args[at]) != "" {
			names = append(names, "mail."+stringOf(call.Args[at]))
		}
	})
	dotted := regexp.MustCompile(`^[a-z_]{2,}(\.[a-z_]+)+$`)
	eachNode(files, func(literal *ast.BasicLit) {
		switch text := stringOf(literal); {
		case !dotted.MatchString(text) || text == "mail.html":
		case strings.HasPrefix(text, "mail.") || strings.HasPrefix(text, "help.") && text != "help.unknown":
			names = append(names, text)
		default:
			names = append(names, "mail."+text)
		}
	})
	return names
}

// joinedWordings are those whose names the judge puts together.
func joinedWordings(j *Judge) (names []string) {
	stages := slice.Strings([]record.Stage{record.Forming, record.Running, record.Over})
	for prefix, ends := range map[string][]string{
		"mail.denied.":  stages,
		"mail.games.":   stages,
		"mail.outcome.": slice.Strings([]record.Ending{record.Victory, record.Draw, record.Concession, record.Terminated}),
		"mail.entry.":   slice.Strings([]record.EntryKind{record.Broadcast, record.Diary}),
		"mail.date.":    slice.Strings([]syntax.DateFault{syntax.Unreadable, syntax.Ambiguous, syntax.Impossible, syntax.TooFar, syntax.UnknownZone}),
		"help.topic.":   slice.Strings(command.Topics()),
	} {
		for _, end := range ends {
			names = append(names, prefix+end)
		}
	}
	for _, r := range j.inbox.Table.Rows {
		if r.ID != "" {
			names = append(names, "help."+r.ID)
		}
		if j.service.Words.Set.Has(templates.Name("setting." + r.ID)) {
			names = append(names, "setting."+r.ID)
		}
	}
	return names
}

func TestWordingsAndSourceAgree(t *testing.T) {
	t.Parallel()
	j, files := newRig(t).judge, parseSource(t)
	used := append(namedWordings(files), joinedWordings(j)...)
	for _, name := range used {
		if !j.service.Words.Set.Has(templates.Name(name)) {
			t.Errorf("the source names %s, which no template defines", name)
		}
	}
	eachNode(files, func(literal *ast.BasicLit) { used = append(used, "mail."+stringOf(literal)) })
	for name, source := range definedWordings() {
		if !slices.Contains(used, name) && !strings.Contains(source, `{{template "`+name+`"`) {
			t.Errorf("%s is never used", name)
		}
	}
}

// definedWordings maps the wordings of templates/mail to their files' text.
func definedWordings() map[string]string {
	defined := map[string]string{}
	for _, file := range txn.Must(filepath.Glob("../../templates/mail/*.tmpl")) {
		source := string(txn.Must(os.ReadFile(file)))
		for _, match := range regexp.MustCompile(`\{\{define "([^"]+)"`).FindAllStringSubmatch(source, -1) {
			defined[match[1]] = source
		}
	}
	return defined
}

// Wordings with data of their own are rendered by the conversations.
func TestEveryShortWordingRenders(t *testing.T) {
	t.Parallel()
	words, rendered := templates.Builtin(), 0
	some := wording.Facts{
		Game: "vienna", Phase: "Spring 1901", Seat: "France", Who: "Ann", Command: "LIST", Text: "text", When: "now", Until: "then",
		Names: []string{"Italy", "Russia"}, Others: []string{"Turkey"}, N: 2, Limit: 3,
	}
	yes := some
	yes.Yes = true
	for name, source := range definedWordings() {
		var texts []string
		switch defined := templates.Name(name); {
		case strings.HasPrefix(name, "setting."):
			texts = []string{words.Text(defined, record.Settings{})}
		case strings.HasPrefix(name, "help.") && name != "help.page", strings.Contains(source, "gets these facts"):
			words.Text(defined, wording.Facts{})
			texts = []string{words.Text(defined, some), words.Text(defined, yes)}
		}
		for _, text := range texts {
			if rendered++; text == "" || strings.Contains(text, "<no value>") || strings.Contains(text, "%!") || strings.Contains(text, "[Italy") {
				t.Errorf("%s reads %q", name, text)
			}
		}
	}
	if rendered < 500 {
		t.Errorf("only %d wordings were rendered", rendered)
	}
}

func TestFirstHelpPageFitsAPhone(t *testing.T) {
	t.Parallel()
	const columns, lines = 42, 26
	shown := 0
	for line := range strings.Lines(templates.Builtin().Text("help.first", wording.Facts{Names: slice.Strings(command.Topics())})) {
		shown += 1 + (len(line)-1)/columns
	}
	if shown > lines {
		t.Errorf("it takes %d lines of %d columns, and a screen has %d", shown, columns, lines)
	}
}
