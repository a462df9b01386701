package kuhhandel

import "github.com/bluffsim/bluffsim/engine"

// The bounds on a ledger's work.
const (
	numGuesses = 32
	mostRecent = 24  // clues since the last blind trade that are kept to draw it again
	hardTries  = 200 // draws, then exchanges, when no guess fits a clue
)

// A ledger is what one seat can tell of everyone's money. It keeps what is
// certain, and for the rest a particle filter: guesses that each follow every
// clue, of which those that a clue rules out are replaced. It is a function of
// the seat's events, however often it is read.
type ledger struct {
	opened  bool
	players int
	done    int // events read

	sure purses // cards that each seat holds for certain
	// circle holds, for each seat, those with whom its cards may be mixed up
	// by blind trades. The cards of a whole circle are known.
	circle [MaxSeats]engine.SeatSet

	guesses [numGuesses]guess
	recent  [mostRecent]clue // the last blind trade and the clues since
	nRecent int
	rand    engine.Rand
}

type guess struct {
	before purses // the recent clues
	now    purses
}

// read takes in the events that it has not read yet.
func (l *ledger) read(r *rules, seen []engine.Event) {
	if !l.opened {
		*l = ledger{opened: true, players: r.players}
		l.rand.Seed(0)
		for seat := range engine.Seat(r.players) {
			l.circle[seat] = engine.Only(seat)
		}
		l.note(&clue{kind: gift, cards: r.start})
	}
	for ; l.done < len(seen); l.done++ {
		if c, ok := r.clueAt(seen[:l.done+1]); ok {
			l.note(&c)
		}
	}
}

func (l *ledger) note(c *clue) {
	if c.kind != gift {
		l.sure[c.from] += c.cards.beyond(l.sure[c.from])
		l.sure[c.to] += c.back.beyond(l.sure[c.to])
		if l.circle[c.from].Len() > 1 || l.circle[c.to].Len() > 1 {
			l.weed(c)
		}
	}
	if c.blind() {
		l.nRecent = 0
		l.blur(c)
	} else {
		l.sure.settle(c, l.players, nil)
	}
	for i := range l.guesses {
		g := &l.guesses[i]
		if c.blind() {
			g.before = g.now
		}
		g.now.settle(c, l.players, &l.rand)
	}
	switch {
	case l.nRecent == mostRecent:
		l.nRecent = 0
	case l.nRecent > 0 || c.blind():
		l.recent[l.nRecent] = *c
		l.nRecent++
	}
	l.deduce()
}

// blur forgets the cards that may have left in a blind trade.
func (l *ledger) blur(c *clue) {
	l.sure[c.from] = l.sure[c.from].beyond(lowBits * Money(min(c.n, mostOfKind)))
	l.sure[c.to] = l.sure[c.to].beyond(lowBits * Money(min(c.nBack, mostOfKind)))
	joined := l.circle[c.from] | l.circle[c.to]
	for i := range joined.Len() {
		l.circle[joined.At(i)] = joined
	}
}

// deduce takes out of its circle a seat whose cards are all known. The last
// seat of a circle must have the rest, as it does in any guess.
func (l *ledger) deduce() {
	held := &l.guesses[0].now
	for seat := range engine.Seat(l.players) {
		if l.circle[seat].Len() > 1 && l.sure[seat] == held[seat] {
			for other := range l.circle {
				l.circle[other] &= engine.AllBut(seat)
			}
			l.circle[seat] = engine.Only(seat)
		}
	}
	for seat := range l.players {
		if l.circle[seat].Len() == 1 {
			l.sure[seat] = held[seat]
		}
	}
	if l.sure == *held {
		l.nRecent = 0
	}
}

// weed replaces the guesses that do not fit a clue: by a fresh draw of the last
// blind trade, or else by a copy of one that fits. If none does, it mends them.
func (l *ledger) weed(c *clue) {
	var fit, unfit [numGuesses]uint8
	nFit, nUnfit := 0, 0
	for i := range l.guesses {
		if g := &l.guesses[i]; g.now.fit(c) || l.refit(g, c, 2) {
			fit[nFit] = uint8(i)
			nFit++
		} else {
			unfit[nUnfit] = uint8(i)
			nUnfit++
		}
	}
	if nFit == 0 && l.refit(&l.guesses[0], c, hardTries) {
		nFit = 1
	}
	if nFit == 0 {
		for i := range l.guesses {
			l.mend(&l.guesses[i].now, c)
		}
		l.nRecent = 0
		return
	}
	for _, i := range unfit[:nUnfit] {
		l.guesses[i] = l.guesses[fit[l.rand.Below(nFit)]]
	}
}

func (l *ledger) refit(g *guess, c *clue, tries int) bool {
	for range tries {
		if fresh, ok := l.redraw(&l.rand); ok && fresh.now.fit(c) {
			*g = fresh
			return true
		}
	}
	return false
}

// redraw draws the last blind trade afresh, and reports whether the result
// agrees with all that was seen since.
func (l *ledger) redraw(r *engine.Rand) (g guess, ok bool) {
	if l.nRecent == 0 {
		return g, false
	}
	g.before = l.guesses[r.Below(numGuesses)].before
	g.now = g.before
	for i := range l.nRecent {
		if !g.now.follow(&l.recent[i], l.players, r) {
			return g, false
		}
	}
	return g, true
}

// mend makes a guess fit a clue by exchanging uncertain cards within circles.
// It keeps all that is certain, but may forget what older clues implied.
func (l *ledger) mend(p *purses, c *clue) {
	for _, seat := range [...]engine.Seat{c.from, c.to} {
		for lacking := l.sure[seat].beyond(p[seat]); lacking != 0; lacking = l.sure[seat].beyond(p[seat]) {
			l.exchange(p, seat, mostOfKind*lacking.at(0).Times(1))
		}
	}
	for try := 0; try < hardTries && !p.fit(c); try++ {
		l.exchange(p, [...]engine.Seat{c.from, c.to}[try%2], mostOfKind*lowBits)
	}
}

// exchange gives a seat an uncertain card from its circle, of a kind in the
// mask, for one of its own.
func (l *ledger) exchange(p *purses, seat engine.Seat, mask Money) {
	var spare purses
	n := 0
	for other := range engine.Seat(l.players) {
		if other != seat && l.circle[seat].Has(other) {
			spare[other] = p[other].beyond(l.sure[other]) & mask
			n += spare[other].Len()
		}
	}
	own := p[seat].beyond(l.sure[seat])
	if n == 0 || own == 0 {
		return
	}
	other, i := seat, l.rand.Below(n)
	for ; i >= spare[other].Len(); other = l.circle[seat].After(other) {
		i -= spare[other].Len()
	}
	p.move(other, seat, spare[other].at(i).Times(1))
	p.move(seat, other, own.pick(1, &l.rand))
}

// sample returns one way in which the money may lie.
func (l *ledger) sample(r *engine.Rand) purses {
	if g, ok := l.redraw(r); ok {
		return g.now
	}
	return l.guesses[r.Below(numGuesses)].now
}
