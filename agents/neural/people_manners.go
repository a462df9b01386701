package neural

import (
	"github.com/bluffsim/bluffsim/engine"
	"github.com/bluffsim/bluffsim/engine/claims"
	"github.com/bluffsim/bluffsim/engine/corgi"
	"github.com/bluffsim/bluffsim/engine/kuhhandel"
)

// A manner is how a move looks to a person, who does not think it through.
type manner struct {
	obvious, risk, bluff float64
	senseless            bool
}

// mannerOf judges a legal move. In any other game all moves look alike, and only
// sight tells people from the network.
func mannerOf(view engine.View, m engine.Move) manner {
	switch v := view.(type) {
	case *corgi.View:
		return corgiManner(v, m)
	case *kuhhandel.View:
		return kuhhandelManner(v, m)
	case *claims.View:
		return claimsManner(v, m)
	}
	return manner{}
}

func corgiManner(v *corgi.View, m engine.Move) manner {
	// Where a butt cannot be buried, as in Skull, laying it is the game's plainest idea.
	if m == corgi.Pass || m == corgi.Place(corgi.Face) && !v.Rules().WholePile {
		return manner{obvious: 1}
	}
	if v.Phase() > corgi.Bidding || m < corgi.Bet(1) {
		return manner{}
	}
	bet, own := int(m-corgi.Bet(0)), v.Own().Pile
	leap := bet - v.Bet()
	look := manner{obvious: float64(3-min(leap, 5)) / 2, risk: float64(min(max(bet-own.Cards().Count(corgi.Face), 0), 3)) / 3}
	if v.Rules().Doomed(own, bet) {
		// A bluff needs someone to raise it.
		look.bluff, look.senseless = 1, leap >= 3 || bet == v.OnTable()
	}
	return look
}

func kuhhandelManner(v *kuhhandel.View, m engine.Move) manner {
	cash := v.Money().Total()
	share := func(amount int) float64 { return float64(amount) / float64(max(cash, 10)) }
	switch {
	case m == kuhhandel.Auction || m == kuhhandel.Pass || m == kuhhandel.Sell || m == kuhhandel.Accept:
		return manner{obvious: 1}
	case m == kuhhandel.Buy:
		return manner{risk: share(v.TopBid())}
	case v.Phase() == kuhhandel.Choosing:
		return manner{risk: 0.5}
	case v.Phase() == kuhhandel.Bidding:
		bid := int(m - kuhhandel.Bid(0))
		return manner{obvious: float64(v.TopBid()+10) / float64(bid), risk: share(bid), senseless: bid > cash}
	case v.Phase() == kuhhandel.Answering:
		return manner{risk: share(kuhhandel.Money(m - kuhhandel.Counter(0)).Total())}
	}
	cards := kuhhandel.Money(m - kuhhandel.Offer(0))
	return manner{risk: share(cards.Total()), bluff: float64(min(cards.Count(kuhhandel.Zero), 1))}
}

func claimsManner(v *claims.View, m engine.Move) manner {
	switch m {
	case claims.Challenge:
		return manner{risk: 1}
	case claims.Accept, claims.Claim(v.Top()):
		return manner{obvious: 1}
	}
	return manner{bluff: 1, senseless: v.Shown(claims.Animal(m-claims.Claim(0))) == claims.Copies}
}
