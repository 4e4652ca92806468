// Package templates holds the wording of every mail and page.
//
// The files are embedded, one folder for each part of the judge. A ".tmpl" file
// is text/template and an ".html" file is html/template; each defines wordings
// such as {{define "mail.joined"}}, and says in a comment what data they get.
// Any other file is served as it is.
//
// An operator overrides a file with one of the same path in a folder of their
// own. Wordings that the override leaves out stay as they are built in.
//
// Besides the standard functions, a template may call:
//
//	list    {{list .Names}}              a, b and c
//	either  {{either .Names}}            a, b or c
//	join    {{join .Names ", "}}         a, b, c
//	plural  {{plural .N "unit" "units"}} the word that fits the number
//	count   {{count .N "unit" "units"}}  1 unit, 2 units
//	spell   {{spell .N}}                 three; figures above twelve
//	capital {{capital .Name}}            with the first letter a capital
//	upper, lower
//	lines   {{range lines .Text}}        each line of a text
//	owns    {{owns .Name}}               Vienna's, Marseilles'
//	pad     {{pad 9 .Name}}              filled with spaces to that width
package templates

import (
	"bytes"
	"embed"
	"fmt"
	html "html/template"
	"io"
	"io/fs"
	"log/slog"
	"path"
	"strings"
	"sync"
	text "text/template"
)

//go:embed */*
var builtin embed.FS

// Files returns the built-in files, as a starting point for overrides.
func Files() fs.FS { return builtin }

func isTemplate(file string) bool { return path.Ext(file) == ".tmpl" || path.Ext(file) == ".html" }

// Name is what a wording is defined as, such as "mail.joined".
type Name string

// A Set is a complete set of wordings. It is safe for concurrent use.
type Set struct {
	text   *text.Template
	html   *html.Template
	assets map[string][]byte
	// under is the built-in set beneath an operator's. It answers for an
	// override that fails, because no order may be lost to a wording.
	under *Set
	log   *slog.Logger
}

// Builtin returns the wordings that ship with the judge.
func Builtin() *Set { return parsedOnce() }

var parsedOnce = sync.OnceValue(parseBuiltin)

func parseBuiltin() *Set {
	set := &Set{
		text:   text.New("").Funcs(functions()),
		html:   html.New("").Funcs(functions()),
		assets: map[string][]byte{},
	}
	if err := eachFile(builtin, set.add); err != nil {
		panic(err)
	}
	return set
}

func eachFile(files fs.FS, visit func(name string, content []byte) error) error {
	return fs.WalkDir(files, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil {
			return err
		}
		// Editors and version control leave hidden files and backups about.
		hidden := name != "." && strings.HasPrefix(entry.Name(), ".") || strings.HasSuffix(name, "~")
		if hidden && entry.IsDir() {
			return fs.SkipDir
		}
		if hidden || entry.IsDir() {
			return nil
		}
		content, err := fs.ReadFile(files, name)
		if err != nil {
			return err
		}
		return visit(name, content)
	})
}

func (s *Set) add(name string, content []byte) (err error) {
	switch path.Ext(name) {
	case ".tmpl":
		_, err = s.text.New(name).Parse(sourceOf(content))
	case ".html":
		_, err = s.html.New(name).Parse(sourceOf(content))
	default:
		s.assets[name] = content
	}
	return err
}

// sourceOf drops what Windows editors add to a file.
func sourceOf(content []byte) string {
	return strings.ReplaceAll(strings.ReplaceAll(string(content), "\r\n", "\n"), "\ufeff", "")
}

// Text words a text template, without blank lines before it or white space
// after it. It panics if the built-in wording is missing or does not fit the
// data, which is a fault in the program.
func (s *Set) Text(name Name, data any) string {
	var out strings.Builder
	err := s.text.ExecuteTemplate(&out, string(name), data)
	if err == nil {
		return strings.TrimRight(strings.TrimLeft(out.String(), "\n"), " \n")
	}
	if s.under == nil {
		panic(err)
	}
	s.log.Error("a template override failed, so the built-in wording was used", "error", err)
	return s.under.Text(name, data)
}

// HTML writes an HTML template. It writes nothing if the template fails.
func (s *Set) HTML(w io.Writer, name Name, data any) error {
	var out bytes.Buffer
	err := s.html.ExecuteTemplate(&out, string(name), data)
	switch {
	case err == nil:
		_, err = out.WriteTo(w)
		return err
	case s.under == nil:
		return err
	}
	s.log.Error("a template override failed, so the built-in page was used", "error", err)
	return s.under.HTML(w, name, data)
}

// Has reports whether a text wording is defined.
func (s *Set) Has(name Name) bool { return s.text.Lookup(string(name)) != nil }

// Phrasings lists the ways to say one thing: the text wordings name.1, name.2
// and so on, as far as they are defined.
func (s *Set) Phrasings(name Name) []Name {
	var names []Name
	for {
		next := Name(fmt.Sprintf("%s.%d", name, len(names)+1))
		if !s.Has(next) {
			return names
		}
		names = append(names, next)
	}
}

// Asset returns a file that is no template, such as "archive/style.css".
func (s *Set) Asset(file string) ([]byte, bool) {
	content, ok := s.assets[file]
	return bytes.Clone(content), ok
}
