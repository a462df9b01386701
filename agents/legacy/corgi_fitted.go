package legacy

// corgiHabits imitate a solved strategy for two-seat Corgi Butt. They are frozen: the
// manual of the second release says how they were fitted.
var corgiHabits = habits{
	layButt + toStart: {0.51, []shift{
		{rivalButtInDoubt | rivalTwoCards, 0.8}, {rivalNoButtLikely | matchPoint, 0.35}, {rivalButtLikely | threeCards, 1.5},
		{rivalLastCard, 0.59}, {nearWin | rivalLastCard, 1.6},
	}},
	layButt + toFollow: {0.6, []shift{
		{rivalThreeCards, 1.8}, {buttLikely, 0.6}, {rivalButtInDoubt, 1.5}, {faceless, 3.5}, {rivalNearWin, 1.4},
		{rivalButtLikely | nearWin, 1.8}, {rivalLastCard, 1.6}, {buttLikely | fewerCards, 1.4},
		{rivalThreeCards | fewerCards, 0.58},
	}},
	layButt + onFace: {0.23, []shift{
		{catDown, 25}, {rivalThreeCards, 3.9}, {faceless | shorter, 28}, {moreCards | shorter, 2.1},
		{rivalLastCard, 4.5}, {buttLikely | low, 0.42}, {fewerCards | tall, 0.14}, {faceless, 0.4},
		{threeCards | faceless | shorter, 0.16},
	}},
	layButt + onButt: {0.43, nil},
	layButt + onCat: {3.6, []shift{
		{rivalThreeCards, 1.4}, {tall | shorter, 0.32}, {rivalButtLikely | low, 0.33}, {catDown, 1.3},
		{rivalTwoCards | low, 4.4}, {buttLikely, 0.72}, {fewerCards | tall, 2.7}, {rivalThreeCards | tall, 0.22},
		{rivalButtLikely | moreCards | low, 2.1},
	}},
	layButt + toLose: {0.18, nil},
	layCat + toStart: {0.56, []shift{
		{buttless, 0.07}, {rivalTwoCards, 2.9}, {rivalButtLikely | rivalThreeCards, 1.4},
		{rivalNoButtLikely | rivalTwoCards, 0.28}, {buttLikely, 0.67}, {buttLikely | threeCards, 1.5},
		{rivalNoButtLikely | matchPoint, 0.41}, {rivalLastCard | buttless, 3.8}, {rivalMatchPoint | buttless, 2.9},
	}},
	layCat + toFollow: {0.084, []shift{
		{rivalNearWin, 2.1}, {rivalButtInDoubt | buttless, 3.8}, {rivalButtLikely | fewerCards, 3.4},
		{fewerCards | buttless, 0.16}, {nearWin | rivalMatchPoint, 17}, {twoCards | fewerCards, 5.5},
		{nearWin | twoCards, 0.24}, {nearWin | moreCards, 2.4}, {buttLikely | rivalTwoCards, 0.41},
	}},
	layCat + onFace: {0.41, []shift{
		{rivalButtLikely | buttDown, 0.27}, {low, 0.17}, {rivalButtLikely | tall, 3.5}, {rivalNoButtLikely | low, 2.6},
		{buttless | shorter, 0.36}, {nearWin, 2.4}, {rivalNearWin | low, 4.8}, {buttDown, 0.32}, {moreCards, 2.1},
	}},
	layCat + onButt: {0.005, []shift{
		{rivalTwoCards, 4}, {rivalThreeCards | shorter, 5.4},
	}},
	layCat + onCat:  {0.11, nil},
	layCat + toLose: {4, nil},
	openBet + oneDown: {0.034, []shift{
		{rivalNoButtLikely, 7.8}, {buttless, 4.1}, {opening, 1.4}, {catDown, 0.046}, {nearWin, 4.8}, {faceless, 5.2},
		{noButtLikely, 4.1}, {rivalTwoCards | low, 4.4}, {nearWin | rivalTwoCards, 0.13}, {matchPoint, 3.3},
	}},
	openBet + moreDown: {0.072, []shift{
		{buttLikely | shorter, 0.32}, {rivalButtLikely | tall, 3.6}, {nearWin, 5.9}, {buttLikely | moreCards, 0.27},
		{rivalButtLikely | shorter, 0.12}, {catOnTop, 3.5}, {buttDown, 2.2}, {buttless, 3.1},
		{faceless | shorter, 5.4},
	}},
	openBet + oneLeft: {1.6, []shift{
		{faceless, 4.4}, {buttLikely | moreCards, 0.14}, {shorter, 0.34}, {twoCards | catDown, 0.086},
		{threeCards | fewerCards, 2}, {rivalNoButtLikely | twoCards, 2.7}, {rivalButtLikely | rivalThreeCards, 0.54},
		{noButtLikely | nearWin, 2.1}, {buttDown | catOnTop, 0.24},
	}},
	openBluff + oneDown: {0.013, []shift{
		{nearWin, 4.5}, {buttLikely | low, 0.35}, {rivalNearWin, 3.8}, {nearWin | fewerCards, 5.2}, {matchPoint, 3.6},
	}},
	openBluff + moreDown: {0.042, []shift{
		{nearWin, 8.1}, {moreCards, 0.28}, {rivalNearWin, 3.6}, {fewerCards | tall, 2.4},
	}},
	openBluff + oneLeft: {0.63, []shift{
		{faceless, 72}, {fewerCards | tall, 4.2}, {rivalThreeCards, 0.27}, {moreCards, 0.18}, {shorter, 0.54},
	}},
	raiseOnCat: {0.23, []shift{
		{tall | covered, 0.44}, {rivalNoButtLikely | covered, 9.5}, {buttLikely | faceless, 2.1},
		{rivalNearWin | moreCards, 8.6}, {covered | hasBet, 0.25}, {rivalThreeCards | tall, 0.4},
		{buttless | shorter, 4},
	}},
	raiseBet + sure: {12, []shift{
		{rivalThreeCards | buttless, 0.27}, {rivalTwoCards, 0.42}, {buttLikely | tall, 4.2},
		{rivalButtLikely | catDown, 0.29}, {rivalTwoCards | buttDown, 0.24}, {rivalNoButtLikely, 2.6},
	}},
	raiseBet + oneMore: {6.9, []shift{
		{rivalTwoCards, 0.31}, {rivalNoButtLikely, 3.9}, {buttLikely | tall, 4.2}, {catDown, 0.38},
		{faceless | buttDown, 0.51}, {hasBet, 5.5}, {nearWin, 0.44}, {buttLikely | rivalNearWin, 3.2},
	}},
	raiseBet + twoMore: {1.4, []shift{
		{tall, 8.1}, {shorter, 0.31}, {rivalTwoCards | covered, 0.14}, {rivalButtLikely | rivalThreeCards, 0.44},
		{catDown, 0.37}, {nearWin, 0.35}, {buttLikely, 2.4}, {threeCards | buttDown, 0.63}, {lastCard, 0.22},
		{buttless | hasBet, 2.3},
	}},
	raiseBet + manyMore: {0.85, []shift{
		{rivalButtLikely | buttDown, 0.41}, {threeCards | buttDown, 0.18}, {covered, 1.8},
	}},
	raiseBet + lastOne: {3.7, []shift{
		{buttless, 0.25}, {rivalNoButtLikely, 4.5}, {rivalButtLikely | rivalLastCard, 0.027},
	}},
	raiseBet + bluff: {0.1, []shift{
		{rivalNearWin, 5.4}, {hasBet, 0.19}, {rivalNoButtLikely, 3.7}, {rivalTwoCards | covered, 0.27},
		{nearWin, 2.5}, {threeCards, 0.34}, {trapped, 0.1},
	}},
	raiseBet + hopeless: {0.32, []shift{
		{trapped, 0.028}, {rivalButtLikely | buttDown, 0.16}, {rivalNearWin | moreCards, 3.6},
		{threeCards | buttDown, 0.3}, {catOnTop | trapped, 640}, {buttLikely | catOnTop, 0.17},
		{buttDown | covered, 0.35}, {rivalNoButtLikely, 3.4}, {rivalLastCard, 0.37},
	}},
	mustRaise + sure:    {13, nil},
	mustRaise + oneMore: {6, nil},
	mustRaise + twoMore: {5.1, []shift{
		{catOnTop, 0.041}, {lastCard, 0.073},
	}},
	mustRaise + manyMore: {0.85, nil},
	mustRaise + lastOne:  {4.8, nil},
	mustRaise + bluff: {0.18, []shift{
		{rivalButtInDoubt, 9.4},
	}},
	mustRaise + hopeless: {1.6, []shift{
		{trapped, 0.063}, {rivalButtLikely, 0.19},
	}},
	goHigher + sure: {6.2, []shift{
		{catDown | opening, 30}, {buttDown | opening, 16}, {faceless, 0.23}, {buttless | catDown, 0.033},
		{buttDown | catDown | opening, 0.018}, {twoCards | tall, 0.17}, {faceless | shorter, 2.7},
		{buttDown | shorter, 0.17},
	}},
	goHigher + oneMore: {0.64, []shift{
		{catOnTop, 0.032}, {faceless, 0.53}, {opening, 2.1}, {buttDown | catDown, 34}, {tall, 0.31},
		{rivalButtInDoubt | opening, 3.7}, {buttDown | shorter, 2.9}, {noButtLikely | tall, 3.4},
		{faceless | buttDown | catDown, 0.071}, {twoCards | catOnTop, 24},
	}},
	goHigher + twoMore: {1.8, []shift{
		{rivalThreeCards | covered, 0.2}, {rivalButtLikely | threeCards, 0.65}, {buttDown | opening, 0.13},
		{hasBet, 0.18}, {buttLikely | opening, 4.9}, {faceless | tall, 1.7}, {faceless | catOnTop | tall, 0.18},
		{rivalNoButtLikely, 2.5}, {buttLikely | threeCards, 0.42}, {noButtLikely | opening, 0.53},
	}},
	goHigher + manyMore: {0.48, []shift{
		{rivalButtLikely | opening, 0.057}, {opening | shorter, 9.4}, {catOnTop, 12}, {rivalButtLikely, 1.8},
		{buttLikely | buttDown, 2}, {fewerCards | buttless, 2.5}, {buttDown | risky, 2.5}, {twoCards | topBet, 0.2},
		{buttLikely | topBet, 2.1},
	}},
	goHigher + lastOne: {5, []shift{
		{rivalButtLikely, 0.32}, {topBet, 0.54}, {faceless, 0.66}, {rivalNoButtLikely, 4.8}, {buttLikely | opening, 6.3},
		{buttLikely | twoCards, 0.15}, {lastCard, 0.31}, {buttless, 2.5}, {nearWin, 0.57},
		{rivalNearWin | rivalThreeCards, 1.7},
	}},
	goHigher + bluff: {0.24, []shift{
		{opening | tall, 3.7}, {buttDown, 1.5}, {catOnTop, 72}, {rivalThreeCards | tall, 0.5},
		{threeCards | tall, 0.62}, {moreCards | faceless, 1.8}, {covered, 0.13},
		{faceless | catDown | covered, 5.4}, {rivalButtLikely | twoCards, 0.36},
	}},
	goHigher + hopeless: {0.029, []shift{
		{catDown | tall, 22}, {catOnTop, 3.3}, {faceless | hasBet, 6.8}, {buttless, 4.1},
		{rivalButtInDoubt | nearWin, 3.2}, {buttLikely | rivalButtLikely, 2.3}, {buttDown | risky, 2.2},
		{threeCards | faceless | hasBet, 0.13}, {shorter, 2.3},
	}},
}
