package fit

import (
	"cmp"
	"context"
	"math"
	"slices"
	"strings"

	"github.com/mattn/go-runewidth"

	"github.com/likelihoodlab/likelihoodlab/stats/mle"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/explain"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/figure"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/i18n"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/table"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/typed"
)

// mostKept is the most models that are compared with the one in the box.
const mostKept = 30

// rival is a model among those compared. Its model and fit are nil if it cannot be fitted to the table.
type rival struct {
	source string
	model  *bound
	fit    *mle.Fit
}

// keeping returns the state with more models to compare. The oldest make way for them.
func keeping(s lab.State, sources ...string) lab.State {
	all := kept.Get(s)
	for _, source := range sources {
		if !slices.Contains(all, source) {
			all = append(all, source)
		}
	}
	return kept.Set(s, all[max(len(all)-mostKept, 0):]...)
}

func fitRivals(ctx context.Context, cells *table.Table, sources []string, publish func([]rival)) ([]rival, error) {
	var rivals []rival
	for _, source := range sources {
		r := rival{source: source}
		b, err := bind(cells, source)
		if err == nil {
			r.model = b
			r.fit, _ = b.Fit(ctx, mle.Options{}) // the table says that it has none
		}
		if ctx.Err() != nil {
			return nil, ctx.Err()
		}
		rivals = append(rivals, r)
		publish(slices.Clone(rivals))
	}
	return rivals, nil
}

// sameData reports whether two models give a likelihood to the very same observations, as AIC needs.
func sameData(a, b *bound) bool {
	return a == b || a.statement != nil && b.statement != nil && a.discrete() == b.discrete() &&
		slices.Equal(a.Selection.Skipped, b.Selection.Skipped) && slices.Equal(a.observations, b.observations)
}

// ranked is a line of the comparison. If remark is not empty, it says why there is no AIC.
type ranked struct {
	rival
	aic    float64
	remark string
}

func (v *view) rank(rivals []rival) []ranked {
	own := rival{text.Get(v.State), v.bound, v.free.fit}
	var lines []ranked
	for i, r := range append([]rival{own}, rivals...) {
		line := ranked{rival: r, aic: math.Inf(1)}
		switch {
		case i > 0 && r.source == own.source:
			continue
		case r.fit == nil:
			line.remark = v.Say("own.cannot_fit")
		case !sameData(v.bound, r.model):
			line.remark = v.Say("own.other_data")
		case r.fit.Status == mle.Unbounded || r.fit.Status == mle.NotConverged:
			line.remark = explain.Status(v.Lang, r.fit.Status)
		default:
			line.aic = r.fit.Summary().AIC()
		}
		lines = append(lines, line)
	}
	slices.SortStableFunc(lines, func(a, b ranked) int { return cmp.Compare(a.aic, b.aic) })
	return lines
}

// comparison ranks the model in the box among those that are kept.
func (v *view) comparison() figure.Figure {
	cells, sources, source := v.Data.Table.Cells, kept.Get(v.State), text.Get(v.State)
	sources = sources[:min(len(sources), mostKept)]
	job := lab.Compute(v.Run, lab.Job[[]rival]{
		Name: "rivals", Key: typedText{cells, strings.Join(sources, "\x00")}, Slow: true,
		Do: func(ctx context.Context, publish func([]rival)) ([]rival, error) {
			return fitRivals(ctx, cells, sources, publish)
		},
	})
	lines := v.rank(job.Value)
	v.offerKeeping(source, sources)
	v.scene.OfferGesture(pickModel, func(s lab.State, p lab.Pointer) lab.State {
		return text.Set(keeping(s, source), lines[min(p.Index, len(lines)-1)].source)
	})
	own := slices.IndexFunc(lines, func(line ranked) bool { return line.source == source })
	v.scene.Record(rankFact, float64(own+1))
	f := figure.Figure{Title: v.Say("own.compare_title"), Hint: v.Say("own.compare_hint"), Tap: pickModel}
	if len(sources) == 0 {
		f.Hint = v.Say("own.keep_hint")
	}
	f.Table = &figure.Table{
		Header: []string{v.Say("lab.model"), v.Say("own.aic"), v.Say("own.behind")}, Rows: len(lines),
		Cell:   func(row, column int) string { return lines[row].cells(lines[0].aic)[column] },
		Marked: func(row int) bool { return row == own },
	}
	return f
}

func (line ranked) cells(bestAIC float64) [3]string {
	name := line.source
	if line.model != nil && line.model.statement != nil {
		name = line.model.textOf(line.model.statement.Right)
	}
	name = runewidth.Truncate(strings.Join(strings.Fields(name), " "), 34, "…")
	if line.remark != "" {
		return [3]string{name, line.remark, ""}
	}
	return [3]string{name, i18n.Fixed(line.aic, 2), i18n.Fixed(line.aic-bestAIC, 2)}
}

func (v *view) offerKeeping(source string, sources []string) {
	if !slices.Contains(sources, source) {
		v.scene.Offer(keepButton, func(s lab.State) lab.State { return keeping(s, source) })
	}
	if len(sources) > 0 {
		v.scene.Offer(forgetButton, func(s lab.State) lab.State { return kept.Set(s) })
	}
	if v.response < 0 {
		return
	}
	v.scene.Offer(familiesButton, func(s lab.State) lab.State {
		cells := s.Data.Table.Cells
		recipe := typed.ReadRecipe(cells, source)
		for _, family := range typed.Suiting(v.responses(), v.discrete()) {
			recipe.Family = family
			s = keeping(s, recipe.Write(cells))
		}
		return s
	})
}
