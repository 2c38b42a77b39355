package evidence

import (
	"math"
	"strconv"
	"time"

	"github.com/likelihoodlab/likelihoodlab/stats/coin"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/figure"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/i18n"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab/coin/internal/drawing"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab/coin/internal/tosses"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/table"
)

// runCount is the number of simulated runs.
const runCount = 12

// series is everything that the simulated runs depend on.
type series struct {
	trueP  float64
	length int
	seed   uint32
}

func (s series) simulate(state lab.State) [][]coin.Count {
	runs := make([][]coin.Count, runCount)
	for i := range runs {
		runs[i] = coin.Run(s.length, s.trueP, state.Random(uint64(i)))
	}
	return runs
}

type view struct {
	*lab.Run
	series
	count  coin.Count
	p      [2]float64
	truth  hypothesis
	moment lab.Moment
	runs   [][]coin.Count
	// unit is in nats, and so are divergence, from the true coin to the other, and
	// slope, which is the divergence signed in favour of p₁.
	unit, divergence, slope float64
	unitName                string
	// weight is the log ratio of the observed tosses. After them, logOdds is the logarithm of the odds
	// on p₁ and posterior its probability. All are NaN if neither hypothesis can give the tosses.
	weight, logOdds, posterior float64
}

func show(r *lab.Run) (scene lab.Scene) {
	s := r.State
	v := view{Run: r, count: tosses.Count(s), truth: trueCoin.Get(s), unit: unit.Get(s)}
	v.unitName = r.Say(unit.Options[unit.Index(s)].Label)
	v.p = [2]float64{hypotheses[first].Get(s), hypotheses[second].Get(s)}
	v.series = series{trueP: v.p[v.truth], length: runLength.Int(s), seed: s.Seed}
	v.runs = lab.Memo(r, "runs", v.series, func() [][]coin.Count { return v.simulate(s) })
	v.moment = r.Moment(v.length)
	v.divergence = coin.KL(v.trueP, v.p[v.truth.other()])
	v.slope = v.divergence
	if v.truth == second {
		v.slope = -v.divergence
	}
	v.weighObserved()

	scene.Add(heightsFigure, v.heights())
	scene.Add(oddsFigure, v.odds())
	scene.Add(walksFigure, v.walks())
	caption := r.Say("coin.evidence.step", "count", v.moment.To)
	scene.Steps = &lab.Steps{Last: v.length, Caption: caption, Pace: 300 * time.Millisecond}
	scene.Data = func() []table.Column { return tosses.Sheet(v.Lang, v.count) }
	scene.Trace = v.sheet
	v.report(&scene)
	v.explain(&scene)
	if r.WantsEstimates {
		scene.Estimates = tosses.Estimates(r.Lang, v.count)
	}
	return scene
}

func (v *view) weighObserved() {
	weight, err := v.count.LogRatio(v.p[first], v.p[second])
	if err != nil {
		v.weight, v.logOdds, v.posterior = math.NaN(), math.NaN(), math.NaN()
		return
	}
	odds := priorOdds.Get(v.State)
	v.weight = weight
	v.logOdds = math.Log(odds) + weight
	v.posterior, _ = v.count.Posterior(v.p[first], v.p[second], odds)
}

// weigh returns a run's evidence for p₁ after some tosses, in the chosen unit. It
// always exists, because one of the hypotheses made the run.
func (v *view) weigh(run, toss int) float64 {
	weight, _ := v.runs[run][toss].LogRatio(v.p[first], v.p[second])
	return weight / v.unit
}

// misledRuns counts the runs in which the wrong coin leads.
func (v *view) misledRuns() (count int) {
	for run := range v.runs {
		if v.weigh(run, v.moment.To)*v.slope < 0 {
			count++
		}
	}
	return count
}

func (v *view) report(scene *lab.Scene) {
	scene.Record(ratioFact, math.Exp(v.weight))
	scene.Record(weightFact, v.weight/v.unit)
	scene.Record(posteriorOddsFact, math.Exp(v.logOdds))
	scene.Record(posteriorFact, v.posterior)
	scene.Record(klFact, v.divergence/v.unit)
	scene.Record(slopeFact, v.slope/v.unit)
	scene.Record(misledRunsFact, float64(v.misledRuns()))
	if v.moment.To > 0 {
		sum := 0.0
		for run := range v.runs {
			sum += v.weigh(run, v.moment.To)
		}
		scene.Record(simulatedSlopeFact, sum/float64(runCount*v.moment.To))
	}
	scene.Read(ratioReadout, i18n.CompactFromLog(v.weight))
	scene.ReadAs(weightReadout, v.Say("coin.evidence.weight", "unit", v.unitName), i18n.Compact(v.weight/v.unit))
	scene.Read(posteriorOddsReadout, i18n.CompactFromLog(v.logOdds))
	scene.Read(klReadout, i18n.Compact(v.divergence/v.unit))
}

func (v *view) explain(scene *lab.Scene) {
	switch {
	case math.IsNaN(v.weight):
		scene.Warn(v.Say("coin.evidence.impossible"))
	case v.p[first] == v.p[second]:
		scene.Warn(v.Say("coin.evidence.equal"))
	case v.count.Tosses == 0:
		scene.Warn(v.Say("coin.evidence.no_tosses"))
	case math.IsInf(v.weight, 1):
		scene.Warn(v.Say("coin.evidence.ruled_out", "name", names[second]))
	case math.IsInf(v.weight, -1):
		scene.Warn(v.Say("coin.evidence.ruled_out", "name", names[first]))
	case math.IsInf(v.divergence, 0):
		scene.Warn(v.Say("coin.evidence.endless"))
	default:
		text := v.Say("coin.evidence.rate", "kl", i18n.Compact(v.divergence/v.unit), "unit", v.unitName)
		if v.moment.To > 0 {
			misled := v.misledRuns()
			text += " " + v.Say("coin.evidence.misled", "count", v.moment.To, "misled", misled, "runs", runCount)
		}
		scene.Tell(text)
	}
}

func (v *view) sheet() []table.Column {
	steps := drawing.WholeNumbers(v.length, v.length+1)
	sheet := []table.Column{{Name: v.Say("coin.tosses"), Numbers: steps}}
	for run := range v.runs {
		sheet = append(sheet, table.Column{
			Name:    v.Say("coin.evidence.weight", "unit", v.unitName) + " " + strconv.Itoa(run+1),
			Numbers: figure.Apply(steps, func(toss float64) float64 { return v.weigh(run, int(toss)) }),
		})
	}
	return sheet
}
