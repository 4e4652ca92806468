package sandbox

import (
	"bufio"
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"

	adj "pbem.example/judge/adjudicator"
	"pbem.example/judge/internal/diplomacy/notation"
	"pbem.example/judge/parser/order"
)

// MaxInput is the size in bytes of the longest line of JSON, and of the longest
// trial in text.
const MaxInput = 1 << 20

// A question is a trial as it was given, in either form.
type question struct {
	Map     string            `json:"map"`
	Rules   name              `json:"rules"`
	Options map[string]string `json:"options"`
	notation.Position
	Orders map[string][]string `json:"orders"`
	Seed   uint64              `json:"seed"`
}

// A name may be written as a number, since presets are called 1982 or 2000.
type name string

func (n *name) UnmarshalJSON(text []byte) error {
	if text[0] >= '0' && text[0] <= '9' {
		*n = name(text)
		return nil
	}
	return json.Unmarshal(text, (*string)(n))
}

// setUp finds the question's board and rules, and sets its position up.
func (s *Sandbox) setUp(q *question) (*Trial, *order.Reader, error) {
	board, reader, err := s.Catalogue.Board(cmp.Or(q.Map, "standard"))
	if err != nil {
		return nil, nil, err
	}
	t := &Trial{Rules: s.Rules, Seed: q.Seed}
	if q.Rules != "" {
		if t.Rules, err = s.Catalogue.RuleSet(string(q.Rules)); err != nil {
			return nil, nil, err
		}
	}
	if t.Rules, err = t.Rules.WithAll(q.Options); err != nil {
		return nil, nil, err
	}
	if q.Units == nil && q.Retreats == nil { // only the text form may leave them out
		start := notation.FromPosition(board.Start())
		q.Units, q.Phase = start.Units, cmp.Or(q.Phase, start.Phase)
		if q.Centers == nil {
			q.Centers = start.Centers
		}
	}
	t.Position, err = notation.ToPosition(board, q.Position)
	return t, reader, err
}

// JSON answers each line of JSON with one line. A line that cannot be used is
// answered with its error, and counted in failed. Blank lines are passed over.
func (s *Sandbox) JSON(in io.Reader, out io.Writer) (failed int, err error) {
	lines, buffered := bufio.NewReaderSize(in, MaxInput), bufio.NewWriter(out)
	encoder := json.NewEncoder(buffered)
	encoder.SetEscapeHTML(false)
	for err == nil {
		var line []byte
		var r reply
		if line, err = lines.ReadSlice('\n'); errors.Is(err, bufio.ErrBufferFull) {
			for errors.Is(err, bufio.ErrBufferFull) {
				_, err = lines.ReadSlice('\n')
			}
			r.Error = fmt.Sprintf("the line is longer than %d bytes", MaxInput)
		} else if len(bytes.TrimSpace(line)) == 0 {
			continue
		} else {
			r = s.reply(line)
		}
		if r.Error != "" {
			failed++
		}
		// A program at the other end of a pipe waits for each answer.
		if fault := errors.Join(encoder.Encode(r), buffered.Flush()); fault != nil {
			return failed, fault
		}
	}
	if errors.Is(err, io.EOF) {
		return failed, nil
	}
	return failed, err
}

type reply struct {
	ID json.RawMessage `json:"id"`
	*Answer
	Error string `json:"error,omitempty"`
}

func (s *Sandbox) reply(line []byte) reply {
	var q struct {
		ID json.RawMessage `json:"id"`
		question
	}
	if err := json.Unmarshal(line, &q); err != nil {
		return reply{ID: q.ID, Error: describe(err)}
	}
	answer, err := s.answer(&q.question)
	if err != nil {
		return reply{ID: q.ID, Error: err.Error()}
	}
	return reply{ID: q.ID, Answer: answer}
}

func (s *Sandbox) answer(q *question) (*Answer, error) {
	if q.Phase == "" {
		return nil, errors.New(`phase: it is missing; write one like "S1901M"`)
	}
	if q.Units == nil && q.Retreats == nil {
		return nil, errors.New(`units: they are missing; write them like {"FRANCE": ["A PAR"]}, or {} for none`)
	}
	t, reader, err := s.setUp(q)
	if err != nil {
		return nil, err
	}
	err = notation.EachPower(t.Position.Board, q.Orders, func(power adj.Power, lines []string) error {
		return t.Read(reader, power, lines)
	})
	if err != nil {
		return nil, fmt.Errorf("orders: %w", err)
	}
	return s.Run(t)
}

func describe(err error) string {
	var mistyped *json.UnmarshalTypeError
	if errors.As(err, &mistyped) && mistyped.Field != "" {
		return notation.Mistyped(mistyped)
	}
	if mistyped != nil {
		return "the line is not a JSON object"
	}
	return "the line is not one whole JSON object: " + err.Error()
}
