package regression

import (
	"context"
	"math"
	"slices"

	"github.com/likelihoodlab/likelihoodlab/stats"
	"github.com/likelihoodlab/likelihoodlab/stats/regression"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/figure"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab"
)

const highestDegree = 15

var (
	isWave     = lab.From("wave")
	wavePoints = &lab.Slider{Key: "n", Label: "lab.points", Min: 1, Max: 100_000, Default: 20, Whole: true, Scale: lab.Count, When: isWave}
	waveNoise  = &lab.Slider{Key: "noise", Label: "regression.squares.sigma", Max: 1, Default: 0.3, When: isWave}
	curveData  = &lab.Input{
		Slots: []lab.Slot{{Label: "regression.x"}, {Label: "regression.y"}},
		Sources: []lab.Source{
			{ID: "wave", Label: "regression.overfitting.wave", Make: noisyWave, Random: true, Uses: []*lab.Slider{wavePoints, waveNoise}},
			lab.Motorcycle.Source("motorcycle", "regression.overfitting.motorcycle", "times", "accel"),
		},
	}
	curveDegree = &lab.Slider{Key: "degree", Label: "regression.overfitting.degree", Max: highestDegree, Default: 12, Whole: true, Role: figure.Guess}
	curveRidge  = &lab.Slider{Key: "ridge", Label: "lab.ridge", Min: 1e-6, Max: 1000, Scale: lab.Log, Off: true, Role: figure.Third}
	bestDegree  = &lab.Button{Label: "regression.overfitting.pick", Primary: true}
	addRidge    = &lab.Button{Label: "regression.overfitting.add_ridge", Do: func(s lab.State) lab.State { return curveRidge.Set(s, 0.1) }}
	holdOut     = &lab.Switch{
		Key: "hold_out", Label: "regression.overfitting.hold_out", Default: true,
		When: func(s lab.State) bool { return !isWave(s) },
	}
	showHeldOut = &lab.Switch{Key: "held_out", Label: "regression.overfitting.show_held_out", Default: true}
)

// Overfitting shows that the likelihood of the training points always asks for more
// coefficients, and that ridge restrains them as a prior does.
var Overfitting = &lab.Experiment{
	ID:    "regression/overfitting",
	Title: "regression.overfitting.title",
	Controls: []lab.Control{
		lab.Heading{Label: "lab.data"}, curveData, wavePoints, waveNoise, holdOut,
		lab.Buttons{lab.NewSample(isWave), {Label: "regression.overfitting.new_split", Do: lab.State.Reseeded, When: func(s lab.State) bool { return !isWave(s) && holdOut.Get(s) }}},
		lab.Heading{Label: "lab.model"}, curveDegree, curveRidge, lab.Buttons{bestDegree},
		lab.Heading{Label: "lab.show"}, showHeldOut,
	},
	Gestures: map[figure.Gesture]func(lab.State, lab.Pointer) lab.State{
		"degree":  func(s lab.State, p lab.Pointer) lab.State { return curveDegree.Set(s, p.X) },
		lab.Move:  lab.MovePoint,
		lab.Erase: lab.ErasePoints,
		lab.Paint: addPoint,
	},
	Presets: []lab.Preset{
		{Label: "regression.overfitting.interpolate", Set: lab.Settings{"source": "wave", "seed": 4, "n": 16, "degree": 15}},
		{Label: "regression.overfitting.tamed", Set: lab.Settings{"source": "wave", "seed": 4, "n": 16, "degree": 15, "ridge": 1}},
		{Label: "regression.overfitting.more_data", Set: lab.Settings{"source": "wave", "n": 300, "degree": 15}},
	},
	Show: showOverfitting,
}

func trueWave(x float64) float64 { return math.Sin(2 * math.Pi * x) }

func noisyWave(s lab.State) *lab.Data {
	x := figure.Span(0, 1, wavePoints.Int(s))
	y := regression.Normal.Simulate(trueWave, x, waveNoise.Get(s), s.Random(0))
	reach := max(2, figure.RoundUp(1.05*max(slices.Max(y), -slices.Min(y))))
	return &lab.Data{Columns: []lab.Column{{Name: "x", Values: x, Low: -0.03, High: 1.03}, {Name: "y", Values: y, Low: -reach, High: reach}}}
}

// curvePoints are the points that a curve is fitted to, or tested on.
type curvePoints struct{ x, y []float64 }

// curveSplit divides the points between fitting and testing.
type curveSplit struct {
	training, heldOut curvePoints
	// isHeldOut marks the rows of the data that are held out. Simulated data have none.
	isHeldOut []bool
}

// splitPoints tests simulated data on fresh points from the same truth. Of other data it
// holds out one row in every three, or none.
func splitPoints(s lab.State) curveSplit {
	const fresh, block = 200, 3
	x, y, random := s.Data.Columns[0].Values, s.Data.Columns[1].Values, s.Random(1)
	split := curveSplit{isHeldOut: make([]bool, len(x))}
	if isWave(s) {
		at := figure.Span(0.5/fresh, 1-0.5/fresh, fresh)
		split.training, split.heldOut = curvePoints{x, y}, curvePoints{at, regression.Normal.Simulate(trueWave, at, waveNoise.Get(s), random)}
		return split
	}
	if holdOut.Get(s) {
		split.isHeldOut = stats.HoldOutAtRandom(len(x), block, random)
	}
	split.training.x, split.heldOut.x = stats.Split(x, split.isHeldOut)
	split.training.y, split.heldOut.y = stats.Split(y, split.isHeldOut)
	return split
}

// The scores of a fit, in the order in which they are shown.
const (
	trainingScore = iota
	heldOutScore
	aicScore
	bicScore
	scoreKinds
)

var criteria = [scoreKinds]regression.Criterion{
	trainingScore: regression.ByTraining,
	heldOutScore:  regression.ByHeldOut,
	aicScore:      regression.ByAIC,
	bicScore:      regression.ByBIC,
}

// curveFits holds the fit of every degree.
type curveFits struct {
	degrees regression.Candidates
	// scores is NaN where a score does not exist, and eligibleScores also where it may not choose.
	scores, eligibleScores [scoreKinds][highestDegree + 1]float64
}

func (p curvePoints) points() regression.Points {
	return regression.Points{X: [][]float64{p.x}, Y: p.y}
}

// fitAll returns nil if it is cancelled.
func (split curveSplit) fitAll(ctx context.Context, ridge float64) *curveFits {
	options := regression.Options{Degree: highestDegree, Ridge: ridge}
	degrees, err := regression.FitDegrees(ctx, split.training.points(), split.heldOut.points(), options)
	if err != nil {
		return nil
	}
	fits := &curveFits{degrees: degrees}
	for kind, criterion := range criteria {
		for degree, candidate := range degrees {
			score, ok := candidate.Score(criterion)
			if !ok {
				score = math.NaN()
			}
			fits.scores[kind][degree] = score
			if !candidate.Eligible(criterion) {
				score = math.NaN()
			}
			fits.eligibleScores[kind][degree] = score
		}
	}
	return fits
}

// best returns the degree that a kind of score chooses, if any.
func (fits *curveFits) best(kind int) (degree int, ok bool) { return fits.degrees.Best(criteria[kind]) }
