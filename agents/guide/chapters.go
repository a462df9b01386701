package guide

import "slices"

// A Chapter is a kind of decision, such as that between passing and raising. It lists
// verbs that are open together, so its rules never compete with those of another.
type Chapter []string

// Chapters returns those of some examples, in the order in which they first come up.
func Chapters(examples []Example) (chapters []Chapter) {
	for _, e := range examples {
		for _, d := range e.deeds {
			of := func(verb string) int {
				if !slices.ContainsFunc(chapters, func(c Chapter) bool { return slices.Contains(c, verb) }) {
					chapters = append(chapters, Chapter{verb})
				}
				return slices.IndexFunc(chapters, func(c Chapter) bool { return slices.Contains(c, verb) })
			}
			if i, j := of(e.deeds[0].Verb), of(d.Verb); i != j {
				chapters[min(i, j)] = slices.Concat(chapters[i], chapters[j])
				chapters = slices.Delete(chapters, max(i, j), max(i, j)+1)
			}
		}
	}
	return chapters
}

// Examples returns those that belong to the chapter.
func (c Chapter) Examples(all []Example) []Example {
	return slices.DeleteFunc(slices.Clone(all), func(e Example) bool { return !slices.Contains(c, e.deeds[0].Verb) })
}

// Rules returns those that belong to the chapter.
func (c Chapter) Rules(g *Guide) []Rule {
	return slices.DeleteFunc(slices.Clone(g.Rules), func(r Rule) bool { return !slices.Contains(c, r.Verb) })
}
