"""
The first to speak may change their card, but that gives the other too much.
"""

game("Redraw", language = 1, seats = (2, 2))

PRICE = rule("price", 6, 0, 6)

deck = zone("deck", seen_by = NOBODY, shared = True)
hand = zone("hand", seen_by = OWNER)

BET = move("bet", bluff = lambda p: top(hand[p]) <= 3)
CHECK = move("check")
CALL = move("call")
FOLD = move("fold")
REDRAW = move("redraw")
KEEP = move("keep")

def duel(p, q):
    new_round(p)
    clear()
    add(deck, range(1, 9))
    draw(deck, hand[p])
    draw(deck, hand[q])
    if choose(p, KEEP, REDRAW) == REDRAW:
        score[q] += PRICE
        clear(hand[p])
        draw(deck, hand[p])
    stake = 1
    if choose(p, CHECK, BET) == BET:
        if choose(q, FOLD, CALL) == FOLD:
            score[p] += 1
            return
        stake = 3
    if show(hand[p]) > show(hand[q]):
        score[p] += stake
    else:
        score[q] += stake

def play():
    for p in EVERYONE * 2:
        duel(p, left(p))
    finish()
