package gamefile_test

import (
	"strings"
	"testing"

	"github.com/bluffsim/bluffsim/engine"
	"github.com/bluffsim/bluffsim/engine/gamefile"
)

func TestWhatASeatIsToldAndShown(t *testing.T) {
	spec, err := gamefile.Compile("told", []byte(`"""{LONG}"""
game("T", language = 1, seats = 2)
LONG = range(2000)
pile = zone("pile", seen_by = NOBODY, shared = True, stack = True)
hand = zone("hand", seen_by = OWNER)
vote = zone("vote", seen_by = OWNER)
table = shared(long = None)
VOTE = move("vote CARD", says = "{seat} votes {value}.")
def play():
    table.long = [LONG] * 10000
    add(pile, [1, 2])
    peek(seat(1), pile, top = 2)
    tell(seat(1), seat(2), says = "Your partner is {}.")
    tell(seat(1), None, says = "Your foe is {}.")
    move_all(pile, hand[seat(1)])
    say("B takes them.")
    move_all(hand[seat(1)], hand[seat(2)])
    choose(seat(2), VOTE(hand[seat(2)], to = vote[seat(2)]))
    win(seat(1))
`))
	if err != nil {
		t.Fatal(err)
	}
	g, err := spec.Setup(2, nil)
	if err != nil {
		t.Fatal(err)
	}
	table, names := engine.NewTable(g), []string{"A", "B"}
	table.Play(table.State().MoveAt(0))
	for seat, want := range []string{
		"A looks at the pile (from the top): 2, 1.Your partner is B.A gets 2 cards from the pile: 2, 1.B takes them.B votes a card.",
		"A looks at the pile.A gets 2 cards from the pile.B takes them.B votes 1.",
	} {
		if got := strings.Join(g.Tell(table.View(engine.Seat(seat)).Seen(), names), ""); got != want {
			t.Errorf("seat %d is told\n%s\nwant\n%s", seat+1, got, want)
		}
	}
	if picture, rules := table.View(0).Picture(names), g.Rulebook.(engine.Explained).RulesText(); len(picture) > 25_000 || len(rules) > 250 {
		t.Errorf("the picture has %d bytes, and the rules %d", len(picture), len(rules))
	}
}
