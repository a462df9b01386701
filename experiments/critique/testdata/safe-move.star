"""
In place of a duel, the first to speak may take a toll, which is as much as a duel could give.
"""

game("Toll", language = 1, seats = (2, 2))

TOLL = rule("toll", True)

deck = zone("deck", seen_by = NOBODY, shared = True)
hand = zone("hand", seen_by = OWNER)

BET = move("bet", bluff = lambda p: top(hand[p]) <= 3)
CHECK = move("check")
CALL = move("call")
FOLD = move("fold")
TAKE = move("take")

def duel(p, q):
    new_round(p)
    clear()
    add(deck, range(1, 9))
    draw(deck, hand[p])
    draw(deck, hand[q])
    stake = 1
    said = choose(p, CHECK, BET, TAKE if TOLL else None)
    if said == TAKE:
        score[p] += 3
        return
    if said == BET:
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
