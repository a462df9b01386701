package allocs

import "testing"

var sink []byte

func TestOnlyLastingAllocationsCount(t *testing.T) {
	for until, want := range map[int]int{0: 0, 20: 0, 1000: 1} {
		calls := 0
		got := Steady(func() {
			if calls++; calls <= until {
				sink = make([]byte, 100)
			}
		})
		if got != want {
			t.Errorf("allocating in the first %d calls counts as %d, want %d", until, got, want)
		}
	}
}
