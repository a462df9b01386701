"""
Everybody has two cards face down, their influence, and {coins} coin(s). Be the last with any influence.

On your turn take one action. With {must_coup} coins you must launch a coup.

- income: take 1 coin.
- foreign aid: take 2 coins, unless a Duke blocks it.
- coup: pay {coup_cost} coins, and a player loses an influence.
- tax, assassinate, steal or exchange, as the card for it says.

You may claim any card, to act or to block, whether you hold it or not. Any other player may challenge the claim. If
you show the card, the challenger loses an influence, and you shuffle the card into the court and draw another. If you
do not, you lose an influence, and the action or block fails. A lost influence lies face up, and you choose which.
"""

# The base game of 2012, by Rikki Tahta, with its rule that at two seats the starter has one coin less. At a table
# anybody may call out at once; here the others are asked in turn, from the claimant's left. Whoever is challenged and
# holds the card always shows it. Coins never run out. The optional draft for two players is left out.
game("Coup", language = 1, seats = (2, 6), help = "claim the powers of cards that you may not hold, and be the last with influence")

COINS = rule("coins", 2, 0, 10, help = "coins at the start")
COUP_COST = rule("coup_cost", 7, 1, 20, help = "coins that a coup costs")
MUST_COUP = max(rule("must_coup", 10, 1, 30, help = "coins with which a player must launch a coup"), COUP_COST)
KILL_COST = rule("assassin_cost", 3, 0, 20, help = "coins that an assassination costs")
COPIES = rule("copies", 3, 3, 6, help = "copies of each card")

DUKE = card("Duke", copies = COPIES, help = "Tax: take 3 coins. Blocks foreign aid.")
ASSASSIN = card("Assassin", copies = COPIES, help = "Assassinate: pay {assassin_cost} coins, and a player loses an influence.")
CAPTAIN = card("Captain", copies = COPIES, help = "Steal: take 2 coins from a player. Blocks stealing.")
AMBASSADOR = card("Ambassador", copies = COPIES, help = "Exchange: draw 2 cards, and put any 2 back. Blocks stealing.")
CONTESSA = card("Contessa", copies = COPIES, help = "Blocks an assassination. The coins stay spent.")

court = zone("court", seen_by = NOBODY, shared = True)
hand = zone("hand", seen_by = OWNER)
lost = zone("lost", seen_by = EVERYONE)
coins = per_seat("coins", COINS)
table = shared(actor = None, action = None, target = None, claim = None)

INCOME = move("income", says = "{seat} takes 1 coin.")
AID = move("foreign aid", says = "{seat} asks for foreign aid.")
COUP = move("coup SEAT", says = "{seat} launches a coup against {value}.", seconds = 6)
TAX = move("tax", says = "{seat} claims the Duke, to take 3 coins.", bluff = lambda p: DUKE not in hand[p])
KILL = move("assassinate SEAT", says = "{seat} claims the Assassin, against {value}.", seconds = 6, bluff = lambda p, q: ASSASSIN not in hand[p])
STEAL = move("steal SEAT", says = "{seat} claims the Captain, to steal from {value}.", seconds = 6, bluff = lambda p, q: CAPTAIN not in hand[p])
EXCHANGE = move("exchange", says = "{seat} claims the Ambassador, to exchange cards.", bluff = lambda p: AMBASSADOR not in hand[p])
BLOCK = move("block CARD", says = "{seat} claims the {value}, to block.", bluff = lambda p, c: c not in hand[p])
CHALLENGE = move("challenge", says = "{seat} challenges.")
PASS = move("pass", says = "{seat} lets it go.", seconds = 1)
LOSE = move("lose CARD", says = "{seat} loses an influence: the {value}.")
RETURN = move("return CARD", says = "{seat} puts a {value} back.", seconds = 5)

CHALLENGES = metric("challenges", help = "challenges in a game")
CAUGHT = metric("caught", per = CHALLENGES, share = True, help = "share of challenges that catch a bluff")

NEEDS = {TAX: DUKE, KILL: ASSASSIN, STEAL: CAPTAIN, EXCHANGE: AMBASSADOR}
BLOCKED_BY = {AID: [DUKE], KILL: [CONTESSA], STEAL: [CAPTAIN, AMBASSADOR]}

def others(p):
    return [q for q in seats(p) if q != p]

def lose_influence(p):
    if hand[p]:
        choose(p, LOSE(hand[p], to = lost[p]))
    if not hand[p]:
        out(p)
    if len(seats()) == 1:
        win(seats(), "last-standing")

def stands(p, character):
    """Lets the others challenge a claim, and returns whether it stands."""
    table.claim = character
    for q in others(p):
        if choose(q, PASS, CHALLENGE) == CHALLENGE:
            honest = announce(character in hand[p])
            measure(CHALLENGES)
            measure(CAUGHT, not honest)
            settle_bluffs(caught = None if honest else p)
            if honest:
                say("{} shows the {}.", p, character, seconds = 8)
                move_card(character, hand[p], court)
                draw(court, hand[p])
            else:
                say("{} has no {}.", p, character)
            lose_influence(q if honest else p)
            return honest
    settle_bluffs()
    return True

def blocked(p, action, target):
    """Anybody may block foreign aid, and only its target any other action."""
    if action in BLOCKED_BY:
        for q in others(p):
            if target == None or q == target:
                character = choose(q, PASS, BLOCK(BLOCKED_BY[action]))
                if character != PASS:
                    return stands(q, character)
    return False

def pick_action(p):
    rivals = others(p)
    if coins[p] >= MUST_COUP:
        return decide(p, COUP(rivals))
    return decide(
        p,
        [INCOME, AID, TAX, EXCHANGE, STEAL(rivals)],
        KILL(rivals) if coins[p] >= KILL_COST else None,
        COUP(rivals) if coins[p] >= COUP_COST else None,
    )

def turn(p):
    table.actor, table.action, table.target, table.claim = p, None, None, None
    action, target = pick_action(p)
    table.action, table.target = action, target
    if action in NEEDS and not stands(p, NEEDS[action]):
        return
    coins[p] -= {COUP: COUP_COST, KILL: KILL_COST}.get(action, 0)
    if blocked(p, action, target):
        return
    coins[p] += {INCOME: 1, AID: 2, TAX: 3}.get(action, 0)
    if action == STEAL:
        taken = min(coins[target], 2)
        coins[p] += taken
        coins[target] -= taken
        say("{} takes {} coin(s) from {}.", p, taken, target)
    elif action == EXCHANGE:
        draw(court, hand[p], count = 2)
        choose(p, RETURN(hand[p], to = court))
        choose(p, RETURN(hand[p], to = court))
    elif target:
        lose_influence(target)

def play():
    add(court, DECK)
    for p in seats():
        draw(court, hand[p], count = 2)
    p = seat(1)
    if SEATS == 2:
        coins[p] = max(COINS - 1, 0)
    while True:
        turn(p)
        p = left(p)
