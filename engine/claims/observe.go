package claims

import (
	"math"
	"sync"

	"github.com/bluffsim/bluffsim/engine"
	"github.com/bluffsim/bluffsim/engine/internal/feature"
)

// This file is optional for a game: it lets networks learn it, and search with them.

// A layout says where each entry and slot stands. Seats are counted clockwise
// from the observer.
type layout struct {
	engine.Description
	mostCards, players, answering int
	claimsLeft, unknown           feature.Scale
	// The animal in question is the observer's top card, or the one that was claimed.
	unseen, shown int
	animals       [NumAnimals]struct{ shown, held, top int }
	seats         [maxSeats]struct {
		lead                                   feature.Scale
		claims, cards, lies, challenges, known int
	}
	// A seat deals only with its neighbours, so their records and its own stand in full.
	records                       [3][len(recorded)]feature.Scale
	behindPrevious, behindBest    feature.Scale
	accept, challenge, truth, lie int
}

// recorded are the kinds of event that make a seat's record.
var recorded = [...]engine.Kind{Accepted, Challenged, WasTrue, WasFalse}

var theLayout = sync.OnceValue(func() *layout {
	l := new(layout)
	var n, slots feature.Names
	copies, leads := feature.Numbers(0, Copies), []float32{-8, -4, -2, -1, 0, 1, 2, 4, 8}
	l.mostCards, l.players = n.Add("rule.scoring=most-cards"), n.OneOf("seats", feature.Numbers(2, maxSeats)...)
	l.answering = n.Add("answering")
	l.claimsLeft = n.Scale("claims_left", 1, 2, 3, 4, 6, 9, 14, 24, 40)
	l.unknown = n.Scale("cards_unseen", 0, 5, 10, 20, 30, 40)
	l.unseen, l.shown = n.OneOf("in_question.unseen", copies...), n.OneOf("in_question.shown", copies...)
	for a, name := range animals {
		at := &l.animals[a]
		at.shown, at.held, at.top = n.OneOf(name+".shown", copies[1:]...), n.Add(name+".held"), n.Add(name+".on_top")
	}
	for i := range l.seats {
		at, seat := &l.seats[i], feature.Seat(i)+"."
		at.lead = n.Scale(seat+"lead", leads...)
		at.claims, at.cards = n.Add(seat+"claims"), n.Add(seat+"cards")
		at.lies, at.challenges, at.known = n.Add(seat+"lie_rate"), n.Add(seat+"challenge_rate"), n.Add(seat+"claims_seen")
	}
	for i, seat := range [...]string{"previous.", "own.", "next."} {
		for j, kind := range recorded {
			l.records[i][j] = n.Scale(seat+eventTypes[kind].Name+"_count", 0, 1, 2, 3, 5, 12)
		}
	}
	l.behindPrevious, l.behindBest = n.Scale("previous.lead", leads...), n.Scale("best_rival.lead", leads...)
	l.accept, l.challenge, l.truth = slots.Add("accept"), slots.Add("challenge"), slots.Add("truth")
	l.lie = slots.OneOf("lie", animals...)
	l.Description = engine.Description{Revision: 1, Entries: n, Slots: slots, Secrets: []string{"claim_is_true"}}
	return l
})

func (rules) Description() *engine.Description { return &theLayout().Description }

func (rules) Observe(v engine.View, o *engine.Observation) {
	var h habits
	h.follow(v.Seen())
	v.(*View).observe(&h, o)
}

// ObserveForgetting is Observe for a person who does not recall the cards that
// were shown. Nobody forgets in five turns who has lied to them.
func (rules) ObserveForgetting(view engine.View, o *engine.Observation) {
	v := *view.(*View)
	for i, card := range v.cards[:v.dealt] {
		if v.shown[i] {
			v.cards[i], v.shown[i] = none, false
			v.rest[card]++
		}
	}
	var h habits
	h.follow(v.Seen())
	v.observe(&h, o)
}

func (rules) ObserveWorld(origin engine.View, world engine.State, since []engine.Event, o *engine.Observation) {
	var h habits
	h.follow(origin.Seen())
	h.follow(since)
	v := View{Memory: engine.Remember(world.Turn(), nil)}
	v.Update(world, nil, 0)
	v.observe(&h, o)
}

func (rules) Reveal(state engine.State, seat engine.Seat, buf []engine.Entry) []engine.Entry {
	if s := state.(*State); s.claim != none && seat != s.claimer() {
		return feature.Secret(buf, 0, s.claim == s.Top())
	}
	return buf
}

// habits counts what each seat has been seen to do, by kind of event.
type habits [maxSeats][Penalised + 1]int8

func (h *habits) follow(events []engine.Event) {
	for i := range events {
		if e := &events[i]; e.Kind >= Accepted {
			h[e.Seat][e.Kind]++
		}
	}
}

func (v *View) observe(h *habits, o *engine.Observation) {
	at, me, players := theLayout(), v.Seat(), v.rules.players
	o.Clear()
	feature.Flag(o, at.mostCards, !v.rules.tricks)
	o.Set(at.players+players-2, 1)
	at.claimsLeft.Count(o, v.rules.inPlay()-v.settled)
	best := math.MinInt
	for i := range players {
		seat, to := engine.Seat((int(me)+i)%players), &at.seats[i]
		if i > 0 {
			to.lead.Count(o, v.Score(seat)-v.Score(me))
			best = max(best, v.Score(seat))
		}
		feature.Flag(o, to.claims, seat == v.claimer())
		o.Set(to.cards, feature.Part(v.rules.hand-(v.settled+players-1-int(seat))/players, 10))
		// Each rate runs from -1 for never to 1 for always, and starts at 0.
		did := &h[seat]
		o.Set(to.lies, feature.Part(int(did[WasFalse]-did[WasTrue]), int(did[WasFalse]+did[WasTrue])+2))
		o.Set(to.challenges, feature.Part(int(did[Challenged]-did[Accepted]), int(did[Challenged]+did[Accepted])+2))
		o.Set(to.known, feature.Part(int(did[WasFalse]+did[WasTrue]), 8))
	}
	previous := (int(me) + players - 1) % players
	for i := range at.records {
		for j, kind := range recorded {
			at.records[i][j].Count(o, int(h[(previous+i)%players][kind]))
		}
	}
	at.behindPrevious.Count(o, v.Score(engine.Seat(previous))-v.Score(me))
	at.behindBest.Count(o, best-v.Score(me))
	if v.dealing() || v.over() {
		return
	}

	var shown [NumAnimals + 1]int
	for i, card := range v.cards[:v.dealt] {
		if v.shown[i] {
			shown[card]++
		}
	}
	unknown := 0
	for a, to := range &at.animals {
		unknown += int(v.rest[a])
		if shown[a] > 0 {
			o.Set(to.shown+shown[a]-1, 1)
		}
		o.Set(to.held, feature.Part(Copies-shown[a]-int(v.rest[a]), 2))
	}
	at.unknown.Count(o, unknown)

	inQuestion := v.claim
	switch {
	case v.claim == none && me == v.claimer():
		inQuestion = v.Top()
		o.Set(at.animals[inQuestion].top, 1)
		o.Open(at.truth, Claim(inQuestion))
		for a := range Animal(NumAnimals) {
			if a != inQuestion {
				o.Open(at.lie+int(a), Claim(a))
			}
		}
	case v.claim == none:
		return
	case me == v.answerer():
		o.Set(at.answering, 1)
		o.Open(at.accept, Accept)
		o.Open(at.challenge, Challenge)
	}
	o.Set(at.unseen+v.Unseen(inQuestion), 1)
	o.Set(at.shown+shown[inQuestion], 1)
}
