package engine

import (
	"reflect"
	"strings"
	"testing"
)

func TestSeatSets(t *testing.T) {
	set := Only(1) | Only(4) | Only(7)
	got := []Seat{set.After(0), set.After(1), set.After(7), Only(3).After(3), set.At(0), set.At(2)}
	if want := []Seat{1, 4, 1, 3, 1, 7}; !reflect.DeepEqual(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
	if FirstSeats(8) != Everyone || FirstSeats(3).Len() != 3 || AllBut(2).Has(2) {
		t.Error("wrong members")
	}
}

func TestOnlyTheDetailIsHidden(t *testing.T) {
	e := Event{Kind: FirstKind, Seat: 2, Other: 1, N: 5, Detail: 77, HiddenFrom: AllBut(2)}
	if got := e.For(2); got != e || got.Hidden() {
		t.Errorf("the seat that acted sees %+v", got)
	}
	if got, want := e.For(1), (Event{Kind: FirstKind, Seat: 2, Other: 1, N: 5, HiddenFrom: Everyone}); got != want || !got.Hidden() {
		t.Errorf("another seat sees %+v", got)
	}
}

func TestBelowIsEven(t *testing.T) {
	const draws = 70_000
	var counts [7]float64
	for seed := range uint64(draws) { // the first number of neighbouring streams
		counts[NewRand(seed).Below(7)]++
	}
	var chi2 float64
	for _, n := range counts {
		chi2 += (n - draws/7) * (n - draws/7) / (draws / 7)
	}
	if chi2 > 22.46 { // the 99.9% point for 6 degrees of freedom
		t.Errorf("chi-squared is %v for %v", chi2, counts)
	}
}

var params = []Param{
	{Name: "bones", Default: 15, Min: 1, Max: 1000},
	{Name: "rate", Default: 0.5, Max: 1},
	{Name: "raising", Default: "reopen", Choices: []string{"reopen", "final-pass"}},
	{Name: "card", Default: 50, Choices: []string{"0", "50"}},
}

func TestFill(t *testing.T) {
	got, err := Values{"Bones": " 1e2 ", "raising": "Final-Pass", "card": 0.0}.Fill(params, "rule", "g")
	if want := (Values{"bones": 100, "rate": 0.5, "raising": "final-pass", "card": 0}); err != nil || !reflect.DeepEqual(got, want) {
		t.Errorf("got %v, %v; want %v", got, err, want)
	}
	if got, err := (Values{"bones": "1K"}).Fill(params, "rule", "g"); err != nil || got.Int("bones") != 1000 {
		t.Errorf("1K gave %v, %v", got, err)
	}
	for want, given := range map[string]Values{
		`unknown rule "bone" for g; did you mean "bones"?`:  {"bone": 1},
		`choose from bones, rate, raising, card`:            {"xyzzy": 1},
		`must be a whole number from 1 to 1000, not "1001"`: {"bones": 1001},
		`must be a whole number from 1 to 1000, not "2.5"`:  {"bones": 2.5},
		`must be a whole number from 1 to 1000, not "true"`: {"bones": true},
		`must be a number from 0 to 1, not "NaN"`:           {"rate": "NaN"},
		`cannot be "finalpass"; did you mean "final-pass"?`: {"raising": "finalpass"},
		`card of g must be one of 0, 50, not "1234"`:        {"card": 1234},
		`rule bones of g is given twice`:                    {"bones": 1, "BONES": 2},
	} {
		if _, err := given.Fill(params, "rule", "g"); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%v: got %v, want %s", given, err, want)
		}
	}
}
