package neural

import (
	"context"
	"errors"
	"sync"

	"github.com/bluffsim/bluffsim/engine"
)

// A Duel seats one player at a table of a rival, in each seat in turn.
type Duel struct {
	Game          *engine.Game
	Player, Rival Rival
	Seed          uint64
	Workers       int
}

// Payoffs are the player's in one game, and the mean of all seats'.
type Payoffs struct{ Own, Mean float64 }

// Play plays so many games. The result is the same for any number of workers.
func (d Duel) Play(ctx context.Context, games int) ([]Payoffs, error) {
	payoffs, errs := make([]Payoffs, games), make([]error, max(d.Workers, 1))
	var wg sync.WaitGroup
	for worker := range errs {
		wg.Go(func() {
			t := newTable(Setting{d.Game, []Rival{d.Player, d.Rival}})
			for i := worker; i < games && errs[worker] == nil; i += len(errs) {
				payoffs[i], errs[worker] = d.playOne(ctx, t, i)
			}
			errs[worker] = errors.Join(errs[worker], t.close())
		})
	}
	wg.Wait()
	for _, err := range errs {
		if err != nil {
			return nil, err
		}
	}
	return payoffs, nil
}

func (d Duel) playOne(ctx context.Context, t *table, index int) (p Payoffs, err error) {
	lineup, own := make([]int, d.Game.Players), index%d.Game.Players
	for seat := range lineup {
		if seat != own {
			lineup[seat] = 1
		}
	}
	if _, err := t.play(ctx, lineup, engine.NewRand(engine.Mix(d.Seed, uint64(index))), nil); err != nil {
		return p, err
	}
	for seat := range lineup {
		p.Mean += d.Game.Payoff(t.State(), engine.Seat(seat)) / float64(len(lineup))
	}
	p.Own = d.Game.Payoff(t.State(), engine.Seat(own))
	return p, nil
}
