package slurm

import (
	"strings"
	"testing"
)

func TestClusterNamesAreShortAndPlain(t *testing.T) {
	for names, want := range map[string]bool{"": true, "a,b-1": true, "a b": false, strings.Repeat("a", 1000): true, strings.Repeat("a", 1001): false} {
		if validClusters(names) != want {
			t.Errorf("%.10q of length %d: want %v", names, len(names), want)
		}
	}
}
