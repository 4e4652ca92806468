package templates_test

import (
	"os"
	"regexp"
	"strings"
	"testing"
)

// Mail programs drop the body element, and put their own dark colours behind what is left.
func TestMailPageSetsColoursInPairs(t *testing.T) {
	page, err := os.ReadFile("mail/page.html")
	if err != nil {
		t.Fatal(err)
	}
	backgrounds := regexp.MustCompile(`<[^>]*background[^>]*>`).FindAllString(string(page), -1)
	if len(backgrounds) == 0 {
		t.Error("the page sets text colours, and so needs a background")
	}
	for _, tag := range backgrounds {
		if !strings.HasPrefix(tag, "<td ") || !strings.Contains(tag, ";color:") {
			t.Errorf("a background belongs on a table cell, with a text colour: %s", tag)
		}
	}
}
