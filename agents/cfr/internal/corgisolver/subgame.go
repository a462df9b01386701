package corgisolver

import (
	"slices"

	"github.com/bluffsim/bluffsim/agents/cfr/internal/rows"
)

// A subgame holds one round while it is searched. Its tree grows only where the
// search goes. Vectors run over the secrets of a role.
type subgame struct {
	*method
	deck    *deck
	table   *rows.Table
	updates *rows.Journal
	games   float64 // played so far
	// A line is pruned for a secret whose reach is below minReach. Values also leave
	// out lines where the product of both roles' reaches is below minJointReach.
	minReach, minJointReach float64

	situation situation
	source    uint64 // the situation whose strategy the search starts from
	// By role: the hands that it brings, and those that it plays with.
	brings, plays [2]*layout

	nodes   []*searchNode                                 // those with a choice; the first is the root
	payoffs [2*mostCards + 1][2*mostCards + 1][2]*payoffs // as the deck's showdowns
	// What the ends of the round pay role 0: by outcome, and by where they lead.
	ends   []*pairs
	endsAt map[uint64]*pairs

	scratch arena[float64] // for a part of a pass
	memory
}

// memory is what a subgame needs for a whole round, and uses again for the next.
type memory struct {
	numbers     arena[float64]
	nodeArena   arena[searchNode]
	childArena  arena[*searchNode]
	payoffArena arena[payoffs]
	columns     arena[[]float64]
	pays        arena[pairs]
}

func newSubgame(m *method, t *rows.Table) *subgame {
	return &subgame{
		method: m, deck: m.deck(), table: t, minReach: 3e-4, minJointReach: 4e-3,
		ends: make([]*pairs, len(m.deck().outcomes)), endsAt: map[uint64]*pairs{},
	}
}

// begin sets up a round, with the strategy that is stored for the source.
func (s *subgame) begin(now situation, source uint64) {
	s.situation, s.source, s.nodes, s.scratch = now, source, s.nodes[:0], s.scratch[:0]
	s.memory = memory{s.numbers[:0], s.nodeArena[:0], s.childArena[:0], s.payoffArena[:0], s.columns[:0], s.pays[:0]}
	clear(s.payoffs[:])
	clear(s.ends)
	clear(s.endsAt)
	root := node{}
	for role, seat := range now {
		s.brings[role], s.plays[role] = s.deck.layout(seat), s.deck.layout(seat.paid())
		if seat.owes == 1 {
			root = loss(role)
		}
	}
	s.grow(root)
}

func (s *subgame) secrets(role, table int) []secret {
	return s.plays[role].secrets[height(table, role)]
}

// slots counts the secrets that a node has in a row.
func (s *subgame) slots(t *searchNode) int {
	cards := s.situation[t.role].owned()
	if t.table < 0 {
		cards++
	}
	return len(t.secretsOf(s.deck, int(cards)))
}

// stored returns the row that a situation has for a searchNode, and its width.
func (s *subgame) stored(situation uint64, t *searchNode) (packed, int) {
	width := packedWidth(s.slots(t), len(t.next))
	return s.table.Row(t.key(situation), width), width
}

func (s *subgame) grow(at node) *searchNode {
	t := &s.nodeArena.take(1)[0]
	t.node, t.role = at, at.mover()
	if t.secrets = s.brings[t.role].losses; at.table >= 0 {
		t.secrets = s.secrets(t.role, at.table)
	}
	if at.stands {
		if t.payoffs = s.payoffsAt(at); !t.payoffs.styled {
			return t
		}
	}
	t.chances, t.next = s.numbers.take(at.moves()*len(t.secrets)), s.childArena.take(at.moves())
	row, _ := s.stored(s.source, t)
	t.unpack(row)
	s.nodes = append(s.nodes, t)
	return t
}

func (s *subgame) child(t *searchNode, move int) *searchNode {
	if t.next[move] == nil {
		t.next[move] = s.grow(t.after(move))
	}
	return t.next[move]
}

// cardMoves counts the moves that part with a card, and the secrets that they lead to.
func (s *subgame) cardMoves(t *searchNode) (moves, secrets int) {
	switch {
	case t.bets != 0:
		return 0, 0
	case t.table < 0:
		return kinds, len(s.secrets(t.role, 0))
	}
	return kinds, len(s.secrets(t.role, t.table+1))
}

// lay returns the reach of the secrets after a card, or nil if there is none.
func (s *subgame) lay(t *searchNode, reach []float64) (next []float64) {
	moves, secrets := s.cardMoves(t)
	for card := range moves {
		for i, chance := range t.chances[card*len(reach):][:len(reach)] {
			if r := float64(chance * reach[i]); r > s.minReach {
				if next == nil {
					next = s.scratch.take(secrets)
				}
				next[t.secrets[i].next[card]] += r
			}
		}
	}
	return next
}

// save makes the average strategy the one in use, and stores it, except where it
// is the untrained one.
func (s *subgame) save(situation uint64) {
	for _, t := range s.nodes {
		old, width := s.stored(situation, t)
		row := packed(s.scratch.take(width))
		if t.pack(row) || old != nil && !slices.Equal(old, row) {
			s.updates.Set(t.key(situation), width, 0, row)
		}
		t.unpack(row)
		s.scratch.cut(0)
	}
}

// average adds the average strategy to those of earlier solves.
func (s *subgame) average(situation uint64, weight float64) {
	for _, t := range s.nodes {
		if largest(t.sums) < rare {
			continue
		}
		n, moves := len(t.secrets), len(t.next)
		add := s.updates.Add(rowKey(t.key(situation)), s.slots(t)*moves, 0, s.slots(t)*moves)
		for at, sum := range t.sums {
			add[t.secrets[at%n].slot*moves+at/n] = weight * sum
		}
	}
}
