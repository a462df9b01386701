package tabletop

import (
	"cmp"
	"slices"
)

// Public returns the table as an onlooker sees it, given every seat's layout of one
// position: with the cards that all of them see.
func Public(all []Layout) Layout {
	return merge(all, func(a, b []any) []any {
		cards := make([]any, min(len(a), len(b)))
		for i := range cards {
			if len(a) == len(b) && a[i] == b[i] {
				cards[i] = a[i]
			}
		}
		return cards
	})
}

// Revealed is [Public] with the cards that any seat sees.
func Revealed(all []Layout) Layout {
	return merge(all, func(a, b []any) []any {
		if len(a) < len(b) {
			a, b = b, a
		}
		cards := slices.Clone(a)
		for i := range b {
			cards[i] = cmp.Or(a[i], b[i])
		}
		return cards
	})
}

func merge(all []Layout, join func(a, b []any) []any) Layout {
	zones := func(of func(Layout) []Zone) []Zone {
		merged := slices.Clone(of(all[0]))
		for _, l := range all[1:] {
			for i, z := range of(l) {
				merged[i].Cards = join(merged[i].Cards, z.Cards)
			}
		}
		return merged
	}
	table := all[0]
	table.Seats, table.Unseen = slices.Clone(table.Seats), nil
	table.Centre.Zones = zones(func(l Layout) []Zone { return l.Centre.Zones })
	table.Shown = zones(func(l Layout) []Zone { return l.Shown })
	for seat := range table.Seats {
		table.Seats[seat].Zones = zones(func(l Layout) []Zone { return l.Seats[seat].Zones })
	}
	return table
}
