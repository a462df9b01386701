package sim

import (
	"cmp"
	"context"
	"slices"
	"time"

	"github.com/bluffsim/bluffsim/agents"
	"github.com/bluffsim/bluffsim/agents/external"
	"github.com/bluffsim/bluffsim/agents/roster"
	"github.com/bluffsim/bluffsim/internal/usage"
)

// DefaultBotTimeout is how long a bot may take over one move.
const DefaultBotTimeout = 10 * time.Second

// WithBots returns a copy of the catalog that also has some outside programs as
// agents, each defined as NAME=COMMAND. One hides an agent of its name. They are
// stopped when ctx ends. A timeout of 0 stands for DefaultBotTimeout.
func (c *Catalog) WithBots(ctx context.Context, timeout time.Duration, definitions ...string) (*Catalog, error) {
	if len(definitions) > roster.MaxEntries {
		return nil, usage.At("bot", "", usage.Errorf("%d bots are too many; the limit is %d", len(definitions), roster.MaxEntries))
	}
	c = c.Clone()
	for _, text := range definitions {
		if err := c.addBot(ctx, cmp.Or(timeout, DefaultBotTimeout), text); err != nil {
			return nil, usage.At("bot", text, err)
		}
	}
	return c, nil
}

func (c *Catalog) addBot(ctx context.Context, timeout time.Duration, definition string) error {
	bot, err := external.Parse(definition)
	if err != nil {
		return err
	}
	isBot := func(a agents.Spec) bool { return a.Outside && named(bot.Name)(a) }
	if slices.ContainsFunc(withHuman(c.agents[""]), isBot) {
		return usage.Errorf("there is already an agent %q; give the bot another name", bot.Name)
	}
	if err := bot.Find(); err != nil {
		return err
	}
	c.AddAgent(bot.Spec(ctx, timeout))
	return nil
}
