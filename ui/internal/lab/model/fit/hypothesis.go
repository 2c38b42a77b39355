package fit

import (
	"context"
	"strings"

	"github.com/likelihoodlab/likelihoodlab/stats/mle"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/explain"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/figure"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/i18n"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/typed"
)

// hypothesisText returns what is tested: what the user typed, or else the pins.
func (v *view) hypothesisText() string {
	if written := strings.TrimSpace(hypothesis.Get(v.State)); written != "" {
		return written
	}
	return listValues(v.fixed)
}

type testKey struct {
	fit        *mle.Fit
	hypothesis string
}

// tests holds a hypothesis against the fit with no pins, in the three classical ways.
func (v *view) tests() figure.Figure {
	b, cells, key := v.bound, v.Data.Table.Cells, testKey{v.free.fit, v.hypothesisText()}
	if key.hypothesis == "" {
		return v.prose(v.Say("own.no_hypothesis", "name", v.Names()[max(v.chosen, 0)]))
	}
	job := lab.Compute(v.Run, lab.Job[*mle.Tests]{
		Name: "tests", Key: key, Slow: true,
		Do: func(ctx context.Context, _ func(*mle.Tests)) (*mle.Tests, error) {
			if e, isEquation := b.equation(key.hypothesis); isEquation {
				return b.testEquation(ctx, cells, key.fit, e)
			}
			values, err := typed.ParseValues(key.hypothesis)
			if err != nil {
				return nil, err
			}
			tests, err := key.fit.Test(ctx, values)
			return tests, b.Explain(err)
		},
	})
	switch {
	case !job.Done:
		return v.prose(v.Say("lab.working"))
	case job.Err != nil:
		return v.prose(v.Lang.Explain(job.Err))
	}
	lines := []struct {
		name, label string
		test        mle.Test
	}{
		{"likelihood_ratio", "model.label.likelihood_ratio", job.Value.LikelihoodRatio},
		{"wald", "model.label.wald", job.Value.Wald},
		{"score", "model.label.score", job.Value.Score},
	}
	var rows [][4]string
	for _, line := range lines {
		t := line.test
		v.scene.Record(statisticFacts.Member(line.name), t.Statistic)
		v.scene.Record(pValueFacts.Member(line.name), t.P)
		row := [4]string{v.Say(line.label), i18n.Number(t.Statistic), i18n.Count(t.DF), i18n.Digits(t.P, 3)}
		rows = append(rows, row)
	}
	notes := explain.TestNotes(v.Lang, job.Value)
	switch {
	case v.scene.Notice.Warning:
	case job.Value.Doubtful:
		v.scene.Warn(notes[0])
	default:
		v.scene.Tell(strings.Join(append([]string{v.Say("own.p_means")}, notes...), " "))
	}
	return figure.Figure{Title: v.Say("model.label.hypothesis", "hypothesis", key.hypothesis), Table: &figure.Table{
		Header: []string{"", v.Say("model.label.statistic"), v.Say("model.label.df"), "p"}, Rows: len(rows),
		Cell: func(row, column int) string { return rows[row][column] },
	}}
}

func (v *view) prose(text string) figure.Figure {
	return figure.Figure{Title: v.Say("own.detail.test"), Prose: text}
}
