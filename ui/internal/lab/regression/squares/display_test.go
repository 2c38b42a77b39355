package squares

import (
	"math"
	"math/rand/v2"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"github.com/likelihoodlab/likelihoodlab/ui/internal/figure"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/i18n"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab/labtest"
)

var writtenLine = regexp.MustCompile(`Best line(?:, t = x ([-+]) (\S+))?\t(\S+) ([-+]) (\S+) [xt]\n`)

// heightAsWritten computes with the read-out's own digits, as a student would.
func heightAsWritten(t *testing.T, scene lab.Scene, x float64) float64 {
	t.Helper()
	match := writtenLine.FindStringSubmatch(i18n.Plain(scene.Summary()))
	if match == nil {
		t.Fatalf("no line in %q", scene.Summary())
	}
	number := func(text string) float64 {
		value, _ := strconv.ParseFloat(text, 64)
		return value
	}
	return number(match[3]) + number(match[4]+match[5])*(x+number(match[1]+match[2]))
}

func TestTheWrittenLineIsTrueAtTheData(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 6))
	someOffset := func() float64 { return random.NormFloat64() * math.Pow(10, 9*random.Float64()-1) }
	for range 200 {
		xUnit, yUnit := math.Pow(10, 4*random.NormFloat64()), math.Pow(10, 4*random.NormFloat64())
		xOffset, yOffset := someOffset(), someOffset()
		x, y := make([]float64, 8), make([]float64, 8)
		for i := range x {
			x[i] = xUnit * (xOffset + float64(i))
			y[i] = yUnit * (yOffset + float64(i) + random.NormFloat64())
		}
		s := labtest.Own(t, Experiment, x, y)
		scene := labtest.Scene(t, Experiment, s)
		for row, want := range scene.PerRow()[2].Numbers {
			if got := heightAsWritten(t, scene, x[row]); math.Abs(got-want) > yColumn(s.Data).Span()/100 {
				t.Fatalf("at x = %v the line is %v, but is written as %v in\n%s", x[row], want, got, scene.Summary())
			}
		}
	}
}

func TestTimestampsAndDatesCanBeRead(t *testing.T) {
	y := []float64{1, 2, 4, 5}
	scene := labtest.Scene(t, Experiment, labtest.Own(t, Experiment, figure.Span(1_700_000_000, 1_700_000_180, 4), y))
	if cell := scene.Figures[2].Table.Cell(1, 0); !strings.HasPrefix(cell, "1700000060") {
		t.Errorf("the second x reads %q", cell)
	}
	s := labtest.Own(t, Experiment, []float64{19722, 19723, 19724, 19725}, y)
	s.Data.Columns[0].Date = true
	scene = labtest.Scene(t, Experiment, s)
	// The slope is 7/5, and the line passes through the means, (19723.5, 3). Day 19723 is 1 January 2024.
	first := strings.Contains(scene.Summary(), "t = days since 2024-01-01\t2.300 + 1.400 t")
	second := strings.Contains(scene.Summary(), "t = days since 2024-01-02\t3.700 + 1.400 t")
	if !first && !second || scene.Figures[2].Table.Cell(1, 0) != "2024-01-01" || !scene.Figures[0].X.Date {
		t.Errorf("with dates: %s", scene.Summary())
	}
}

func TestOneColumnHasAMeanAndAMedian(t *testing.T) {
	s := labtest.Own(t, Experiment, []float64{1, 2, 9})
	labtest.Check(t, labtest.Scene(t, Experiment, s), 1e-12, labtest.Facts{"best_intercept": 4, "best_cost": 38})
	laplace, _ := Experiment.Apply(s, lab.Settings{"noise": "laplace"})
	labtest.Check(t, labtest.Scene(t, Experiment, laplace), 1e-12, labtest.Facts{"best_intercept": 2})
	s = labtest.Gesture(Experiment, s, lab.Move, lab.Pointer{Index: 2, X: 3, Y: 6})
	s = labtest.Gesture(Experiment, s, lab.Paint, lab.Pointer{X: 2, Y: 7})
	s = labtest.Gesture(Experiment, s, lab.Erase, lab.Pointer{X: 1, Y: 1, ReachX: 0.2, ReachY: 0.2})
	labtest.Check(t, labtest.Scene(t, Experiment, s), 1e-12, labtest.Facts{"best_intercept": 5, "rows": 3})
}

func TestTheProfileNamesItsScale(t *testing.T) {
	for kind, want := range map[string]string{"normal": "With your σ = 20.00", "laplace": "With your b = 20.00"} {
		scene := labtest.Show(t, Experiment, lab.Settings{"model": "constant", "noise": kind, "sigma": 20})
		if got := scene.Figures[1].Legend[0].Name; got != want {
			t.Errorf("the curve is named %q, want %q", got, want)
		}
	}
}

func TestFewSquaresAreDrawnAndTheLegendSaysSo(t *testing.T) {
	for source, want := range map[string]int{"simulated": 14, "cars": 7, "galton": 7} {
		f := labtest.Show(t, Experiment, lab.Settings{"source": source}).Figures[0]
		squares := f.Layers[0].(figure.Squares)
		said := f.Legend[2].Name == "7 of the squares"
		if len(squares.X) != want || said != (want == 7) {
			t.Errorf("%s: %d squares under the legend %v", source, len(squares.X), f.Legend)
		}
	}
}

func TestReadoutsHaveFewDecimals(t *testing.T) {
	sixDecimals := regexp.MustCompile(`\.\d{6}`)
	for _, unit := range []float64{0.001, 0.03, 0.1, 0.4, 1} {
		s := labtest.Own(t, Experiment, []float64{1, 2, 3}, []float64{unit, 3 * unit, 2 * unit})
		for _, readout := range labtest.Scene(t, Experiment, s).Readouts {
			if readout.Name != bestReadout.Name && sixDecimals.MatchString(readout.Value) {
				t.Errorf("%s reads %s", readout.Label, readout.Value)
			}
		}
	}
}

func TestLockedDataPromiseNoEditing(t *testing.T) {
	for _, locked := range []bool{true, false} {
		s := labtest.Own(t, Experiment, []float64{1, 2, 3}, []float64{1, 3, 2})
		s.Data.Locked = locked
		if hint := labtest.Scene(t, Experiment, s).Figures[0].Hint; strings.Contains(hint, "click") == locked {
			t.Errorf("locked %t: %q", locked, hint)
		}
	}
}
