package sweep

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/bluffsim/bluffsim/experiments/internal/grid"
	"github.com/bluffsim/bluffsim/internal/option"
	"github.com/bluffsim/bluffsim/internal/usage"
	"github.com/bluffsim/bluffsim/sim"
)

// nameKey gives a variant its name, as it gives an agent its label.
const nameKey = "as"

// A variant is one --at: a grid of one cell, with a name if it was given one.
type variant struct {
	grid.Grid
	name, typed string
}

func parseVariants(texts []string) (variants []variant, err error) {
	for _, text := range texts {
		v, err := parseVariant(text)
		if err == nil && v.name != "" && slices.ContainsFunc(variants, func(other variant) bool { return other.name == v.name }) {
			err = usage.Errorf("two settings of {at} have the name %s", usage.Quote(v.name))
		}
		if err != nil {
			return nil, usage.At(atOption, text, err)
		}
		variants = append(variants, v)
	}
	return variants, nil
}

func parseVariant(text string) (variant, error) {
	v := variant{typed: text}
	for _, pair := range pairs(text) {
		key, value, ok := grid.Cut(pair)
		isName := usage.Fold(key) == nameKey
		switch {
		case !ok || isName && strings.TrimSpace(value) == "":
			return v, usage.Errorf("{at} is one setting, such as players=3,bones=17 or bones=9,as=quick, not %s; for several values, repeat it or use {vary}", usage.Quote(text))
		case v.Has(key) || isName && v.name != "":
			return v, usage.Errorf("{at} %s sets %s twice; give each setting an {at} of its own", usage.Quote(text), usage.Quote(key))
		case isName:
			v.name = strings.TrimSpace(value)
		default:
			v.Grid = append(v.Grid, grid.Axis{Key: key, Values: []string{value}, Flag: atOption, Typed: text})
		}
	}
	return v, nil
}

// pairs splits a setting at its commas, or at its spaces, as results print it. A
// word without an equals sign goes on with the name before it.
func pairs(text string) (all []string) {
	for _, item := range option.Split(text) {
		var words []string
		for _, word := range strings.Fields(item) {
			if last := len(words) - 1; last >= 0 && !strings.Contains(word, "=") && strings.HasPrefix(usage.Fold(words[last]), nameKey+"=") {
				words[last] += " " + word
			} else {
				words = append(words, word)
			}
		}
		if len(words) > 1 && !slices.ContainsFunc(words, func(word string) bool { _, _, ok := grid.Cut(word); return !ok }) {
			all = append(all, words...)
		} else {
			all = append(all, item)
		}
	}
	return all
}

// variantAxis returns the axis of some variants, each of which has so many cells.
// One without a name is called by what it sets, as the cells spell it.
func variantAxis(variants []variant, cells []sim.Cell, each int) grid.Axis {
	axis := grid.Axis{Key: "setting", Flag: atOption, Parts: []string{}}
	keys := slices.Sorted(maps.Keys(cells[0].Setting))
	for n, v := range variants {
		var sets []string
		for _, typed := range v.Grid {
			i := usage.Find(keys, typed.Key)
			if i < 0 {
				continue
			}
			if !slices.Contains(axis.Parts, keys[i]) {
				axis.Parts = append(axis.Parts, keys[i])
			}
			sets = append(sets, keys[i]+"="+cells[n*each].Setting.Text(keys[i]))
		}
		axis.Values = append(axis.Values, cmp.Or(v.name, strings.Join(sets, " ")))
	}
	return axis
}
