"""Skull, to hold a file's inputs for a network against those that were made by hand."""

game("Skull", language = 1, seats = (2, 8))

hand = zone("hand", seen_by = OWNER)
pile = zone("pile", seen_by = OWNER, stack = True)
flipped = zone("flipped", seen_by = EVERYONE)
box = zone("box", seen_by = NOBODY, shared = True)
passed = per_seat("passed", False)
table = shared(holder = None, bet = 0, found = 0)
FACE, BUTT = card("face", copies = 3), card("butt")

PLACE = move("place CARD")
BET = move("bet NUMBER", bluff = lambda p, bet: BUTT in pile[p][-bet:])
PASS, FLIP, DISCARD = move("pass"), move("flip SEAT"), move("discard CARD")

def bidding(p):
    laid = 0
    while not table.holder:
        said = choose(p, PLACE(hand[p], to = pile[p]), BET(range(1, laid + 1)) if pile[p] else None)
        if said == PLACE:
            laid += 1
        else:
            table.holder, table.bet = p, said
        p = left(p)
    while table.bet < laid and p != table.holder:
        if not passed[p]:
            said = choose(p, PASS, BET(range(table.bet + 1, laid + 1)))
            if said == PASS:
                passed[p] = True
            else:
                table.holder, table.bet = p, said
        p = left(p)

def flipping(p):
    """Returns whose butt was met, or None."""
    while table.found < table.bet:
        owner = choose(p, FLIP([p] if pile[p] else [q for q in seats() if pile[q]]))
        if draw(pile[owner], flipped[owner]) == BUTT:
            return owner
        table.found += 1

def play():
    for p in seats():
        add(hand[p], DECK)
    p = seat(1)
    while len(seats()) > 1:
        new_round(p)
        table.holder, table.bet, table.found = None, 0, 0
        bidding(p)
        p = table.holder
        owner = flipping(p)
        for q in seats():
            passed[q] = False
            move_all(pile[q], hand[q])
            move_all(flipped[q], hand[q])
        if not owner:
            score[p] += 1
            if score[p] == 2:
                win(p)
        elif owner == p:
            choose(p, DISCARD(hand[p], to = box))
        else:
            draw(hand[p], box, DISCARD)
        if not hand[p]:
            out(p)
            p = left(p) if owner == p else owner
    win(seats())
