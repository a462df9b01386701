package corgisolver

// A pass is one walk of CFR+ over a round. It improves the strategy of one role,
// the traverser, and skips the lines that the rival never takes.
type pass struct {
	*subgame
	traverser int
	// A thorough pass also tries the moves that the traverser never makes.
	thorough bool
	weight   float64 // in the average strategy; those of a search add up to about 1
	// regularisation is the weight of a quadratic penalty on pure strategies. It keeps moves
	// mixed that are nearly as good, so that a small change in the hands or the
	// values makes only a small one in the strategy.
	regularisation float64
}

// solve makes so many passes for each role.
func (s *subgame) solve(passes int, regularisation float64) {
	priors := [2][]float64{s.handPrior(0), s.handPrior(1)}
	for i := 1; i <= passes; i++ {
		for traverser := range priors {
			p := pass{s, traverser, i%2 == 1, float64(3*i*i) / float64(passes*passes*passes), regularisation}
			p.visit(s.nodes[0], priors[traverser^1], s.scratch.take(len(priors[traverser])))
			s.scratch.cut(0)
		}
	}
}

// visit adds to values what each of the traverser's secrets gets from a node on,
// weighted by reach: the chance that the rival comes there with each of its own.
func (p *pass) visit(t *searchNode, reach, values []float64) {
	if t.chances == nil {
		p.showdown(t, keepCat, reach, values)
		return
	}
	used := len(p.scratch)
	if t.role == p.traverser {
		p.choose(t, reach, values)
	} else {
		p.follow(t, reach, values)
	}
	p.scratch.cut(used)
}

// play is visit for what comes after a bet, a pass or a choice of style.
func (p *pass) play(t *searchNode, move int, reach, values []float64) {
	if t.stands {
		p.showdown(t, move, reach, values)
	} else {
		p.visit(p.child(t, move), reach, values)
	}
}

// follow is visit at the rival's nodes.
func (p *pass) follow(t *searchNode, reach, values []float64) {
	if t.sums == nil {
		t.sums = p.numbers.take(len(t.chances))
	}
	if next := p.lay(t, reach); next != nil {
		p.visit(p.child(t, 0), next, values)
	}
	cards, _ := p.cardMoves(t)
	next := p.scratch.take(len(reach))
	for move := range t.next {
		if !t.narrow(move, p.minReach, reach, next) {
			continue
		}
		addTimes(t.sums[move*len(reach):], p.weight, next)
		if move >= cards {
			p.play(t, move, next, values)
		}
	}
}

// choose is visit at the traverser's nodes.
func (p *pass) choose(t *searchNode, reach, values []float64) {
	var buf [mostMoves]int
	n, moveValues := len(t.secrets), p.scratch.take(len(t.chances))
	starts, means := p.try(t, reach, moveValues, buf[:0]), p.scratch.take(n)
	for _, at := range starts {
		chances, moveValues := t.chances[at:][:len(means)], moveValues[at:][:len(means)]
		for i := range means {
			means[i] += float64(chances[i] * moveValues[i])
		}
	}
	addTimes(values, 1, means)
	if len(starts) == 1 {
		return
	}
	if t.regrets == nil {
		t.regrets = p.numbers.take(len(t.chances))
		t.warmStart(starts, moveValues, means)
	}
	if !t.stands {
		t.regularise(starts, moveValues, means, p.regularisation*sum(reach))
	}
	t.regret(starts, moveValues, means, p.scratch.take(n))
}

// try sets moveValues to what the traverser's moves get, and appends to starts the place of
// the vector of each that it tried.
func (p *pass) try(t *searchNode, reach, moveValues []float64, starts []int) []int {
	n := len(t.secrets)
	cards, secrets := p.cardMoves(t)
	if secrets > 0 && (p.thorough || t.used&(1<<cards-1) != 0) {
		after := p.scratch.take(secrets)
		p.visit(p.child(t, 0), reach, after)
		for card := range cards {
			starts = append(starts, card*n)
			for i := range t.secrets {
				if moveValues[card*n+i] = illegal; t.secrets[i].next[card] >= 0 {
					moveValues[card*n+i] = after[t.secrets[i].next[card]]
				}
			}
		}
	}
	for move := cards; move < len(t.next); move++ {
		if p.thorough || t.used>>move&1 == 1 {
			starts = append(starts, move*n)
			p.play(t, move, reach, moveValues[move*n:][:n])
		}
	}
	return starts
}

// showdown is visit for a bet that stands.
func (p *pass) showdown(t *searchNode, style int, reach, values []float64) {
	columns := &t.payoffs.columns[style][p.traverser]
	if *columns == nil {
		*columns = p.columns.take(len(reach))
	}
	for j, r := range reach {
		if r == 0 {
			continue
		}
		if (*columns)[j] == nil {
			(*columns)[j] = p.column(t, style, p.traverser, j)
		}
		addTimes(values, r, (*columns)[j])
	}
}

// addTimes adds a multiple of x to sums.
func addTimes(sums []float64, times float64, x []float64) {
	sums = sums[:len(x)]
	for i := range x {
		sums[i] += float64(times * x[i])
	}
}

func sum(x []float64) (total float64) {
	for _, x := range x {
		total += x
	}
	return total
}
