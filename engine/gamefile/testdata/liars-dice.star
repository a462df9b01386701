"""Liar's Dice with one die each."""

game("Liar's Dice", language = 1, seats = 2, payoff = "score")

WILD = rule("wild", True, help = "whether sixes count as any face")
BIDS = [card("%d-%d" % (n, face) + "s", number = n, face = face) for n in [1, 2] for face in range(1, 7)]
cup = zone("cup", seen_by = OWNER)
BID, LIAR = move("bid CARD"), move("liar")

def play():
    for p in seats():
        roll(cup[p])
    p, last = seat(1), None
    while True:
        said = choose(p, BID([b for b in BIDS if not last or b > last]), LIAR if last else None)
        if said == LIAR:
            break
        p, last = left(p), said
    found = announce(len([q for q in seats() if top(cup[q]) == last.face or WILD and top(cup[q]) == 6]))
    loser = p if found >= last.number else left(p)
    score[loser], score[left(loser)] = -1, 1
    finish()
