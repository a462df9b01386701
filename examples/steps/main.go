// Steps plays every game move by move, as a learner would.
package main

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"log"
	"math/rand/v2"

	"github.com/bluffsim/bluffsim/engine"
	"github.com/bluffsim/bluffsim/sim"
)

func main() {
	catalog := sim.Builtin()
	for _, game := range catalog.Games() {
		if err := play(catalog, game.Name); err != nil {
			log.Fatal(err)
		}
	}
}

func play(catalog *sim.Catalog, name string) error {
	cell, err := sim.Setup{Game: name, Agents: []string{"human", "random"}}.Cell(catalog)
	if err != nil {
		return err
	}
	session, err := sim.NewSession(context.Background(), catalog, cell)
	if err != nil {
		return err
	}
	game, dice := session.Game(), rand.New(rand.NewPCG(1, 2))
	var seen engine.Observation
	var known []byte
	for err = session.Start(0, 0); err == nil; {
		var seat engine.Seat
		if seat, err = session.Advance(); err != nil || seat == engine.Nobody {
			break
		}
		view := session.View(seat)
		known, _ = json.Marshal(view.Data())                   // as a bot gets it
		game.Rulebook.(engine.Observable).Observe(view, &seen) // as a network does
		err = session.Play(seen.Options[dice.IntN(len(seen.Options))].Move)
	}
	record := session.Record()
	fmt.Printf("%s: %d moves, won by seat %v. The last view began %.40s\n", name, len(record.Moves), record.Winners, known)
	return errors.Join(err, session.Close())
}
