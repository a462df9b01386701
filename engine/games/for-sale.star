"""
Buy properties, numbered 1 to 30, and sell them for cheques, worth 0 to 15. Everybody starts with {COINS} coins. The
most in cheques and coins together wins, and of equal sums the one with more coins.

Buying: as many properties as players are turned up. In turn, bid more than the last bid, or pass. If you pass, you take
the lowest property left, and get half your bid back, rounded down. The last bidder pays in full, takes the highest, and
starts the next round.

Selling: as many cheques as players are turned up. All choose one of their properties in secret, and show them together.
The highest property takes the highest cheque, and so on down.
"""

# By Stefan Dorra, in the edition with 30 properties, where three players leave out six cards of each deck and four leave
# out two. A coin stands for $1,000. Coins lie open here, since anybody who counts along knows them.
game("For Sale", language = 1, seats = (3, 6), help = "bid for properties, and then sell them with sealed choices")

COINS = rule("coins", 0, 0, 40, help = "coins at the start; 0 for the rulebook's 18, or 14 at 5 and 6 seats") or (18 if SEATS < 5 else 14)
REFUND = rule("refund", "down", choices = ["down", "up", "none"], help = "how half of a bid is rounded when it comes back")
ROUNDS = {3: 8, 4: 7, 5: 6, 6: 5}[SEATS]

deck = zone("deck", seen_by = NOBODY, shared = True)
market = zone("market", seen_by = EVERYONE, shared = True)
hand = zone("hand", seen_by = OWNER)
sealed = zone("sealed", seen_by = OWNER)
sold = zone("sold", seen_by = EVERYONE, shared = True)
cheques = zone("cheques", seen_by = EVERYONE)
coins = per_seat("coins", COINS)
bid = per_seat("bid")

BID = move("bid NUMBER", says = "{seat} bids {value}.")
PASS = move("pass", says = "{seat} passes.")
SELL = move("sell CARD", says = "{seat} puts up a {value}.", seconds = 2)

PRICE = metric("top_bids", help = "coins paid in a game by the last bidders")

def buy(p, paid):
    move_card(min(market), market, hand[p])
    coins[p] -= paid
    bid[p] = 0

def auction(p):
    """Returns the last bidder."""
    while len(seats()) > 1:
        said = choose(p, PASS, BID(range(max([bid[q] for q in seats()]) + 1, coins[p] + 1)))
        if said == PASS:
            buy(p, bid[p] - {"down": bid[p] // 2, "up": (bid[p] + 1) // 2, "none": 0}[REFUND])
            sit_out(p)
        else:
            bid[p] = said
        p = left(p)
    measure(PRICE, bid[p])
    buy(p, bid[p])
    return p

def sale():
    for p in seats():
        choose(p, SELL(hand[p], to = sealed[p]))
    for p in sorted(seats(), key = lambda p: show(sealed[p])):
        cheque = min(market)
        move_card(cheque, market, cheques[p])
        move_all(sealed[p], sold)
        score[p] += cheque

def play():
    add(deck, range(1, 31))
    starter = seat(1)
    for _ in range(ROUNDS):
        new_round(starter)
        draw(deck, market, count = SEATS)
        starter = auction(starter)
    clear(deck)
    add(deck, ([0] + range(2, 16)) * 2)
    for p in EVERYONE:
        score[p] = coins[p]
    for _ in range(ROUNDS):
        new_round()
        draw(deck, market, count = SEATS)
        sale()
    most = max([coins[p] for p in leaders()])
    win([p for p in leaders() if coins[p] == most], "richest")
