package python

import (
	"cmp"
	"errors"
	"fmt"
	"runtime"
	"sync"

	"github.com/bluffsim/bluffsim/engine"
	"github.com/bluffsim/bluffsim/internal/usage"
	"github.com/bluffsim/bluffsim/sim"
)

// tables are the games of one environment, which move in step.
type tables struct {
	conn     *conn
	config   *tablesConfig
	warnings []string // about the opponents
	all      []table
	started  bool     // every table stands at a choice, or at its end
	spare    observer // for a seat that is not to move
	batch    batch
}

func (c *conn) newTables(catalog *sim.Catalog, config *tablesConfig) (*tables, error) {
	cell, game, err := config.cell(catalog)
	if err != nil {
		return nil, err
	}
	ts := &tables{conn: c, config: config, warnings: cell.Warnings, spare: newObserver(game)}
	for range config.Count {
		session, err := sim.NewSession(c.ctx, catalog, cell)
		if err != nil {
			return nil, errors.Join(err, ts.close())
		}
		ts.all = append(ts.all, table{config: config, session: session, now: newObserver(game), final: newObserver(game)})
	}
	return ts, nil
}

func (ts *tables) close() (err error) {
	for i := range ts.all {
		err = errors.Join(err, ts.all[i].session.Close())
	}
	return err
}

// serveTables describes the game, and then answers requests.
func (c *conn) serveTables(catalog *sim.Catalog, config *tablesConfig) error {
	ts, err := c.newTables(catalog, config)
	if err != nil {
		return err
	}
	if err = c.sendJSON(jsonFrame, ts.spare.describe(ts.warnings)); err == nil {
		err = c.answerAll(ts.answer)
	}
	return errors.Join(err, ts.close())
}

func (ts *tables) answer(request frame) error {
	body, perTable := request.body, len(request.body) == 8*len(ts.all)
	switch {
	case request.kind == resetFrame && perTable:
		return ts.reset(body)
	case !ts.started:
		return usage.Errorf("no game is in play; call reset()")
	case request.kind == stepFrame && perTable:
		return ts.step(body)
	case (request.kind == observeFrame || request.kind == detailsFrame) && len(body) == 8:
		return ts.show(request.kind, le.Uint32(body), le.Uint32(body[4:]))
	}
	return usage.Errorf("there is no request of kind %q and %d bytes", request.kind, len(body))
}

func (ts *tables) reset(seeds []byte) error {
	for i := range ts.all {
		ts.all[i].rand.Seed(le.Uint64(seeds[8*i:]))
		ts.all[i].ended = false
	}
	return ts.play((*table).deal)
}

// step checks every slot first, so that after a refusal no table has moved.
func (ts *tables) step(slots []byte) (err error) {
	for i := range ts.all {
		t := &ts.all[i]
		if t.over() && ts.config.Autoreset == nextStep {
			continue
		} else if t.over() {
			return usage.Errorf("the game is over; call reset()")
		}
		if t.move, err = t.now.move(int64(le.Uint64(slots[8*i:]))); err != nil {
			if ts.config.Autoreset != "" {
				err = fmt.Errorf("table %d: %w", i, err)
			}
			return err
		}
	}
	return ts.play((*table).step)
}

// play does the work at every table, and sends a row for each. The last row of
// a game follows those, if its table has begun the next.
func (ts *tables) play(work func(*table) error) error {
	err := ts.each(work)
	if ts.started = err == nil; err != nil {
		return err
	}
	ts.batch.reset(len(ts.all), ts.spare.game.Players)
	for i := range ts.all {
		ts.batch.addRow(&ts.all[i].now)
	}
	for i := range ts.all {
		t := &ts.all[i]
		if t.ended {
			ts.batch.setOutcome(i, t.session.Game().Players, &t.outcome)
		}
		if t.ended && !t.over() {
			ts.batch.addRow(&t.final)
		}
	}
	return ts.conn.send(batchFrame, ts.batch.parts()...)
}

// each shares the tables among the workers. A table draws only on its own
// streams, so their number changes nothing.
func (ts *tables) each(work func(*table) error) error {
	workers := ts.config.Workers
	if workers == 0 && len(ts.config.Opponents) > 0 {
		workers = runtime.GOMAXPROCS(0) // without opponents, waking a worker costs more than it saves
	}
	errs := make([]error, max(1, min(max(workers, ts.conn.batchSize), len(ts.all))))
	share := func(worker int) {
		defer engine.Catch(&errs[worker])
		from, to := worker*len(ts.all)/len(errs), (worker+1)*len(ts.all)/len(errs)
		for i := from; i < to && errs[worker] == nil; i++ {
			errs[worker] = work(&ts.all[i])
		}
	}
	var others sync.WaitGroup
	for worker := 1; worker < len(errs); worker++ {
		others.Go(func() { share(worker) })
	}
	share(0)
	others.Wait()
	return cmp.Or(errs...)
}

// show sends a seat's observation, or its details with the table's picture and record.
func (ts *tables) show(kind byte, table, seat uint32) error {
	players := ts.spare.game.Players
	if table >= uint32(len(ts.all)) || seat >= uint32(players) {
		return usage.Errorf("there is no player %d at table %d", seat, table)
	}
	session := ts.all[table].session
	view := session.View(engine.Seat(seat))
	ts.spare.observe(view)
	if kind == observeFrame {
		ts.batch.reset(0, 0)
		ts.batch.addRow(&ts.spare)
		return ts.conn.send(batchFrame, ts.batch.parts()...)
	}
	names := make([]string, players)
	for i := range names {
		names[i] = fmt.Sprint("player_", i)
	}
	record := session.Record()
	record.Agents = nil // they would name the stand-in for Python
	details := ts.spare.details(view)
	details["picture"], details["record"] = view.Picture(names), record
	return ts.conn.sendJSON(jsonFrame, details)
}
