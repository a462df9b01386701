package corgi

import (
	"github.com/bluffsim/bluffsim/engine"
	"github.com/bluffsim/bluffsim/engine/internal/feature"
)

func (*rulebook) Description() *engine.Description { return &theLayout().Description }

func (*rulebook) Observe(view engine.View, o *engine.Observation) {
	v := view.(*View)
	v.history.catchUp(v.Seen(), &v.rules)
	observer{theLayout(), &v.Board, &v.history, v.Seat(), o}.observe(v.own, &v.choices)
}

// ObserveForgetting is Observe for a person who recalls nothing of past rounds.
func (*rulebook) ObserveForgetting(view engine.View, o *engine.Observation) {
	v := view.(*View)
	v.history.catchUp(v.Seen(), &v.rules)
	v.imagined = v.history
	v.imagined.forget(&v.rules)
	observer{theLayout(), &v.Board, &v.imagined, v.Seat(), o}.observe(v.own, &v.choices)
}

// Habits lists the entries that tell only how a seat has played so far, and nothing
// of the position.
func (*rulebook) Habits() (entries []int) {
	for _, s := range &theLayout().seats {
		entries = append(entries, s.betRate)
		for _, t := range s.tops {
			entries = append(entries, t.butt, t.cat, t.seen)
		}
	}
	return entries
}

func (*rulebook) ObserveWorld(origin engine.View, world engine.State, since []engine.Event, o *engine.Observation) {
	v, s := origin.(*View), world.(*State)
	v.history.catchUp(v.Seen(), &v.rules)
	v.imagined = v.history
	v.imagined.follow(since, &v.rules)
	observer{theLayout(), &s.Board, &v.imagined, s.turn, o}.observe(s.Secrets(s.turn), &s.choices)
}

func (*rulebook) Reveal(state engine.State, seat engine.Seat, buf []engine.Entry) []engine.Entry {
	s := state.(*State)
	rival := seat
	for i := range (s.live &^ engine.Only(seat)).Len() {
		rival = s.live.After(rival)
		first, pile := i*secretsPerSeat, s.piles[rival]
		if s.height[rival] > 0 {
			buf = feature.Secret(buf, first+topIsButt, pile.Top() == Butt)
			buf = feature.Secret(buf, first+topIsCat, pile.Top() == Cat)
		}
		if s.height[rival] > 1 {
			buf = feature.Secret(buf, first+secondIsButt, pile.Pop().Top() == Butt)
		}
		if s.Owned(rival) < s.rules.Deck.Len() {
			buf = feature.Secret(buf, first+ownsButt, s.cards[rival].Count(Butt) > 0)
		}
	}
	return buf
}

// An observer writes one observation. It is given nothing that its seat may not know.
type observer struct {
	at      *layout
	b       *Board
	history *history
	seat    engine.Seat
	o       *engine.Observation
}

func (w observer) observe(own Secrets, legal *choices) {
	w.o.Clear()
	w.rules()
	w.round()
	w.ownCards(own)
	seats, seat := w.b.live|engine.Only(w.seat), w.seat
	for i := range seats.Len() {
		w.rival(&w.at.seats[i], seat)
		if seat == w.b.lastPlacer {
			w.o.Set(w.at.lastPlacer+i, 1)
		}
		if w.b.phase == Flipping && legal.Allows(Flip(seat)) {
			w.o.Open(w.at.flip+i, Flip(seat))
		}
		seat = seats.After(seat)
	}
	w.slots(legal)
}

func (w observer) rules() {
	at, o, r := w.at, w.o, &w.b.rules
	for card := range at.deck {
		at.deck[card].Count(o, r.Deck.Count(Card(card)))
	}
	o.Set(at.raising+int(r.Raising), 1)
	feature.Flag(o, at.wholePile, r.WholePile)
	feature.Flag(o, at.chooseDiscard, r.ChooseDiscard)
	feature.Flag(o, at.oneBone, r.OneBone)
	feature.Flag(o, at.bettorStarts, r.BettorStarts)
	feature.Flag(o, at.knockoutEnds, r.KnockoutEnds)
	at.catchUp.Positive(o, int(r.CatchUp))
	at.fine.Positive(o, int(r.Fine))
	at.keep.Positive(o, int(r.Keep))
	if r.RoundLimit > 0 {
		at.roundsLeft.Count(o, int(r.RoundLimit)-w.b.Round())
	}
}

func (w observer) round() {
	at, o, b := w.at, w.o, w.b
	o.Set(at.phase+int(b.phase), 1)
	o.Set(at.live+b.live.Len()-1, 1)
	feature.Flag(o, at.stolen, b.stolen)
	feature.Flag(o, at.out, !b.live.Has(w.seat))
	at.onTable.Count(o, b.OnTable())
	at.bet.Positive(o, b.Bet())
	switch b.phase {
	case Bidding:
		at.room.Count(o, b.OnTable()-b.Bet())
	case Flipping:
		at.toFind.Count(o, b.Bet()-b.Found())
	}
}

func (w observer) ownCards(own Secrets) {
	at, o, b := w.at, w.o, w.b
	for card := range at.hand {
		at.hand[card].Count(o, own.Hand.Count(Card(card)))
	}
	safe, butt, cat := 0, false, false // safe counts the faces above any butt
	for depth, pile := 0, own.Pile; pile != 0; depth, pile = depth+1, pile.Pop() {
		card := pile.Top()
		if depth < len(at.pile) {
			o.Set(at.pile[depth]+int(card), 1)
		}
		butt, cat = butt || card == Butt, cat || card == Cat
		if card == Face && !butt {
			safe++
		}
	}
	at.safe.Count(o, safe)
	feature.Flag(o, at.buttInPile, butt)
	feature.Flag(o, at.catInPile, cat)
	if b.phase <= Bidding {
		at.beyondSafe.Count(o, b.Bet()+1-safe)
		feature.Flag(o, at.doomedToRaise, b.rules.Doomed(own.Pile, b.Bet()+1))
		feature.Flag(o, at.doomed, b.rules.Doomed(own.Pile, b.OnTable()))
	}
}

// rival describes what is public of a seat, the observer's own too.
func (w observer) rival(at *seatLayout, seat engine.Seat) {
	o, b, h := w.o, w.b, &w.history.seats[seat]
	needed := int(b.rules.Target) - b.Score(seat)
	at.needed.Count(o, needed)
	at.owned.Count(o, b.Owned(seat))
	at.height.Count(o, b.Height(seat))
	o.Set(at.lead, feature.Part(b.Score(seat)-b.Score(w.seat), 8))
	feature.Flag(o, at.lastAlone, b.rules.CatchUp > 0 && b.LastAlone(seat))
	if b.bet > 0 {
		at.bet.Positive(o, b.BetOf(seat))
		o.Set(at.firstBet, feature.Part(int(h.firstBet), b.Bet()))
		o.Set(at.passedOn, feature.Part(int(h.passedOn), b.Bet()))
		feature.Flag(o, at.opened, h.opened)
		feature.Flag(o, at.holds, seat == b.holder)
		feature.Flag(o, at.passed, b.passed.Has(seat))
		feature.Flag(o, at.winsWithBet, b.rules.Reward(b.Bet()) >= needed)
		o.Set(at.facesShown, feature.Part(int(h.shown[Face]), 2))
		feature.Flag(o, at.catShown, h.shown[Cat] > 0)
	}
	if deck := b.rules.Deck; h.owned > 0 && int(h.owned) < deck.Len() {
		o.Set(at.lacksButt, max(float32(min(deck.Count(Butt), 1))-h.expected(Butt, deck), 0))
		o.Set(at.lacksCat, max(float32(min(deck.Count(Cat), 1))-h.expected(Cat, deck), 0))
		o.Set(at.faceShare, min(h.expected(Face, deck)/float32(h.owned), 1))
	}
	// Each rate starts at 0 and moves with the evidence.
	for i, tops := range &h.tops {
		if tops.all > 0 {
			seen := int(tops.all) + 2
			o.Set(at.tops[i].butt, feature.Part(int(tops.kinds[Butt]), seen))
			o.Set(at.tops[i].cat, feature.Part(int(tops.kinds[Cat]), seen))
			o.Set(at.tops[i].seen, feature.Part(int(tops.all), seen))
		}
	}
	o.Set(at.betRate, feature.Part(2*int(h.bets)-int(h.rounds), int(h.rounds)+2))
}

// slots opens those of all legal moves but the flips and the rarest bets.
func (w observer) slots(legal *choices) {
	at, o, b := w.at, w.o, w.b
	for card := Face; card <= Cat; card++ {
		if legal.Allows(Place(card)) {
			o.Open(at.place+int(card), Place(card))
		} else if legal.Allows(Discard(card)) {
			o.Open(at.discard+int(card), Discard(card))
		}
	}
	if legal.Allows(Pass) {
		o.Open(at.pass, Pass)
	}
	toWin, first := int(b.rules.Target)-b.Score(w.seat), at.open
	if b.phase == Bidding {
		first = at.raise
	}
	for step := range int(legal.bets) {
		switch n := int(legal.lowBet) + step; {
		case n == b.OnTable():
			o.Open(at.betAll, Bet(n))
		case n == toWin && !b.rules.OneBone:
			o.Open(at.betToWin, Bet(n))
		case step < steps:
			o.Open(first+step, Bet(n))
		}
	}
}
