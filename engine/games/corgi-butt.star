"""
Everybody has {faces} face(s), {butts} butt(s) and {cats} cat(s). Be the first to {bones} bone(s), or the last
with a card.

In turn, lay a card face down on your own pile. Once you have one down, you may instead bet on how many faces you can
turn over. The others then raise or pass in turn, until all have passed or the bet is every card on the table.

The highest bettor turns over the top card of their own pile, and then top cards of any pile. Enough faces win that
many bones. If the bet fails, or the table runs out, its holder loses a card at random. Then all take their cards
back, and whoever laid the last one starts.
"""

game("Corgi Butt", language = 1, seats = (2, 8), help = "bet on how many faces you can flip without a butt; a cat steals the bet")

BONES = rule("bones", 15, 1, 1000, help = "bones that win the game")
FACES = rule("faces", 3, 0, 12, help = "face cards per seat")
BUTTS = rule("butts", 1, 0, 12, help = "butt cards per seat")
CATS = rule("cats", 1, 0, 12, help = "cat cards per seat")

hand = zone("hand", seen_by = OWNER)
pile = zone("pile", seen_by = OWNER, stack = True)
flipped = zone("flipped", seen_by = EVERYONE)
box = zone("box", seen_by = NOBODY, shared = True)
table = shared(holder = None, bet = 0, found = 0, failed = False, own_pile_next = False)

# What each card does when it is turned over. owner is the seat whose pile it lay on.
def face(owner):
    table.found += 1

def butt(owner):
    table.failed = True

def cat(owner):
    if owner == table.holder:
        table.own_pile_next = True
    else:
        say("{} takes over the bet from {}.", owner, table.holder, seconds = 3)
        table.holder = owner

FACE = card("face", copies = FACES, on_flip = face, help = "counts toward the bet.")
BUTT = card("butt", copies = BUTTS, on_flip = butt, help = "fails the bet.")
CAT = card("cat", copies = CATS, on_flip = cat, help = "hands the bet to its owner. Under your own, you must flip the next card.")

if len(DECK) == 0:
    fail("every seat needs at least one card")

def doomed(p, bet):
    """A bet is a bluff if the bettor's own butt is sure to fail it."""
    first = None
    for c in pile[p]:
        if c != CAT:
            first = c
    return first == BUTT

PLACE = move("place CARD", says = "{seat} lays down a {value}.", seconds = 3)
BET = move("bet NUMBER", says = "{seat} bets on {value} face(s).", seconds = 5, bluff = doomed)
PASS = move("pass", says = "{seat} passes.", seconds = 2)
FLIP = move("flip SEAT", says = "{seat} flips {value}'s top card.", seconds = 3)
DISCARD = move("discard CARD", says = "{seat} loses a {value}.", seconds = 8)

BETS = metric("bets", help = "bets that were played out, one a round")
BET_SIZE = metric("bet_size", per = BETS, help = "size of the highest bet of a round")
SUCCESS = metric("bet_success", per = BETS, share = True, help = "share of rounds in which the bet succeeds")

def placing(p):
    """Cards go down until somebody bets. Returns who laid the last one, and how many lie there."""
    last, laid = p, 0
    while True:
        said = choose(p, PLACE(hand[p], to = pile[p]), BET(range(1, laid + 1)) if pile[p] else None)
        if said != PLACE:
            table.holder, table.bet = p, said
            return last, laid
        last, laid = p, laid + 1
        p = left(p)

def raising(most):
    p = left(table.holder)
    while table.bet < most and p != table.holder:
        said = choose(p, PASS, BET(range(table.bet + 1, most + 1)))
        if said != PASS:
            table.holder, table.bet = p, said
        p = left(p)

def flipping():
    """Returns whether the bet is made."""
    table.own_pile_next = True
    while table.found < table.bet and not table.failed:
        if table.own_pile_next and pile[table.holder]:
            piles = [table.holder]
        else:
            piles = [p for p in seats() if pile[p]]
        if not piles:
            return False
        owner = choose(table.holder, FLIP(piles))
        table.own_pile_next = False
        draw(pile[owner], flipped[owner]).on_flip(owner)
    return not table.failed

def succeed(p):
    say("{} makes the bet of {}.", p, table.bet, seconds = 5)
    score[p] += table.bet
    if score[p] >= BONES:
        win(p, "bones")

def lose_a_card(p):
    draw(hand[p], box, DISCARD)
    settle_bluffs(caught = p)
    if not hand[p]:
        out(p)
        if len(seats()) == 1:
            win(seats(), "last-standing")

def play():
    for p in seats():
        add(hand[p], DECK)
    starter = seat(1)
    while True:
        new_round(starter)
        table.holder, table.bet, table.found, table.failed = None, 0, 0, False
        starter, laid = placing(starter)
        raising(laid)
        made = flipping()
        for p in seats():
            move_all(pile[p], hand[p])
            move_all(flipped[p], hand[p])
        measure(BETS)
        measure(BET_SIZE, table.bet)
        if made:
            measure(SUCCESS)
            succeed(table.holder)
        else:
            lose_a_card(table.holder)
        if starter not in seats():
            starter = left(starter)
