package corgi

import (
	"strings"

	"github.com/bluffsim/bluffsim/engine"
	"github.com/bluffsim/bluffsim/engine/internal/english"
)

type viewData struct {
	Seat    int        `json:"seat"`
	Phase   string     `json:"phase"`
	Round   int        `json:"round,omitempty"` // only under a round limit
	Hand    handData   `json:"hand"`
	Pile    []string   `json:"pile"`
	OnTable int        `json:"on_table"`
	Bet     int        `json:"bet"`
	Holder  int        `json:"holder"`
	Found   int        `json:"found"`
	Seats   []seatData `json:"seats"`
}

type handData struct {
	Butt int `json:"butt"`
	Cat  int `json:"cat"`
	Face int `json:"face"`
}

type seatData struct {
	Seat    int      `json:"seat"`
	Bones   int      `json:"bones"`
	Cards   int      `json:"cards"`
	Height  int      `json:"height"`
	Flipped []string `json:"flipped"`
	Bet     int      `json:"bet"`
	Passed  bool     `json:"passed"`
}

// Data returns the view for encoding/json. docs/corgi-butt.md lists the keys.
func (v *View) Data() any {
	d := viewData{
		Seat: int(v.Seat()) + 1, Phase: v.phase.String(), Pile: v.own.Pile.names(),
		OnTable: v.OnTable(), Bet: v.Bet(), Found: v.Found(), Seats: make([]seatData, 0, v.rules.Players),
		Hand: handData{v.own.Hand.Count(Butt), v.own.Hand.Count(Cat), v.own.Hand.Count(Face)},
	}
	if v.rules.RoundLimit > 0 {
		d.Round = v.Round()
	}
	if v.bet > 0 {
		d.Holder = int(v.holder) + 1
	}
	for seat := range engine.Seat(v.rules.Players) {
		d.Seats = append(d.Seats, seatData{
			Seat: int(seat) + 1, Bones: v.Score(seat), Cards: v.Owned(seat), Height: v.Height(seat),
			Flipped: v.flipped[seat].names(), Bet: v.BetOf(seat), Passed: v.passed.Has(seat),
		})
	}
	return d
}

// names lists a pile from the bottom up.
func (p Pile) names() []string {
	names := make([]string, p.Len())
	for i := len(names) - 1; i >= 0; i, p = i-1, p.Pop() {
		names[i] = p.Top().String()
	}
	return names
}

// String lists the cards in words: "3 faces, 1 cat".
func (c Cards) String() string {
	var kinds []string
	for card, name := range cardNames {
		if n := c.Count(Card(card)); n > 0 {
			kinds = append(kinds, english.Count(n, name))
		}
	}
	if kinds == nil {
		return "no cards"
	}
	return strings.Join(kinds, ", ")
}
