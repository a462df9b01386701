// Package metrics counts what a designer wants to know of a game, from its
// events and outside its rules.
package metrics

import (
	"slices"

	"github.com/bluffsim/bluffsim/engine"
	"github.com/bluffsim/bluffsim/internal/usage"
	"github.com/bluffsim/bluffsim/results"
)

// The revisions of the metrics, which are apart from those of play. A stored
// run goes on with the one that it began with, so none may change.
const (
	// First is that of a layout that names none.
	First = 0
	// second adds the metrics from longest_wait to any_score, and asks an
	// engine.Judge for the bluffs and an engine.Ranker for the lead.
	second = 2
	// Latest adds never_scored.
	Latest = 3
)

// The names of the metrics that other packages single out.
const (
	Moves           = "moves"
	Rounds          = "rounds"
	Minutes         = "minutes"
	LeadChanges     = "lead_changes"
	Comeback        = "comeback"
	Margin          = "margin"
	KnockedOut      = "knocked_out"
	LongestWait     = "longest_wait"
	Scoreless       = "scoreless"
	FirstScorerWins = "first_scorer_wins"
	NeverScored     = "never_scored"
)

// The metrics that games have in common, in the order of the rows.
const (
	moves = iota
	rounds
	minutes
	leadChanges
	winnerBehind
	comeback
	margin
	knockedOut
	longestWait
	anyKnockout
	scoreless
	firstScorerWins
	anyScore
	neverScored
	numCommon
)

// common describes them for a game whose lead is measured in points.
func common(players int, points string, knockouts bool) [numCommon]results.Metric {
	const perSecond = 1.0 / 60
	perSeat := 1 / float64(players)
	return [numCommon]results.Metric{
		moves:        {Name: Moves, Scale: 1, Help: "entries in the game's record, chance moves and forced moves included"},
		rounds:       {Name: Rounds, Scale: 1, Help: "rounds begun"},
		minutes:      {Name: Minutes, Scale: perSecond, Assumed: true, Help: "playing time at a table, from the seconds assumed for each kind of move unless playtests calibrate it"},
		leadChanges:  {Name: LeadChanges, Scale: 1, Help: "times that another seat took the sole lead in " + points},
		winnerBehind: {Name: "winner_behind", Scale: 1, Share: true, Help: "the share of games whose winner trailed in " + points + " at half-time"},
		comeback:     {Name: Comeback, Scale: 1, Help: "the most that the winner ever trailed the leader by, in " + points},
		margin:       {Name: Margin, Scale: 1, Signed: knockouts, Help: "the winner's score minus the best other score; negative if the winner outlasted a leader"},
		knockedOut:   {Name: KnockedOut, Scale: perSeat, Per: Minutes, Share: true, Help: "the share of playing time that a seat spends out of the game, watching"},
		longestWait:  {Name: LongestWait, Scale: perSecond, Assumed: true, Help: "minutes that the first seat out spends watching, or 0 if none is out"},
		anyKnockout:  {Name: "any_knockout", Scale: 1, Share: true, Help: "the share of games in which a seat is knocked out"},
		scoreless:    {Name: Scoreless, Scale: perSeat, Share: true, Help: "the share of seats that end with no score above 0"},
		firstScorerWins: {
			Name: FirstScorerWins, Scale: 1.0 / results.WinUnit, Per: "any_score", Share: true,
			Help: "how often the first seat to score wins, out of the games in which one scores",
		},
		anyScore: {Name: "any_score", Scale: 1, Hidden: true, Help: "games in which a seat scores"},
		neverScored: {
			Name: NeverScored, Scale: perSeat, Share: true, Hidden: true,
			Help: "the share of seats whose score stays 0 all game; unlike scoreless, it leaves out those that lose points",
		},
	}
}

// A Meter measures the games of one setting, on one goroutine.
type Meter struct {
	game     *engine.Game
	revision int
	watcher  engine.Watcher
	judge    engine.Judge  // takes the watcher's place
	ranker   engine.Ranker // takes the place of the scores in the race

	ticks     [256]tick // by kind of event
	scored    bool      // the score changes during a game
	knockouts bool      // seats can drop out
	start     race      // head starts make it differ from zero
	metrics   []results.Metric
	applies   []int // the common metrics that make sense for the game

	marks     []mark
	standings []engine.Standing
}

// NewMeter returns the meter for a game and a revision of the metrics.
func NewMeter(g *engine.Game, revision int) (*Meter, error) {
	if revision != First && revision != second && revision != Latest {
		return nil, usage.Errorf("this program lacks revision %d of the metrics; install a newer release", revision)
	}
	m := &Meter{game: g, revision: revision}
	m.watcher, _ = g.Rulebook.(engine.Watcher)
	if revision != First {
		m.judge, _ = g.Rulebook.(engine.Judge)
		m.ranker, _ = g.Rulebook.(engine.Ranker)
	}
	for kind, event := range g.Spec.Events {
		m.ticks[kind].seconds = int32(event.Seconds)
	}
	m.ticks[engine.RoundBegan].rounds = 1
	m.ticks[engine.Scored].marks, m.ticks[engine.KnockedOut].marks = 1, 1
	m.scored, m.knockouts = m.emits(engine.Scored) && !g.Spec.ScoreIsPayoff, m.emits(engine.KnockedOut)
	m.start = race{players: g.Players, leader: engine.Nobody}
	if revision != First && m.scored && m.ranker == nil {
		state := g.NewState()
		for seat := range engine.Seat(g.Players) {
			m.start.points[seat] = int32(state.Score(seat))
		}
		m.start.leader = soleLeader(m.start.points[:g.Players])
	}
	m.choose()
	return m, nil
}

func (m *Meter) emits(kind engine.Kind) bool {
	events := m.game.Spec.Events
	return int(kind) < len(events) && events[kind].Name != ""
}

// choose lists the common metrics that make sense for the game, then its own.
func (m *Meter) choose() {
	spec, points := m.game.Spec, "score"
	if m.ranker != nil {
		points = m.ranker.Points()
	}
	all := common(m.game.Players, points, m.knockouts)
	timed := slices.ContainsFunc(spec.Events, func(e engine.EventType) bool { return e.Seconds > 0 })
	// A game's own metric hides a later common one of its name.
	added := func(metric int) bool {
		return m.revision != First && !slices.ContainsFunc(spec.Metrics, func(own engine.Metric) bool { return own.Name == all[metric].Name })
	}
	firstScorer := m.scored && added(firstScorerWins) && added(anyScore)
	for metric, applies := range [numCommon]bool{
		moves:           true,
		rounds:          m.emits(engine.RoundBegan),
		minutes:         timed,
		leadChanges:     m.scored,
		winnerBehind:    m.scored && timed,
		comeback:        m.scored,
		margin:          true,
		knockedOut:      m.knockouts && timed,
		longestWait:     m.knockouts && timed && added(longestWait),
		anyKnockout:     m.knockouts && added(anyKnockout),
		scoreless:       m.scored && added(scoreless),
		firstScorerWins: firstScorer,
		anyScore:        firstScorer,
		neverScored:     m.scored && added(neverScored) && m.revision != second,
	} {
		if applies {
			m.applies, m.metrics = append(m.applies, metric), append(m.metrics, all[metric])
		}
	}
	for _, own := range spec.Metrics {
		m.metrics = append(m.metrics, results.Metric{Name: own.Name, Help: own.Help, Scale: 1, Per: own.Per, Share: own.Share, Hidden: own.Hidden})
	}
}

// Describe makes a layout say what Measure counts.
func (m *Meter) Describe(l *results.Layout) {
	l.MetricsRevision, l.Metrics = m.revision, slices.Clone(m.metrics)
	l.Bluff, l.Outcomes = m.game.Spec.Bluff, m.judge != nil
	if m.judge != nil {
		l.Bluff = m.judge.JudgedBluff()
	}
}

// Measure fills in the Metrics, Bluffs and Outcomes of a row that has its
// winners and scores. Of tied winners, it follows the first.
func (m *Meter) Measure(events []engine.Event, numMoves int, row *results.Row) {
	var counts [numCommon]int32
	players, winner := m.game.Players, row.Winners.At(0)%engine.MaxSeats
	counts[moves] = int32(numMoves)
	counts[margin] = row.Scores[winner] - bestOther(row.Scores[:players], winner)
	if m.scored || m.knockouts {
		m.followRace(events, row, winner, &counts)
	} else {
		counts[minutes], counts[rounds] = m.length(events)
	}
	shared, own := row.Metrics[:len(m.applies)], row.Metrics[len(m.applies):]
	for i, metric := range m.applies {
		shared[i] = counts[metric]
	}
	if m.watcher == nil {
		return
	}
	clear(own)
	clear(row.Bluffs[:])
	if m.judge == nil {
		m.watcher.Watch(events, own, row.Bluffs[:players])
		return
	}
	clear(row.Outcomes[:])
	m.judge.Judge(events, own, row.Bluffs[:players], row.Outcomes[:players])
}
