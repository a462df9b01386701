package export

import (
	"bytes"
	stdcsv "encoding/csv"
	"encoding/json"
	"fmt"
	"io"
	"strconv"
	"strings"
	"testing"

	"github.com/bluffsim/bluffsim/agents"
	"github.com/bluffsim/bluffsim/engine"
	"github.com/bluffsim/bluffsim/experiments/internal/folder"
	"github.com/bluffsim/bluffsim/experiments/internal/manifest"
	"github.com/bluffsim/bluffsim/experiments/internal/runner"
	"github.com/bluffsim/bluffsim/experiments/match"
	"github.com/bluffsim/bluffsim/sim"
)

// decisions returns the exported rows, each by its columns' names.
func decisions(t *testing.T, f *folder.Folder, catalog *sim.Catalog, workers int) (rows []map[string]string) {
	t.Helper()
	var out bytes.Buffer
	f.Catalog = catalog
	must(t, Decisions(t.Context(), f, workers, &out))
	lines, err := stdcsv.NewReader(&out).ReadAll()
	must(t, err)
	for _, line := range lines[1:] {
		row := map[string]string{}
		for i, name := range lines[0] {
			row[name] = line[i]
		}
		rows = append(rows, row)
	}
	return rows
}

func TestDecisionsAgreeWithTheGames(t *testing.T) {
	catalog := sim.Builtin()
	for _, game := range catalog.Games() {
		f := finish(t, start(t, catalog, config(game.Name, 4, "random")))
		rows := decisions(t, f, catalog, 3)
		for index := range f.Spec.N {
			g, err := f.Game(t.Context(), 0, index)
			must(t, err)
			record, err := f.Replayer().Record(t.Context(), g)
			must(t, err)
			var bluffs [engine.MaxSeats]int32
			for ; len(rows) > 0 && rows[0]["index"] == fmt.Sprint(index); rows = rows[1:] {
				row := rows[0]
				turn, _ := strconv.Atoi(row["turn"])
				seat, _ := strconv.Atoi(row["seat"])
				if row["move"] != record.Moves[turn-1] || row["legal_count"] == "1" || (row["won"] == "1") != g.Winners.Has(engine.Seat(seat-1)) {
					t.Fatalf("%s: %v, in a record with %q there", game.Name, row, record.Moves[turn-1])
				}
				bluffs[seat-1] += int32(strings.Count(row["bluff"], "1"))
			}
			for seat, made := range bluffs {
				// Kuhhandel also counts an offer that could be no other.
				if stored := g.Bluffs[seat].Made; made > stored || made < stored && game.Name != "kuhhandel" {
					t.Errorf("%s, game %d: seat %d has %d bluffs, and %d are stored", game.Name, index, seat+1, made, stored)
				}
			}
		}
		if len(rows) > 0 {
			t.Errorf("%s: %d rows are out of order", game.Name, len(rows))
		}
	}
}

// In Kuhn poker a seat has two moves, and sees its own card alone.
func TestDecisionsShowOnlyWhatTheSeatSaw(t *testing.T) {
	f := finish(t, start(t, sim.Builtin(), config("kuhn", 20, "random")))
	rows := decisions(t, f, sim.Builtin(), 1)
	for _, row := range rows {
		index, _ := strconv.ParseInt(row["index"], 10, 64)
		g, err := f.Game(t.Context(), 0, index)
		must(t, err)
		record, err := f.Replayer().Record(t.Context(), g)
		must(t, err)
		own, other := record.Moves[0][len("deal "):], record.Moves[1][len("deal "):]
		if row["seat"] == "2" {
			own, other = other, own
		}
		if !json.Valid([]byte(row["view"])) || !strings.Contains(row["view"], own) || strings.Contains(row["view"], other) ||
			row["legal_count"] != "2" || row["probability"] != "0.5" {
			t.Errorf("with %s against %s: %v", own, other, row)
		}
	}
	if len(rows) < 2*20 {
		t.Errorf("%d rows", len(rows))
	}
}

type thinker struct{ agents.Func }

func (thinker) Explain() agents.Decision {
	return agents.Decision{Value: -0.25, Valued: true, Simulations: 7}
}

func TestAgentsExplainThemselvesBesideABotThatIsGone(t *testing.T) {
	explaining := agents.Spec{Name: "thinker", Revision: 1, New: func(*engine.Game, engine.Values) (agents.Agent, error) {
		return thinker{func(v engine.View, r *engine.Rand) engine.Move { return engine.RandomMove(v, r) }}, nil
	}}
	before, after := sim.Builtin(), sim.Builtin()
	before.AddAgent(agents.Spec{Name: "own", Outside: true, New: explaining.New})
	before.AddAgent(explaining)
	after.AddAgent(explaining)
	f := finish(t, start(t, before, config("", 4, "own", "thinker")))
	heard, unheard := decisions(t, f, after, 2), decisions(t, f, sim.Builtin(), 2)
	if len(heard) == 0 || len(heard) != len(unheard) {
		t.Fatalf("%d rows with the agent, and %d without", len(heard), len(unheard))
	}
	for i, row := range heard {
		want := map[string]string{"thinker": "-0.25,7,", "own": ",,"}[row["agent"]]
		if row["value"]+","+row["simulations"]+","+row["probability"] != want || unheard[i]["value"] != "" || unheard[i]["view"] != row["view"] {
			t.Fatalf("with the agent %v, and without %v", row, unheard[i])
		}
	}
}

func BenchmarkExportDecisions(b *testing.B) {
	f := finish(b, start(b, sim.Builtin(), config("", 200, "greedy", "bluffer")))
	for b.Loop() {
		must(b, Decisions(b.Context(), f, 1, io.Discard))
	}
	b.ReportMetric(float64(b.Elapsed().Microseconds())/float64(int64(b.N)*f.Spec.N), "µs/game")
}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// start makes the folder of a match, and plays nothing.
func start(t testing.TB, catalog *sim.Catalog, config match.Config) *folder.Folder {
	t.Helper()
	job := config.Job()
	plan, err := job.Plan(catalog)
	must(t, err)
	must(t, plan.Check(catalog))
	m, err := manifest.New(job.Method, plan, nil)
	must(t, err)
	f, err := folder.Create(t.TempDir(), m, folder.Program{Catalog: catalog, Methods: manifest.Methods{runner.Match: job.Method}, Say: t.Logf})
	must(t, err)
	t.Cleanup(f.Close)
	return f
}

func finish(t testing.TB, f *folder.Folder) *folder.Folder {
	t.Helper()
	_, err := f.Run(t.Context(), runner.Runner{Workers: 2})
	must(t, err)
	return f
}

func config(game string, games int64, agents ...string) match.Config {
	return match.Config{Setup: sim.Setup{Game: game, Agents: agents}, Games: games}
}
