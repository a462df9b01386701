"""
Win {GOAL} token(s) of affection. You win one by being the last player in a round, or by holding the highest card
when the deck runs out.

Everybody holds one card. One is put away unseen, and with two players three more lie face up. On your turn, draw a
card and play one of your two. A card that names a player must name one who is not protected; if there is none, it
does nothing, but a Prince then names yourself. Whoever is put out shows their card.

Of equal cards at the end, the higher sum of played cards wins, and if that is equal too, both win a token. The winner
of a round starts the next.
"""

# The 16-card game of 2012, by Seiji Kanai. It departs from that rulebook only where two win a round together: the
# one who sits first, from seat 1 on, starts the next. Two who reach the goal together share the win.
game("Love Letter", language = 1, seats = (2, 4), help = "hold the highest card, or guess and outrank the others out of the round")

TOKENS = rule("tokens", 0, 0, 20, help = "tokens that win the game; 0 for the rulebook's 7, 5 or 4 at 2, 3 or 4 seats")
GUARDS = rule("guards", 5, 0, 10, help = "Guards in the deck")
GOAL = TOKENS or {2: 7, 3: 5, 4: 4}[SEATS]

deck = zone("deck", seen_by = NOBODY, shared = True)
reserve = zone("reserve", seen_by = NOBODY, shared = True)
face_up = zone("open_cards", seen_by = EVERYONE, shared = True)
hand = zone("hand", seen_by = OWNER)
played = zone("played", seen_by = EVERYONE)
protected = per_seat("protected", False)

PLAY = move("play CARD", says = "{seat} plays the {value}.", seconds = 5)
TARGET = move("target SEAT", says = "{seat} names {value}.", seconds = 2)
GUESS = move("guess CARD", says = "{seat} guesses the {value}.", seconds = 3)

def rank(p):
    return top(hand[p]).rank

def discard(p):
    c = announce(top(hand[p]))
    move_card(c, hand[p], played[p])
    return c

def put_out(p):
    discard(p)
    sit_out(p)

def rival(me):
    """Lets a player name another, and returns None if all are protected."""
    rivals = [p for p in seats() if p != me and not protected[p]]
    return choose(me, TARGET(rivals)) if rivals else None

def guard(me):
    p = rival(me)
    if p:
        guess = choose(me, GUESS([c for c in CARDS if c != GUARD]))
        if announce(guess in hand[p]):
            put_out(p)
        else:
            say("The guess is wrong.")

def priest(me):
    p = rival(me)
    if p:
        peek(me, hand[p])

def baron(me):
    p = rival(me)
    if p:
        peek(me, hand[p])
        peek(p, hand[me])
        if announce(rank(me) == rank(p)):
            say("The cards are equal.")
        else:
            put_out(p if announce(rank(me) > rank(p)) else me)

def handmaid(me):
    protected[me] = True

def prince(me):
    p = choose(me, TARGET([p for p in seats() if not protected[p]]))
    if discard(p) == PRINCESS:
        sit_out(p)
    else:
        draw(deck if deck else reserve, hand[p])

def king(me):
    p = rival(me)
    if p:
        swap(hand[me], hand[p])
        say("{} and {} trade hands.", me, p, seconds = 2)

def countess(me):
    pass

GUARD = card("Guard", rank = 1, copies = GUARDS, effect = guard, help = "1. Guess a player's card, but not Guard. If you are right, they are out.")
PRIEST = card("Priest", rank = 2, copies = 2, effect = priest, help = "2. Look at a player's card.")
BARON = card("Baron", rank = 3, copies = 2, effect = baron, help = "3. Compare cards with a player in secret. The lower is out.")
HANDMAID = card("Handmaid", rank = 4, copies = 2, effect = handmaid, help = "4. You are protected until your next turn.")
PRINCE = card("Prince", rank = 5, copies = 2, effect = prince, help = "5. A player, who may be you, discards their card and draws another.")
KING = card("King", rank = 6, effect = king, help = "6. Trade cards with a player.")
COUNTESS = card("Countess", rank = 7, effect = countess, help = "7. You must play her if your other card is the King or a Prince.")
PRINCESS = card("Princess", rank = 8, effect = put_out, help = "8. If you play or discard her, you are out.")

def playable(me, c):
    return not (c in (KING, PRINCE) and COUNTESS in hand[me])

def deal(starter):
    clear()
    new_round(starter)
    add(deck, DECK)
    draw(deck, reserve)
    if SEATS == 2:
        draw(deck, face_up, count = 3)
    for p in seats(starter):
        protected[p] = False
        draw(deck, hand[p])

def round_winners():
    if len(seats()) == 1:
        return seats()
    strength = {p: (show(hand[p])[0].rank, sum([c.rank for c in played[p]])) for p in seats()}
    return [p for p in seats() if strength[p] == max(strength.values())]

def play():
    me = seat(1)
    while True:
        deal(me)
        while deck and len(seats()) > 1:
            protected[me] = False
            draw(deck, hand[me])
            choose(me, PLAY(hand[me], to = played[me], allow = playable)).effect(me)
            me = left(me)
        winners = round_winners()
        for p in winners:
            say("{} wins the round.", p, seconds = 10)
            score[p] += 1
        if any([score[p] >= GOAL for p in winners]):
            win([p for p in winners if score[p] >= GOAL], "tokens")
        me = winners[0]
