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

	"pbem.example/judge/internal/record"
	"pbem.example/judge/parser/command"
	"pbem.example/judge/templates"
)

func parseSource(t *testing.T) (files []*ast.File) {
	t.Helper()
	for _, name := range must(filepath.Glob("*.go")) {
		if !strings.HasSuffix(name, "_test.go") {
			files = append(files, must(parser.ParseFile(token.NewFileSet(), name, nil, parser.SkipObjectResolution)))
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
		return must(strconv.Unquote(literal.Value))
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
	takes := map[string]int{"wording": 0}
	eachNode(files, func(f *ast.FuncDecl) {
		at := 0
		for _, field := range f.Type.Params.List {
			if nameOf(field.Type) == "wording" {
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
	stages := texts([]record.Stage{record.Forming, record.Running, record.Over})
	for prefix, ends := range map[string][]string{
		"mail.denied.":  stages,
		"mail.games.":   stages,
		"mail.outcome.": texts([]record.Ending{record.Victory, record.Draw, record.Concession, record.Terminated}),
		"mail.entry.":   texts([]record.EntryKind{record.Broadcast, record.Diary}),
		"mail.date.":    texts([]command.DateFault{command.Unreadable, command.Ambiguous, command.Impossible, command.TooFar, command.UnknownZone}),
		"help.topic.":   texts(topics()),
	} {
		for _, end := range ends {
			names = append(names, prefix+end)
		}
	}
	for _, r := range j.table.rows {
		if r.id != "" {
			names = append(names, "help."+r.id)
		}
		if j.words.Has(templates.Name("setting." + r.id)) {
			names = append(names, "setting."+r.id)
		}
	}
	return names
}

func TestWordingsAndSourceAgree(t *testing.T) {
	t.Parallel()
	j, files := newRig(t).judge, parseSource(t)
	used := append(namedWordings(files), joinedWordings(j)...)
	for _, name := range used {
		if !j.words.Has(templates.Name(name)) {
			t.Errorf("the source names %s, which no template defines", name)
		}
	}
	eachNode(files, func(literal *ast.BasicLit) { used = append(used, "mail."+stringOf(literal)) })
	for name := range definedWordings() {
		if !slices.Contains(used, name) {
			t.Errorf("%s is never used", name)
		}
	}
}

// definedWordings maps the wordings of templates/mail to their files' text.
func definedWordings() map[string]string {
	defined := map[string]string{}
	for _, file := range must(filepath.Glob("../../templates/mail/*.tmpl")) {
		source := string(must(os.ReadFile(file)))
		for _, match := range regexp.MustCompile(`\{\{define "([^"]+)"`).FindAllStringSubmatch(source, -1) {
			defined[match[1]] = source
		}
	}
	return defined
}

// Wordings with data of their own are rendered by the conversations.
func TestEveryShortWordingRenders(t *testing.T) {
	t.Parallel()
	words, rendered := testWords(), 0
	some := facts{
		Game: "vienna", Phase: "Spring 1901", Seat: "France", Who: "Ann", Command: "LIST", Text: "text", When: "now", Until: "then",
		Names: []string{"Italy", "Russia"}, Others: []string{"Turkey"}, N: 2, Limit: 3,
	}
	yes := some
	yes.Yes = true
	for name, source := range definedWordings() {
		var texts []string
		switch wording := templates.Name(name); {
		case strings.HasPrefix(name, "setting."):
			texts = []string{words.Text(wording, record.Settings{})}
		case strings.HasPrefix(name, "help.") && name != "help.page", strings.Contains(source, "gets these facts"):
			words.Text(wording, facts{})
			texts = []string{words.Text(wording, some), words.Text(wording, yes)}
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
	for line := range strings.Lines(testWords().Text("help.first", facts{Names: texts(topics())})) {
		shown += 1 + (len(line)-1)/columns
	}
	if shown > lines {
		t.Errorf("it takes %d lines of %d columns, and a screen has %d", shown, columns, lines)
	}
}
