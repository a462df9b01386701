package version

import (
	"math"
	"strconv"
	"strings"

	"github.com/bluffsim/bluffsim/internal/usage"
)

// FormatKey is where a file that people type, such as a study, may state the
// version of its format. Without it the version is 1.
const FormatKey = "format_version"

// CheckFormat refuses a stated version that is no version, or is later than the
// latest that this release reads.
func CheckFormat(text string, latest int) error {
	switch n, err := strconv.ParseFloat(strings.TrimSpace(text), 64); {
	case err != nil || n < 1 || n != math.Trunc(n) || math.IsInf(n, 0):
		return usage.Errorf("%s must be a whole number from 1, not %s", FormatKey, usage.Quote(text))
	case n > float64(latest):
		return usage.Errorf("%s is %g, and this is bluffsim %s, which reads up to %d; install a newer release", FormatKey, n, String(), latest)
	}
	return nil
}
