"""Leduc poker, as OpenSpiel defines it."""

game("Leduc", language = 1, seats = 2, payoff = "score")

[card(name + suit, rank = rank) for rank, name in enumerate(["J", "Q", "K"]) for suit in ["s", "h"]]
deck = zone("deck", seen_by = NOBODY, shared = True)
board = zone("board", seen_by = EVERYONE, shared = True)
hand = zone("hand", seen_by = OWNER)
paid = per_seat("paid", 1)
FOLD, CALL, RAISE = move("fold"), move("call"), move("raise")

def take_pot(p):
    score[p], score[left(p)] = paid[left(p)], -paid[left(p)]
    win(p)

def betting(size):
    p, raises, turns, owed = seat(1), 0, 0, 0
    while turns < 2 or owed > 0:
        said = choose(p, FOLD if owed > 0 else None, CALL, RAISE if raises < 2 else None)
        if said == FOLD:
            take_pot(left(p))
        paid[p] += owed
        owed = 0
        if said == RAISE:
            paid[p] += size
            raises, owed = raises + 1, size
        p, turns = left(p), turns + 1

def strength(p):
    rank = show(hand[p])[0].rank
    return rank + 10 if rank == top(board).rank else rank

def play():
    add(deck, DECK)
    for p in seats():
        draw(deck, hand[p])
    betting(2)
    draw(deck, board)
    betting(4)
    lead = strength(seat(1)) - strength(seat(2))
    if lead != 0:
        take_pot(seat(1) if lead > 0 else seat(2))
    finish()
