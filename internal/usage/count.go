package usage

import (
	"math/big"
	"regexp"
	"strings"
)

var countText = regexp.MustCompile(`^(\d{1,20}(?:\.\d{1,20})?(?:e\+?\d{1,2})?) ?([kmb]?)$`)

// Count reads a whole number, which may be written 1e6, 100k or 100_000.
func Count(text string) (n int64, ok bool) {
	parts := countText.FindStringSubmatch(strings.ReplaceAll(Fold(text), "_", ""))
	if parts == nil {
		return 0, false
	}
	x, _ := new(big.Rat).SetString(parts[1])
	x.Mul(x, big.NewRat(map[string]int64{"": 1, "k": 1e3, "m": 1e6, "b": 1e9}[parts[2]], 1))
	return x.Num().Int64(), x.IsInt() && x.Num().IsInt64()
}
