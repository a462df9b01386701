"""
At the end each names a side of a coin, and the last seat scores if they match. But it hears the first.
"""

game("Last Word", language = 1, seats = (2, 2))

PRIZE = rule("prize", 13, 0, 13)

deck = zone("deck", seen_by = NOBODY, shared = True)
hand = zone("hand", seen_by = OWNER)

BET = move("bet", bluff = lambda p: top(hand[p]) <= 3)
CHECK = move("check")
CALL = move("call")
FOLD = move("fold")
NAME = move("name NUMBER")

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
    if PRIZE > 0 and choose(seat(1), NAME([1, 2])) == choose(seat(2), NAME([1, 2])):
        score[seat(2)] += PRIZE
    finish()
