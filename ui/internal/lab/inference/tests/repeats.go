package tests

import (
	"context"
	"math"

	"github.com/likelihoodlab/likelihoodlab/stats/iid"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/figure"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab/inference/internal/sample"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/table"
)

// series is everything that the repeats depend on.
type series struct {
	hypothesis iid.Hypothesis
	truth      float64
	repeats    int
	seed       uint32
}

// repeat is a simulated sample, by its summary, with the three statistics.
type repeat struct {
	summary    float64
	statistics [3]float64
}

// batch is how many repeats a frame waits for, and how many the background work adds at a time.
const batch = 2000

// simulate draws the repeats, and returns those up to the player's position.
func (v *view) simulate(scene *lab.Scene) []repeat {
	state, key := v.State, series{v.hypothesis, truth(v.State), lab.Repeats.Int(v.State), v.Seed}
	job := lab.Compute(v.Run, lab.Job[[]repeat]{
		Name: "repeats", Key: key, Slow: key.repeats > batch,
		Do: func(ctx context.Context, publish func([]repeat)) ([]repeat, error) {
			random, all := state.Random(1), make([]repeat, key.repeats)
			for i := range all {
				summary := key.hypothesis.Draw(random, key.truth)
				all[i] = repeat{summary, key.hypothesis.Statistics(summary)}
				if (i+1)%batch == 0 {
					publish(all[:i+1])
				}
				if i%batch == 0 && ctx.Err() != nil {
					return nil, ctx.Err()
				}
			}
			return all, nil
		},
	})
	return job.Value[:sample.Play(v.Run, scene, len(job.Value), job.Done)]
}

// tails holds, for each test, the share of the repeats whose statistic is above each of the values in above.
type tails struct {
	above  []float64
	shares [3][]float64
}

// The values that tails are counted at run from 0, in steps of the critical value over criticalStep.
const criticalStep, tailSteps = 24, 60

func countTails(repeats []repeat, critical float64) (t tails) {
	step := critical / criticalStep
	t.above = figure.Span(0, tailSteps*step, tailSteps+1)
	for test := range t.shares {
		// First each repeat counts for the last value that it is above, and then for all before that.
		counts := make([]float64, tailSteps+1)
		for _, r := range repeats {
			if r.statistics[test] > 0 {
				counts[int(min(math.Ceil(r.statistics[test]/step)-1, tailSteps))]++
			}
		}
		for i := tailSteps - 1; i >= 0; i-- {
			counts[i] += counts[i+1]
		}
		t.shares[test] = figure.Apply(counts, func(count float64) float64 { return count / float64(len(repeats)) })
	}
	return t
}

// rejected returns the share of the repeats that a test rejects, which is NaN if there are none.
func (t tails) rejected(test iid.Test) float64 { return t.shares[test][criticalStep] }

func (v *view) repeatSheet() []table.Column {
	sheet := []table.Column{{Name: v.Say("repeats.repeat")}, {Name: v.Say("inference.total")}}
	if v.Family == sample.Uniform {
		sheet[1].Name = v.Say("inference.tests.largest")
	}
	for _, test := range v.existing() {
		sheet = append(sheet, table.Column{Name: v.Say(tests[test].label)})
	}
	for i, r := range v.repeats {
		row := append([]float64{float64(i + 1), r.summary}, r.statistics[:]...)
		for j := range sheet {
			sheet[j].Numbers = append(sheet[j].Numbers, row[j])
		}
	}
	return sheet
}
