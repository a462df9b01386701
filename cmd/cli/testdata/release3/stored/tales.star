"""
Everybody has {lives} lives. In turn, draw a card from 1 to {highest} and claim that it is at least some number, higher
than the last claim. Instead of drawing you may doubt the last claim. Whoever was wrong loses a life, and starts the
next round. The last player with a life wins.
"""

game("Tall Tales", language = 1, seats = (2, 6))

LIVES = rule("lives", 3, 1, 10, help = "lives at the start")
HIGHEST = rule("highest", 10, 3, 20, help = "the highest card")

deck = zone("deck", seen_by = NOBODY, shared = True)
hand = zone("hand", seen_by = OWNER, stack = True)
lives = per_seat("lives", LIVES)
table = shared(claim = 0, claimant = None)

DRAW = move("draw", says = "{seat} believes it.", seconds = 3)
DOUBT = move("doubt", says = "{seat} doubts it.", seconds = 8)
CLAIM = move("claim NUMBER", says = "{seat} claims {value}.", seconds = 6, bluff = lambda p, n: top(hand[p]) < n)

def one_round(p):
    """Returns who was wrong."""
    while True:
        draw(deck, hand[p])
        table.claim = choose(p, CLAIM(range(table.claim + 1, HIGHEST + 1)))
        table.claimant, p = p, left(p)
        if choose(p, DRAW if table.claim < HIGHEST else None, DOUBT) == DOUBT:
            card = show(hand[table.claimant], top = 1)[0]
            return p if card >= table.claim else table.claimant

def play():
    p = seat(1)
    while len(seats()) > 1:
        new_round(p)
        clear()
        add(deck, range(1, HIGHEST + 1))
        table.claim, table.claimant = 0, None
        p = one_round(p)
        settle_bluffs(caught = p)
        say("{} loses a life.", p)
        lives[p] -= 1
        if lives[p] == 0:
            out(p)
            p = left(p)
    win(seats(), "last-standing")
