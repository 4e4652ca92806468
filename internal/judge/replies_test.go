package judge

import (
	"os"
	"strings"
	"testing"

	"pbem.example/judge/internal/txn"
)

// TestRepliesToQuestions sends each reply of testdata/replies.txt in a game of its own.
func TestRepliesToQuestions(t *testing.T) {
	t.Parallel()
	r := seatedRig(t)
	r.play("france replies\n\tPar - Bur, Mar - Spa, Bre - MAO\nitaly replies\n\tPRESS TO France\n\tYour plans?\nitaly replies\n\tGROUP France, Turkey\n\tFriends?")
	start, lines := r.backup(), strings.NewReplacer(" / ", "\n\t", "; ", "\n")
	var asked, want string
	for line := range strings.Lines(string(txn.Must(os.ReadFile("testdata/replies.txt")))) {
		switch line = strings.TrimSuffix(line, "\n"); {
		case strings.HasPrefix(line, "france replies"):
			asked = lines.Replace(line)
		case strings.HasPrefix(line, "\t"):
			t.Run(line[1:], func(t *testing.T) {
				twin := r.twin(t, start)
				twin.now = r.now
				twin.play(asked + "\nfrance replies\n" + strings.ReplaceAll(line, " / ", "\n\t") + "\n" + want)
			})
		default:
			want = lines.Replace(line)
		}
	}
}
