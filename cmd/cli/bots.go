package cli

import (
	"context"
	"strconv"
	"time"

	"github.com/spf13/pflag"

	"github.com/bluffsim/bluffsim/agents/external"
	"github.com/bluffsim/bluffsim/cmd/cli/internal/human"
	"github.com/bluffsim/bluffsim/internal/roster"
	"github.com/bluffsim/bluffsim/internal/usage"
	"github.com/bluffsim/bluffsim/sim"
)

// botFlags define agents that are outside programs.
type botFlags struct {
	bots    []string // each NAME=COMMAND
	timeout timeout
}

func (b *botFlags) register(flags *pflag.FlagSet) {
	b.timeout = timeout(10 * time.Second)
	flags.StringArrayVar(&b.bots, "bot", nil, "define an agent that is another program, as `NAME=COMMAND`; repeatable")
	flags.Var(&b.timeout, "bot-timeout", "how long a bot may take over one move")
}

// addTo returns a copy of the catalog that also has the bots.
func (b *botFlags) addTo(ctx context.Context, catalog *sim.Catalog) (*sim.Catalog, error) {
	if len(b.bots) > roster.MaxEntries {
		return nil, usage.Errorf("%d bots are too many; the limit is %d", len(b.bots), roster.MaxEntries)
	}
	catalog = catalog.Clone()
	for _, text := range b.bots {
		bot, err := external.Parse(text)
		if err != nil {
			return nil, err
		}
		if catalog.Taken(bot.Name) || usage.Fold(bot.Name) == human.Name {
			return nil, usage.Errorf("there is already an agent %q; give the bot another name", bot.Name)
		}
		if err := bot.Find(); err != nil {
			return nil, err
		}
		catalog.AddAgent(bot.Spec(ctx, time.Duration(b.timeout)))
	}
	return catalog, nil
}

func hasAgent(catalog *sim.Catalog, name string) bool {
	for _, game := range catalog.Games() {
		for _, agent := range catalog.Agents(game) {
			if usage.Fold(agent.Name) == usage.Fold(name) {
				return true
			}
		}
	}
	return false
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
