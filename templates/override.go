package templates

import (
	"errors"
	"fmt"
	html "html/template"
	"io"
	"io/fs"
	"log/slog"
	"os"
	"regexp"
	"slices"
	"strings"
	text "text/template"
	"text/template/parse"
)

// Load lays the files of an operator's folder over the built-in wordings; with
// no folder it returns those alone. It refuses a broken override, naming its
// file and line. An override that fails only when it is used is logged, and
// the built-in wording takes its place.
func Load(dir string, log *slog.Logger) (*Set, error) {
	if dir == "" {
		return Builtin(), nil
	}
	set := parseBuiltin()
	set.under, set.log = Builtin(), log
	err := eachFile(os.DirFS(dir), func(name string, content []byte) error {
		if err := set.checkOverride(name, content); err != nil {
			return err
		}
		return set.add(name, content)
	})
	if err == nil {
		err = set.checkEscaping()
	}
	if err != nil {
		return nil, fmt.Errorf("templates in %s: %w", dir, err)
	}
	return set, nil
}

// checkOverride finds what parsing alone would miss. The built-in file is the
// contract: an override may use the fields that it uses or documents.
func (s *Set) checkOverride(name string, content []byte) error {
	original, err := fs.ReadFile(builtin, name)
	if err != nil {
		return fmt.Errorf("%s overrides no built-in file", name)
	}
	if !isTemplate(name) {
		return nil
	}
	file, err := text.New(name).Funcs(functions()).Parse(sourceOf(content))
	if err != nil {
		return err
	}
	fields := regexp.MustCompile(`\.\w+`).FindAllString(string(original), -1)
	var faults []error
	for _, t := range file.Templates() {
		complain := func(at parse.Node, fault string) {
			where, _ := t.ErrorContext(at)
			faults = append(faults, fmt.Errorf("%s: %s", where, fault))
		}
		if t.Name() == name && !parse.IsEmptyTree(t.Root) {
			complain(t.Root, "text outside a {{define}} is never used")
		}
		if t.Name() != name && !s.mayDefine(Name(t.Name())) {
			complain(t.Root, fmt.Sprintf("the judge has no wording %q", t.Name()))
		}
		walk(t.Root, func(node parse.Node) {
			for _, field := range fieldsOf(node) {
				if !slices.Contains(fields, "."+field) {
					complain(node, "the data of this file has no ."+field)
				}
			}
			if call, ok := node.(*parse.TemplateNode); ok && file.Lookup(call.Name) == nil && !s.defines(Name(call.Name)) {
				complain(node, fmt.Sprintf("there is no template %q", call.Name))
			}
		})
	}
	return errors.Join(faults...)
}

func (s *Set) defines(name Name) bool { return s.Has(name) || s.html.Lookup(string(name)) != nil }

// mayDefine allows the judge's own wordings, and further phrasings of them.
func (s *Set) mayDefine(name Name) bool {
	return s.defines(name) || s.Has(Name(strings.TrimRight(string(name), "0123456789")+"1"))
}

// checkEscaping finds HTML that cannot be escaped, such as an unclosed
// attribute. html/template looks for it when a template first runs, before it
// reads any data.
func (s *Set) checkEscaping() error {
	trial, err := s.html.Clone()
	if err != nil {
		return err
	}
	for _, t := range trial.Templates() {
		fault, ok := errors.AsType[*html.Error](t.Execute(io.Discard, nil))
		if source := s.html.Lookup(t.Name()); ok && source != nil && source.Tree != nil {
			where, _ := source.Tree.ErrorContext(source.Tree.Root)
			return fmt.Errorf("%s: %w", where, fault)
		}
	}
	return nil
}

func fieldsOf(node parse.Node) []string {
	switch n := node.(type) {
	case *parse.FieldNode:
		return n.Ident
	case *parse.VariableNode:
		return n.Ident[1:]
	case *parse.ChainNode:
		return n.Field
	}
	return nil
}

func walk(node parse.Node, visit func(parse.Node)) {
	visit(node)
	for _, child := range children(node) {
		walk(child, visit)
	}
}

func children(node parse.Node) []parse.Node {
	branch := func(b parse.BranchNode) []parse.Node {
		if b.ElseList == nil {
			return []parse.Node{b.Pipe, b.List}
		}
		return []parse.Node{b.Pipe, b.List, b.ElseList}
	}
	switch n := node.(type) {
	case *parse.ListNode:
		return n.Nodes
	case *parse.ActionNode:
		return []parse.Node{n.Pipe}
	case *parse.IfNode:
		return branch(n.BranchNode)
	case *parse.RangeNode:
		return branch(n.BranchNode)
	case *parse.WithNode:
		return branch(n.BranchNode)
	case *parse.ChainNode:
		return []parse.Node{n.Node}
	case *parse.TemplateNode:
		if n.Pipe != nil {
			return []parse.Node{n.Pipe}
		}
	case *parse.PipeNode:
		var args []parse.Node
		for _, command := range n.Cmds {
			args = append(args, command.Args...)
		}
		return args
	}
	return nil
}
