package classify

import (
	"bytes"
	"context"
	"encoding/csv"
	"math"
	"math/rand/v2"
	"os"
	"runtime"
	"slices"
	"strconv"
	"testing"

	"gonum.org/v1/gonum/diff/fd"
	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"

	"github.com/likelihoodlab/likelihoodlab/stats"
	"github.com/likelihoodlab/likelihoodlab/stats/internal/check"
	"github.com/likelihoodlab/likelihoodlab/stats/internal/emtest"
)

// sample reads the complete rows of a shipped data set, with its classes sorted by name.
func sample(name, label string, features ...string) Data {
	text := emtest.Must(os.ReadFile("../../assets/data/" + name + ".csv"))
	records := emtest.Must(csv.NewReader(bytes.NewReader(text)).ReadAll())
	data := Data{X: make([][]float64, len(features))}
	var labels []string
	for _, record := range records[1:] {
		cell := func(column string) string { return record[slices.Index(records[0], column)] }
		if slices.ContainsFunc(append(features, label), func(column string) bool {
			return cell(column) == "" || cell(column) == "NA"
		}) {
			continue
		}
		labels = append(labels, cell(label))
		for j, feature := range features {
			data.X[j] = append(data.X[j], emtest.Must(strconv.ParseFloat(cell(feature), 64)))
		}
	}
	classes := slices.Compact(slices.Sorted(slices.Values(labels)))
	for _, name := range labels {
		data.Class = append(data.Class, slices.Index(classes, name))
	}
	return data
}

func challenger() Data { return sample("challenger", "failure", "temperature") }
func species() Data    { return sample("penguins", "species", "bill_length_mm", "flipper_length_mm") }

func logistic(data Data, ridge float64) *Logistic {
	return emtest.Must(NewLogistic(data, LogisticOptions{Ridge: ridge}))
}

// moved returns the data in other units.
func moved(data Data, scale, shift float64) Data {
	result := Data{Class: data.Class}
	for _, column := range data.X {
		column = floats.ScaleTo(make([]float64, len(column)), scale, column)
		floats.AddConst(shift, column)
		result.X = append(result.X, column)
	}
	return result
}

func randomWeights(count int, size float64, random *rand.Rand) []float64 {
	w := make([]float64, count)
	for k := range w {
		w[k] = size * random.NormFloat64()
	}
	return w
}

var central = &fd.Settings{Formula: fd.Central}

// Computed with statsmodels, and with ridge by scikit-learn.
func TestReferenceFits(t *testing.T) {
	apart := Data{[][]float64{{1, 2, 3, 4, 5, 6}}, []int{0, 0, 0, 1, 1, 1}}
	for name, c := range map[string]struct {
		model                   *Logistic
		coefficients, stdErrors []float64
		logLikelihood           float64
	}{
		"challenger": {
			logistic(challenger(), 0), []float64{15.042901647702436, -0.2321627442185964},
			[]float64{7.378636384916417, 0.10823652164928327}, -10.157596343933413,
		},
		"penguins": {
			logistic(sample("penguins", "sex", "bill_depth_mm", "body_mass_g"), 0),
			[]float64{-56.77936546786153, 2.0256619031059655, 0.005276154221634455},
			[]float64{6.465795169120258, 0.2375130042370817, 0.0006191490210081631}, -82.16889993610452,
		},
		"challenger, ridge": {
			logistic(challenger(), 2), []float64{8.195143509730404, -0.13144174448579465}, nil, -10.716720509596433,
		},
		"apart, ridge": {
			logistic(apart, 1), []float64{-2.3799272341247857, 0.6799792097499388}, nil, -2.026513634052123,
		},
	} {
		fit := emtest.Must(c.model.Fit(t.Context()))
		check.AllClose(t, name+" coefficients", fit.Coefficients, c.coefficients, 1e-7)
		check.AllClose(t, name+" standard errors", fit.StdErrors, c.stdErrors, 1e-8)
		check.Close(t, name+" log L", fit.LogLikelihood, c.logLikelihood, 1e-7)
		emtest.AllNear(t, name+" weights", c.model.Weights(fit.Coefficients), fit.Weights, 1e-10)
	}
	fit := emtest.Must(logistic(species(), 0).Fit(t.Context()))
	check.AllClose(t, "species", []float64{fit.LogLikelihood, fit.CrossEntropy},
		[]float64{-39.06410158163419, 0.11422251924454442}, 1e-12)

	shuttle := logistic(challenger(), 0)
	check.Close(t, "failure at 31 °F",
		shuttle.Probabilities(nil, emtest.Must(shuttle.Fit(t.Context())).Weights, 31)[1], 0.9996, 1e-4)
	check.AllClose(t, "range", []float64{shuttle.Feature(0).Min, shuttle.Feature(0).Max}, []float64{53, 81}, 0)
}

// With one feature of two values the fit is the table of counts, and the variance of a
// log-odds is the sum of the reciprocal counts in it.
func TestSoftmaxOnATableOfCounts(t *testing.T) {
	data := Data{X: make([][]float64, 1)}
	for x, counts := range [][]int{{2, 4, 10}, {5, 3, 6}} {
		for class, count := range counts {
			data.X[0] = append(data.X[0], slices.Repeat([]float64{float64(x)}, count)...)
			data.Class = append(data.Class, slices.Repeat([]int{class}, count)...)
		}
	}
	fit := emtest.Must(logistic(data, 0).Fit(t.Context()))
	check.AllClose(t, "coefficients", fit.Coefficients,
		[]float64{math.Log(2), math.Log(0.6 / 2), math.Log(5), math.Log(1.2 / 5)}, 1e-9)
	check.AllClose(t, "standard errors", fit.StdErrors,
		[]float64{math.Sqrt(0.75), math.Sqrt(0.75 + 0.2 + 1./3), math.Sqrt(0.6), math.Sqrt(0.6 + 0.2 + 1./6)}, 1e-9)
}

func TestFastPassIsThePlainFormula(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for _, classes := range []int{2, 3, 5} {
		data := Blobs(4400, classes, 0.5, random)
		l := logistic(data, 30)
		for _, size := range []float64{0, 1, 20} {
			w := Weights(randomWeights(len(l.Zero()), size, random))
			terms, q := l.Terms(w), make([]float64, classes)
			for i, class := range data.Class {
				for k := range q {
					q[k] = 1
					if k > 0 {
						q[k] = math.Exp(floats.Dot(l.of(k, w), []float64{1, l.z[0][i], l.z[1][i]}))
					}
				}
				floats.Scale(1/floats.Sum(q), q)
				emtest.Near(t, "term", terms[i], -math.Log(q[class]), 1e-12)
				check.AllClose(t, "probabilities", l.Probabilities(nil, w, data.X[0][i], data.X[1][i]), q, 1e-12)
			}
			check.Close(t, "log L", l.LogLikelihood(w), -floats.Sum(terms), 1e-12)
			check.Close(t, "loss", l.Loss(w), l.CrossEntropy(w)+l.Penalty(w), 1e-14)
			emtest.AllNear(t, "gradient", l.Gradient(w),
				fd.Gradient(nil, func(w []float64) float64 { return l.Loss(w) }, w, central), 1e-7)
			hessian := mat.NewDense(len(w), len(w), nil)
			fd.Jacobian(hessian, func(g, w []float64) { copy(g, l.evaluate(w, true).gradient) }, w,
				&fd.JacobianSettings{Formula: fd.Central})
			emtest.AllNear(t, "Hessian", l.evaluate(w, true).hessian, hessian.RawMatrix().Data, 1e-5)
		}
	}
}

func TestNoNearbyWeightsAreBetter(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	iris := sample("iris", "species", "petal_length", "petal_width")
	for name, l := range map[string]*Logistic{
		"many points":            logistic(Blobs(20_000, 2, 0.7, random), 0),
		"many classes":           logistic(Blobs(22_000, 5, 0.4, random), 0),
		"ridge":                  logistic(iris, 1),
		"faint ridge":            logistic(iris, 1e-9),
		"faint ridge, all apart": logistic(Blobs(90, 3, 0.1, random), 1e-30),
		"crushing ridge":         logistic(challenger(), 1e200),
		"a hair's overlap":       logistic(Data{[][]float64{{1, 2, 3 + 1e-9, 3, 5, 6}}, []int{0, 0, 0, 1, 1, 1}}, 0),
		"an outlier, ridge":      logistic(Data{[][]float64{{1, 2, 4, 3, 5, 1e6}}, []int{0, 0, 0, 1, 1, 1}}, 0.1),
	} {
		fit := emtest.Must(l.Fit(t.Context()))
		if fit.Stop != stats.Converged || floats.Norm(l.Gradient(fit.Weights), 2) > 1e-7*l.Loss(fit.Weights) {
			t.Errorf("%s: %v with gradient %v", name, fit.Stop, l.Gradient(fit.Weights))
		}
		for range 20 {
			w := randomWeights(len(fit.Weights), 1e-4, random)
			floats.Add(w, fit.Weights)
			if l.Loss(w) < l.Loss(fit.Weights) {
				t.Errorf("%s: %v beats %v", name, w, fit.Weights)
			}
		}
	}
}

// A point far out on its own side adds nothing to the likelihood.
func TestFarPointChangesNothing(t *testing.T) {
	data := challenger()
	want := emtest.Must(logistic(data, 0).Fit(t.Context()))
	for _, far := range []float64{1e3, 99999999, 1e12} {
		l := logistic(Data{[][]float64{append(data.X[0], far)}, append(data.Class, 0)}, 0)
		fit := emtest.Must(l.Fit(t.Context()))
		check.AllClose(t, "coefficients", fit.Coefficients, want.Coefficients, 1e-9)
		check.AllClose(t, "standard errors", fit.StdErrors, want.StdErrors, 1e-8)
		check.Close(t, "log L at the weights", l.LogLikelihood(fit.Weights), want.LogLikelihood, 1e-5)
	}
}

func TestUnitsOrderAndCoresDoNotMatter(t *testing.T) {
	data := moved(moved(Blobs(9000, 3, 0.6, rand.NewPCG(5, 6)), 1, 1e9), 1, -1e9) // now a shift is exact
	for _, ridge := range []float64{0, 50} {
		base := emtest.Must(logistic(data, ridge).Fit(t.Context()))
		for _, c := range [][2]float64{{1e150, 0}, {1e-150, 0}, {-2, 5}, {1, 1e9}} {
			fit := emtest.Must(logistic(moved(data, c[0], c[1]), ridge).Fit(t.Context()))
			check.Close(t, "log L", fit.LogLikelihood, base.LogLikelihood, 1e-10)
			check.Close(t, "slope", fit.Coefficients[1]*c[0], base.Coefficients[1], 1e-9)
			if ridge == 0 {
				check.Close(t, "standard error", fit.StdErrors[1]*math.Abs(c[0]), base.StdErrors[1], 1e-9)
			}
		}
		renamed := Data{X: data.X}
		for _, class := range data.Class {
			renamed.Class = append(renamed.Class, (class+1)%3)
		}
		check.Close(t, "renamed", emtest.Must(logistic(renamed, ridge).Fit(t.Context())).LogLikelihood,
			base.LogLikelihood, 1e-10)
		cores := runtime.GOMAXPROCS(1)
		check.AllClose(t, "on one core", emtest.Must(logistic(data, ridge).Fit(t.Context())).Weights, base.Weights, 0)
		runtime.GOMAXPROCS(cores)
	}
}

func TestRefusals(t *testing.T) {
	x, class := []float64{0.1, 0.7, 1.3, 2.2, 2.9}, []int{0, 1, 0, 1, 0}
	twin := func(shift float64) []float64 { return moved(Data{X: [][]float64{x}}, 1.8, shift).X[0] }
	for name, c := range map[string]struct {
		data Data
		want error
	}{
		"no points":         {Data{}, &stats.TooFewError{Need: 2}},
		"one class":         {Data{[][]float64{x}, []int{1, 1, 1, 1, 1}}, stats.ErrOneClass},
		"a missing class":   {Data{[][]float64{x}, []int{0, 2, 0, 2, 0}}, outside("points of a class", 0, 1, 5)},
		"lengths":           {Data{[][]float64{x[1:]}, class}, stats.ErrShape},
		"NaN":               {Data{[][]float64{twin(math.NaN())}, class}, stats.ErrNotFinite},
		"constant":          {Data{[][]float64{x, make([]float64, 5)}, class}, &stats.ConstantError{Column: 1}},
		"collinear":         {Data{[][]float64{x, twin(32)}, class}, stats.ErrSingular},
		"collinear far off": {Data{[][]float64{x, twin(1e9)}, class}, stats.ErrSingular},
		"separated":         {Data{[][]float64{x, twin(32)}, []int{0, 0, 0, 1, 1}}, ErrSeparated},
	} {
		l, err := NewLogistic(c.data, LogisticOptions{})
		if err == nil {
			_, err = l.Fit(t.Context())
		}
		check.Refused(t, name, err, c.want)
	}
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	check.Refused(t, "cancelled", check.Err(logistic(challenger(), 1).Fit(ctx)), context.Canceled)
}

func BenchmarkLogistic(b *testing.B) {
	random := rand.New(rand.NewPCG(1, 2))
	const n = 100_000
	overlapping := Data{[][]float64{randomWeights(n, 1, random), randomWeights(n, 1, random)}, make([]int, n)}
	for i := range n {
		if random.Float64() < 1/(1+math.Exp(overlapping.X[1][i]-2*overlapping.X[0][i])) {
			overlapping.Class[i] = 1
		}
	}
	for _, c := range []struct {
		name string
		data Data
		want error
	}{
		{"challenger", challenger(), nil},
		{"binary/100000", overlapping, nil},
		{"separated/100000", Blobs(n, 2, 0.15, random), ErrSeparated},
		{"five-classes/100000", Blobs(n, 5, 0.4, random), nil},
	} {
		b.Run(c.name, func(b *testing.B) {
			for b.Loop() {
				check.Refused(b, c.name, check.Err(logistic(c.data, 0).Fit(b.Context())), c.want)
			}
		})
	}
}
