"""
Before the duels each picks a weapon in secret, and the better one scores 3. But the twig beats nothing.
"""

game("Weapons", language = 1, seats = (2, 2))

TWIG_WINS = rule("twig_wins", False)

SWORD = card("sword")
SHIELD = card("shield")
TWIG = card("twig")
BEATS = {SHIELD: [SWORD], SWORD: [TWIG], TWIG: [SHIELD]} if TWIG_WINS else {SHIELD: [TWIG], SWORD: [TWIG], TWIG: []}
weapon = zone("weapon", seen_by = OWNER)

deck = zone("deck", seen_by = NOBODY, shared = True)
hand = zone("hand", seen_by = OWNER)

BET = move("bet", bluff = lambda p: top(hand[p]) <= 3)
CHECK = move("check")
CALL = move("call")
FOLD = move("fold")
WIELD = move("wield CARD")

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
    for p in seats():
        choose(p, WIELD(CARDS, to = weapon[p]))
    shown = {p: show(weapon[p])[0] for p in seats()}
    for p in seats():
        if shown[left(p)] in BEATS[shown[p]]:
            score[p] += 3
    for p in EVERYONE * 2:
        duel(p, left(p))
    finish()
