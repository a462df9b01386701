"""
The cards are numbered 3 to {highest}, and {removed} of them are put away unseen. Everybody starts with {CHIPS} chips.

One card at a time is turned up. In turn, put a chip on it and say "no thanks", or take it with all the chips on it. With
no chips you must take it. Whoever took a card turns up the next, and decides first.

When the cards are gone, each of yours counts its number against you, but a run such as 13, 14, 15 counts only its lowest.
Each chip takes one point off. The fewest points win.
"""

# By Thorsten Gimmler, in the edition for 3 to 7 players. Chips lie open here, since anybody who counts along knows them.
# Players with equal points share the win.
game("No Thanks!", language = 1, seats = (3, 7), help = "pay a chip to refuse a card, or take it and the chips; fewest points win")

CHIPS = rule("chips", 0, 0, 40, help = "chips at the start; 0 for the rulebook's 11, or 9 and 7 at 6 and 7 seats") or {6: 9, 7: 7}.get(SEATS, 11)
HIGHEST = rule("highest", 35, 4, 60, help = "the highest card")
REMOVED = rule("removed", 9, 0, 30, help = "cards that are put away unseen")

if REMOVED >= HIGHEST - 2:
    fail("at least one card must be left to play with")

deck = zone("deck", seen_by = NOBODY, shared = True)
offer = zone("offer", seen_by = EVERYONE, shared = True)
cards = zone("cards", seen_by = EVERYONE)
chips = per_seat("chips", CHIPS)
points = per_seat("points", -CHIPS)
would_add = per_seat("would_add")
table = shared(card = 0, pot = 0)

TAKE = move("take", says = "{seat} takes it.")
NO = move("no thanks", says = "{seat}: no thanks.", seconds = 2)

TAKEN = metric("cards_taken", help = "cards in a game")
POT = metric("pot", per = TAKEN, help = "chips on a card when it is taken")

def added_points(p, n):
    """What the card n would add to a player's points."""
    return (0 if n - 1 in cards[p] else n) - (n + 1 if n + 1 in cards[p] else 0)

def gain_chips(p, n):
    chips[p] += n
    points[p] -= n
    table.pot -= n

def play():
    add(deck, range(3, HIGHEST + 1))
    p = seat(1)
    while len(deck) > REMOVED:
        table.card = draw(deck, offer)
        for q in seats():
            would_add[q] = added_points(q, table.card)
        while choose(p, TAKE, NO if chips[p] > 0 else None) == NO:
            gain_chips(p, -1)
            p = left(p)
        measure(TAKEN)
        measure(POT, table.pot)
        gain_chips(p, table.pot)
        points[p] += would_add[p]
        move_all(offer, cards[p])
    fewest = min([points[q] for q in seats()])
    win([q for q in seats() if points[q] == fewest], "fewest-points")
