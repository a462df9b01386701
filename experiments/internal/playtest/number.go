package playtest

import (
	"errors"
	"regexp"
	"strconv"
	"strings"

	"github.com/bluffsim/bluffsim/internal/usage"
)

var (
	plain   = regexp.MustCompile(`^[+-]?(\d{1,15}([.,]\d{0,20})?|[.,]\d{1,20})([eE][+-]?\d{1,2})?$`)
	grouped = regexp.MustCompile(`^[1-9]\d{0,2}[.,]000$`)
	clock   = regexp.MustCompile(`^(\d{1,2}):([0-5]\d):([0-5]\d)$`)
	unit    = regexp.MustCompile(`(?i)[\s\x{a0}]*(minutes?|mins?\.?)$`)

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

// readMinutes reads 14.5, 14,5, 14.5 min or 0:14:30.
func readMinutes(text string) (float64, error) {
	bare := unit.ReplaceAllString(text, "")
	minutes, err := number(bare)
	if errors.Is(err, errGrouped) { // no game takes thousands of minutes
		minutes, err = number(strings.TrimSuffix(bare, "000"))
	}
	if parts := clock.FindStringSubmatch(bare); parts != nil {
		var seconds int
		for _, part := range parts[1:] {
			n, _ := strconv.Atoi(part)
			seconds = 60*seconds + n
		}
		minutes, err = float64(seconds)/60, nil
	}
	switch {
	case err != nil && strings.Count(text, ":") == 1:
		return 0, usage.Errorf("minutes %s could be hours and minutes or minutes and seconds; write a number such as 14.5, or 0:14:30", usage.Quote(text))
	case err != nil || minutes <= 0 || minutes > maxMinutes:
		return 0, usage.Errorf("minutes must be a number above 0 and up to %d, such as 14.5, not %s", maxMinutes, usage.Quote(text))
	}
	return minutes, nil
}
