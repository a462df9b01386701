"""No game at all: chance calls for every way in which a card can move or be learned of."""

game("Everything", language = 1, seats = (2, 3))

TURNS = rule("turns", 8, 1, 1000)
KINDS = rule("kinds", 3, 1, 9)
COPIES = rule("copies", 2, 1, 9)

deck = zone("deck", seen_by = NOBODY, shared = True)
stack = zone("stack", seen_by = NOBODY, shared = True, stack = True)
shown = zone("shown", seen_by = EVERYONE, shared = True)
hand = zone("hand", seen_by = OWNER)
brow = zone("brow", seen_by = OTHERS)
cup = zone("cup", seen_by = OWNER)
DO, PUT, SEAL = move("do NUMBER"), move("put CARD"), move("seal NUMBER")

def highest_or_odd(p, c):
    return c == max(hand[p]) or c % 2 == 1

def step(p, what):
    q = left(p)
    if what == 0 and deck:
        draw(deck, hand[p])
    elif what == 1 and hand[p]:
        choose(p, PUT(hand[p], to = stack))
    elif what == 2 and hand[p]:
        choose(p, PUT(hand[p], to = hand[q], allow = highest_or_odd))
    elif what == 3 and stack:
        draw(stack, hand[p])
    elif what == 4 and hand[q]:
        draw(hand[q], brow[q])
    elif what == 5:
        swap(hand[p], hand[q])
    elif what == 6:
        move_all(stack, hand[p])
    elif what == 7:
        peek(p, stack, top = 1)
    elif what == 8:
        tell(p, sum(hand[q]))
    elif what == 9 and announce(1 in hand[p]):
        move_card(1, hand[p], shown)
    elif what == 10:
        announce(sum(hand[p]) + sum(cup[p]) > sum(brow[q]) + sum(stack))
    elif what == 11 and hand[p]:
        draw(hand[p], shown)
    elif what == 12:
        move_all(shown, deck)
        move_all(brow[p], deck)
    elif what == 13 and len(stack) < 4:
        shuffle(stack)
    elif what == 14:
        clear(cup[p])
        roll(cup[p], sides = 2)
    elif what == 15 and len(cup[p]) < 2:
        choose(p, SEAL([1, 2, 3], to = cup[p], allow = lambda p, n: n == 3 or n in hand[p]))
    elif what == 16 and deck:
        draw(deck, bottom(stack))
    elif what == 17:
        peek(p, hand[q])
    elif what == 18 and cup[p]:
        draw(cup[p], cup[q])

def play():
    add(deck, range(1, KINDS + 1) * COPIES)
    for p in seats():
        draw(deck, hand[p], count = len(deck) // SEATS)
    p = seat(1)
    for _ in range(TURNS):
        step(p, choose(CHANCE, DO(range(19))))
        p = left(p)
    finish()
