"""
The whole deck is dealt out. Be the first to get rid of all your cards.

In turn, lay 1 to {suits} card(s) face down on the pile, and claim that all are of the rank that is due. The first player
claims aces, the next twos, and so on round again. You must lay at least one, so you will often have to lie.

Any other player may call "cheat". The cards are then turned over. If any is of another rank, you take the whole pile,
and otherwise the caller does. Either way the player on your left goes on with the next rank.
"""

# The traditional game in its commonest form, also called I Doubt It. Suits play no part, so cards have only a rank. At
# a table anybody may call at once; here the others are asked in turn, from the claimant's left. Cards are laid one
# by one, until the player says "done".
game("Cheat", language = 1, seats = (3, 6), help = "lay cards face down, name their rank, and be the first with none")

RANKS = rule("ranks", 13, 2, 13, help = "ranks in the deck, from the ace up")
SUITS = rule("suits", 4, 1, 8, help = "cards of each rank")

NAMES = ["ace", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "jack", "queen", "king"]
for i, name in enumerate(NAMES):
    card(name, copies = SUITS if i < RANKS else 0)

if len(DECK) < SEATS:
    fail("there are not enough cards for every seat to get one")

deck = zone("deck", seen_by = NOBODY, shared = True)
hand = zone("hand", seen_by = OWNER)
laid = zone("play", seen_by = OWNER)
pile = zone("pile", seen_by = NOBODY, shared = True)
table = shared(due = None)

def lies(p, c):
    """A wrong card is a bluff, unless it is the one that a player with no right one must lay."""
    return c != table.due and (len(laid[p]) > 0 or table.due in hand[p])

LAY = move("lay CARD", says = "{seat} lays down a {value}.", seconds = 2, bluff = lies)
DONE = move("done", says = "{seat} lays no more.", seconds = 1)
CALL = move("cheat", says = "{seat} calls cheat!", seconds = 8)
PASS = move("pass", says = "{seat} lets it go.", seconds = 1)

CALLS = metric("calls", help = "calls in a game")
CAUGHT = metric("caught", per = CALLS, share = True, help = "share of calls that catch a lie")

def loser(p):
    """Lets the others call, and returns who must take the pile, or None."""
    for q in seats(p)[1:]:
        if choose(q, PASS, CALL) == CALL:
            lied = any([c != table.due for c in show(laid[p])])
            measure(CALLS)
            measure(CAUGHT, lied)
            return p if lied else q
    return None

def turn(p):
    say("The rank that is due: {}.", table.due)
    while hand[p] and len(laid[p]) < SUITS:
        if choose(p, LAY(hand[p], to = laid[p]), DONE if laid[p] else None) == DONE:
            break
    say("{} claims {} card(s) of the rank {}.", p, len(laid[p]), table.due, seconds = 2)
    taker = loser(p)
    settle_bluffs(caught = taker)
    move_all(laid[p], pile)
    if taker:
        say("{} takes the pile of {} card(s).", taker, len(pile), seconds = 5)
        move_all(pile, hand[taker])

def play():
    add(deck, DECK)
    for p in seats():
        draw(deck, hand[p], count = (len(DECK) + SEATS - p.number) // SEATS)
    p, table.due = seat(1), CARDS[0]
    while True:
        turn(p)
        if not hand[p]:
            win(p, "no-cards")
        p, table.due = left(p), CARDS[(CARDS.index(table.due) + 1) % RANKS]
