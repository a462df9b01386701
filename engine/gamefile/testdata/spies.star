"""Only a spy can spoil a mission, and the cards of a mission are mixed before they are shown."""

game("Spies", language = 1, seats = (4, 8))

SPY, LOYAL = card("spy", copies = (SEATS + 1) // 3), card("loyal", copies = SEATS - (SEATS + 1) // 3)
deck = zone("deck", seen_by = NOBODY, shared = True)
role = zone("role", seen_by = OWNER)
mission = zone("mission", seen_by = NOBODY, shared = True)
SEND, SPOIL = move("send SEAT"), move("spoil NUMBER")

def play():
    add(deck, DECK)
    for p in seats():
        draw(deck, role[p])
    for p in seats():
        tell(p, max([q for q in seats() if SPY in role[q]]) if SPY in role[p] else None, says = "The chief spy is {}.")
    spoiled = 0
    for _ in range(8):
        free = seats()
        for _ in range(3):
            p = choose(CHANCE, SEND(free))
            free.remove(p)
            choose(p, SPOIL([0, 1], to = mission, allow = lambda p, n: n == 0 or SPY in role[p]))
        spoiled += 1 in show(mission)
        clear(mission)
    win([p for p in seats() if announce(SPY in role[p]) == (spoiled > 3)])
