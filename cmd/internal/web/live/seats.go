package live

import (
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

// Join seats a person, and returns the token that opens their seat.
func (t *Table) Join(name string, seat engine.Seat) (token string, err error) {
	if name, err = CheckName(name); err != nil {
		return "", err
	}
	t.mu.Lock()
	defer t.mu.Unlock()
	if seat == AnySeat {
		seat = engine.Seat(slices.Index(t.now.Names, ""))
	}
	switch {
	case t.now.Stage != Waiting:
		return "", usage.Errorf("this game has begun, so nobody else can join it")
	case seat < 0 || int(seat) >= t.Game.Players || t.now.Names[seat] != "":
		return "", usage.Errorf("all %d seats are taken", t.Game.Players)
	case slices.ContainsFunc(t.now.Names, func(other string) bool { return strings.EqualFold(other, name) }):
		return "", usage.Errorf("somebody at this table is called %s; add an initial", name)
	}
	token = newToken()
	return token, t.commit(entry{Seat: int(seat) + 1, Name: name, Token: token})
}

// Free empties a seat before the game begins.
func (t *Table) Free(seat engine.Seat) error {
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.now.Stage != Waiting || !t.holds(seat) {
		return usage.Errorf("only a person's seat can be freed, and only before the game begins")
	}
	return t.commit(entry{Seat: int(seat) + 1})
}

// Relink gives a person's seat a fresh token, for another phone. The earlier
// one stops working, so a seat cannot be looked into without its holder knowing.
func (t *Table) Relink(seat engine.Seat) (token string, err error) {
	t.mu.Lock()
	defer t.mu.Unlock()
	if !t.holds(seat) {
		return "", usage.Errorf("no person has that seat")
	}
	if t.now.Turn == seat {
		t.clock.changePhone()
	}
	token = newToken()
	return token, t.commit(entry{Seat: int(seat) + 1, Name: t.now.Names[seat], Token: token})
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

// OwnToken returns the token of the one person at a table that nobody else can
// join, and otherwise "": a guest's link is theirs alone.
func (t *Table) OwnToken() string {
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.Invite != "" {
		return ""
	}
	return slices.Max(t.tokens)
}

func (t *Table) seatOf(token string) engine.Seat {
	t.mu.Lock()
	defer t.mu.Unlock()
	return engine.Seat(slices.IndexFunc(t.tokens, func(held string) bool { return sameToken(held, token) }))
}
