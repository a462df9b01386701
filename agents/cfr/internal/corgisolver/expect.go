package corgisolver

// A tally adds up what the lines of a round pay role 0, by the hands played with.
type tally struct {
	*subgame
	paid, chance pairs
}

// expect returns what the round pays role 0, for each pair of hands brought.
func (s *subgame) expect() (pays pairs) {
	var reach [2][]float64
	for role := range reach {
		reach[role] = s.scratch.take(len(s.secrets(role, 0)))
		for i := range reach[role] {
			reach[role][i] = 1
		}
	}
	root, sum := s.nodes[0], tally{subgame: s}
	if root.table == 0 {
		return sum.means(root, reach)
	}
	// A card is owed.
	after := sum.means(s.child(root, 0), reach)
	for at, chance := range root.chances {
		if from, card := &root.secrets[at%len(root.secrets)], at/len(root.secrets); chance > 0 {
			pays.addLoss(root.role, from.hand, s.secrets(root.role, 0)[from.next[card]].hand, chance, &after)
		}
	}
	return pays
}

func (s *tally) means(t *searchNode, reach [2][]float64) pairs {
	s.walk(t, reach)
	for i := range s.chance {
		for j, chance := range s.chance[i] {
			if chance > 0 {
				s.paid[i][j] /= chance
			}
		}
	}
	return s.paid
}

// walk adds the lines from a node on. reach holds the chance that each role's own
// moves lead there.
func (s *tally) walk(t *searchNode, reach [2][]float64) {
	if largest(reach[0])*largest(reach[1]) < s.minJointReach {
		return
	}
	if t.chances == nil {
		s.payOut(t, keepCat, reach)
		return
	}
	defer s.scratch.cut(len(s.scratch))
	own := reach[t.role]
	if reach[t.role] = s.lay(t, own); reach[t.role] != nil {
		s.walk(s.child(t, 0), reach)
	}
	reach[t.role] = s.scratch.take(len(own))
	for move, _ := s.cardMoves(t); move < len(t.next); move++ {
		switch {
		case !t.narrow(move, s.minReach, own, reach[t.role]):
		case t.stands:
			s.payOut(t, move, reach)
		default:
			s.walk(s.child(t, move), reach)
		}
	}
}

func (s *tally) payOut(t *searchNode, style int, reach [2][]float64) {
	first, second := s.secrets(0, t.table), s.secrets(1, t.table)
	for i, own := range reach[0] {
		for j := 0; own > 0 && j < len(second); j++ {
			// A pair of secrets is a small part of a line.
			if a, b, both := &first[i], &second[j], float64(own*reach[1][j]); both > s.minJointReach/16 {
				s.paid[a.hand][b.hand] += float64(both * s.pay(t, style, a, b))
				s.chance[a.hand][b.hand] += both
			}
		}
	}
}

func largest(chances []float64) (top float64) {
	for _, chance := range chances {
		if chance > top {
			top = chance
		}
	}
	return top
}
