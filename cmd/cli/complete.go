package cli

import (
	"strings"

	"github.com/spf13/cobra"

	"github.com/bluffsim/bluffsim/engine"
	"github.com/bluffsim/bluffsim/sim"
)

// complete teaches the shell the values of those flags that cmd has.
func (a *app) complete(cmd *cobra.Command) {
	for _, o := range optionsOf(cmd) {
		var words func(game *engine.Spec, typed string) []string
		directive := cobra.ShellCompDirectiveNoFileComp
		switch {
		case o.Name == "game": // or, if none fits, a file
			words, directive = func(*engine.Spec, string) []string { return a.gameNames() }, cobra.ShellCompDirectiveDefault
		case o.Agents:
			words, directive = a.completeAgents, directive|cobra.ShellCompDirectiveNoSpace
		case o.Name == "rule" || o.Name == "vary" || o.Name == "at":
			words = func(game *engine.Spec, typed string) []string { return completeParams("", game.AllRules(), typed) }
			directive |= cobra.ShellCompDirectiveNoSpace
		case o.Choices != nil:
			words = func(*engine.Spec, string) []string { return o.Choices }
		default:
			continue
		}
		// This fails only for a flag that already completes in a way of its own.
		_ = cmd.RegisterFlagCompletionFunc(o.Name, func(cmd *cobra.Command, _ []string, typed string) ([]string, cobra.ShellCompDirective) {
			name := sim.DefaultGame
			if o := optionsOf(cmd).Find("game"); o != nil && o.Given {
				name = o.Texts()[0]
			}
			game, err := a.catalog.Game(name)
			if err != nil {
				game = &engine.Spec{}
			}
			return starting(typed, words(game, typed)), directive
		})
	}
}

func starting(typed string, words []string) (matches []string) {
	for _, word := range words {
		if strings.HasPrefix(word, typed) {
			matches = append(matches, word)
		}
	}
	return matches
}

func (a *app) gameNames() (names []string) {
	for _, game := range a.catalog.Games() {
		names = append(names, game.Name)
	}
	return names
}

// completeAgents completes the last agent of a list, or its last parameter.
func (a *app) completeAgents(game *engine.Spec, typed string) (words []string) {
	before := typed[:strings.LastIndex(typed, ",")+1]
	for _, agent := range a.catalog.Agents(game) {
		if strings.HasPrefix(typed, before+agent.Name+":") {
			return completeParams(typed[:strings.LastIndex(typed, ":")+1], agent.AllParams(), typed)
		}
		words = append(words, before+agent.Name)
	}
	return words
}

func completeParams(before string, params []engine.Param, typed string) (words []string) {
	for _, p := range params {
		key := before + p.Name + "="
		if !strings.HasPrefix(typed, key) {
			words = append(words, key)
			continue
		}
		for _, value := range p.Choices {
			words = append(words, key+value)
		}
	}
	return words
}
