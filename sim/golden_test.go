package sim_test

import (
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/bluffsim/bluffsim/agents"
	"github.com/bluffsim/bluffsim/agents/expert"
	"github.com/bluffsim/bluffsim/agents/neural"
	"github.com/bluffsim/bluffsim/engine"
	"github.com/bluffsim/bluffsim/results"
	"github.com/bluffsim/bluffsim/sim"
)

// goldenFile has a digest for each revision of each agent. releasedFile has those
// that stay playable for ever, because runs of formats 1 and 2 hold no moves; it
// is never rewritten. A later revision may go when the next one comes.
const goldenFile, releasedFile = "testdata/digests.txt", "testdata/released-digests.txt"

func readDigests(t *testing.T, path string) map[string]string {
	text, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	digests := map[string]string{}
	for line := range strings.Lines(string(text)) {
		key, digest, _ := strings.Cut(strings.TrimSpace(line), ": ")
		digests[key] = digest
	}
	return digests
}

// TestGoldenDigests fails when a game or an agent behaves otherwise under the
// same Revision, which would let a resumed run mix two behaviours. After
// raising the revision, record the new digest with UPDATE=1 go test ./sim.
func TestGoldenDigests(t *testing.T) {
	golden, now := readDigests(t, goldenFile), map[string]string{}
	catalog, update := sim.Builtin().WithLearning(t.Context(), sim.Learning{Off: true}), os.Getenv("UPDATE") != ""
	for _, game := range catalog.Games() {
		var revisions []agents.Spec
		for _, agent := range catalog.Agents(game) {
			revisions = append(append(revisions, agent.Earlier...), agent)
		}
		for _, agent := range revisions {
			typed, ok := goldenAgent(game, agent)
			if !ok {
				continue
			}
			key := fmt.Sprintf("%s@%d %s@%d", game.Name, game.Revision, agent.Name, agent.Revision)
			now[key] = behaviour(t, catalog, game, typed)
			if want, ok := golden[key]; ok && want != now[key] {
				t.Errorf("%s has changed: raise the Revision of the game or of the agent", key)
			} else if !ok && !update {
				t.Errorf("%s has no digest yet: run UPDATE=1 go test ./sim", key)
			}
		}
	}
	for key, want := range readDigests(t, releasedFile) {
		if now[key] != want {
			t.Errorf("%s is gone or has changed: keep it under the agent's Earlier", key)
		}
	}
	if update && !t.Failed() {
		var lines strings.Builder
		for _, key := range slices.Sorted(maps.Keys(now)) {
			fmt.Fprintf(&lines, "%s: %s\n", key, now[key])
		}
		if err := os.WriteFile(goldenFile, []byte(lines.String()), 0o644); err != nil {
			t.Fatal(err)
		}
	}
}

// goldenAgent returns the agent as it is tried. One that reads a file is tried
// in the games for which testdata has one. Those files are also the fixtures of
// their format, which every later release must play.
func goldenAgent(game *engine.Spec, agent agents.Spec) (typed string, ok bool) {
	if g, err := game.Setup(game.MinSeats, nil); err == nil && expert.Learns(agent) && !neural.Shown(g) {
		return "", false // it would have to learn the game first
	}
	if game.PlayDigest != "" && slices.ContainsFunc(agent.Params, func(p engine.Param) bool { return p.Name == "sims" }) {
		return "", false // the games in Go pin the searches, and far sooner
	}
	typed = fmt.Sprint(agent.Name, ":revision=", agent.Revision)
	for _, p := range agent.Params {
		switch {
		case p.File:
			path := filepath.Join("testdata", game.Name+"."+agent.Name)
			if _, err := os.Stat(path); err == nil {
				typed += ":" + p.Name + "=" + path
			} else if agent.Name == "policy" { // the others have a shipped network
				return "", false
			}
		case p.Name == "sims":
			typed += ":sims=30"
		}
	}
	return typed, !agent.Outside
}

// behaviour hashes the moves, scores and metrics of a few games at the
// smallest and the largest table, the latter with each rule off its default.
func behaviour(t *testing.T, catalog *sim.Catalog, game *engine.Spec, agent string) string {
	specs := []sim.Setup{{Players: game.MinSeats}}
	if !strings.Contains(agent, "testdata") { // a file fits one setting
		other := engine.Values{}
		for _, p := range game.Rules {
			if _, isText := p.Default.(string); isText {
				other[p.Name] = p.Choices[(slices.Index(p.Choices, p.Default.(string))+1)%len(p.Choices)]
			}
		}
		specs = append(specs, sim.Setup{Players: game.MaxSeats, Rules: other})
	}
	var hash uint64
	for _, spec := range specs {
		spec.Game, spec.Agents = game.Name, []string{agent, agent + ":noise=0.3"}
		cell, err := spec.Cell(catalog)
		if err != nil {
			t.Fatal(err)
		}
		// The digests are of the first metrics. Package metrics pins the later ones.
		if g, err := cell.Setup(catalog); err != nil || cell.CountAs(g, 0) != nil {
			t.Fatal("the first metrics cannot be counted:", err)
		}
		session, err := sim.NewSession(t.Context(), catalog, cell)
		if err != nil {
			t.Fatal(err)
		}
		var row results.Row
		for index, moves := int64(0), 0; moves < 1500; index++ {
			if err := session.Run(index, &row); err != nil {
				t.Fatal(err)
			}
			moves += len(session.Moves())
			for _, b := range fmt.Append(nil, row.Hash, row.Winners, row.Ending, row.Scores, row.Bluffs, row.Metrics) {
				hash = engine.Mix(hash, uint64(b))
			}
		}
	}
	return results.FormatDigest(hash)
}
