"""Two players exchange sealed offers of money, and all are told only which was higher."""

game("Traders", language = 1, seats = (3, 5))

TRADES = rule("trades", 12, 1, 100)
purse = zone("purse", seen_by = OWNER)
offer = zone("offer", seen_by = OWNER)
TRADE, PAY, STOP = move("trade SEAT"), move("pay CARD"), move("stop")

def play():
    for p in seats():
        add(purse[p], [0, 0, 10, 10, 10, 50, 100])
    p = seat(1)
    for _ in range(TRADES):
        q = choose(p, TRADE(seats(p)[1:]))
        for trader in [p, q]:
            while choose(trader, STOP, PAY(purse[trader], to = offer[trader])) != STOP:
                pass
        score[p if announce(sum(offer[p]) > sum(offer[q])) else q] += 1
        move_all(offer[p], purse[q])
        move_all(offer[q], purse[p])
        p = left(p)
    finish()
