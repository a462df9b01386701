package playtest

import (
	"errors"
	"regexp"
	"strconv"
	"strings"

	"github.com/bluffsim/bluffsim/internal/usage"
)

const amount = `(\d{1,6}(?:[.,]\d{1,6})?)\s*`

var (
	plain     = regexp.MustCompile(`^[+-]?(\d{1,15}([.,]\d{0,20})?|[.,]\d{1,20})([eE][+-]?\d{1,2})?$`)
	grouped   = regexp.MustCompile(`^[1-9]\d{0,2}[.,]000$`)
	seatsUnit = regexp.MustCompile(`\s*(p|players?)$`)
	roughly   = regexp.MustCompile(`^(~|≈|about|approx\.?|ca\.?)\s*`)
	// Each of these has hours, minutes and seconds, in that order.
	clock   = regexp.MustCompile(`^(\d{1,2}):([0-5]\d):([0-5]\d)(?:\s*min\w*\.?)?$`)
	spelled = regexp.MustCompile(`^(?:` + amount + `(?:h|hrs?|hours?|std)\.?\s*)?` +
		`(?:` + amount + `(?:m|mins?|minute[sn]?|'|′|$)\.?\s*)?` +
		`(?:` + amount + `(?:s|secs?|seconds?|sek)\.?)?$`)

	errGrouped = errors.New("could be thousands or a decimal; write it without the separator")
)

// number reads a number with a decimal point or comma.
func number(text string) (float64, error) {
	switch text = strings.TrimPrefix(text, "'"); {
	case grouped.MatchString(text):
		return 0, errGrouped
	case !plain.MatchString(text):
		return 0, strconv.ErrSyntax
	}
	return strconv.ParseFloat(strings.Replace(text, ",", ".", 1), 64)
}

// readPlayers reads 4, 4p or 4 players.
func readPlayers(text string) (int, error) {
	players, err := number(seatsUnit.ReplaceAllString(usage.Fold(text), ""))
	if err != nil || players != float64(int32(players)) {
		return 0, usage.Errorf("players must be a whole number, not %s", usage.Quote(text))
	}
	return int(players), nil
}

// Times past these are a spreadsheet's doing.
const (
	leastMinutes = 0.1 // as a fraction of a day, 2.4 hours
	mostHours    = 5   // on a clock whose seconds are 00
)

// readMinutes reads 14.5, 14,5, 14.5 min, 14m 30s, 1h 15m or 0:14:30. A plain
// number counts in units of so many minutes.
func readMinutes(text string, unit float64) (float64, error) {
	bare := roughly.ReplaceAllString(strings.TrimPrefix(strings.ReplaceAll(usage.Fold(text), "\u00a0", " "), "'"), "")
	minutes, err := number(bare)
	if errors.Is(err, errGrouped) && unit >= 1 { // no game takes thousands of minutes
		minutes, err = number(strings.TrimSuffix(bare, "000"))
	}
	minutes *= unit
	if parts := clock.FindStringSubmatch(bare); parts != nil {
		if minutes, err = inMinutes(parts), nil; parts[3] == "00" && minutes >= 60*mostHours {
			return 0, usage.Errorf("minutes %s would be a game of %s hours. A spreadsheet turns %s:%s into that, or it is a time of day; write a number such as 14.5, or 0:14:30",
				usage.Quote(text), parts[1], parts[1], parts[2])
		}
	} else if parts := spelled.FindStringSubmatch(bare); parts != nil && err != nil && !errors.Is(err, errGrouped) {
		minutes, err = inMinutes(parts), nil
	}
	switch {
	case err != nil && strings.Count(text, ":") == 1:
		return 0, usage.Errorf("minutes %s could be hours and minutes or minutes and seconds; write a number such as 14.5, or 0:14:30", usage.Quote(text))
	case err != nil || minutes <= 0 || minutes > maxMinutes:
		return 0, usage.Errorf("minutes must be a number above 0 and up to %d, such as 14.5, not %s", maxMinutes, usage.Quote(text))
	case minutes < leastMinutes:
		return 0, usage.Errorf("minutes %s is too short for a game. A spreadsheet stores a time as a fraction of a day, and this would be %.3g minutes; write that, or give the workbook itself",
			usage.Quote(text), minutes*24*60)
	}
	return minutes, nil
}

// inMinutes adds up the hours, minutes and seconds of a match.
func inMinutes(parts []string) float64 {
	var seconds float64
	for _, part := range parts[1:] {
		x, _ := strconv.ParseFloat(strings.Replace(part, ",", ".", 1), 64) // 0 if it is left out
		seconds = float64(60*seconds) + x
	}
	return seconds / 60
}
