package coin

import (
	"math"
	"strconv"
	"time"

	"github.com/likelihoodlab/likelihoodlab/stats/coin"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/figure"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/i18n"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/table"
)

var (
	hypotheses = anchor{
		{Key: "p1", Label: "coin.evidence.p1", Max: 1, Default: 0.7, Role: figure.Guess},
		{Key: "p2", Label: "coin.evidence.p2", Max: 1, Default: 0.5, Role: figure.Third},
	}
	priorOdds    = &lab.Slider{Key: "odds", Label: "coin.evidence.prior_odds", Min: 0.001, Max: 1000, Default: 1, Scale: lab.Log}
	evidenceSize = &lab.Slider{Key: "length", Label: "coin.evidence.length", Min: 1, Max: 2000, Default: 200, Whole: true, Scale: lab.Count}
	evidenceCoin = &lab.OldChoice{Key: "truth", Options: []lab.OldOption{
		{Value: "p1", Label: "coin.evidence.p1_true"}, {Value: "p2", Label: "coin.evidence.p2_true"},
	}}
	evidenceUnit = &lab.OldChoice{Key: "unit", Options: []lab.OldOption{
		{Value: "nats", Label: "coin.evidence.nats"}, {Value: "bits", Label: "coin.evidence.bits"}, {Value: "decibans", Label: "coin.evidence.decibans"},
	}}
)

// Evidence weighs two hypotheses about the coin against each other.
var Evidence = &lab.Experiment{
	ID:    "coin/evidence",
	Title: "coin.evidence.title",
	Controls: []lab.Control{
		lab.Heading{Label: "lab.data"}, tosses, heads,
		lab.Heading{Label: "coin.evidence.hypotheses"}, hypotheses[0], hypotheses[1], anchored, priorOdds, evidenceUnit,
		lab.Heading{Label: "coin.evidence.simulated"}, evidenceCoin, evidenceSize, lab.Buttons{lab.NewSample(nil)},
	},
	Gestures: map[figure.Gesture]func(lab.State, lab.Pointer) lab.State{
		"p": func(s lab.State, p lab.Pointer) lab.State { return hypotheses[p.Index].Set(hypotheses.hold(s), p.X) },
		"odds": func(s lab.State, p lab.Pointer) lab.State {
			share := min(max(p.X, 1e-4), 1-1e-4)
			odds := share / (1 - share)
			return priorOdds.Set(s, figure.Tidy(odds, odds/10))
		},
		"toss": pointAtToss,
	},
	Presets: []lab.Preset{
		{Label: "coin.evidence.close", Set: lab.Settings{"p1": 0.55, "n": 20, "k": 11}},
		{Label: "coin.evidence.sceptic", Set: lab.Settings{"p1": 0.9, "n": 10, "k": 9, "odds": 0.01, "unit": "decibans"}},
		{Label: "coin.evidence.two_headed", Set: lab.Settings{"p1": 1, "n": 5, "k": 5, "length": 10, "unit": "bits"}},
	},
	FirstStep: lab.End,
	Settle:    releaseAnchor,
	Show:      showEvidence,
}

// evidenceRuns is the number of simulated runs.
const evidenceRuns = 12

// evidenceSeries is everything that the simulated runs depend on.
type evidenceSeries struct {
	truth  float64
	length int
	seed   uint32
}

type evidenceView struct {
	*lab.Run
	evidenceSeries
	count  coin.Count
	p      [2]float64
	moment lab.Moment
	runs   [][]coin.Count
	// unit is in nats, and so are divergence, from the true coin to the other, and
	// slope, which is the divergence signed in favour of p₁.
	unit, divergence, slope float64
	unitName                string
	// weight is the log ratio of the observed tosses, and posterior the probability of
	// p₁ after them. Both are NaN if neither hypothesis can give the tosses.
	weight, posterior float64
}

func showEvidence(r *lab.Run) (scene lab.Scene) {
	s := r.State
	v := evidenceView{Run: r, count: count(s), p: [2]float64{hypotheses[0].Get(s), hypotheses[1].Get(s)}}
	truth, unit := evidenceCoin.Index(s), evidenceUnit.Index(s)
	v.evidenceSeries = evidenceSeries{v.p[truth], evidenceSize.Int(s), s.Seed}
	v.unit, v.unitName = [...]float64{coin.Nat, coin.Bit, coin.Deciban}[unit], r.Say(evidenceUnit.Options[unit].Label)
	v.divergence = coin.KL(v.truth, v.p[1-truth])
	v.slope, v.moment = float64(1-2*truth)*v.divergence, r.Moment(v.length)
	v.runs = lab.Memo(r, "runs", v.evidenceSeries, func() (runs [][]coin.Count) {
		for run := range uint64(evidenceRuns) {
			runs = append(runs, coin.Run(v.length, v.truth, r.Random(run)))
		}
		return runs
	})
	var err error
	if v.weight, err = v.count.LogRatio(v.p[0], v.p[1]); err != nil {
		v.weight, v.posterior = math.NaN(), math.NaN()
	} else {
		v.posterior, _ = v.count.Posterior(v.p[0], v.p[1], priorOdds.Get(s))
	}
	scene.Figures = []figure.Figure{v.heights(), v.odds(), v.walks()}
	scene.Steps = &lab.Steps{Last: v.length, Caption: r.Say("coin.evidence.step", "count", v.moment.To), Pace: 300 * time.Millisecond}
	scene.Data, scene.Trace = countSheet(r.Lang, v.count), v.sheet
	v.report(&scene)
	return scene
}

// weigh returns a run's evidence for p₁ after some tosses, in the chosen unit. It
// always exists, because one of the hypotheses made the run.
func (v *evidenceView) weigh(run, toss int) float64 {
	weight, _ := v.runs[run][toss].LogRatio(v.p[0], v.p[1])
	return weight / v.unit
}

// logOdds returns the logarithm of the posterior odds.
func (v *evidenceView) logOdds() float64 { return math.Log(priorOdds.Get(v.State)) + v.weight }

func (v *evidenceView) report(scene *lab.Scene) {
	if !math.IsNaN(v.weight) {
		scene.Fact("ratio", math.Exp(v.weight))
		scene.Fact("weight", v.weight/v.unit)
		scene.Fact("posterior_odds", math.Exp(v.logOdds()))
		scene.Fact("posterior", v.posterior)
	}
	divergence, sum, misled := scene.Fact("kl", v.divergence/v.unit), 0.0, 0
	scene.Fact("slope", v.slope/v.unit)
	for run := range v.runs {
		weight := v.weigh(run, v.moment.To)
		if sum += weight; weight*v.slope < 0 {
			misled++
		}
	}
	scene.Fact("misled_runs", float64(misled))
	if v.moment.To > 0 {
		scene.Fact("simulated_slope", sum/float64(evidenceRuns*v.moment.To))
	}
	scene.OldRead(v.Say("coin.evidence.ratio"), i18n.FromLog(v.weight), figure.Guess)
	scene.OldRead(v.Say("coin.evidence.weight", "unit", v.unitName), i18n.Number(v.weight/v.unit), figure.Guess)
	scene.OldRead(v.Say("coin.evidence.posterior_odds"), i18n.FromLog(v.logOdds()), figure.Data)
	scene.OldRead(v.Say("coin.evidence.kl"), i18n.Number(divergence), figure.Data)
	switch {
	case math.IsNaN(v.weight):
		scene.Warn(v.Say("coin.evidence.impossible"))
	case v.p[0] == v.p[1]:
		scene.Warn(v.Say("coin.evidence.equal"))
	case v.count.Tosses == 0:
		scene.Warn(v.Say("coin.evidence.no_tosses"))
	case math.IsInf(v.weight, 1):
		scene.Warn(v.Say("coin.evidence.ruled_out", "name", "p₂"))
	case math.IsInf(v.weight, -1):
		scene.Warn(v.Say("coin.evidence.ruled_out", "name", "p₁"))
	case math.IsInf(divergence, 0):
		scene.Warn(v.Say("coin.evidence.endless"))
	default:
		scene.Tell(v.Say("coin.evidence.rate", "kl", divergence, "unit", v.unitName) + " " +
			v.Say("coin.evidence.misled", "count", v.moment.To, "misled", misled, "runs", evidenceRuns))
	}
}

func (v *evidenceView) sheet() []table.Column {
	sheet := []table.Column{{Name: v.Say("coin.tosses"), Numbers: spacedTosses(v.length, v.length+1)}}
	for run := range v.runs {
		sheet = append(sheet, table.Column{
			Name:    v.Say("coin.evidence.weight", "unit", v.unitName) + " " + strconv.Itoa(run+1),
			Numbers: figure.Apply(sheet[0].Numbers, func(toss float64) float64 { return v.weigh(run, int(toss)) }),
		})
	}
	return sheet
}
