package bootstrap

import (
	"math"
	"slices"
	"strconv"

	"gonum.org/v1/gonum/stat"

	"github.com/likelihoodlab/likelihoodlab/stats/iid"
	"github.com/likelihoodlab/likelihoodlab/stats/mle"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/figure"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/i18n"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab/inference/internal/sample"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/table"
)

type view struct {
	sample.Study
	// names are those of the quantities, as shown. chosen is the index of the one on the plots, and best its estimate.
	names  []string
	chosen int
	best   mle.Estimate

	repeats []repeat
	// tallies and stdErrors have an entry for each way, though only the two bootstraps have a tally.
	tallies   [4]tally
	stdErrors [4]float64
}

var bootstraps = []int{resampled, parametric}

func show(r *lab.Run) (scene lab.Scene) {
	v := view{Study: picker.Study(r, &scene)}
	scene.Record(rowsFact, float64(len(v.X)))
	scene.Steps = lab.RepeatSteps(r)
	plot := v.Plot(dataCell, dataParts.Figure.Label)
	plot.Compact()
	if v.Fit == nil {
		scene.Add(pileFigure, v.Placeholder(pileCell, pileFigure.Label))
		dataParts.Draw(&scene, plot, nil)
		scene.Add(errorsFigure, v.Placeholder(errorsCell, errorsFigure.Label))
		scene.Read(estimateReadout, i18n.Undefined)
		for _, way := range ways {
			v.read(&scene, way, i18n.Undefined)
		}
		return scene
	}
	v.chooseQuantity(&scene)
	var err error
	v.repeats, err = v.refit(&scene)
	v.tallies = lab.Memo(r, "tallies", [4]any{v.Fit, v.Seed, len(v.repeats), v.chosen}, func() [4]tally {
		return v.tally(v.chosen)
	})
	v.stdErrors = v.errorsOf(v.chosen, v.tallies)

	scene.Add(pileFigure, v.drawPile())
	dataParts.Draw(&scene, plot, nil)
	scene.Add(errorsFigure, v.drawErrors())
	v.report(&scene)
	v.explain(&scene, err)
	v.offer(&scene)
	return scene
}

func (v *view) chooseQuantity(scene *lab.Scene) {
	known := v.Fit.Likelihood().Names()
	for j := range v.Family.Parameters {
		v.names = append(v.names, v.Name(j))
	}
	if len(known) > len(v.names) {
		v.names = append(v.names, v.Say("inference.bootstrap.mean"))
	}
	v.chosen = max(slices.Index(known, quantity.First(v.State)), 0)
	v.best = v.Fit.Estimates[v.chosen]
	if len(known) > 1 {
		scene.Place(quantityList, &lab.List{
			Name: "quantity", Label: "inference.bootstrap.quantity", Options: v.names, Index: v.chosen,
			Pick: func(s lab.State, index int) lab.State { return quantity.Set(s, known[index]) },
		})
	}
}

func (v *view) tally(index int) (tallies [4]tally) {
	tallies[parametric] = tallyOf(v.repeats, index, v.Level(), func(r repeat) []float64 { return r.parametric })
	tallies[resampled] = tallyOf(v.repeats, index, v.Level(), func(r repeat) []float64 { return r.resampled })
	return tallies
}

func (v *view) errorsOf(index int, tallies [4]tally) [4]float64 {
	return [4]float64{
		information: v.Fit.Estimates[index].StdError,
		parametric:  tallies[parametric].stdError,
		resampled:   tallies[resampled].stdError,
		sandwich:    lab.Memo(v.Run, "sandwich", v.Fit, v.Fit.SandwichErrors)[index],
	}
}

// fences returns the values that lie the chosen number of the information's standard errors from the estimate.
func (v *view) fences() (low, high float64) {
	distance := reach.Get(v.State) * v.best.StdError
	return v.best.Value - distance, v.best.Value + distance
}

// outside returns the share beyond the fences: of a bootstrap's refits, or of the normal limit.
func (v *view) outside(way int) float64 {
	if way == information {
		return iid.PValue(reach.Get(v.State) * reach.Get(v.State))
	}
	return 1 - v.tallies[way].within(v.fences())
}

// tied returns the share of a bootstrap's refits that give the very estimate again.
func (v *view) tied(way int) float64 {
	slack := 1e-7 * math.Abs(v.best.Value)
	return v.tallies[way].within(v.best.Value-slack, math.Nextafter(v.best.Value+slack, math.Inf(1)))
}

func (v *view) failed() int {
	return 2*len(v.repeats) - len(v.tallies[parametric].values) - len(v.tallies[resampled].values)
}

func (v *view) report(scene *lab.Scene) {
	scene.Record(totalFact, v.Total())
	variance := lab.Memo(v.Run, "variance", v.Data, func() float64 { return stat.PopVariance(v.X, nil) })
	scene.Record(varianceFact, variance)
	scene.Record(estimateFact, v.best.Value)
	waldLow, waldHigh := iid.WaldInterval(v.best, v.Level())
	scene.Record(waldLowFact, waldLow)
	scene.Record(waldHighFact, waldHigh)
	scene.Record(drawnFact, float64(len(v.repeats)))
	scene.Record(failedFact, float64(v.failed()))
	scene.Record(outsideFacts.Member(ways[information].name), v.outside(information))
	for _, way := range bootstraps {
		name := ways[way].name
		scene.Record(outsideFacts.Member(name), v.outside(way))
		scene.Record(tiedFacts.Member(name), v.tied(way))
		scene.Record(lowFacts.Member(name), v.tallies[way].low)
		scene.Record(highFacts.Member(name), v.tallies[way].high)
	}
	scene.ReadAs(estimateReadout, v.names[v.chosen], i18n.Resolved(v.best.Value, v.best.StdError/5))
	for i, way := range ways {
		scene.Record(errorFacts.Member(way.name), v.stdErrors[i])
		v.read(scene, way, i18n.Compact(v.stdErrors[i]))
	}
}

func (v *view) read(scene *lab.Scene, w way, stdError string) {
	label := v.Say("inference.bootstrap.readout", "name", v.Say(w.label))
	scene.ReadAs(w.readout.WithRole(w.colour), label, stdError)
}

func (v *view) explain(scene *lab.Scene, err error) {
	// Two standard errors are said to part beyond this ratio.
	const apart = 1.35
	// With fewer repeats, a bootstrap's error is itself uncertain by over 5%.
	const enough = 200
	ratio := v.stdErrors[sandwich] / v.stdErrors[information]
	switch {
	case err != nil:
		scene.Warn(v.Explain(err, v.Data.Names(v.Lang)))
	case lab.Repeated(v.State) == 0:
		scene.Tell(v.Say("repeats.start"))
	case len(v.repeats) == 0:
		scene.Tell(v.Say("lab.working"))
	case v.Family == sample.Uniform:
		scene.Warn(v.Say("inference.bootstrap.cliff", "share", i18n.Percent(v.tied(resampled))))
	case math.IsNaN(v.best.StdError):
		scene.Warn(v.Say("inference.bootstrap.edge"))
	case !(ratio > 1e-6):
		scene.Warn(v.Say("inference.bootstrap.no_variety"))
	case ratio > apart:
		scene.Warn(v.Say("inference.bootstrap.too_small", "ratio", i18n.Fixed(ratio, 1)))
	case ratio < 1/apart:
		scene.Warn(v.Say("inference.bootstrap.too_large", "ratio", i18n.Fixed(1/ratio, 1)))
	case len(v.repeats) < enough:
		scene.Tell(v.Say("inference.bootstrap.rough"))
	default:
		scene.Tell(v.Say("inference.bootstrap.agree"))
	}
	if failed := v.failed(); failed > 0 {
		scene.Notice.Text += " " + v.Say("inference.bootstrap.failed", "count", failed)
	}
}

func (v *view) offer(scene *lab.Scene) {
	scene.OfferGesture(dragReach, func(s lab.State, at lab.Pointer) lab.State {
		return reach.Set(s, figure.Tidy(math.Abs(at.X-v.best.Value)/v.best.StdError, 0.01))
	})
	scene.PerRow, scene.Trace = v.PerRow(""), v.repeatSheet
	if !v.WantsEstimates {
		return
	}
	scene.Estimates = v.Estimates()
	scene.Estimates.Rows = nil
	for _, way := range ways[parametric:] {
		scene.Estimates.More = append(scene.Estimates.More, table.Column{Name: v.Say(way.label)})
	}
	for index, name := range v.names {
		scene.Estimates.Rows = append(scene.Estimates.Rows, sample.Row(name, v.Fit.Estimates[index]))
		stdErrors := lab.Memo(v.Run, "errors of "+strconv.Itoa(index), [3]any{v.Fit, v.Seed, len(v.repeats)},
			func() [4]float64 { return v.errorsOf(index, v.tally(index)) })
		for j, stdError := range stdErrors[parametric:] {
			scene.Estimates.More[j].Numbers = append(scene.Estimates.More[j].Numbers, stdError)
		}
	}
}
