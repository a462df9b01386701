"""
A bettor must show their card after a fold, and a low one then pays a fine. So a bluff never pays.
"""

game("Lie Detector", language = 1, seats = (2, 2))

FINE = rule("fine", 4, 0, 4)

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
            if FINE > 0 and show(hand[p])[0] <= 3:
                score[q] += FINE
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
