"""
The duels go on until somebody has reached a goal, which is too far.
"""

game("Long Road", language = 1, seats = (2, 2), move_limit = 30)

GOAL = rule("goal", True)

deck = zone("deck", seen_by = NOBODY, shared = True)
hand = zone("hand", seen_by = OWNER)

BET = move("bet", bluff = lambda p: top(hand[p]) <= 3)
CHECK = move("check")
CALL = move("call")
FOLD = move("fold")

def duel(p, q):
    new_round(p)
    clear()
    add(deck, range(1, 9))
    draw(deck, hand[p])
    draw(deck, hand[q])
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
    while GOAL and max([score[p] for p in seats()]) < 30:
        duel(seat(1), seat(2))
        duel(seat(2), seat(1))
    finish()
