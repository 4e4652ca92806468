package diplomacy

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"

	adj "pbem.example/judge/adjudicator"
	"pbem.example/judge/internal/diplomacy/explain"
	"pbem.example/judge/internal/diplomacy/listing"
	"pbem.example/judge/internal/diplomacy/notation"
	"pbem.example/judge/internal/diplomacy/story"
	"pbem.example/judge/internal/movemaker"
	"pbem.example/judge/parser/order"
)

// storedRecord is the document [movemaker.Record]. It holds no wording of the
// judge's, so that a replay gives it again whatever the templates say.
type storedRecord struct {
	Rulings []notation.Ruling `json:"rulings"`
}

func (p *position) Play(label movemaker.Label, onFile map[movemaker.SeatName]movemaker.Orders) (movemaker.Played, error) {
	if p.over() {
		return movemaker.Played{}, errors.New("the game is over")
	}
	kept, err := p.memories()
	if err != nil {
		return movemaker.Played{}, err
	}
	all, computers, err := p.gather(onFile, kept.Computers)
	if err != nil {
		return movemaker.Played{}, err
	}
	result, err := adj.Adjudicate(p.now, p.rulebook.stored.Options, all.orders())
	if err != nil {
		return movemaker.Played{}, err
	}
	told, memory := story.Tell(p.maker.words, story.Turn{Before: p.now, Result: result, Victory: p.rulebook.victory()}, kept.story())
	kept = memories{Computers: computers}
	if kept.Story, err = json.Marshal(memory); err != nil {
		return movemaker.Played{}, err
	}
	next, err := p.maker.newPosition(p.rulebook, situation{notation.FromPosition(result.Next), p.ending(result.Next)}, kept)
	if err != nil {
		return movemaker.Played{}, err
	}
	record, err := p.record(all, result)
	return movemaker.Played{Next: next, Record: record, Report: movemaker.Report{
		Headline: told.Headline, Story: told.Paragraphs, Rulings: p.rulings(all, result),
		Listing: listing.Results(p.maker.words, next.page(label), p.now, result),
	}}, err
}

// gather joins every seat's orders, and takes over what their computer players remember.
func (p *position) gather(onFile map[movemaker.SeatName]movemaker.Orders, before computerMemories) (all orderSet, after computerMemories, err error) {
	for seat := range onFile {
		if _, err := p.rulebook.prepared.power(seat); err != nil {
			return nil, nil, err
		}
	}
	after = computerMemories{}
	maps.Copy(after, before)
	for _, power := range p.now.Board.Powers() {
		set, memory, err := p.fromFile(power, onFile[p.rulebook.prepared.seat(power)])
		if err != nil {
			return nil, nil, err
		}
		all = append(all, set...)
		if key := notation.PowerKey(p.now.Board, power); !alive(p.now, power) {
			delete(after, key)
		} else if memory != nil {
			after[key] = memory
		}
	}
	return all, after, nil
}

// story begins afresh if the stored one cannot be read: it only keeps
// phrasings from repeating, and no phase should wait on that.
func (m memories) story() (memory story.Memory) {
	if json.Unmarshal(m.Story, &memory) != nil {
		return story.Memory{}
	}
	return memory
}

// ending gives the end of the game, if the phase that leads to next brings it.
// That can only be once centres have changed hands.
func (p *position) ending(next *adj.Position) *ending {
	played := p.now.Phase
	if next.Phase.Season != adj.Winter && next.Phase.Year == played.Year {
		return nil
	}
	if winner := next.Winner(p.rulebook.victory()); winner != adj.NoPower {
		return &ending{played, []movemaker.SeatName{p.rulebook.prepared.seat(winner)}}
	}
	if p.rulebook.stored.LastYear == 0 || played.Year < p.rulebook.stored.LastYear {
		return nil
	}
	return &ending{played, p.rulebook.prepared.survivors(next)}
}

func (t *preparedBoard) survivors(pos *adj.Position) (seats []movemaker.SeatName) {
	for _, power := range t.board.Powers() {
		if alive(pos, power) {
			seats = append(seats, t.seat(power))
		}
	}
	return seats
}

func (p *position) record(all orderSet, result *adj.Result) (movemaker.Record, error) {
	stored := storedRecord{make([]notation.Ruling, len(result.Rulings))}
	for i := range result.Rulings {
		stored.Rulings[i] = notation.FromRuling(p.now.Board, &result.Rulings[i])
		if i < len(all) {
			stored.Rulings[i].Text = all[i].text
		}
	}
	doc, err := json.Marshal(stored)
	return movemaker.Record{RawMessage: doc}, err
}

// recall reads the record of the phase played from this position. It rules on
// nothing afresh: the last step only carries the recorded outcomes out.
func (p *position) recall(record movemaker.Record) (*adj.Result, error) {
	var stored storedRecord
	if err := json.Unmarshal(record.RawMessage, &stored); err != nil {
		return nil, fmt.Errorf("the record of %s: %w", p.now.Phase, err)
	}
	rulings, err := notation.Rulings(p.now, stored.Rulings)
	if err != nil {
		return nil, fmt.Errorf("the record of %s: %w", p.now.Phase, err)
	}
	return adj.Conclude(p.now, p.rulebook.stored.Options, rulings)
}

// reopen gives the position before a played turn, and what its record says came of it.
func (m *Movemaker) reopen(turn movemaker.Turn) (before *position, result *adj.Result, err error) {
	if before, err = m.open(turn.Rules, turn.Before); err == nil {
		result, err = before.recall(turn.Record)
	}
	return before, result, err
}

// rulings reports on each order, power by power.
func (p *position) rulings(all orderSet, result *adj.Result) []movemaker.Ruling {
	account := p.voice(adj.NoPower).Played(result)
	reported := make([]movemaker.Ruling, 0, len(result.Rulings))
	for _, i := range listing.ByPower(result.Rulings) {
		r := &result.Rulings[i]
		shown := explain.Shown(p.now, r)
		ruling := movemaker.Ruling{
			Seat: p.rulebook.prepared.seat(r.Written.Power), Order: p.now.Board.FormatOrder(shown), Words: order.Words(p.now.Board, shown), Failed: explain.Failed(r),
		}
		if i < len(all) {
			ruling.Written = cmp.Or(all[i].text, p.now.Board.FormatOrder(r.Written), p.now.Board.FormatUnit(r.Written.Unit)+" ?")
		}
		if explain.Eventful(r) {
			ruling.Why = account.Why(i)
		}
		reported = append(reported, ruling)
	}
	return reported
}

// Chronicle tells the whole war.
func (m *Movemaker) Chronicle(turns []movemaker.Turn, winners []movemaker.SeatName) ([]string, error) {
	if len(turns) == 0 {
		return nil, nil
	}
	last := turns[len(turns)-1]
	final, err := m.open(last.Rules, last.After)
	if err != nil {
		return nil, err
	}
	kept, err := final.memories()
	if err != nil {
		return nil, err
	}
	end := story.Ending{Final: final.now}
	for _, power := range final.now.Board.Powers() {
		if slices.Contains(winners, final.rulebook.prepared.seat(power)) {
			end.Draw = append(end.Draw, power)
		}
	}
	if len(end.Draw) == 1 {
		end.Winner, end.Conceded, end.Draw = end.Draw[0], !final.over(), nil
	}
	return story.War(m.words, end, kept.story()).Paragraphs, nil
}
