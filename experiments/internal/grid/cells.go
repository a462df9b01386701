package grid

import (
	"cmp"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/bluffsim/bluffsim/agents"
	"github.com/bluffsim/bluffsim/engine"
	"github.com/bluffsim/bluffsim/experiments/internal/runner"
	"github.com/bluffsim/bluffsim/internal/usage"
	"github.com/bluffsim/bluffsim/sim"
)

// A target is what an axis changes: the seat count, a rule, or a parameter of
// some of the agents.
type target struct {
	key     string // as settings spell it
	param   string
	entries []int  // nil unless it is an agent's parameter
	current string // its value without --vary
}

func (t target) overlaps(other target) bool {
	return t.param == other.param && slices.ContainsFunc(t.entries, func(e int) bool { return slices.Contains(other.entries, e) })
}

// Cells checks the grid against a setup, and returns its cells, which all share
// the setup's seed and so their deals. current has each key's value without
// --vary. If bench is set, agents that do not fit in the seats sit out.
func (g Grid) Cells(catalog *sim.Catalog, s sim.Setup, bench bool) (cells []sim.Cell, current engine.Values, err error) {
	targets, current, err := g.targets(catalog, &s)
	if err != nil {
		return nil, nil, err
	}
	game, err := s.Spec(catalog)
	if err != nil {
		return nil, nil, err
	}
	known := catalog.Agents(game)
	seen := map[string]bool{}
	for i := range g.Size() {
		cell, err := g.cell(catalog, known, s, targets, i, bench)
		if err != nil && len(g) > 0 {
			err = g.blame(targets, usage.Errorf("at %s: %w", usage.Quote(g.Name(i, -1)), err))
		}
		if err != nil {
			return nil, nil, err
		}
		var setting []string
		for _, t := range targets {
			setting = append(setting, cell.Setting.Text(t.key))
		}
		key := strings.Join(setting, "\x00")
		if seen[key] {
			// The first cell that repeats has left its first value on only one axis.
			axis := g[slices.IndexFunc(g, func(a Axis) bool { return g.At(i, g.Find(a.Key)) > 0 })]
			return nil, nil, axis.Blame(usage.Errorf("{vary} lists a value twice, at %s", usage.Quote(g.Name(i, -1))))
		}
		seen[key] = true
		cells = append(cells, cell)
	}
	sim.ShareEndings(game, cells)
	return cells, current, nil
}

// Current checks the grid's keys, and returns their values without it.
func (g Grid) Current(catalog *sim.Catalog, s sim.Setup) (engine.Values, error) {
	_, current, err := g.targets(catalog, &s)
	return current, err
}

// targets finds what each axis changes, and fills in the setup's seats.
func (g Grid) targets(catalog *sim.Catalog, s *sim.Setup) (targets []target, current engine.Values, err error) {
	game, err := s.Spec(catalog)
	if err != nil {
		return nil, nil, err
	}
	entries, err := s.Entries(catalog)
	if err != nil {
		return nil, nil, err
	}
	if a := g.Find(Players); a >= 0 && s.Players != 0 {
		return nil, nil, g[a].Blame(usage.Errorf("%v players and {players} both set the seats; give only one, as in %[1]v players=%d", usage.Option(g[a].Flag), s.Players))
	}
	s.Players = cmp.Or(s.Players, min(max(len(entries), game.MinSeats), game.MaxSeats))
	for _, name := range slices.Sorted(maps.Keys(s.Rules)) {
		if _, err := (engine.Values{name: s.Rules[name]}).Fill(game.AllRules(), "rule", game.Name); err != nil {
			return nil, nil, usage.At("rule", name, usage.See(err, "games", game.Name))
		}
	}
	rules, err := s.Rules.Fill(game.AllRules(), "rule", game.Name)
	if err != nil {
		return nil, nil, usage.At("rule", "", err)
	}
	current = engine.Values{}
	for _, axis := range g {
		t, err := resolve(axis.Key, game, s.Players, rules, entries)
		if other := slices.IndexFunc(targets, t.overlaps); other >= 0 {
			err = usage.Errorf("%v %s and %s change the same agent's %s; name each agent by its label", usage.Option(axis.Flag), usage.Quote(axis.Key), usage.Quote(g[other].Key), t.param)
		} else if _, twice := current[t.key]; twice {
			err = givenTwice(axis)
		} else if err == nil && t.whole(rules, entries) {
			err = axis.checkWhole()
		}
		if err != nil {
			return nil, nil, axis.Blame(err)
		}
		targets, current[t.key] = append(targets, t), t.current
	}
	return targets, current, nil
}

// whole reports whether the target takes whole numbers.
func (t target) whole(rules engine.Values, entries []agents.Entry) bool {
	value := rules[t.key]
	if t.entries != nil {
		value = entries[t.entries[0]].Params[t.param]
	}
	_, isWhole := value.(int)
	return isWhole
}

// blame moves the fault for a cell's seats, rule or parameter to the axis that set it.
func (g Grid) blame(targets []target, err error) error {
	field, item := usage.Where(err)
	for a, t := range targets {
		if field == Players && t.key == Players || field == "rule" && t.key == item {
			return g[a].Blame(err)
		}
	}
	return err
}

// Fullest returns the first of the grid's cells that has the most agents. Any
// cells after the grid's own have other tables, and do not count.
func (g Grid) Fullest(cells []sim.Cell) *sim.Cell {
	fullest := &cells[0]
	for i := range g.Size() {
		if len(cells[i].Entries) > len(fullest.Entries) {
			fullest = &cells[i]
		}
	}
	return fullest
}

// resolve finds what a key names. Rules come first, as some hold a dot, and a
// label comes before a name, which stands for every agent that has it. House
// rules come last, so that a new one takes no key from a user's agent.
func resolve(key string, game *engine.Spec, players int, rules engine.Values, entries []agents.Entry) (target, error) {
	name := usage.Fold(key)
	if name == Players {
		return target{key: name, current: strconv.Itoa(players)}, nil
	}
	rule := target{key: name, current: rules.Text(name)}
	if slices.ContainsFunc(game.Rules, func(p engine.Param) bool { return p.Name == name }) {
		return rule, nil
	}
	keys := append([]string{Players}, slices.Sorted(maps.Keys(rules))...)
	byLabel := func(e agents.Entry) string { return e.Label }
	byName := func(e agents.Entry) string { return e.Agent }
	for _, way := range []struct {
		nameOf func(agents.Entry) string
		same   func(a, b string) bool
	}{{byLabel, sameKey}, {byLabel, strings.EqualFold}, {byName, strings.EqualFold}} {
		var t target
		for i, e := range entries {
			for _, param := range slices.Sorted(maps.Keys(e.Params)) {
				full := way.nameOf(e) + "." + param
				if !slices.Contains(keys, full) {
					keys = append(keys, full)
				}
				if !way.same(full, strings.TrimSpace(key)) {
					continue
				}
				if t.entries != nil && t.key != full {
					return target{}, usage.Errorf("%s could be %s or %s; write it as one of them", usage.Quote(key), usage.Quote(t.key), usage.Quote(full))
				}
				t = target{full, param, append(t.entries, i), e.Params.Text(param)}
			}
		}
		if t.entries != nil {
			return t, nil
		}
	}
	if _, isHouseRule := rules[name]; isHouseRule {
		return rule, nil
	}
	for _, e := range entries {
		if e.Outside && strings.HasPrefix(name, usage.Fold(e.Agent)+".") {
			param := strings.TrimPrefix(name, usage.Fold(e.Agent)+".")
			return target{}, usage.Errorf("a bot has only the keys that {agents} gives it; to vary %s, write %s:%s=VALUE there", usage.Quote(key), e.Agent, param)
		}
	}
	return target{}, usage.Errorf("%w {vary} takes players, a rule, or AGENT.param for one of {agents}.", usage.Unknown("key", key, game.Name, keys))
}

func (g Grid) cell(catalog *sim.Catalog, known []agents.Spec, s sim.Setup, targets []target, i int, bench bool) (sim.Cell, error) {
	rules := engine.Values{}
	maps.Copy(rules, s.Rules)
	s.Rules = rules
	for a, t := range targets {
		if value := g.Value(i, a); t.key == Players {
			if s.Players, _ = strconv.Atoi(value); s.Players < 1 {
				return sim.Cell{}, g[a].Blame(usage.Errorf("players must be a whole number of seats"))
			}
		} else if t.entries == nil {
			s.Rules[t.key] = value
		}
	}
	if bench {
		s.Agents = s.Agents[:min(len(s.Agents), max(s.Players, 1))]
	}
	cell, err := runner.NewCell(catalog, s)
	if err != nil {
		return cell, err
	}
	game, err := cell.Setup(catalog)
	if err != nil {
		return cell, err
	}
	cell.Setting = engine.Values{}
	for a, t := range targets {
		cell.Setting[t.key] = game.Rule(t.key)
		if t.key == Players {
			cell.Setting[t.key] = cell.Players
		}
		for _, e := range t.entries {
			if e >= len(cell.Entries) {
				return cell, g[a].Blame(usage.Errorf("%d seats leave none for the agent in %s", cell.Players, t.key))
			}
			if err := setParam(&cell, e, known, t.param, g.Value(i, a)); err != nil {
				return cell, g[a].Blame(err)
			}
			cell.Setting[t.key] = cell.Entries[e].Params[t.param]
		}
	}
	return cell, nil
}

// setParam changes a parameter of one of a cell's agents, and takes the value
// that it replaces out of the agent's label.
func setParam(cell *sim.Cell, e int, known []agents.Spec, param, value string) (err error) {
	entry := &cell.Entries[e]
	old := entry.Label
	if *entry, err = entry.With(known, cell.Game, param, value); err != nil {
		return err
	}
	if !strings.HasPrefix(old, entry.Agent+":") {
		return nil
	}
	plain := regexp.MustCompile(`:`+regexp.QuoteMeta(param)+`=[^:]*`).ReplaceAllString(old, "")
	entry.Label = plain
	for n := 2; entry.Label != old && slices.Contains(cell.Agents, entry.Label); n++ {
		entry.Label = plain + "#" + strconv.Itoa(n)
	}
	cell.Agents[e] = entry.Label
	return nil
}
