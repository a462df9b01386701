package cli

import (
	"context"
	"strconv"
	"time"

	"github.com/spf13/pflag"

	"github.com/bluffsim/bluffsim/internal/usage"
	"github.com/bluffsim/bluffsim/sim"
)

// botFlags define agents that are outside programs.
type botFlags struct {
	bots    []string // each NAME=COMMAND
	timeout timeout
}

func (b *botFlags) register(flags *pflag.FlagSet) {
	b.timeout = timeout(sim.DefaultBotTimeout)
	flags.StringArrayVar(&b.bots, "bot", nil, "define an agent that is another program, as `NAME=COMMAND`; repeatable")
	flags.Var(&b.timeout, "bot-timeout", "how long a bot may take over one move")
}

// addTo returns a copy of the catalog that also has the bots.
func (b *botFlags) addTo(ctx context.Context, catalog *sim.Catalog) (*sim.Catalog, error) {
	return catalog.WithBots(ctx, time.Duration(b.timeout), b.bots...)
}

// A timeout is a flag's length of time. A bare number counts seconds.
type timeout time.Duration

func (t *timeout) Set(text string) error {
	text = usage.Fold(text)
	if _, err := strconv.ParseFloat(text, 64); err == nil {
		text += "s"
	}
	d, err := time.ParseDuration(text)
	if err != nil || d < time.Millisecond || d > 24*time.Hour {
		return usage.Errorf("must be a time from 1ms to 24h, such as 500ms, 30s or 2m")
	}
	*t = timeout(d)
	return nil
}

func (t *timeout) String() string { return time.Duration(*t).String() }
func (t *timeout) Type() string   { return "time" }
