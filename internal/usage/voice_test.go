package usage

import (
	"errors"
	"fmt"
	"io"
	"testing"
)

func TestEachVoiceWordsAnErrorInItsOwnWay(t *testing.T) {
	cause := Errorf("%s needs {budget} or %v: %w", "{n}", Option("seed"), io.EOF)
	err := errors.Join(io.ErrClosedPipe, fmt.Errorf("at 3: %w", About("vary", "a=1", See(cause, "games", ""))))
	flags := Voice{Option: func(name string) string { return "--" + name }, Step: func(s Step) string { return "See " + s.Command }}
	const before = "io: read/write on closed pipe\nat 3: "
	for want, got := range map[string]string{
		`vary "a=1": {n} needs budget or seed: EOF`:                       err.Error(),
		`--vary "a=1": {n} needs --budget or --seed: EOF. See list games`: flags.Say(err),
		`vary "a=1": {n} needs budget or seed: EOF. See list games`:       flags.Say(Bare(err)),
		`{n} needs budget or seed: EOF`:                                   Voice{Marks: true}.Say(err),
	} {
		if got != before+want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
	if field, item := Where(err); field != "vary" || item != "a=1" || !Is(err) || !errors.Is(err, io.EOF) {
		t.Errorf("it is about %q and %q", field, item)
	}
	if field, _ := Where(Errorf("{shard} is wrong")); field != "shard" {
		t.Errorf("it is about %q", field)
	}
}
