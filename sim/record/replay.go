package record

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/bluffsim/bluffsim/engine"
	"github.com/bluffsim/bluffsim/internal/usage"
	"github.com/bluffsim/bluffsim/results"
)

// A Replay is a record played out on a table.
type Replay struct {
	Game  *engine.Game
	Table *engine.Table
	Moves []engine.Move // those that were legal
	Names []string      // by seat
}

// An IllegalMove is the error for a record that breaks the rules.
type IllegalMove struct {
	Number int // from 1
	Reason string
}

func (m *IllegalMove) Error() string { return fmt.Sprintf("move %d: %s", m.Number, m.Reason) }

// A Catalog finds a game by its name, as a sim.Catalog does.
type Catalog interface {
	Game(name string) (*engine.Spec, error)
}

// Replay plays the record. After an *IllegalMove it also returns the game as
// it stood before that move.
func (r *Record) Replay(catalog Catalog) (*Replay, error) { return r.ReplayUnder(catalog, "") }

// ReplayUnder is Replay under another game than the record's, unless that is "".
// Rules that the other game lacks must be at their defaults.
func (r *Record) ReplayUnder(catalog Catalog, other string) (_ *Replay, err error) {
	spec, err := catalog.Game(cmp.Or(other, r.Game))
	if err != nil {
		return nil, err
	}
	if other == "" && r.GameDigest != "" && r.GameDigest != spec.PlayDigest {
		return nil, usage.Errorf("the game was played with another version of %s, whose rules have changed since", usage.Quote(r.Game))
	}
	rules := maps.Clone(r.Rules)
	if own, err := catalog.Game(r.Game); err == nil && other != "" {
		for _, p := range own.AllRules() {
			lacked := !slices.ContainsFunc(spec.AllRules(), func(q engine.Param) bool { return q.Name == p.Name })
			if lacked && rules.Text(p.Name) == fmt.Sprint(p.Default) {
				delete(rules, p.Name)
			}
		}
	}
	if r.Players == 0 && spec.MinSeats != spec.MaxSeats {
		return nil, usage.Errorf(`"players" is missing or 0; %s takes %d to %d`, spec.Name, spec.MinSeats, spec.MaxSeats)
	}
	players := r.Players
	if players == 0 {
		players = spec.MinSeats
	}
	game, err := spec.Setup(players, rules)
	if err != nil {
		return nil, err
	}
	p := &Replay{Game: game, Table: engine.NewTable(game), Names: Names(players, r.Agents)}
	defer engine.Catch(&err)
	for i, text := range r.Moves {
		move, err := game.ReadMove(text)
		if err != nil || !p.Table.State().Allows(move) {
			return p, usage.Errorf("%w", &IllegalMove{i + 1, p.whyNot(text, err)})
		}
		p.Table.Play(move)
		p.Moves = append(p.Moves, move)
	}
	return p, nil
}

func (p *Replay) whyNot(text string, unread error) string {
	state := p.Table.State()
	if state.Turn() == engine.Nobody {
		return fmt.Sprintf("%s comes after the end of the game", usage.Quote(text))
	}
	reason := fmt.Sprintf("%s is not legal here", usage.Quote(text))
	if unread != nil {
		reason = fmt.Sprintf("%s is no move of %s", usage.Quote(text), p.Game.Spec.Name)
		if near := usage.Nearest(text, p.format(state.Menu(nil))); near != "" {
			return fmt.Sprintf("%s; did you mean %q?", reason, near)
		}
	}
	return reason + "; " + p.choices()
}

// choices says who is to move, and what they could play.
func (p *Replay) choices() string {
	const most = 12
	state := p.Table.State()
	menu, mover := p.format(state.Menu(nil)), "chance"
	more := len(menu) > most
	if seat := state.Turn(); seat != engine.Chance {
		mover, more = fmt.Sprint("seat ", seat+1), more || state.NumMoves() > len(menu)
	}
	list := strings.Join(menu[:min(len(menu), most)], ", ")
	if more {
		list += " and others"
	}
	return mover + " can play " + list
}

func (p *Replay) format(moves []engine.Move) []string {
	texts := make([]string, len(moves))
	for i, move := range moves {
		texts[i] = p.Game.Format(move)
	}
	return texts
}

// A Verdict says how a record leaves the game. Scripts depend on its JSON keys.
type Verdict struct {
	Status  string   `json:"status"`
	Seat    int      `json:"seat,omitempty"`
	Legal   []string `json:"legal"`
	Scores  []int    `json:"scores"`
	Winners []int    `json:"winners"`
	Ending  string   `json:"ending,omitempty"`
}

// Verdict returns the state of the game, with every legal move.
func (p *Replay) Verdict() Verdict {
	state := p.Table.State()
	winners, ending := state.Result()
	v := Verdict{Legal: []string{}, Scores: p.scores(), Winners: SeatNumbers(winners)}
	switch seat := state.Turn(); seat {
	case engine.Nobody:
		v.Status, v.Ending = "over", p.Game.Spec.Endings[ending]
	case engine.Chance:
		v.Status = "chance"
	default:
		v.Status, v.Seat = "decision", int(seat)+1
	}
	listed := map[engine.Move]bool{}
	for i := range state.NumMoves() {
		move := state.MoveAt(i)
		if v.Status == "chance" { // where likelier moves repeat
			if listed[move] {
				continue
			}
			listed[move] = true
		}
		v.Legal = append(v.Legal, p.Game.Format(move))
	}
	return v
}

func (p *Replay) scores() []int {
	scores := make([]int, p.Game.Players)
	for seat := range scores {
		scores[seat] = p.Table.State().Score(engine.Seat(seat))
	}
	return scores
}

// Story tells the game in sentences, as one seat saw it or, for Nobody, with
// all its secrets. An empty line comes before each round but the first.
func (p *Replay) Story(viewer engine.Seat) []string {
	var lines []string
	events := p.Table.Events()
	if viewer != engine.Nobody {
		events = p.Table.View(viewer).Seen()
	}
	for i, sentence := range p.Game.Tell(events, p.Names) {
		if events[i].Kind == engine.RoundBegan && len(lines) > 0 {
			lines = append(lines, "")
		}
		if sentence != "" {
			lines = append(lines, sentence)
		}
	}
	return append(lines, "", strings.TrimSpace(p.outcome(viewer)))
}

func (p *Replay) outcome(viewer engine.Seat) string {
	state := p.Table.State()
	scores := "Scores: " + strings.ReplaceAll(strings.Trim(fmt.Sprint(p.scores()), "[]"), " ", ", ") + "."
	if events := p.Game.Spec.Events; p.Game.Spec.Digest != "" && events[engine.Scored].Name == "" {
		scores = "" // the file keeps none
	}
	winners, ending := state.Result()
	switch {
	case state.Turn() != engine.Nobody && viewer != engine.Nobody:
		return "The record ends here. " + scores // another's choices would give their cards away
	case state.Turn() != engine.Nobody:
		return "The record ends here: " + p.choices() + ". " + scores
	}
	var names []string
	for i := range winners.Len() {
		names = append(names, p.Names[winners.At(i)])
	}
	verb := "wins"
	if len(names) > 1 {
		verb = "share the win"
	}
	return fmt.Sprintf("%s %s (ending: %s). %s", results.List(names), verb, p.Game.Spec.Endings[ending], scores)
}
