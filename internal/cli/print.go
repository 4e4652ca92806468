package cli

import (
	"fmt"
	"io"
	"strings"
	"unicode"

	"pbem.example/judge/internal/postoffice"
)

func printLetter(w io.Writer, letter postoffice.Letter) error {
	_, err := fmt.Fprintf(w, "From: %s\nSubject: %s\n\n%s\n", letter.From, letter.Subject, strings.TrimRight(letter.Text, "\n"))
	if err == nil && letter.Attachments > 0 {
		_, err = fmt.Fprintf(w, "[%s not shown]\n", counted(letter.Attachments, "attachment"))
	}
	return err
}

// counted gives "1 game" and "2 games".
func counted(n int, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", n, noun)
}

// printable keeps a stranger's text from steering the terminal.
func printable(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsPrint(r) {
			return r
		}
		return ' '
	}, text)
}
