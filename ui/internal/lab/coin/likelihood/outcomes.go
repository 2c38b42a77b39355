package likelihood

import (
	"slices"
	"strings"

	"github.com/likelihoodlab/likelihoodlab/stats/coin"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/i18n"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab/coin/internal/tosses"
)

// outcomes takes n and k from any column with two values.
var outcomes = &lab.Input{
	Slots:      []lab.Slot{{Label: "coin.outcome", Classes: true}},
	MaxClasses: 2,
	Sources: []lab.Source{
		{ID: "sliders", Label: "coin.by_sliders", Make: noRows},
		lab.Challenger.Labelled("challenger", "samples.challenger", "failure"),
		lab.Penguins.Labelled("penguins", "samples.penguin_sex", "sex"),
	},
	Adopt:    adoptCount,
	Describe: describeHeads,
	DrawsAll: true,
}

func noRows(lab.State) *lab.Data { return &lab.Data{LabelName: "toss", Classes: []string{}} }

func adoptCount(s lab.State) lab.State {
	if s.Data.Rows() == 0 {
		return s
	}
	return tosses.Set(s, countOutcomes(s.Data))
}

func describeHeads(d *lab.Data, lang i18n.Language) string {
	if class := headsClass(d); class >= 0 {
		return lang.Say("coin.counts_as_heads", "class", d.ClassNames(lang)[class])
	}
	return lang.Say("coin.counts_as_tails", "class", d.ClassNames(lang)[0])
}

// tailsNames are the values that mean tails or failure, in lower case.
var tailsNames = []string{"t", "tail", "tails", "뒤", "뒷면", "0", "no", "n", "false", "아니오", "아니요", "실패"}

// headsClass returns the class that counts as heads: the last that is no name for tails,
// so 1 of 0 and 1, but H of H and T. It is −1 if the only class is such a name.
func headsClass(d *lab.Data) int {
	if slices.EqualFunc(d.Classes, []string{"f", "t"}, strings.EqualFold) {
		return 1 // false and true
	}
	for class, name := range slices.Backward(d.Classes) {
		if !slices.Contains(tailsNames, strings.ToLower(name)) {
			return class
		}
	}
	return len(d.Classes) - 2
}

func countOutcomes(d *lab.Data) coin.Count {
	c := coin.Count{Tosses: d.Rows()}
	heads := headsClass(d)
	for _, label := range d.Labels {
		if label == heads {
			c.Heads++
		}
	}
	return c
}
