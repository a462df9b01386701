package playtest

import (
	"errors"
	"regexp"
	"strconv"
	"strings"

	"github.com/bluffsim/bluffsim/engine"
	"github.com/bluffsim/bluffsim/internal/usage"
)

const (
	digits = "0123456789"
	amount = `(\d{1,6}(?:[.,]\d{1,20})?)\s*`

	leastMinutes = 0.1 // a smaller number is a time that a spreadsheet stored in days
	mostMinutes  = 1440
	mostHours    = 5 // 14:30:00 is what a spreadsheet makes of 14:30
)

var (
	plain     = regexp.MustCompile(`^[+-]?(\d{1,15}([.,]\d{0,20})?|[.,]\d{1,20})([eE][+-]?\d{1,2})?$`)
	grouped   = regexp.MustCompile(`^[1-9]\d{0,2}[.,]000$`)
	seatsUnit = regexp.MustCompile(`\s*(p|players?)$`)
	roughly   = regexp.MustCompile(`^('|~|≈|about|approx\.?|ca\.?)\s*`)
	twoFields = regexp.MustCompile(`^(\d{1,3}):([0-5]\d)(?:\s*min\w*\.?)?$`)
	// Each of these has hours, minutes and seconds, in that order.
	clock   = regexp.MustCompile(`^(\d{1,3}):([0-5]\d):([0-5]\d)(?:\s*min\w*\.?)?$`)
	spelled = regexp.MustCompile(`^(?:` + amount + `(?:h|hrs?|hours?|std)\.?\s*)?` +
		`(?:` + amount + `(?:m|mins?|minute[sn]?|'|′|$)\.?\s*)?` +
		`(?:` + amount + `(?:s|secs?|seconds?|sek)\.?)?$`)

	inHours   = regexp.MustCompile(`(^|[(\[_/ ])(hours|hrs?|h|std)[.)\]]*$`)
	inSeconds = regexp.MustCompile(`(^|[(\[_/ ])(seconds|secs?|s|sek)[.)\]]*$`)
)

// A unit is what a heading such as "Duration (h)" or "Time (mm:ss)" says of its column.
type unit struct {
	plain float64 // the minutes in 1
	clock float64 // the minutes in 1:00, or 0 if the heading does not say
}

func unitOf(heading string) unit {
	switch heading = usage.Fold(heading); {
	case strings.Contains(heading, "h:m"):
		return unit{1, 60}
	case strings.Contains(heading, "m:s"), strings.Contains(heading, "min:s"):
		return unit{1, 1}
	case inHours.MatchString(heading):
		return unit{60, 60}
	case inSeconds.MatchString(heading):
		return unit{1.0 / 60, 0}
	}
	return unit{1, 0}
}

// number reads a number with a decimal point or comma.
func number(text string) (float64, error) {
	if text = strings.TrimPrefix(text, "'"); !plain.MatchString(text) {
		return 0, strconv.ErrSyntax
	}
	return strconv.ParseFloat(strings.Replace(text, ",", ".", 1), 64)
}

// ruleValue reads a cell as the value of a rule.
func ruleValue(rule engine.Param, cell string) (any, error) {
	var value any = cell
	if x, err := number(cell); err == nil && !grouped.MatchString(cell) { // 1.000 is left for the rule to refuse
		value = x
	}
	filled, err := engine.Values{rule.Name: value}.Fill([]engine.Param{rule}, "the rule", "this game")
	return filled[rule.Name], err
}

// readPlayers reads 4, 4p or 4 players.
func readPlayers(text string) (int, error) {
	players, err := number(seatsUnit.ReplaceAllString(usage.Fold(text), ""))
	if err != nil || players != float64(int32(players)) {
		return 0, usage.Errorf("how many played? It must be a whole number in every row, not %s", usage.Quote(text))
	}
	return int(players), nil
}

// readMinutes reads 14.5, 14,5, 14.5 min, 14m 30s, 1h 15m, 0:14:30 and, if the unit says how, 14:30.
func readMinutes(text string, u unit) (float64, error) {
	bare := roughly.ReplaceAllString(strings.ReplaceAll(usage.Fold(text), "\u00a0", " "), "")
	minutes, err := number(bare)
	minutes *= u.plain
	if parts := twoFields.FindStringSubmatch(bare); parts != nil {
		if minutes, err = u.clock*inMinutes(parts), nil; u.clock == 0 {
			return 0, usage.Errorf(`is %s minutes and seconds, or hours and minutes? Put (mm:ss) or (h:mm) in the heading`, usage.Quote(text))
		}
	} else if parts := clock.FindStringSubmatch(bare); parts != nil {
		if minutes, err = inMinutes(parts), nil; parts[3] == "00" && minutes >= 60*mostHours {
			return 0, usage.Errorf("did this game take %s hours? A spreadsheet turns %[1]s:%s into that, or it is a time of day. Write a number such as 14.5, or 0:14:30", parts[1], parts[2])
		}
	} else if parts := spelled.FindStringSubmatch(bare); parts != nil && errors.Is(err, strconv.ErrSyntax) {
		minutes, err = inMinutes(parts), nil
	}
	switch {
	case err != nil || minutes <= 0 || minutes > mostMinutes:
		return 0, usage.Errorf("minutes must be a number above 0 and up to %d, such as 14.5, not %s", mostMinutes, usage.Quote(text))
	case minutes < leastMinutes:
		return 0, usage.Errorf("%s is too short for a game. A spreadsheet stores a time as a fraction of a day, and this would be %.3g minutes; write that, or give the workbook itself",
			usage.Quote(text), minutes*24*60)
	}
	return minutes, nil
}

// inMinutes adds up the fields of a match, each of which counts 60 of the next, and the last seconds.
func inMinutes(parts []string) float64 {
	var seconds float64
	for _, part := range parts[1:] {
		x, _ := number(part) // 0 if it is left out
		seconds = float64(60*seconds) + x
	}
	return seconds / 60
}
