package coin

import (
	"slices"
	"strings"

	"github.com/likelihoodlab/likelihoodlab/ui/internal/i18n"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab"
)

// outcomes takes n and k from any column with two values.
var outcomes = &lab.Input{
	Slots:      []lab.Slot{{Label: "coin.outcome", Classes: true}},
	MaxClasses: 2,
	Sources: []lab.Source{
		{ID: "sliders", Label: "coin.by_sliders", Make: func(lab.State) *lab.Data { return &lab.Data{Classes: []string{"heads", "tails"}} }},
		lab.Challenger.Labelled("challenger", "samples.challenger", "failure"),
		lab.Penguins.Labelled("penguins", "samples.penguin_sex", "sex"),
	},
	Adopt: func(s lab.State) lab.State {
		if s.Data.Rows() == 0 {
			return s
		}
		return heads.Set(tosses.Set(s, float64(s.Data.Rows())), float64(headsIn(s.Data)))
	},
	Describe: func(d *lab.Data, lang i18n.Language) string {
		if class := headsClass(d); class >= 0 {
			return lang.Say("coin.counts_as_heads", "class", d.ClassNames(lang)[class])
		}
		return lang.Say("coin.counts_as_tails", "class", d.ClassNames(lang)[0])
	},
	DrawsAll: true,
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

func headsIn(d *lab.Data) (k int) {
	class := headsClass(d)
	for _, label := range d.Labels {
		if label == class {
			k++
		}
	}
	return k
}

// settleOutcomes lets go of the data once the sliders no longer show their counts.
func settleOutcomes(before, after lab.State) lab.State {
	if before.Data != after.Data {
		before = after // new data bring their own k/n
	}
	after = settleRatio(before, after)
	if d := after.Data; d.Rows() > 0 && (count(after).Tosses != d.Rows() || count(after).Heads != headsIn(d)) {
		return outcomes.Choose(after, outcomes.Sources[0])
	}
	return after
}
