"""Kuhn poker, with one card more than there are seats."""

game("Kuhn", language = 1, seats = (2, 3), payoff = "score")

deck = zone("deck", seen_by = NOBODY, shared = True)
hand = zone("hand", seen_by = OWNER)
PASS, BET = move("pass"), move("bet")

def play():
    add(deck, range(SEATS + 1))
    for p in seats():
        draw(deck, hand[p])
    bettors = []
    for p in seats():
        if choose(p, PASS, BET) == BET:
            bettors = [p] + [q for q in seats(p)[1:] if choose(q, PASS, BET) == BET]
            break
    best = max(bettors or seats(), key = lambda p: announce(top(hand[p])))
    for p in seats():
        paid = 2 if p in bettors else 1
        score[p] -= paid
        score[best] += paid
    finish()
