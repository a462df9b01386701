package usage

import (
	"fmt"
	"math/big"
	"regexp"
	"strconv"
	"strings"
)

var (
	countText = regexp.MustCompile(`^(\d{1,20}(?:\.\d{1,20})?(?:e\+?\d{1,2})?) ?([kmb]?)$`)
	// Thousands as they are set apart around the world: 100.000, 100,000, 100 000, 100'000.
	groupedText = regexp.MustCompile(`^[1-9]\d{0,2}(?:[.,'’\p{Zs}]\d{3}){1,6}$`)
	notADigit   = regexp.MustCompile(`\D`)
)

// Count reads a whole number, which may be written 1e6, 100k or 100_000. It
// refuses 100.000, which is a hundred to some and a hundred thousand to others.
func Count(text string) (n int64, ok bool) {
	parts := countText.FindStringSubmatch(strings.ReplaceAll(Fold(text), "_", ""))
	if parts == nil || Grouped(text) != "" {
		return 0, false
	}
	x, _ := new(big.Rat).SetString(parts[1])
	x.Mul(x, big.NewRat(map[string]int64{"": 1, "k": 1e3, "m": 1e6, "b": 1e9}[parts[2]], 1))
	return x.Num().Int64(), x.IsInt() && x.Num().IsInt64()
}

// Grouped returns advice for a number whose thousands are set apart, such as
// "write 100k for 100000", and nothing for any other text.
func Grouped(text string) string {
	if text = strings.TrimSpace(text); !groupedText.MatchString(text) {
		return ""
	}
	digits := notADigit.ReplaceAllString(text, "")
	if millions, ok := strings.CutSuffix(digits, "000000"); ok {
		return fmt.Sprintf("write %sm for %s", millions, digits)
	} else if thousands, ok := strings.CutSuffix(digits, "000"); ok {
		return fmt.Sprintf("write %sk for %s", thousands, digits)
	}
	return "write " + digits
}

// Thousands writes a whole number with commas: 100,000.
func Thousands(n int64) string {
	text := strconv.FormatInt(n, 10)
	for i := len(text) - 3; i > 0 && text[i-1] != '-'; i -= 3 {
		text = text[:i] + "," + text[i:]
	}
	return text
}
