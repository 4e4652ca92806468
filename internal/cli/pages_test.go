package cli

import (
	"io"
	"net/http"
	"net/http/cookiejar"
	"net/url"
	"regexp"
	"strings"
	"testing"

	"pbem.example/judge/internal/mailtest"
	"pbem.example/judge/internal/txn"
)

// No mail follows the forms here, so only the pages can have woken the daemon.
func TestPlayingOnTheWebWithTheEmbeddedPostOffice(t *testing.T) {
	t.Parallel()
	o := newOperator(t, strings.Replace(freePorts(t), "''", "'127.0.0.1:0'", 1))
	o.serve()
	o.run("send --from ann@example.org <<CREATE solo\nSET VARIANT mancala\nSET BOT North\nJOIN solo AS South")
	mailed := func(pattern string) (found string) {
		mailtest.Eventually(t, "a mail has "+pattern, func() bool {
			found = regexp.MustCompile(pattern).FindString(o.run("inbox ann@example.org"))
			return found != ""
		})
		return found
	}
	client := http.Client{Jar: txn.Must(cookiejar.New(nil))}
	post := func(to string, form url.Values) {
		response := txn.Must(client.PostForm(to, form))
		defer response.Body.Close()
		if page := txn.Must(io.ReadAll(response.Body)); response.StatusCode != http.StatusOK {
			t.Fatalf("%s gave %s", to, page)
		}
	}
	orders := mailed(`http://\S+/games/solo/orders`)
	post(strings.Replace(orders, "games/solo/orders", "signin", 1), url.Values{"address": {"ann@example.org"}})
	post(mailed(`http://\S+/signin/\w+`), nil)
	post(orders, url.Values{"phase": {"MOVE1"}, "turn": {"1"}, "order0": {"pit 1"}})
	mailed("MOVE2 Results")
}
