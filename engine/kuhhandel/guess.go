package kuhhandel

import "github.com/bluffsim/bluffsim/engine"

// The bounds on a ledger's work.
const (
	numGuesses = 32
	depth      = 8  // the latest blind trades, which a guess can revise
	fewTries   = 2  // revisions of each guess that a clue rules out
	manyTries  = 60 // and of one after another, for as long as none fits
)

// A guess is a story of what was offered in the blind trades that agrees with
// every clue, and where it leaves the money.
type guess struct {
	now    purses
	trades [depth]struct { // by their number, modulo depth
		before      purses
		cards, back Money
	}
}

// trade tells blind trade t, keeping what it can of the given offers.
func (g *guess) trade(c *clue, t int, cards, back Money, r *engine.Rand) {
	told := &g.trades[t%depth]
	told.before = g.now
	told.cards, told.back = g.now.offers(c, cards, back, r)
	g.now.swap(c, told.cards, told.back)
}

// retell drafts the story of g again from blind trade t, of whose offers it
// keeps only the given cards. Later offers change no more than they must. It
// reports whether the draft agrees with all the clues.
func (l *ledger) retell(g *guess, t int, cards, back Money, r *engine.Rand) bool {
	d, first := &l.draft, l.places[t%depth]
	d.now = g.trades[t%depth].before
	d.trade(&l.clues[first], t, cards, back, r)
	for i := first + 1; i < len(l.clues); i++ {
		switch c := &l.clues[i]; {
		case !d.now.fit(c):
			return false
		case c.blind():
			t++
			d.trade(c, t, g.trades[t%depth].cards, g.trades[t%depth].back, r)
		default:
			d.now.settle(c, l.players)
		}
	}
	return true
}

// misfit says how far the money is from fitting a new clue, in cards.
func (l *ledger) misfit(p *purses, c *clue) int {
	if p.fit(c) {
		return 0
	}
	return 1 + l.sure[c.from].beyond(p[c.from]).Len() + l.sure[c.to].beyond(p[c.to]).Len()
}

// revise makes small changes to a story, keeps those that bring it no further
// from a new clue, and reports whether it came to fit.
func (l *ledger) revise(g *guess, c *clue, tries int) bool {
	r, misfit := &l.rand, l.misfit(&g.now, c)
	for ; misfit > 0 && tries > 0 && l.trades > 0; tries-- {
		t := l.trades - 1 - r.Below(1+r.Below(min(l.trades, depth))) // mostly a late one
		cards, back := g.trades[t%depth].cards, g.trades[t%depth].back
		if !l.retell(g, t, cards.pick(r.Below(cards.Len()+1), r), back.pick(r.Below(back.Len()+1), r), r) {
			continue
		}
		if m := l.misfit(&l.draft.now, c); m <= misfit {
			for g.now, misfit = l.draft.now, m; t < l.trades; t++ {
				g.trades[t%depth] = l.draft.trades[t%depth]
			}
		}
	}
	return misfit == 0
}

// weed makes every guess fit a clue: by revising it, or else by copying one
// that fits. If none can be made to, it mends them.
func (l *ledger) weed(c *clue) {
	var fit, unfit [numGuesses]uint8
	nFit, nUnfit := 0, 0
	for i := range l.guesses {
		if l.revise(&l.guesses[i], c, fewTries) {
			fit[nFit] = uint8(i)
			nFit++
		} else {
			unfit[nUnfit] = uint8(i)
			nUnfit++
		}
	}
	for i := 0; nFit == 0 && i < numGuesses; i++ {
		if l.revise(&l.guesses[i], c, manyTries) {
			fit[0], nFit = uint8(i), 1
		}
	}
	if nFit == 0 {
		for i := range l.guesses {
			l.mend(&l.guesses[i].now, c)
		}
		l.forget()
		return
	}
	for _, i := range unfit[:nUnfit] {
		l.guesses[i] = l.guesses[fit[l.rand.Below(nFit)]]
	}
}

// mend makes a guess fit a clue by exchanging uncertain cards within circles.
// It keeps all that is certain, but may forget what older clues implied.
func (l *ledger) mend(p *purses, c *clue) {
	traders := [...]engine.Seat{c.from, c.to}
	for _, seat := range traders {
		for lacking := l.sure[seat].beyond(p[seat]); lacking != 0; lacking = l.sure[seat].beyond(p[seat]) {
			l.exchange(p, seat, lacking.at(0), p[seat].beyond(l.sure[seat]).pick(1, &l.rand).at(0))
		}
	}
	for try := 0; try < manyTries && !p.fit(c); try++ {
		seat := traders[try%2]
		if own := p[seat].beyond(l.sure[seat]); own != 0 {
			l.exchange(p, seat, Card(l.rand.Below(int(NumCards))), own.pick(1, &l.rand).at(0))
		}
	}
	// A winner who has the best of the uncertain cards, against a loser who has
	// the worst, can win if anyone could.
	for high := FiveHundred; high > Zero && c.kind == blindTrade; high-- {
		for low := range high {
			for !p.fit(c) && (l.exchange(p, c.from, high, low) || l.exchange(p, c.to, low, high)) {
				continue
			}
		}
	}
}

// exchange gives a seat an uncertain card from its circle for one of its own,
// and reports whether there were such cards.
func (l *ledger) exchange(p *purses, seat engine.Seat, get, give Card) bool {
	spare := func(seat engine.Seat, c Card) bool { return p[seat].Count(c) > l.sure[seat].Count(c) }
	circle, other := l.circle[seat], seat
	for range l.rand.Below(circle.Len()) {
		other = circle.After(other)
	}
	for range circle.Len() {
		if other = circle.After(other); other != seat && spare(other, get) && spare(seat, give) {
			p.move(other, seat, get.Times(1))
			p.move(seat, other, give.Times(1))
			return true
		}
	}
	return false
}
