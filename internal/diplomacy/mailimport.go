package diplomacy

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	adj "pbem.example/judge/adjudicator"
	"pbem.example/judge/internal/classicmail"
	"pbem.example/judge/internal/diplomacy/notation"
	"pbem.example/judge/internal/diplomacy/transcript"
	"pbem.example/judge/internal/movemaker"
)

// importMails replays a judge's HISTORY, and holds it against its LIST. Either may be missing.
func (m *Movemaker) importMails(game string, mails *classicmail.Mails) (movemaker.Saved, error) {
	r := &replay{maker: m, saved: movemaker.Saved{Game: cmp.Or(game, mails.Game)}}
	rules, err := m.rulesIn(mails)
	if err == nil {
		r.saved.Rules, err = rules.document()
	}
	if err != nil {
		return r.saved, err
	}
	book, err := m.rulebook(r.saved.Rules)
	if err != nil {
		return r.saved, err
	}
	b := book.prepared.board
	listed, err := transcript.Status(b, mails.Lines)
	if err != nil {
		return r.saved, fmt.Errorf("the LIST mail's position: %w", err)
	}
	h, err := transcript.ReadHistory(b, mails.History, listed)
	if err != nil {
		return r.saved, err
	}
	if r.at, err = m.newPosition(book, situation{Position: notation.FromPosition(h.Start)}, memories{}); err != nil {
		return r.saved, err
	}
	for _, results := range h.Phases {
		if err := r.follow(results); err != nil {
			return r.saved, fmt.Errorf("%s: %w", results.Phase, err)
		}
		r.saved.Over = results.Over
	}
	if err := r.reach(listed); err != nil {
		return r.saved, err
	}
	r.saved.Variant, r.saved.State = strings.ToLower(book.stored.Board), r.at.doc
	r.takeEnding(mails)
	return r.saved, nil
}

var (
	ownRule       = regexp.MustCompile(`^(Rules|Centers|Builds|Last_year): (.+)`)
	njudgeVictory = regexp.MustCompile(`^Winning Centers: (\d+)`)
)

// rulesIn finds the board and the rules that the mails name.
func (m *Movemaker) rulesIn(mails *classicmail.Mails) (rules storedRules, err error) {
	named := strings.Join(mails.Variant, " ")
	if _, variant, ok := (movemaker.Shelf{m}).Variant(named); ok {
		named = variant.Name
	}
	if rules.boardChoice, err = m.choose(named); err != nil {
		return rules, err
	}
	t, err := m.prepare(rules.boardChoice)
	if err != nil {
		return rules, err
	}
	values := map[string]string{"Rules": "njudge"}
	if mails.Own {
		values = map[string]string{"Rules": "datc", "Builds": string(homeCenters)}
	}
	for _, line := range mails.Lines {
		if found := ownRule.FindStringSubmatch(line); found != nil && mails.Own {
			values[found[1]] = found[2]
		}
	}
	for _, item := range mails.Parameters() {
		switch flag, victory := movemaker.Fold(item), njudgeVictory.FindStringSubmatch(item); {
		case victory != nil:
			values["Centers"] = victory[1]
		case strings.HasPrefix(flag, "ANYCENT"), strings.HasPrefix(flag, "ONECENT"):
			values["Builds"] = strings.ToLower(flag[:3])
		case flag == "AUTODISBAND":
			values["Rules"] += " dislodged=disband"
		}
	}
	if rules.Options, err = optionsNamed(values["Rules"]); err != nil {
		return rules, err
	}
	if sites := buildSites(values["Builds"]); sites != t.buildSites() && slices.Contains([]buildSites{homeCenters, anyCenters, oneCenter}, sites) {
		rules.Builds = sites
	}
	if n, _ := strconv.Atoi(values["Centers"]); n != t.board.Victory() && n > 0 {
		rules.Victory = n
	}
	rules.LastYear, _ = strconv.Atoi(values["Last_year"])
	return rules, nil
}

// optionsNamed reads what [adj.Rules.String] writes.
func optionsNamed(text string) (adj.Rules, error) {
	words := strings.Fields(text)
	rules, err := adj.FindRules(words[0])
	for i := 1; i < len(words) && err == nil; i++ {
		option, value, _ := strings.Cut(words[i], "=")
		rules, err = rules.With(option, value)
	}
	return rules, err
}

// reach holds the replay against the position that LIST gave, if it did.
func (r *replay) reach(listed *adj.Position) error {
	switch {
	case listed == nil:
		return nil
	case listed.Phase != r.at.now.Phase && !r.saved.Over:
		return fmt.Errorf("the LIST mail is of %s, but the history leads to %s: ask for both in one phase", listed.Phase, r.at.now.Phase)
	}
	if err := r.differs(listed, r.at.now); err != nil {
		return fmt.Errorf("%s, in the LIST mail: %w", listed.Phase, err)
	}
	return nil
}

var endingLine = regexp.MustCompile(`^(?:\S+ is a game of .*\. |Game )?(?:(\S+) has won \S+\.$|\S+ (?:is conceded to|ends in a draw|has ended without a result|has been (?:declared a draw|conceded|terminated))(.*))`)

// takeEnding takes an end by the position, or else one that the mails tell of.
func (r *replay) takeEnding(mails *classicmail.Mails) {
	t, told := r.at.rulebook.prepared, mails.Find(endingLine)
	switch {
	case r.at.over():
		r.saved.Over, r.saved.Winners = true, r.at.stored.Ended.Winners
	case told != nil:
		r.saved.Over = true
		named := strings.FieldsFunc(told[1]+told[2], func(c rune) bool { return strings.ContainsRune(" ,.", c) })
		for _, seat := range t.seats {
			if slices.Contains(named, string(seat.Name)) {
				r.saved.Winners = append(r.saved.Winners, seat.Name)
			}
		}
	case r.saved.Over: // by a victory count that only LIST would have given
		if leader := r.at.now.Winner(1); leader != adj.NoPower {
			r.saved.Winners = []movemaker.SeatName{t.seat(leader)}
		}
	}
}
