package live

import (
	"cmp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/bluffsim/bluffsim/engine"
	"github.com/bluffsim/bluffsim/internal/usage"
)

// MaxName is the longest name of a person, in characters.
const MaxName = 20

// AnySeat asks Join for the first seat that is free.
const AnySeat = engine.Nobody

// CheckName returns a person's name without stray spaces.
func CheckName(name string) (string, error) {
	name = strings.Join(strings.Fields(name), " ")
	switch {
	case name == "":
		return "", usage.Errorf("give a name, so that the others know who you are")
	case utf8.RuneCountInString(name) > MaxName:
		return "", usage.Errorf("a name has at most %d characters", MaxName)
	case !utf8.ValidString(name) || strings.ContainsFunc(name, func(r rune) bool { return unicode.In(r, unicode.Cc, unicode.Bidi_Control) }):
		return "", usage.Errorf("a name cannot hold control characters")
	}
	return name, nil
}

// A holder is what a table keeps to itself about a seat.
type holder struct {
	token string // opens the seat; empty where an agent sits
	host  bool   // it was taken at the computer that serves the app
	code  string // hands the seat to whoever brings it, once
	// movers names all who have moved for the seat, in turn.
	movers   []string
	anyAgent bool // is among them
}

func (h *holder) moved(who string, person bool) {
	if n := len(h.movers); n == 0 || h.movers[n-1] != who {
		h.movers = append(h.movers, who)
	}
	h.anyAgent = h.anyAgent || !person
}

// mover names who moves for a seat now.
func (t *Table) mover(seat engine.Seat, standIn string) string {
	return cmp.Or(t.now.Names[seat], standIn, t.now.Agents[seat])
}

// seat lets a person's coming or going take effect.
func (t *Table) seat(seat engine.Seat, e entry) {
	t.now.Names, t.now.Left = slices.Clone(t.now.Names), slices.Clone(t.now.Left) // earlier snapshots keep theirs
	if t.now.Left[seat] = ""; e.Name == "" && t.now.Stage == Playing {
		t.now.Left[seat] = t.now.Names[seat]
	}
	if t.now.Turn == seat {
		t.clock.changePhone()
	}
	h := &t.holders[seat]
	t.now.Names[seat], h.token, h.host, h.code = e.Name, e.Token, e.Host, ""
}

// A Person comes to take a seat.
type Person struct {
	Name string
	// Token will open their seat. Their browser has it beforehand, so that it finds the
	// seat even if the answer to its request is lost.
	Token string
	Host  bool // they sit at the computer that serves the app
}

// Join seats a person before the game begins.
func (t *Table) Join(p Person, seat engine.Seat) error {
	t.mu.Lock()
	defer t.mu.Unlock()
	if seat == AnySeat {
		seat = engine.Seat(slices.Index(t.now.Names, ""))
	}
	switch {
	case t.opened(p.Token) >= 0:
		return nil
	case t.now.Stage != Waiting:
		return usage.Errorf("this game has begun. Ask the host for the code of a seat")
	case seat < 0 || int(seat) >= t.Game.Players || t.now.Names[seat] != "":
		return usage.Errorf("all %d seats are taken", t.Game.Players)
	}
	return t.sit(p, seat)
}

func (t *Table) sit(p Person, seat engine.Seat) error {
	name, err := CheckName(p.Name)
	if err != nil {
		return err
	}
	for other := range engine.Seat(t.Game.Players) {
		if other != seat && strings.EqualFold(cmp.Or(t.now.Names[other], t.now.Left[other]), name) {
			return usage.Errorf("somebody at this table is called %s; add an initial", name)
		}
	}
	return t.commit(entry{Seat: int(seat) + 1, Name: name, Token: p.Token, Host: p.Host})
}

// Code returns the code by which another phone, or somebody who comes late, can take over
// a seat. It stays the same until it is used, and asking for it changes nothing.
func (t *Table) Code(seat engine.Seat) string {
	t.mu.Lock()
	defer t.mu.Unlock()
	h := &t.holders[seat]
	h.code = cmp.Or(h.code, NewToken())
	return h.code
}

// SeatWith returns the seat that a code hands over, or -1.
func (t *Table) SeatWith(code string) engine.Seat {
	t.mu.Lock()
	defer t.mu.Unlock()
	return t.seatWith(code)
}

func (t *Table) seatWith(code string) engine.Seat {
	return engine.Seat(slices.IndexFunc(t.holders, func(h holder) bool { return t.now.Open() && sameToken(h.code, code) }))
}

// ErrUsedCode refuses a code that hands over no seat.
var ErrUsedCode = usage.Errorf("this code has been used, or is too old. Ask the host for a new one")

// TakeOver seats a person by a seat's code. The seat's earlier link stops working, so a
// seat cannot be looked into without its holder knowing.
func (t *Table) TakeOver(p Person, code string) error {
	t.mu.Lock()
	defer t.mu.Unlock()
	seat := t.seatWith(code)
	switch {
	case t.opened(p.Token) >= 0:
		return nil
	case seat < 0:
		return ErrUsedCode
	}
	return t.sit(p, seat)
}

// Free takes a seat from its person. Before the game another may join in their place,
// and in the game the seat's agent plays on.
func (t *Table) Free(seat engine.Seat) error {
	t.mu.Lock()
	defer t.mu.Unlock()
	if !t.now.Open() || !t.holds(seat) {
		return nil
	}
	return t.commit(entry{Seat: int(seat) + 1})
}

func (t *Table) holds(seat engine.Seat) bool {
	return seat >= 0 && int(seat) < t.Game.Players && t.now.Names[seat] != ""
}

// Start begins the game, with agents in the seats that are empty. Starting it
// again does nothing.
func (t *Table) Start() error {
	t.mu.Lock()
	defer t.mu.Unlock()
	switch {
	case t.now.Stage != Waiting:
		return nil
	case t.now.People() == 0:
		return usage.Errorf("nobody has joined yet")
	}
	return t.commit(entry{Stage: Playing})
}

// PutAway ends an unfinished game where it stands. Its moves are kept.
func (t *Table) PutAway() error {
	t.mu.Lock()
	defer t.mu.Unlock()
	if !t.now.Open() {
		return nil
	}
	return t.commit(entry{Stage: PutAway})
}

// LeaveOut says whether the game is left out of the playtests.
func (t *Table) LeaveOut(out bool) error {
	t.mu.Lock()
	defer t.mu.Unlock()
	return t.commit(entry{LeftOut: &out})
}

// An OwnSeat is one that was taken at the computer that serves the app.
type OwnSeat struct{ Name, Token string }

// OwnSeats returns those seats. A guest's link is theirs alone.
func (t *Table) OwnSeats() (seats []OwnSeat) {
	t.mu.Lock()
	defer t.mu.Unlock()
	for seat, h := range t.holders {
		if h.token != "" && (h.host || t.Invite == "") {
			seats = append(seats, OwnSeat{t.now.Names[seat], h.token})
		}
	}
	return seats
}

func (t *Table) seatOf(token string) engine.Seat {
	t.mu.Lock()
	defer t.mu.Unlock()
	return t.opened(token)
}

// opened returns the seat that a token opens, or -1.
func (t *Table) opened(token string) engine.Seat {
	return engine.Seat(slices.IndexFunc(t.holders, func(h holder) bool { return sameToken(h.token, token) }))
}
