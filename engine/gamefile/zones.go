package gamefile

import (
	"slices"
	"strings"

	"github.com/bluffsim/bluffsim/engine"
	"github.com/bluffsim/bluffsim/engine/gamefile/internal/vm"
	"github.com/bluffsim/bluffsim/engine/internal/english"
)

// A zoneKind is what one call of zone declares: a zone for each seat, or a shared one.
type zoneKind struct {
	name          string
	stack, shared bool
	index         int // among the kinds
	first         int // its first zone
}

// A zone is a place for cards. Everybody knows how many it holds.
type zone struct {
	*zoneKind
	owner  engine.Seat // or Nobody
	seenBy engine.SeatSet
}

// A Zone value holds a zone's index, and a bit that says "at its bottom".
func zoneIndex(v vm.Value) int { return v.N() >> 1 }
func isBottom(v vm.Value) bool { return v.N()&1 != 0 }

func (s *state) zone(v vm.Value, what string) int { return s.Need(v, vm.Zone, what) >> 1 }

func (s *state) declareZone(a []vm.Value) vm.Value {
	b := s.book
	kind := &zoneKind{name: s.plainName(a[0], "zone"), stack: s.Truth(a[2]), shared: s.Truth(a[3]), index: len(b.zoneKinds), first: len(b.zones)}
	s.enter("zone", kind.name, maxOthers, kind.stack, kind.shared)
	b.zoneKinds = append(b.zoneKinds, *kind)
	if kind.shared {
		b.zones = append(b.zones, zone{kind, engine.Nobody, s.seenBy(a[1], engine.Nobody)})
		return vm.Make(vm.Zone, kind.first<<1)
	}
	var zones []vm.Value
	for owner := range engine.Seat(b.players) {
		zones = append(zones, vm.Make(vm.Zone, len(b.zones)<<1))
		b.zones = append(b.zones, zone{kind, owner, s.seenBy(a[1], owner)})
	}
	return s.NewRow(zones, true)
}

func (s *state) seenBy(v vm.Value, owner engine.Seat) engine.SeatSet {
	switch t := v.Type(); {
	case t == vm.List || t == vm.Tuple || t == vm.Seat:
		return s.seatSet(v, "who sees a zone")
	case owner == engine.Nobody:
		s.Fail("a shared zone has no owner, so it is seen by EVERYONE, NOBODY or a list of seats")
	case v == s.Text("owner"):
		return engine.Only(owner)
	case v == s.Text("others"):
		return s.book.all &^ engine.Only(owner)
	case t == vm.Func || t == vm.Closure:
		return s.seatSet(s.Ask("seen_by=", v, vm.Make(vm.Seat, int(owner)), vm.Unset), "who sees a zone")
	}
	s.Fail("seen_by is OWNER, OTHERS, EVERYONE, NOBODY, a list of seats, or a function from the owner to such a list")
	return 0
}

// zoneName says which zone it is, given a name for each seat or nil.
func (b *book) zoneName(index int, names []string) string {
	z := &b.zones[index]
	name := strings.ReplaceAll(z.name, "_", " ")
	switch {
	case z.owner == engine.Nobody:
		return "the " + name
	case names == nil:
		return "seat " + b.word(vm.Make(vm.Seat, int(z.owner))) + "'s " + name
	}
	return names[z.owner] + "'s " + name
}

// ownerOf returns the seat that a card's move by chance concerns, or Chance.
func (b *book) ownerOf(from, to int) engine.Seat {
	for _, z := range [...]int{to, from} {
		if owner := b.owner(z); owner != engine.Nobody {
			return owner
		}
	}
	return engine.Chance
}

// put lays a card into a zone.
func (s *state) put(z int, card vm.Value, bottom bool) {
	s.Zones[z] = append(s.Zones[z], card)
	cards := s.Zones[z]
	if len(cards) > maxZoneSize {
		s.Fail("%s would hold over %d cards, which is the limit", s.book.zoneName(z, nil), maxZoneSize)
	}
	stack, i := s.book.zones[z].stack, len(cards)-1
	for ; i > 0 && (stack && bottom || !stack && cards[i-1] > card); i-- {
		cards[i] = cards[i-1]
	}
	cards[i] = card
}

// remove takes the lowest copy of a card out of a zone.
func (s *state) remove(z int, card vm.Value) {
	cards := s.Zones[z]
	for i := slices.Index(cards, card) + 1; i < len(cards); i++ {
		cards[i-1] = cards[i]
	}
	s.Zones[z] = cards[:len(cards)-1]
}

// takeEnd takes the top or bottom card of a stack, on its way to another zone.
func (s *state) takeEnd(z int, bottom bool, to int, seenBy engine.SeatSet) vm.Value {
	cards, at := s.Zones[z], len(s.Zones[z])-1
	if bottom {
		at = 0
	}
	card := cards[at]
	seen := vm.Value(s.emit(taken, s.book.ownerOf(z, to), engine.Chance, seenBy, pair(z, to), detail(card)))
	if s.follower != nil && seen != vm.Unset {
		card = s.follower.see(card, seen)
	}
	s.Zones[z] = append(cards[:at], cards[at+1:]...)
	return card
}

func (s *state) add(a []vm.Value) vm.Value {
	z, cards := s.zone(a[0], "what cards are added to"), a[1:2]
	if a[1].Type() == vm.Zone {
		s.Fail("add brings new cards into the game. To move those of a zone, use move_all")
	} else if !a[1].Plain() {
		cards = s.Items(a[1], "add")
	}
	copies := 0
	for i, card := range cards {
		if t := card.Type(); t != vm.Card && t != vm.Int {
			s.Fail("add takes cards or numbers, not %s", s.Describe(card))
		}
		s.put(z, card, isBottom(a[0]))
		if copies++; i+1 == len(cards) || cards[i+1] != card {
			s.tellAll(added, s.book.zones[z].owner, pair(z, copies), detail(card))
			copies = 0
		}
	}
	return vm.None
}

// moveCard moves a card that the file names, and so all seats see it.
func (s *state) moveCard(a []vm.Value) vm.Value {
	b, card, from, to := s.book, a[0], s.zone(a[1], "what a card is moved from"), s.zone(a[2], "where a card is moved to")
	if b.zones[from].stack && b.zones[from].seenBy != b.all {
		s.Fail("%s is a stack that not all see, so only its top card can be taken, with draw", b.zoneName(from, nil))
	}
	if s.follower != nil {
		s.follower.find(s.Zones[from], card)
	}
	if !slices.Contains(s.Zones[from], card) {
		s.Fail("%s is not in %s. Check that first", s.Describe(card), b.zoneName(from, nil))
	}
	s.emit(taken, b.ownerOf(from, to), engine.Chance, b.all, pair(from, to), detail(card))
	s.remove(from, card)
	s.put(to, card, isBottom(a[2]))
	return vm.None
}

func (s *state) moveAll(a []vm.Value) vm.Value {
	if from, to := s.zone(a[0], "what is moved"), s.zone(a[1], "where cards are moved to"); from != to && len(s.Zones[from]) > 0 {
		s.arrive(from, to)
		s.pour(from, to, isBottom(a[1]))
	}
	return vm.None
}

// arrive shows a zone's cards to those who will see them in another.
func (s *state) arrive(from, to int) {
	source, target, n := &s.book.zones[from], &s.book.zones[to], len(s.Zones[from])
	if target.stack && !source.stack && n > 1 && source.seenBy != s.book.all {
		s.Fail("%s has no order, so its cards cannot become a stack all at once. Draw them one by one: draw(zone, stack, count = len(zone))", s.book.zoneName(from, nil))
	}
	if target.seenBy&^source.seenBy != 0 {
		s.look(from, n, target.seenBy, target.owner, true)
	}
}

// pour moves all cards. A stack keeps its order.
func (s *state) pour(from, to int, bottom bool) {
	cards := s.Zones[from]
	if len(cards) == 0 {
		return
	}
	s.Spend(len(cards))
	s.tellAll(poured, s.book.zones[to].owner, pair(from, to), uint64(len(cards)))
	for i, card := range cards {
		if bottom {
			card = cards[len(cards)-1-i]
		}
		s.put(to, card, bottom)
	}
	s.Zones[from] = cards[:0]
}

func (s *state) swap(a []vm.Value) vm.Value {
	x, y := s.zone(a[0], "what is swapped"), s.zone(a[1], "what is swapped")
	if x == y {
		return vm.None
	}
	s.arrive(x, y)
	s.arrive(y, x)
	s.tellAll(swapped, engine.Nobody, pair(x, y), 0)
	s.Zones[x], s.Zones[y] = s.Zones[y], s.Zones[x]
	s.sort(x)
	s.sort(y)
	return vm.None
}

func (s *state) sort(z int) {
	if !s.book.zones[z].stack {
		slices.Sort(s.Zones[z])
	}
}

// clear takes the cards of some zones out of the game, or with none named, of all.
func (s *state) clear(a []vm.Value) vm.Value {
	if s.book.audit != nil {
		s.book.audit.clearing(s, len(a) == 0)
	}
	for z := range s.Zones {
		if len(a) == 0 {
			s.empty(z)
		}
	}
	for _, v := range a {
		if v.Type() != vm.Row {
			s.empty(s.zone(v, "what is cleared"))
		}
		for seat := 0; v.Type() == vm.Row && seat < s.book.players; seat++ {
			s.empty(s.zone(s.At(v, seat), "what is cleared"))
		}
	}
	if s.follower != nil {
		s.follower.forget()
	}
	return vm.None
}

func (s *state) empty(z int) {
	if n := len(s.Zones[z]); n > 0 {
		s.tellAll(cleared, s.book.zones[z].owner, pair(z, n), 0)
		s.Zones[z] = s.Zones[z][:0]
	}
}

func (s *state) top(a []vm.Value) vm.Value {
	z := s.zone(a[0], "the argument of top")
	cards := s.Contents(a[0])
	if n := len(cards); n == 0 || n > 1 && !s.book.zones[z].stack {
		s.Fail("%s has no top card: it holds %s%s", s.book.zoneName(z, nil), english.Count(n, "card"), map[bool]string{true: ", and is no stack"}[n > 0])
	}
	return cards[len(cards)-1]
}

func (s *state) bottom(a []vm.Value) vm.Value {
	if z := s.zone(a[0], "the argument of bottom"); !s.book.zones[z].stack {
		s.Fail("%s has no order, and so no bottom. Declare it with stack = True", s.book.zoneName(z, nil))
	}
	return vm.Make(vm.Zone, a[0].N()|1)
}
