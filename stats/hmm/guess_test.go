package hmm

import (
	"errors"
	"reflect"
	"testing"

	"github.com/likelihoodlab/likelihoodlab/stats"
	"github.com/likelihoodlab/likelihoodlab/stats/internal/emtest"
)

func TestStartAt(t *testing.T) {
	numbers, symbols := Sequence{Values: []float64{1, 5}}, Sequence{Symbols: []int{0, 1}}
	want := Model{
		Initial: []float64{0.5, 0.5}, Transition: [][]float64{{0.75, 0.25}, {0.25, 0.75}},
		Means: []float64{2, 3}, Variances: []float64{4, 4},
	}
	if got := emtest.Must(StartAt(numbers, [][]float64{{2}, {3}}, 0.75)); !reflect.DeepEqual(got, want) {
		t.Errorf("start %+v", got)
	}
	twins := emtest.Must(StartAt(symbols, [][]float64{{1, 3}, {2, 6}}, 0.75))
	if !twins.EmitsAlike() || want.EmitsAlike() {
		t.Error("only the twins emit alike")
	}
	if got := twins.Emissions(4, 1)[0]; !reflect.DeepEqual(got, []float64{0.25, 0.5, 0.125, 0.125}) {
		t.Errorf("emissions %v", got)
	}
	if _, err := StartAt(numbers, [][]float64{{2}, {3, 4}}, 0.5); !errors.Is(err, stats.ErrShape) {
		t.Errorf("two means for one state: %v", err)
	}
}
