package kuhhandel

import "github.com/bluffsim/bluffsim/engine"

// A ledger is what one seat can tell of everyone's money. It keeps what is
// certain, and for the rest a particle filter: guesses that each follow every
// clue, and are revised or replaced when one rules them out. It is a function
// of the seat's events, however often it is read.
type ledger struct {
	opened  bool
	players int
	done    int // events read

	sure purses // cards that each seat holds for certain
	// circle holds, for each seat, those with whom its cards may be mixed up
	// by blind trades. The cards of a whole circle are known.
	circle [maxSeats]engine.SeatSet

	guesses [numGuesses]guess
	draft   guess
	// The clues since the guesses were last beyond revision, the number of
	// blind trades among them, and where the latest of those stand.
	clues  []clue
	trades int
	places [depth]int
	rand   engine.Rand
}

// read takes in the events that it has not read yet.
func (l *ledger) read(r *rules, seen []engine.Event) {
	if !l.opened {
		*l = ledger{opened: true, players: r.players, clues: l.clues[:0]}
		l.rand.Seed(0)
		for seat := range engine.Seat(r.players) {
			l.circle[seat] = engine.Only(seat)
		}
		l.sure = r.headStart
		for i := range l.guesses {
			l.guesses[i].now = r.headStart
		}
		l.note(&clue{kind: gift, cards: r.start})
	}
	for ; l.done < len(seen); l.done++ {
		if c, ok := r.clueAt(seen[:l.done+1]); ok && (c.kind != honestBid || !l.sure.fit(&c)) {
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
		l.blur(c)
		for i := range l.guesses {
			l.guesses[i].trade(c, l.trades, 0, 0, &l.rand)
		}
		l.places[l.trades%depth] = len(l.clues)
		l.trades++
	} else {
		l.sure.settle(c, l.players)
		for i := range l.guesses {
			l.guesses[i].now.settle(c, l.players)
		}
	}
	l.clues = append(l.clues, *c)
	l.deduce()
}

// forget puts the trades so far beyond revision.
func (l *ledger) forget() { l.clues, l.trades = l.clues[:0], 0 }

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
		l.forget()
	}
}

// sample returns one way in which the money may lie: a guess, with its last
// blind trade drawn afresh if that fits what was seen since.
func (l *ledger) sample(r *engine.Rand) purses {
	g, last := &l.guesses[r.Below(numGuesses)], l.trades-1
	if last >= 0 && l.retell(g, last, 0, 0, r) {
		return l.draft.now
	}
	return g.now
}
