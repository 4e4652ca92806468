//go:build unix

package play_test

import (
	"encoding/json"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"testing"
	"time"

	"pbem.example/judge/internal/movemaker"
	"pbem.example/judge/internal/sharedtest"
	"pbem.example/judge/internal/txn"
	"pbem.example/judge/store"
)

// BenchmarkOrdersPage times the page of a power that computers have played for eight years.
func BenchmarkOrdersPage(b *testing.B) {
	r := newRig(b)
	r.start("", "france")
	reader := r.signIn("france")
	g := r.vienna()
	position := txn.Must(shelf()[0].Open(g.Rules, g.State))
	for position.Phase().ID != "S1909M" {
		orders := map[movemaker.SeatName]movemaker.Orders{}
		for _, seat := range position.Standing().Seats {
			if seat.Owes {
				orders[seat.Seat] = txn.Must(position.(movemaker.Computer).Decide(seat.Seat, "", 1)).Orders
			}
		}
		position = txn.Must(position.Play(movemaker.Label{}, orders)).Next
	}
	g.State, g.Phase, g.Standing = position.State(), position.Phase(), position.Standing()
	// The largest power gets the player.
	leader := slices.MaxFunc(g.Standing.Seats, func(a, b movemaker.SeatStanding) int { return a.Score - b.Score })
	g.Member(g.Seat("France").Player).Seat = leader.Seat
	txn.Check(r.db.Update(func(tx *store.Tx) error { return tx.PutGame(g.Name, store.Head{}, txn.Must(json.Marshal(g))) }))
	request := httptest.NewRequest(http.MethodGet, ordersPage, nil)
	request.Header.Set("Accept-Encoding", "gzip")
	request.AddCookie(reader.client.Jar.Cookies(reader.get(ordersPage).url)[0])
	size, parts := 0, 0
	for part := range strings.FieldsSeq("style.css icon.svg archive/map.css archive/map.js play/play.css play/orders.js play/taps.js play/marks.js play/dom.js") {
		request, answer := httptest.NewRequest(http.MethodGet, "/"+part, nil), httptest.NewRecorder()
		request.Header.Set("Accept-Encoding", "gzip")
		if r.handler.ServeHTTP(answer, request); answer.Code != http.StatusOK {
			b.Fatal(part, answer.Code)
		}
		parts += answer.Body.Len()
	}
	start := sharedtest.CPUTime()
	for b.Loop() {
		r.pass(time.Second)
		answer := httptest.NewRecorder()
		if r.handler.ServeHTTP(answer, request); answer.Code != http.StatusOK {
			b.Fatal(answer.Code)
		}
		size = answer.Body.Len()
	}
	b.ReportMetric((sharedtest.CPUTime()-start).Seconds()*1000/float64(b.N), "cpu-ms/op")
	b.ReportMetric(float64(size)/1000, "KB")
	b.ReportMetric(float64(parts)/1000, "KB-of-scripts-and-styles")
	b.ReportMetric(float64(leader.Score), "units")
}
