package critique

import (
	"cmp"
	"encoding/json"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/bluffsim/bluffsim/engine"
	"github.com/bluffsim/bluffsim/results"
	"github.com/bluffsim/bluffsim/results/design"
	"github.com/bluffsim/bluffsim/sim/record"
)

// conclude saves the guide and the games to watch, and puts all into words.
func (c *critic) conclude(pairs []*pair, advice *Guide, partial bool) (*results.Finding, error) {
	g := pairs[0].first.game
	title := cmp.Or(g.Spec.Title, g.Spec.Name)
	r := &Result{Game: g.Spec.Name, Rules: g.Rules, Seed: c.SeedValue(), Design: []Fault{}, Changes: changes(pairs), Guide: advice}
	f := &results.Finding{Data: r, Partial: partial}
	var counts []int
	var stories []results.Table
	for _, p := range pairs {
		counts, r.Seats = append(counts, p.first.game.Players), append(r.Seats, p.first.figures)
		if p.first.network != nil {
			f.Warnings = append(f.Warnings, p.first.network.Faults()...)
		}
		for _, s := range p.faults {
			story, err := c.example(p.first.game, &s, len(r.Design)+1)
			if err != nil {
				return nil, err
			}
			r.Design, stories = append(r.Design, s.Fault), append(stories, story)
		}
	}
	slices.SortStableFunc(r.Design, func(a, b Fault) int { return design.Compare(a.Fault, b.Fault) })

	f.Title = fmt.Sprintf("%s, %s: a critique", title, players(counts))
	f.Facts = []results.Fact{
		{Name: "game", Value: strings.TrimSpace(g.Spec.Name + " " + results.Setting(g.Rules))},
		{Name: "seed", Value: fmt.Sprint(r.Seed), Detail: true},
	}
	f.Verdict = slices.Concat([]string{headline(title, r.Design, counts, partial)}, tell(r), r.Changes)
	f.Tables, f.Sheet = slices.Concat(figureTables(r.Seats), banTables(r.Seats)), sheet(r.Seats)
	f.Charts = charts(r.Seats)
	f.Notes = c.notes(pairs)
	for _, fault := range r.Design {
		step := results.Step{Purpose: "To see that " + strings.ToLower(fault.Claim[:1]) + fault.Claim[1:], Command: "replay", File: fault.Example}
		if step.File != "" && !slices.ContainsFunc(f.Steps, func(s results.Step) bool { return s.Purpose == step.Purpose }) {
			f.Steps = append(f.Steps, step)
		}
	}
	if advice != nil {
		if err := c.addGuide(f, advice, &r.Seats[0]); err != nil {
			return nil, err
		}
	}
	f.Tables = append(f.Tables, stories...)
	return f, nil
}

func players(counts []int) string {
	var words []string
	for _, n := range counts {
		words = append(words, fmt.Sprint(n))
	}
	return results.List(words) + " players"
}

func headline(title string, faults []Fault, counts []int, partial bool) string {
	if len(faults) == 0 || !faults[0].Serious() {
		if partial {
			return "No serious fault had been found when the critique was stopped."
		}
		return fmt.Sprintf("No serious fault was found in %s with %s.", title, players(counts))
	}
	var where []int
	for _, f := range faults {
		if f.Severity == faults[0].Severity {
			where = append(where, f.Players)
		}
	}
	if where = slices.Compact(where); faults[0].Severity == design.Broken {
		return fmt.Sprintf("%s is broken with %s.", title, players(where))
	}
	return fmt.Sprintf("Playtesters would complain of %s with %s.", title, players(where))
}

func (f Fault) same(other Fault) bool { return f.Kind == other.Kind && f.Subject == other.Subject }

// tell gives each fault one paragraph, at the seat count where it is worst.
func tell(r *Result) (paragraphs []string) {
	grades := map[design.Severity]string{design.Broken: "Broken", design.Poor: "Poor", design.Note: "Note"}
	for i, f := range r.Design {
		if slices.IndexFunc(r.Design, f.same) < i {
			continue
		}
		text := fmt.Sprintf("%s, with %d players. %s: %s.", grades[f.Severity], f.Players, f.Claim, f.Evidence)
		var also []int
		var mends []string
		for _, o := range r.Design[i:] {
			if o.same(f) && o.Players != f.Players {
				also = append(also, o.Players)
			}
			if o.same(f) && o.Mend != nil {
				mends = append(mends, fmt.Sprintf("%s with %d players", results.Setting(o.Mend.Rules), o.Players))
			}
		}
		if slices.Sort(also); also != nil {
			text += fmt.Sprintf(" It also shows with %s.", players(also))
		}
		text += " Likely cause: " + f.Cause
		tried := r.Seats[slices.IndexFunc(r.Seats, func(s Figures) bool { return s.Players == f.Players })].ChangesTried
		if mends != nil {
			text += fmt.Sprintf(" To mend it, set %s. In fresh games the fault was then gone, and none was new.", results.List(mends))
		} else if f.Serious() && tried > 0 {
			text += fmt.Sprintf(" No mend was found in %s of one rule.", results.Plural(int64(tried), "change"))
		}
		paragraphs = append(paragraphs, text)
	}
	return paragraphs
}

// changes compares neighbouring seat counts: by their serious faults, and by the shares
// whose intervals lie over 15 points apart.
func changes(pairs []*pair) []string {
	const apart = 0.15
	sentences := []string{}
	for i := 1; i < len(pairs); i++ {
		before, after := pairs[i-1], pairs[i]
		var news []string
		lacking := func(from, in *pair, verb string) {
			for _, s := range from.faults {
				if s.Serious() && !slices.ContainsFunc(in.faults, func(o suspicion) bool { return o.matches(s) && o.Serious() }) {
					news = append(news, fmt.Sprintf("the fault “%s” %s", s.Claim, verb))
				}
			}
		}
		if after.first.figures.Skill == nil { // the run was stopped before
			break
		}
		lacking(after, before, "appears")
		lacking(before, after, "goes")
		shift := func(what string, a, b *results.Estimate) {
			if a != nil && b != nil && max(a.CI[0]-b.CI[1], b.CI[0]-a.CI[1]) > apart {
				news = append(news, fmt.Sprintf("%s goes from %s to %s", what, percent(*a), percent(*b)))
			}
		}
		shift("the share of chances to bluff that are taken", before.first.figures.BluffRate, after.first.figures.BluffRate)
		shift("the share of games with a kingmaker", before.first.figures.Kingmaking, after.first.figures.Kingmaking)
		if news != nil {
			sentences = append(sentences, fmt.Sprintf("The game changes from %d to %d players: %s.", before.first.game.Players, after.first.game.Players, results.List(news)))
		}
	}
	return sentences
}

// example saves the game that shows a fault, and tells it for the report.
func (c *critic) example(g *engine.Game, s *suspicion, number int) (results.Table, error) {
	const mostLines = 400
	story := results.Table{Title: fmt.Sprintf("A game to watch, with %d players: %s", g.Players, s.Claim), Columns: []string{"what happens"}, Long: true}
	table := engine.NewTable(g)
	for _, m := range s.Moves {
		table.Play(m)
	}
	for _, sentence := range g.Tell(table.Events(), record.Names(g.Players, nil)) {
		if sentence != "" && len(story.Rows) < mostLines {
			story.Rows = append(story.Rows, []string{sentence})
		}
	}
	if c.Dir == "" {
		return story, nil
	}
	s.Example = filepath.Join(c.Dir, "games", fmt.Sprintf("%d-%s.jsonl", number, s.Kind))
	line, err := json.Marshal(record.Of(g, s.Moves))
	return story, cmp.Or(err, save(s.Example, append(line, '\n')))
}

func (c *critic) addGuide(f *results.Finding, g *Guide, words *Figures) error {
	sentence := fmt.Sprintf("With %d players, one who follows the guide below wins %s among experts, where a fair share is %.0f%%.",
		g.Players, percent(results.Estimate{Mean: g.WinRate, CI: g.CI}), 100/float64(g.Players))
	if words.forScore {
		sentence = fmt.Sprintf("With %d players, one who follows the guide below %s among experts.", g.Players, words.change(g.Gain))
	}
	if f.Verdict = append(f.Verdict, sentence); g.beatsExperts {
		f.Warnings = append(f.Warnings, "The guide clearly beats the players, so they have not learned this game well and may have missed faults. More effort may help.")
	}
	table := results.Table{Title: "How to play well", Columns: []string{"Take the first rule that fits and whose move is open"}}
	for i, rule := range g.Rules {
		table.Rows = append(table.Rows, []string{fmt.Sprintf("%d. %s", i+1, rule)})
	}
	table.Rows = append(table.Rows, []string{"Otherwise, make any move."})
	if f.Tables = append(f.Tables, table); c.Dir == "" {
		return nil
	}
	g.File = filepath.Join(c.Dir, "guide.txt")
	f.Steps = append(f.Steps, results.Step{Purpose: "To seat the guide in a match", Option: "agents", Value: "policy:file=" + g.File})
	return save(g.File, g.file)
}

func (c *critic) notes(pairs []*pair) []string {
	g := pairs[0].first.game
	note := "A fault is listed only if two players, trained separately, both show it. Brackets hold 95% intervals."
	if !g.Spec.ScoreIsPayoff {
		note += " A point is one win in 100 games."
	}
	notes := []string{note}
	if _, saysBluffs := g.Rulebook.(engine.Advisable); !saysBluffs || g.Spec.Bluff == "" {
		notes = append(notes, "The game marks no move as a bluff, so bluffing was not tested.")
	}
	for _, p := range pairs {
		if p.brokenBy(fatal) {
			notes = append(notes, fmt.Sprintf("With %d players the game does not work well enough to judge its bluffs, cards and moves.", p.first.game.Players))
		}
	}
	if c.Effort < 1 {
		notes = append(notes, "With less than the usual effort, players are weaker, and may miss faults or show some that good players would not.")
	}
	return notes
}
