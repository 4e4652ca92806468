package cli

import (
	"crypto/x509"
	"errors"
	"fmt"
	"io"
	"strings"
)

// A checklist is what "judge check" prints, a line for each thing tried.
type checklist struct {
	w      io.Writer
	failed []string
}

// result prints what was found or, if there is one, the error, which fails the check.
func (c *checklist) result(what, found string, err error) {
	verdict := "ok"
	if err != nil {
		verdict, found = "FAILED", strings.ReplaceAll(err.Error(), "\n", "; ")
		if _, untrusted := errors.AsType[x509.UnknownAuthorityError](err); untrusted {
			found += "; for a private CA, name its certificate in ca_file"
		}
		c.failed = append(c.failed, what)
	}
	c.print(verdict, what, found)
}

// note tells of something that the operator should know, and that fails nothing.
func (c *checklist) note(what, found string) { c.print("note", what, found) }

func (c *checklist) print(verdict, what, found string) {
	fmt.Fprintf(c.w, "%-7s %-14s %s\n", verdict, what, found)
}
