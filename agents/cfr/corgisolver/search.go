package corgisolver

// A pass is one walk of CFR+ over a round. It improves the strategy of one role,
// the hero, and skips the lines that the rival never takes.
type pass struct {
	*study
	hero int
	// A thorough pass also tries the moves that the hero never makes.
	thorough bool
	weight   float64 // in the average strategy; those of a search add up to about 1
	// warmth is the fee, as a payoff, for making a move every time. It keeps moves
	// mixed that are nearly as good, so that a small change in the hands or the
	// values makes only a small one in the strategy.
	warmth float64
}

// solve makes so many passes for each role.
func (s *study) solve(passes int, warmth float64) {
	priors := [2][]float64{s.believe(0), s.believe(1)}
	for i := 1; i <= passes; i++ {
		for hero := range priors {
			p := pass{s, hero, i%2 == 1, float64(3*i*i) / float64(passes*passes*passes), warmth}
			p.visit(s.twigs[0], priors[hero^1], s.scratch.take(len(priors[hero])))
			s.scratch.cut(0)
		}
	}
}

// visit adds to values what each of the hero's spots gets from a twig on,
// weighted by reach: the chance that the rival comes there with each of its own.
func (p *pass) visit(t *twig, reach, values []float64) {
	if t.chances == nil {
		p.showdown(t, keepCat, reach, values)
		return
	}
	used := len(p.scratch)
	if t.role == p.hero {
		p.choose(t, reach, values)
	} else {
		p.follow(t, reach, values)
	}
	p.scratch.cut(used)
}

// play is visit for what comes after a bet, a pass or a choice of style.
func (p *pass) play(t *twig, move int, reach, values []float64) {
	if t.stands {
		p.showdown(t, move, reach, values)
	} else {
		p.visit(p.child(t, move), reach, values)
	}
}

// follow is visit at the rival's twigs.
func (p *pass) follow(t *twig, reach, values []float64) {
	if t.sums == nil {
		t.sums = p.kept.take(len(t.chances))
	}
	if next := p.lay(t, reach); next != nil {
		p.visit(p.child(t, 0), next, values)
	}
	cards, _ := p.cardMoves(t)
	next := p.scratch.take(len(reach))
	for move := range t.next {
		if !t.narrow(move, p.faint, reach, next) {
			continue
		}
		addTimes(t.sums[move*len(reach):], p.weight, next)
		if move >= cards {
			p.play(t, move, next, values)
		}
	}
}

// choose is visit at the hero's twigs.
func (p *pass) choose(t *twig, reach, values []float64) {
	var buf [mostMoves]int
	n, worths := len(t.spots), p.scratch.take(len(t.chances))
	starts, means := p.try(t, reach, worths, buf[:0]), p.scratch.take(n)
	for _, at := range starts {
		chances, worths := t.chances[at:][:len(means)], worths[at:][:len(means)]
		for i := range means {
			means[i] += float64(chances[i] * worths[i])
		}
	}
	addTimes(values, 1, means)
	if len(starts) == 1 {
		return
	}
	if t.regrets == nil {
		t.regrets = p.kept.take(len(t.chances))
		t.settle(starts, worths, means)
	}
	if !t.stands {
		t.charge(starts, worths, means, p.warmth*sum(reach))
	}
	t.regret(starts, worths, means, p.scratch.take(n))
}

// try sets worths to what the hero's moves get, and appends to starts the place of
// the vector of each that it tried.
func (p *pass) try(t *twig, reach, worths []float64, starts []int) []int {
	n := len(t.spots)
	cards, spots := p.cardMoves(t)
	if spots > 0 && (p.thorough || t.used&(1<<cards-1) != 0) {
		after := p.scratch.take(spots)
		p.visit(p.child(t, 0), reach, after)
		for card := range cards {
			starts = append(starts, card*n)
			for i := range t.spots {
				if worths[card*n+i] = barred; t.spots[i].next[card] >= 0 {
					worths[card*n+i] = after[t.spots[i].next[card]]
				}
			}
		}
	}
	for move := cards; move < len(t.next); move++ {
		if p.thorough || t.used>>move&1 == 1 {
			starts = append(starts, move*n)
			p.play(t, move, reach, worths[move*n:][:n])
		}
	}
	return starts
}

// showdown is visit for a bet that stands.
func (p *pass) showdown(t *twig, style int, reach, values []float64) {
	columns := &t.prices.columns[style][p.hero]
	if *columns == nil {
		*columns = p.columns.take(len(reach))
	}
	for j, r := range reach {
		if r == 0 {
			continue
		}
		if (*columns)[j] == nil {
			(*columns)[j] = p.column(t, style, p.hero, j)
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
