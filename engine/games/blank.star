"""
Everybody holds one card from 1 to {highest}, and sees only their own. In turn, stay or fold. Of those who stay, the
highest card scores a point, and each of the others loses one. The first to {goal} point(s) wins.
"""

# The text above is the rules in words, which the players get to read. Lines with a # are only for you.
game("My Game", language = 1, seats = (2, 6))

# Rules are what you may want to vary: the name, the default, the least and the most.
GOAL = rule("goal", 3, 1, 20, help = "points that win the game")
HIGHEST = rule("highest", 10, 6, 30, help = "the highest card")

# Cards lie in zones, and only there can anything be secret.
deck = zone("deck", seen_by = NOBODY, shared = True)
hand = zone("hand", seen_by = OWNER)

# What a player can do, and how long it takes at a table.
STAY = move("stay", says = "{seat} stays.", seconds = 4, bluff = lambda p: top(hand[p]) <= HIGHEST // 2)
FOLD = move("fold", says = "{seat} folds.", seconds = 3)

def deal():
    clear()
    add(deck, range(1, HIGHEST + 1))
    for p in seats():
        draw(deck, hand[p])

def showdown():
    cards = {p: show(hand[p])[0] for p in seats()}
    for p in seats():
        if cards[p] == max(cards.values()):
            score[p] += 1
        else:
            score[p] = max(score[p] - 1, 0)

# play() is one whole game.
def play():
    starter = seat(1)
    while max([score[p] for p in EVERYONE]) < GOAL:
        new_round(starter)
        deal()
        order = seats(starter)
        starter = left(starter)
        for p in order:
            if len(seats()) > 1 and choose(p, STAY, FOLD) == FOLD:
                sit_out(p)
        showdown()
    finish("points")
