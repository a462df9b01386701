package playtest

import (
	"math"
	"regexp"
	"slices"
	"strings"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"

	"github.com/bluffsim/bluffsim/engine"
	"github.com/bluffsim/bluffsim/internal/usage"
)

// drop leaves out the rows for which is returns true, and notes them. It stops at the first error.
func (s *sheet) drop(what string, is func(row) (bool, error)) error {
	var kept []row
	var lines []int
	for _, r := range s.rows {
		switch dropped, err := is(r); {
		case err != nil:
			return r.errorf("%w", err)
		case dropped:
			lines = append(lines, r.line)
		default:
			kept = append(kept, r)
		}
	}
	s.rows = kept
	s.noteLeftOut(what, lines)
	if len(kept) == 0 {
		return usage.Errorf("there is no game below the header. %s", strings.Join(s.notes, " "))
	}
	return nil
}

// The labels of rows that sum up others.
var (
	sumLabel   = regexp.MustCompile(`^((grand_|sub_?)?totals?|sum|summe|gesamt\w*|insgesamt|somme|suma|somma|totaal|totale)$`)
	otherLabel = regexp.MustCompile(`(^|_)(totals?|sum|overall|count|std_?dev|average|avg|mean|median|mittel(wert)?|(durch)?schnitt|moyenne|promedio|media|gemiddelde|ø|` +
		`(min|max)(imum)?|shortest|longest)(_|$)`)
)

// dropTotals leaves out a row that both its label and its figure show to sum up
// others, and asks where only one of them does: Max may be a player.
func (s *sheet) dropTotals() error {
	var above []float64
	var seats float64
	dated := true // each row above begins with a date or a number
	return s.drop("a sum or a mean of other rows", func(r row) (bool, error) {
		label, hasDigit := heading(r.filled()[0]), strings.ContainsAny(r.at(0), digits)
		players, noPlayers := readPlayers(r.at(s.players))
		minutes, noMinutes := readMinutes(r.at(s.minutes), s.unit)
		switch {
		case sumLabel.MatchString(label), otherLabel.MatchString(label) && (noPlayers != nil || noMinutes != nil || sumsUp(minutes, above)):
			return true, nil
		case noMinutes != nil:
			return false, nil
		case otherLabel.MatchString(label) && label != "average", // which may be what the players thought of it
			len(above) > 1 && rounds(floats.Sum(above), minutes) && (len(above) > 2 || float64(players) == seats),
			(dated && !hasDigit || r.find(otherLabel) != nil) && sumsUp(minutes, above):
			return false, usage.Errorf(`is this a game, or does it sum up others? If it does, label it "Total"; if it is a game, label it like the others and move it up`)
		}
		above, seats, dated = append(above, minutes), seats+float64(players), dated && hasDigit
		return false, nil
	})
}

// sumsUp reports whether a figure is the sum, mean, median, least or most of some games.
func sumsUp(figure float64, games []float64) bool {
	n, sorted := len(games), slices.Sorted(slices.Values(games))
	return n > 1 && (figure == sorted[0] || figure == sorted[n-1] ||
		rounds(floats.Sum(games), figure) || rounds(stat.Mean(games, nil), figure) || rounds((sorted[(n-1)/2]+sorted[n/2])/2, figure))
}

// rounds reports whether x rounds to a figure, which is whole or has a decimal.
func rounds(x, figure float64) bool {
	return math.Abs(x-figure) <= 0.051 || math.Round(x) == figure
}

var (
	notInName  = regexp.MustCompile(`_v\d[\d_]*$|[_'’!]`) // a version, and punctuation
	gameNumber = regexp.MustCompile(`^((game|spiel|test|playtest|no|g)_?)?\d*$`)
)

func squeeze(name string) string { return notInName.ReplaceAllString(heading(name), "") }

// gameNamed returns the game that has just this name, as "Corgi Butt v2" has, or nil.
func (s *sheet) gameNamed(text string) *engine.Spec { return s.games[squeeze(text)] }

func (s *sheet) isOtherGame(text string) bool {
	return s.gameNamed(text) != nil && s.gameNamed(text) != s.spec
}

func (s *sheet) dropOtherGames() error {
	if !slices.ContainsFunc(s.rows, func(r row) bool { return !gameNumber.MatchString(heading(r.at(s.game))) }) {
		return nil // the column only numbers the rows, if there is one
	}
	isOther := func(r row) bool { return r.at(s.game) != "" && s.gameNamed(r.at(s.game)) != s.spec }
	several, own := slices.ContainsFunc(s.rows, isOther), squeeze(s.spec.Name)
	if !slices.ContainsFunc(s.rows, func(r row) bool { return !isOther(r) }) {
		return usage.Errorf(`no row is a game of %s: the column %s names others, such as %s. Ask about that game, or put "note" in that heading`,
			s.spec.Name, s.name(s.game), usage.Quote(s.rows[0].at(s.game)))
	}
	return s.drop("another game than "+s.spec.Name, func(r row) (bool, error) {
		name := squeeze(r.at(s.game))
		if name == "" && several || name != "" && s.gameNamed(name) == nil && (strings.HasPrefix(own, name) || usage.Typo(name, own)) {
			return false, usage.Errorf("is this a game of %s? Give its full name in the column %s", s.spec.Name, s.name(s.game))
		}
		return isOther(r), nil
	})
}

var (
	yes     = regexp.MustCompile(`^(1|true|yes|y|x|✓|ja|wahr)$`)
	no      = regexp.MustCompile(`^(0|false|no|n|-|nein|falsch)$`)
	untimed = regexp.MustCompile(`^([0:.,]*( ?min)?|[-–—?]|n/?a)$`)
	cutOff  = regexp.MustCompile(`(?i)\b(abandoned|aborted|unfinished|incomplete|dnf|(not|n't) finish(ed)?|(stopped|ended) early|abgebrochen)\b`)
)

// dropUnfinished leaves the rows that are one whole game, with its time.
func (s *sheet) dropUnfinished() error {
	anyFinished := slices.ContainsFunc(s.rows, func(r row) bool { return r.at(s.finished) != "" })
	return s.drop("unfinished or not timed", func(r row) (bool, error) {
		unfinished, finished := usage.Fold(r.at(s.unfinished)), usage.Fold(r.at(s.finished))
		quantity, _ := number(r.at(s.quantity))
		switch {
		case yes.MatchString(unfinished), no.MatchString(finished), untimed.MatchString(usage.Fold(r.at(s.minutes))):
			return true, nil
		case unfinished != "" && !no.MatchString(unfinished), anyFinished && finished == "", slices.ContainsFunc(r.cells, cutOff.MatchString) && finished+unfinished == "":
			return false, usage.Errorf(`was this game played to its end? Say yes or no in a column "finished" or "unfinished"`)
		case r.at(s.quantity) != "" && quantity != 1:
			return false, usage.Errorf("%s is %s. Is the time that of one game or of all together? Give each game a row of its own", s.name(s.quantity), usage.Quote(r.at(s.quantity)))
		case slices.Contains(r.merged, s.minutes):
			return false, usage.Errorf("the time is merged with the row above. Is it that of each game or of all together? Give each its own")
		case r.hidden:
			return false, usage.Errorf("this row is hidden or filtered out. Does it count? Show it, or delete it")
		}
		return false, nil
	})
}
