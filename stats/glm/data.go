package glm

import (
	"fmt"
	"math"
	"slices"

	"github.com/likelihoodlab/likelihoodlab/stats"
	"github.com/likelihoodlab/likelihoodlab/stats/internal/standard"
)

// MaxTerms bounds the time and memory of a fit. The intercept is one of the terms.
const MaxTerms = 256

// Predictor is a column of numbers, or a factor.
type Predictor struct {
	Name string
	// Values holds the numbers, or for a factor each row's index in Levels.
	Values []float64
	// Levels is nil for numbers. The first level is the baseline, and each of the others has a term.
	Levels []string
}

// Factor returns a predictor whose levels are the different labels, sorted.
func Factor(name string, labels []string) Predictor {
	p := Predictor{Name: name, Levels: slices.Compact(slices.Sorted(slices.Values(labels)))}
	for _, label := range labels {
		level, _ := slices.BinarySearch(p.Levels, label)
		p.Values = append(p.Values, float64(level))
	}
	return p
}

// Terms returns the names of the predictor's terms: "age", or "race[2]" and "race[3]".
func (p Predictor) Terms() []string {
	if len(p.Levels) == 0 {
		return []string{p.Name}
	}
	var terms []string
	for _, level := range p.Levels[1:] {
		terms = append(terms, p.Name+"["+level+"]")
	}
	return terms
}

// Columns returns a column of the design for each term. Those of a factor hold 0 and 1.
func (p Predictor) Columns() [][]float64 {
	if len(p.Levels) == 0 {
		return [][]float64{p.Values}
	}
	columns := make([][]float64, len(p.Levels)-1)
	for k := range columns {
		columns[k] = make([]float64, len(p.Values))
		for i, level := range p.Values {
			if level == float64(k+1) {
				columns[k][i] = 1
			}
		}
	}
	return columns
}

func (p Predictor) check() error {
	if !standard.Finite(p.Values...) {
		return stats.ErrNotFinite
	}
	if len(p.Levels) == 0 {
		return nil
	}
	for _, level := range p.Values {
		if !isCount(level) || level >= float64(len(p.Levels)) {
			return &stats.DomainError{Name: p.Name, Value: level, Domain: fmt.Sprintf("[0, %d]", len(p.Levels)-1)}
		}
	}
	return nil
}

// Data holds the rows to fit. A [Model] keeps these slices, so do not change them afterwards.
type Data struct {
	Predictors []Predictor
	// Y is the response. For [Binomial] it is the number of successes.
	Y []float64
	// Trials is for [Binomial] only. If it is nil, each row is one trial.
	Trials []float64
	// Exposure is for [Poisson] only: the mean count is Exposure·exp(η). It may be nil.
	Exposure []float64
	// Weights says how many observations each row stands for. It may be nil.
	Weights []float64
}

// Problem says what is wrong with a value in the data.
type Problem int

// The problems of a [RowError].
const (
	BadCount    Problem = iota // Y is negative or not whole
	AboveTrials                // Y is more than the number of trials
	BadTrials                  // Trials is negative or not whole
	BadExposure                // Exposure is negative, or is 0 where Y is not
	BadWeight                  // Weights is negative
)

// RowError means that a row holds a value which the model cannot use.
type RowError struct {
	Row     int // from 0
	Problem Problem
	Value   float64
}

func (e *RowError) Error() string {
	what := [...]string{"count", "number of successes", "number of trials", "exposure", "weight"}[e.Problem]
	return fmt.Sprintf("glm: row %d has an impossible %s, %v", e.Row, what, e.Value)
}

func isCount(x float64) bool { return x >= 0 && x == math.Floor(x) }

// orOne returns the value in row i of a column that may be nil.
func orOne(column []float64, i int) float64 {
	if column == nil {
		return 1
	}
	return column[i]
}

func (d Data) check(family Family) error {
	if d.Trials != nil && family != Binomial || d.Exposure != nil && family != Poisson {
		return stats.ErrShape
	}
	terms := 1
	for _, p := range d.Predictors {
		if len(p.Values) != len(d.Y) {
			return stats.ErrShape
		}
		if err := p.check(); err != nil {
			return err
		}
		terms += len(p.Terms())
	}
	if terms > MaxTerms {
		return &stats.DomainError{Name: "terms", Value: float64(terms), Domain: fmt.Sprintf("[1, %d]", MaxTerms)}
	}
	for _, column := range [][]float64{d.Y, d.Trials, d.Exposure, d.Weights} {
		if column != nil && len(column) != len(d.Y) {
			return stats.ErrShape
		}
		if !standard.Finite(column...) {
			return stats.ErrNotFinite
		}
	}
	for i, y := range d.Y {
		trials, exposure, weight := orOne(d.Trials, i), orOne(d.Exposure, i), orOne(d.Weights, i)
		switch {
		case weight < 0:
			return &RowError{i, BadWeight, weight}
		case family != Normal && !isCount(y):
			return &RowError{i, BadCount, y}
		case !isCount(trials):
			return &RowError{i, BadTrials, trials}
		case family == Binomial && y > trials:
			return &RowError{i, AboveTrials, y}
		case exposure < 0 || exposure == 0 && y > 0:
			return &RowError{i, BadExposure, exposure}
		}
	}
	return nil
}

// size returns the trials or the exposure of row i, and 1 if there are neither.
func (d Data) size(i int) float64 { return orOne(d.Trials, i) * orOne(d.Exposure, i) }

// informative returns the rows that have weight, and trials or exposure.
func (d Data) informative() []int {
	rows := make([]int, 0, len(d.Y))
	for i := range d.Y {
		if orOne(d.Weights, i) > 0 && d.size(i) > 0 {
			rows = append(rows, i)
		}
	}
	return rows
}

// columns returns the design without the intercept.
func (d Data) columns() [][]float64 {
	var columns [][]float64
	for _, p := range d.Predictors {
		columns = append(columns, p.Columns()...)
	}
	return columns
}

// pick returns the values in the given rows, which are in order. The result may share memory with values.
func pick(values []float64, rows []int) []float64 {
	if values == nil || len(rows) == len(values) {
		return values
	}
	picked := make([]float64, len(rows))
	for k, i := range rows {
		picked[k] = values[i]
	}
	return picked
}
