package judge

import (
	"flag"
	"fmt"
	"os"
	"strings"
	"testing"

	"pbem.example/judge/internal/judge/command"
	"pbem.example/judge/internal/slice"
	"pbem.example/judge/internal/txn"
	"pbem.example/judge/templates"
)

var update = flag.Bool("update", false, "rewrite docs/commands.md from the command table")

const referenceIntro = `# Mail commands

Write one command to a line. Letter case and the spaces between keywords are free
(` + "`set no wait`" + `), lines that begin with ` + "`//`" + ` are skipped, and every other line from a
player is read as [orders](orders.md). A command in the subject counts when the
mail is no reply and its body holds none.

A mistyped command gets the nearest one suggested, and a refused one says why. The
rest of the mail still counts, except the text of a refused ` + "`PRESS`" + ` and whatever
follows a failed ` + "`SIGNON`, `CREATE`, `JOIN` or `BECOME`" + `.

This page and ` + "`HELP`" + ` come from the table that runs the commands. Rewrite it with
` + "`go test ./internal/judge -run Reference -update`" + `.
`

func TestReferencePageIsCurrent(t *testing.T) {
	j := newRig(t).judge
	var page strings.Builder
	page.WriteString(referenceIntro)
	cell := strings.NewReplacer("|", `\|`, "\n", " ", "*", `\*`).Replace
	for _, topic := range command.Topics() {
		help := command.TopicPage(j.inbox.Table, templates.Builtin(), topic)
		fmt.Fprintf(&page, "\n## %s\n\n", strings.ToUpper(string(topic[:1]))+string(topic[1:]))
		if topic != "orders" { // orders have a page of their own
			fmt.Fprintf(&page, "%s\n\n", help.Intro)
		}
		page.WriteString("| Command | Who | Effect |\n| --- | --- | --- |\n")
		for _, c := range help.Commands {
			others := slice.Filter(c.Names, func(name string) bool { return !strings.Contains(c.Usage+c.Help, name) })
			also := ""
			if len(others) > 0 {
				also = " Also spelt `" + strings.Join(others, "`, `") + "`."
			}
			fmt.Fprintf(&page, "| `%s` | %s | %s%s |\n", strings.ReplaceAll(c.Usage, "|", `\|`), c.Who, cell(c.Help), also)
		}
	}
	const file = "../../docs/commands.md"
	if *update {
		txn.Check(os.WriteFile(file, []byte(page.String()), 0o644))
	}
	if stored := txn.Must(os.ReadFile(file)); string(stored) != page.String() {
		t.Errorf("%s is out of date: run go test ./internal/judge -run Reference -update", file)
	}
}
