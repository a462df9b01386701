package tune

import (
	"fmt"
	"strconv"

	"github.com/bluffsim/bluffsim/results"
)

func (t *tuner) metricAxis() results.Axis {
	return results.Axis{Label: t.metricName(), Percent: t.measure.Share}
}

func (t *tuner) pickChart(r *Result, played string) results.Chart {
	c := results.Chart{
		Name: "best-and-default", Title: "The best setting beside the default", X: t.metricAxis(),
		Note: fmt.Sprintf("%s %s each, on fresh deals. Error bars are 95%% intervals.", played, results.Plural(r.Best.Games, "game")),
	}
	for i, p := range []*Pick{r.Best, r.Default} {
		if p.Metric != nil {
			c.Bars = append(c.Bars, results.Bar{Label: pickNames[i], Estimate: *p.Metric})
		}
	}
	return c
}

func (t *tuner) effectChart(r *Result, leader point, axis int, played string) results.Chart {
	a := &t.axes[axis]
	c := results.Chart{
		Name: fmt.Sprint("effect-", axis+1), Title: "The effect of " + a.key,
		Note: played + " A smooth model of the search's games, with 95% intervals, and any other parameters at their best.",
	}
	if a.unordered {
		c.X = t.metricAxis()
		for _, p := range r.Effects[axis].Points {
			c.Bars = append(c.Bars, results.Bar{Label: written(p.Value), Estimate: p.Estimate})
		}
		return c
	}
	c.X, c.Y, c.Curves = results.Axis{Label: a.param, Log: a.logScale()}, t.metricAxis(), []results.Curve{{}}
	for _, p := range r.Effects[axis].Points {
		c.Curves[0].Points = append(c.Curves[0].Points, results.Point{X: p.Value.(float64), Estimate: p.Estimate})
	}
	c.Marks = []results.Mark{{Label: "best", From: a.value(leader[axis]).(float64)}}
	if given, err := strconv.ParseFloat(t.base.Setting.Text(a.key), 64); err == nil && given != c.Marks[0].From {
		if _, inRange := a.position(given); inRange {
			c.Marks = append(c.Marks, results.Mark{Label: "default", From: given})
		}
	}
	for i := range c.Marks {
		c.Marks[i].To = c.Marks[i].From // a line, also below 0
	}
	return c
}
