"""
Four duels, with one hidden card from 1 to 8 each. The higher card scores 1, or 3 after a bet that is called. A bet that
is not called scores 1. The other files in this folder each plant one fault in this game.
"""

game("Duel", language = 1, seats = (2, 2))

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
    finish()
