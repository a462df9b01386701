package playtest

import (
	"math"
	"regexp"
	"slices"
	"strings"

	"gonum.org/v1/gonum/floats"

	"github.com/bluffsim/bluffsim/engine"
	"github.com/bluffsim/bluffsim/internal/usage"
)

// keepGames drops the rows that are no playtest of this game, and names them.
func (s *sheet) keepGames(t *table, game *engine.Spec, games []*engine.Spec) error {
	if len(t.rows) > 2*maxGames {
		return t.rows[maxGames].errorf("that is too many games; the limit is %d", maxGames)
	}
	s.drop(t, "a remark", func(r row) bool {
		return strings.HasPrefix(r.cells[0], "# ") || len(r.cells) == 1 && !strings.ContainsAny(r.cells[0], digits) && t.label(r) == ""
	})
	s.dropTotals(t)
	if len(t.rows) == 0 {
		return usage.Errorf("there is no game below the header")
	}
	if err := s.askAboutTotal(t); err != nil {
		return err
	}
	// Unless it names a game, a column "game" only numbers the rows.
	if !slices.ContainsFunc(t.rows, func(r row) bool { return gameNamed(r.at(t.game), games) != nil }) {
		if name := t.rows[0].at(t.game); name != "" && !strings.ContainsAny(name, digits) {
			s.warn("The playtests name no game that is known here, but such as %s. All are counted as %s.", usage.Quote(name), game.Name)
		}
		t.game = -1
		return nil
	}
	first := t.rows[0].at(t.game)
	others := s.drop(t, "another game than "+game.Name, func(r row) bool {
		return r.at(t.game) != "" && gameNamed(r.at(t.game), games) != game
	})
	if blank := slices.IndexFunc(t.rows, func(r row) bool { return r.at(t.game) == "" }); blank >= 0 && others > 0 {
		return t.rows[blank].errorf("the sheet has several games, and this row names none; fill it in")
	}
	if len(t.rows) == 0 {
		return usage.Errorf("no row is a game of %s: the column %s names others, such as %s. Choose the game with --game",
			game.Name, usage.Quote(t.header.at(t.game)), usage.Quote(first))
	}
	return nil
}

const digits = "0123456789"

// drop leaves out some rows, and returns how many.
func (s *sheet) drop(t *table, what string, is func(row) bool) int {
	var lines []int
	t.rows = slices.DeleteFunc(t.rows, func(r row) bool {
		if !is(r) {
			return false
		}
		lines = append(lines, r.line)
		return true
	})
	if len(lines) > 0 {
		s.note("Left out of the playtests as %s: %s.", what, lineList(lines))
	}
	return len(lines)
}

// gameNamed returns the game that a cell or a tab names, as "Corgi Butt v2" and
// "Corgi" do, or nil.
func gameNamed(text string, games []*engine.Spec) (best *engine.Spec) {
	squeeze := strings.NewReplacer("_", "", "'", "", "’", "", "!", "")
	said, longest := heading(text), 0
	for _, game := range games {
		for _, name := range append([]string{game.Name, game.Title}, game.Aliases...) {
			name = heading(name)
			whole := squeeze.Replace(name)
			if len(whole) > longest && (strings.HasPrefix(squeeze.Replace(said), whole) || strings.HasPrefix(name, said+"_") || usage.Typo(said, name)) {
				best, longest = game, len(whole)
			}
		}
	}
	return best
}

// holdsGame reports whether a row has a seat count and a time.
func (t *table) holdsGame(r row) bool {
	_, playersErr := readPlayers(r.at(t.players))
	_, minutesErr := readMinutes(r.at(t.minutes), t.unit)
	return playersErr == nil && minutesErr == nil
}

// The labels that spreadsheets and people give to rows that sum up others.
var (
	sumLabel  = regexp.MustCompile(`^((grand_|sub_?)?totals?|sum|summe|gesamt(summe|ergebnis)?|somme|suma|somma|totaal|totale)$`)
	meanLabel = regexp.MustCompile(`^(average|avg|mean|median|mittel(wert)?|(durch)?schnitt|moyenne|promedio|media|gemiddelde|ø)$`)
)

// label returns a row's first cell if that could head a sum or a mean.
func (t *table) label(r row) string {
	first := heading(r.cells[slices.IndexFunc(r.cells, func(cell string) bool { return cell != "" })])
	if sumLabel.MatchString(first) || meanLabel.MatchString(first) {
		return first
	}
	return ""
}

// dropTotals leaves out sums and means. "Average" may also be what the players
// thought of a game, so such a row stays unless its figure is that of others.
func (s *sheet) dropTotals(t *table) {
	var all, above []float64 // above: since the last labelled row that followed a game
	bySeats, group := map[string][]float64{}, map[int][]float64{}
	for i, r := range t.rows {
		if t.label(r) != "" {
			group[r.line] = above
			continue
		}
		if i > 0 && t.label(t.rows[i-1]) != "" {
			above = nil
		}
		if minutes, err := readMinutes(r.at(t.minutes), t.unit); err == nil {
			all, above = append(all, minutes), append(above, minutes)
			bySeats[r.at(t.players)] = append(bySeats[r.at(t.players)], minutes)
		}
	}
	var kept []int
	s.drop(t, "a sum or a mean of other rows", func(r row) bool {
		label := t.label(r)
		if label == "" {
			return false
		}
		if !t.holdsGame(r) || sumLabel.MatchString(label) || label == "median" {
			return true
		}
		for _, others := range [][]float64{all, group[r.line], bySeats[r.at(t.players)]} {
			if len(others) > 1 && t.shows(r, floats.Sum(others)/float64(len(others))) {
				return true
			}
		}
		kept = append(kept, r.line)
		return false
	})
	if len(kept) > 0 {
		s.note("Counted as a playtest, though labelled like a mean, since its minutes are not the mean of others: %s.", lineList(kept))
	}
}

// shows reports whether a row's minutes are this figure, as far as it is rounded.
func (t *table) shows(r row, figure float64) bool {
	minutes, err := readMinutes(r.at(t.minutes), t.unit)
	if minutes == math.Trunc(minutes) {
		return err == nil && math.Abs(minutes-figure) <= 0.5
	}
	return math.Abs(minutes-figure) <= 0.051
}

// askAboutTotal looks for a sum or a mean under a label that is unknown or
// missing: one of the last rows has the figure of all before it, and lacks the
// date or number that all of those have.
func (s *sheet) askAboutTotal(t *table) error {
	var minutes, seats float64
	for i, r := range t.rows {
		players, _ := readPlayers(r.at(t.players))
		if i >= max(2, len(t.rows)-3) {
			isSum := t.shows(r, minutes) && float64(players) == seats
			if (isSum || t.shows(r, minutes/float64(i))) && standsOut(r, t.rows[:i]) {
				return r.errorf(`is this a game? Its minutes are the sum or the mean of those above. If it is none, delete it or label it "Total"; if it is one, fill it in like the others`)
			}
			if isSum {
				s.warn("Line %d of the playtests is counted as a game, but its players and minutes are the sums of those above. If it is a total, delete it.", r.line)
			}
		}
		own, _ := readMinutes(r.at(t.minutes), t.unit)
		minutes, seats = minutes+own, seats+float64(players)
	}
	return nil
}

// standsOut reports whether a row's first cell has no digit, where all others' have.
func standsOut(r row, others []row) bool {
	lacksDigits := func(r row) bool { return !strings.ContainsAny(r.at(0), digits) }
	return lacksDigits(r) && !slices.ContainsFunc(others, lacksDigits)
}
