"""
Everybody has {dice} dice under a cup. Be the last with any.

All roll in secret. In turn, bid on how many dice at the whole table show a face, or call "dudo" on the last bid. Ones
are wild, and a round cannot open on them. A bid must name more dice, or as many of a higher face. To go to ones you
may halve the number, rounding up. To leave them you must double it and add one.

After a call all lift their cups. If there are as many as were bid, the caller loses a die, and otherwise the bidder
does. Whoever lost it starts the next round.

Palifico: when a player first comes down to one die, and more than two are left, ones are not wild in the next round.
Its first bid may name any face, which then only a player with one die may change.
"""

# The boxed game's rules, without the optional call "calza". Seat 1 starts, where the box has the players roll for it.
# A bid is two moves: "bid 3", and then "of 5". Nobody may bid more dice than there are. In a palifico round a player
# with one die may change the face to any other when raising the number, or to a higher one when not.
game("Perudo", language = 1, seats = (2, 6), help = "bid on the dice under all the cups, or call the last bid")

DICE = rule("dice", 5, 1, 8, help = "dice for each player")
PALIFICO = rule("palifico", True, help = "whether a player's last die brings a round with no wild ones")

cup = zone("cup", seen_by = OWNER)
dice = per_seat("dice", DICE)
table = shared(bidder = None, number = 0, face = 0, palifico = False)

def matching(p, face):
    return count(cup[p], face) + (count(cup[p], 1) if face != 1 and not table.palifico else 0)

BID = move("bid NUMBER", says = "{seat} bids {value} ...", seconds = 5)
OF = move("of NUMBER", says = "... of the face {value}.", seconds = 1, bluff = lambda p, face: matching(p, face) == 0)
DUDO = move("dudo", says = "{seat} calls dudo.", seconds = 5)

CALLS = metric("calls", help = "calls in a game")
MADE = metric("bet_success", per = CALLS, share = True, help = "share of called bids that hold")

def least(p, face, number, old):
    """The fewest dice that p may bid of a face, after a bid of number dice of the face old. None if p may not."""
    if number == 0:
        return 1 if face != 1 or table.palifico else None
    if table.palifico:
        if face != old and dice[p] > 1:
            return None
    elif face == 1 and old != 1:
        return (number + 1) // 2
    elif old == 1 and face != 1:
        return 2 * number + 1
    return number if face > old else number + 1

def bidding(p):
    """Returns who calls."""
    in_play = sum([dice[q] for q in seats()])
    while True:
        fewest = [least(p, face, table.number, table.face) or in_play + 1 for face in range(1, 7)]
        said = choose(p, DUDO if table.bidder else None, BID(range(min(fewest), in_play + 1)))
        if said == DUDO:
            return p
        table.face = choose(p, OF([face for face in range(1, 7) if fewest[face - 1] <= said]))
        table.bidder, table.number = p, said
        p = left(p)

def lift_cups():
    """Returns how many dice count for the bid."""
    found = 0
    for p in seats():
        for die in show(cup[p]):
            if die == table.face or die == 1 and not table.palifico:
                found += 1
    say("There are {}, for a bid of {}.", found, table.number, seconds = 10)
    return found

def play():
    p = seat(1)
    while len(seats()) > 1:
        new_round(p)
        clear()
        table.bidder, table.number, table.face = None, 0, 0
        for q in seats():
            roll(cup[q], count = dice[q])
        caller = bidding(p)
        held = lift_cups() >= table.number
        measure(CALLS)
        measure(MADE, held)
        p = caller if held else table.bidder
        settle_bluffs(caught = p)
        dice[p] -= 1
        say("{} loses a die.", p)
        table.palifico = PALIFICO and dice[p] == 1 and len(seats()) > 2
        if table.palifico:
            say("The next round is palifico.")
        if dice[p] == 0:
            out(p)
            p = left(p)
    win(seats(), "last-standing")
