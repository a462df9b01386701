package corgisolver

import (
	"slices"

	"github.com/bluffsim/bluffsim/agents/cfr/rows"
)

// A study holds one round while it is searched. Its tree grows only where the
// search goes. Vectors run over the spots of a role.
type study struct {
	*method
	deck    *deck
	table   *rows.Table
	lessons *rows.Journal
	games   float64 // played so far
	// A spot is taken not to come down a line if its reach is faint. Values also
	// leave out lines that both roles together have a slight chance of.
	faint, slight float64

	situation situation
	source    uint64 // the situation whose strategy the search starts from
	// By role: the hands that it brings, and those that it plays with.
	brings, plays [2]*layout

	twigs  []*twig                                      // those with a choice; the first is the root
	prices [2*mostCards + 1][2*mostCards + 1][2]*prices // as the deck's showdowns
	// What the ends of the round pay role 0: by outcome, and by where they lead.
	ends   []*pairs
	endsAt map[uint64]*pairs

	scratch arena[float64] // for a part of a pass
	memory
}

// memory is what a study needs for a whole round, and uses again for the next.
type memory struct {
	kept    arena[float64]
	wood    arena[twig]
	links   arena[*twig]
	lists   arena[prices]
	columns arena[[]float64]
	pays    arena[pairs]
}

func newStudy(m *method, t *rows.Table) *study {
	return &study{
		method: m, deck: m.deck(), table: t, faint: 3e-4, slight: 4e-3,
		ends: make([]*pairs, len(m.deck().outcomes)), endsAt: map[uint64]*pairs{},
	}
}

// begin sets up a round, with the strategy that is stored for the source.
func (s *study) begin(now situation, source uint64) {
	s.situation, s.source, s.twigs, s.scratch = now, source, s.twigs[:0], s.scratch[:0]
	s.memory = memory{s.kept[:0], s.wood[:0], s.links[:0], s.lists[:0], s.columns[:0], s.pays[:0]}
	clear(s.prices[:])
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

func (s *study) spots(role, table int) []spot { return s.plays[role].spots[height(table, role)] }

// slots counts the spots that a twig has in a row.
func (s *study) slots(t *twig) int {
	cards := s.situation[t.role].owned()
	if t.table < 0 {
		cards++
	}
	return len(t.spotsOf(s.deck, int(cards)))
}

// stored returns the row that a situation has for a twig, and its width.
func (s *study) stored(situation uint64, t *twig) (packed, int) {
	width := packedWidth(s.slots(t), len(t.next))
	return s.table.Row(t.key(situation), width), width
}

func (s *study) grow(at node) *twig {
	t := &s.wood.take(1)[0]
	t.node, t.role = at, at.mover()
	if t.spots = s.brings[t.role].losses; at.table >= 0 {
		t.spots = s.spots(t.role, at.table)
	}
	if at.stands {
		if t.prices = s.pricesAt(at); !t.prices.styled {
			return t
		}
	}
	t.chances, t.next = s.kept.take(at.moves()*len(t.spots)), s.links.take(at.moves())
	row, _ := s.stored(s.source, t)
	t.unpack(row)
	s.twigs = append(s.twigs, t)
	return t
}

func (s *study) child(t *twig, move int) *twig {
	if t.next[move] == nil {
		t.next[move] = s.grow(t.after(move))
	}
	return t.next[move]
}

// cardMoves counts the moves that part with a card, and the spots that they lead to.
func (s *study) cardMoves(t *twig) (moves, spots int) {
	switch {
	case t.ladder != 0:
		return 0, 0
	case t.table < 0:
		return kinds, len(s.spots(t.role, 0))
	}
	return kinds, len(s.spots(t.role, t.table+1))
}

// lay returns the reach of the spots after a card, or nil if there is none.
func (s *study) lay(t *twig, reach []float64) (next []float64) {
	moves, spots := s.cardMoves(t)
	for card := range moves {
		for i, chance := range t.chances[card*len(reach):][:len(reach)] {
			if r := float64(chance * reach[i]); r > s.faint {
				if next == nil {
					next = s.scratch.take(spots)
				}
				next[t.spots[i].next[card]] += r
			}
		}
	}
	return next
}

// save makes the average strategy the one in use, and stores it, except where it
// is the untrained one.
func (s *study) save(situation uint64) {
	for _, t := range s.twigs {
		old, width := s.stored(situation, t)
		row := packed(s.scratch.take(width))
		if t.pack(row) || old != nil && !slices.Equal(old, row) {
			s.lessons.Set(t.key(situation), width, 0, row)
		}
		t.unpack(row)
		s.scratch.cut(0)
	}
}

// blend adds the average strategy to those of earlier solves.
func (s *study) blend(situation uint64, weight float64) {
	for _, t := range s.twigs {
		if largest(t.sums) < rare {
			continue
		}
		n, moves := len(t.spots), len(t.next)
		add := s.lessons.Add(rowKey(t.key(situation)), s.slots(t)*moves, 0, s.slots(t)*moves)
		for at, sum := range t.sums {
			add[t.spots[at%n].slot*moves+at/n] = weight * sum
		}
	}
}
