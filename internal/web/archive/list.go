package archive

import (
	"context"
	"iter"
	"slices"
	"strings"

	"pbem.example/judge/internal/record"
	"pbem.example/judge/store"
)

// pageSize bounds the cost of a page, which decodes each of its games.
const pageSize = 12

// A listName is "all" or a stage.
type listName string

const allGames listName = "all"

func lists() []listName {
	return []listName{allGames, listName(record.Running), listName(record.Forming), listName(record.Over)}
}

// names yields a list's games: those being played first, and then by name.
func (l listName) names(tx *store.Tx) iter.Seq[string] {
	return func(yield func(string) bool) {
		for _, stage := range lists()[1:] {
			if l != allGames && l != stage {
				continue
			}
			for name := range tx.Tagged(record.Stage(stage).Tag()) {
				if !yield(name) {
					return
				}
			}
		}
	}
}

func pagesFor(games int) int { return max(1, (games+pageSize-1)/pageSize) }

type listView struct {
	frame
	Games  []summary `json:"games"`
	Total  int       `json:"total"`
	Page   int       `json:"page"`
	Pages  int       `json:"pages"`
	Search string    `json:"-"`

	Leagues        []leagueLink `json:"-"`
	Tabs           []tab        `json:"-"`
	Pager          []pageLink   `json:"-"`
	Previous, Next string       `json:"-"`
}

type tab struct {
	List    listName
	Link    string
	Current bool
}

// A pageLink without a Number stands for the pages left out.
type pageLink struct {
	Number  int
	Link    string
	Current bool
}

func (s *site) listView(_ context.Context, tx *store.Tx, at route) (listView, error) {
	v := listView{frame: s.frame(at), Games: []summary{}, Page: at.page, Search: at.search}
	ledger, l := record.NewLedger(tx), s.links(at)
	v.Leagues = leagueLinks(tx, l)
	for name := range at.list.names(tx) {
		if !strings.Contains(name, at.search) {
			continue
		}
		if v.Total++; pagesFor(v.Total) != at.page {
			continue
		}
		// One damaged game must not hide the others; its own page reports it.
		if g, err := readPublic(ledger, name, false); err == nil {
			v.Games = append(v.Games, s.summarise(g, l))
		}
	}
	if v.Pages = pagesFor(v.Total); !slices.Contains(lists(), at.list) || at.page < 1 || at.page > v.Pages {
		return v, record.ErrMissing
	}
	for _, list := range lists() {
		v.Tabs = append(v.Tabs, tab{list, l.to(route{list: list, page: 1, format: asHTML}), list == at.list && at.search == ""})
	}
	v.paginate(at, l)
	return v, nil
}

func (v *listView) paginate(at route, l links) {
	for page := 1; page <= v.Pages && v.Pages > 1; page++ {
		distance := max(page-v.Page, v.Page-page)
		if page != 1 && page != v.Pages && distance > 2 {
			if distance == 3 {
				v.Pager = append(v.Pager, pageLink{})
			}
			continue
		}
		link := l.to(route{list: at.list, search: at.search, page: page, format: asHTML})
		v.Pager = append(v.Pager, pageLink{page, link, page == v.Page})
		switch page {
		case v.Page - 1:
			v.Previous = link
		case v.Page + 1:
			v.Next = link
		}
	}
}
