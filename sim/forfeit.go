package sim

import (
	"cmp"
	"errors"
	"math"
	"slices"

	"github.com/bluffsim/bluffsim/agents"
	"github.com/bluffsim/bluffsim/agents/random"
	"github.com/bluffsim/bluffsim/engine"
	"github.com/bluffsim/bluffsim/internal/fault"
)

// AllowForfeits lists in the cell the reasons for which an agent can forfeit a
// game. Its sessions then go on after a fault: a stand-in takes the seat, plays
// at random and cannot win.
func (c *Cell) AllowForfeits() { c.Faults = slices.Clone(fault.Reasons) }

// forfeit takes the game from the seat that was asked.
func (s *Session) forfeit(cause error) (err error) {
	defer catch(&err)
	seat, row := s.asked, s.row
	row.Forfeits |= engine.Only(seat)
	if s.cell.Faults == nil {
		return s.cutShort(seat)
	}
	reason := fault.Other
	if known, ok := errors.AsType[*fault.Error](cause); ok && slices.Contains(s.cell.Faults, known.Reason) {
		reason = known.Reason
	}
	row.Faults[seat] = uint8(1 + slices.Index(s.cell.Faults, reason))
	s.seated[seat], s.lastToFail = &player{Agent: &random.Agent{}, Listener: s.seated[seat].Listener}, seat
	return nil
}

// winnersAfterForfeits returns who wins in place of those that the rules name.
// If those are all stand-ins, it is the best score of the other seats, and one
// that is still in the game comes before one that was knocked out.
func (s *Session) winnersAfterForfeits(byRules engine.SeatSet) (winners engine.SeatSet) {
	others := engine.FirstSeats(s.cell.Players) &^ s.row.Forfeits
	if others == 0 {
		return engine.Only(s.lastToFail) // it was sure of the win before it failed
	}
	if byRules&others != 0 {
		return byRules & others
	}
	standing := others
	for _, e := range s.table.Events() {
		if e.Kind == engine.KnockedOut {
			standing &^= engine.Only(e.Seat)
		}
	}
	candidates, best := cmp.Or(standing, others), math.MinInt
	for i := range candidates.Len() {
		seat := candidates.At(i)
		if score := s.State().Score(seat); score > best {
			winners, best = engine.Only(seat), score
		} else if score == best {
			winners |= engine.Only(seat)
		}
	}
	return winners
}

// cutShort is the first release's forfeit, with which its stored runs go on. The
// game ends where it stands. The seats of the other agents share the win or, if
// one agent fills the table, its other seats.
func (s *Session) cutShort(failed engine.Seat) error {
	row := s.row
	row.Winners, row.Ending = 0, uint8(len(s.cell.Endings)-1)
	for seat, agent := range row.Lineup[:s.cell.Players] {
		if agent != row.Lineup[failed] {
			row.Winners |= engine.Only(engine.Seat(seat))
		}
	}
	if row.Winners == 0 {
		row.Winners = engine.FirstSeats(s.cell.Players) &^ row.Forfeits
	}
	return s.finish()
}

// trialGames is how many games a bot gets to show that it can move at all.
const trialGames = 8

// everMoves reports whether the agent that has just failed can make a move at
// all. If it has made none in this session, it is tried on the cell's first
// games, so that the answer does not depend on which worker met the fault.
func (s *Session) everMoves() (bool, error) {
	if s.trial || hasMoved(s.seated[s.asked].Agent) {
		return true, nil
	}
	trial, err := NewSession(s.ctx, s.catalog, s.cell)
	if err != nil {
		return false, err
	}
	trial.Forfeit, trial.trial = true, true
	agent := s.row.Lineup[s.asked]
	moved := func() bool {
		return slices.ContainsFunc(trial.bench[agent], func(p player) bool { return hasMoved(p.Agent) })
	}
	failed := func() bool { return trial.row.Forfeits.Has(engine.Seat(slices.Index(trial.row.Lineup[:], agent))) }
	for index := int64(0); index < trialGames && err == nil && !moved(); index++ {
		err = trial.Start(index, 0)
		for stepped := true; stepped && err == nil && !moved() && !failed(); {
			stepped, err = trial.Step()
		}
	}
	return moved(), errors.Join(err, trial.Close())
}

func hasMoved(a agents.Agent) bool {
	bot, isBot := agents.As[fault.Bot](a)
	return !isBot || bot.HasMoved()
}
