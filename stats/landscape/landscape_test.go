package landscape

import (
	"math"
	"math/rand/v2"
	"testing"

	"gonum.org/v1/gonum/diff/fd"

	"github.com/likelihoodlab/likelihoodlab/stats"
	"github.com/likelihoodlab/likelihoodlab/stats/internal/emtest"
)

var lopsided = []float64{-3, -2.5, -2, -2, -1.5, -1, 1.5, 2.5}

func coins() *Surface { return emtest.Must(TwoCoins([]int{5, 9, 8, 4, 7}, 10)) }

func surfaces() map[string]*Surface {
	return map[string]*Surface{
		"means":   emtest.Must(TwoMeans(lopsided, 0.25)),
		"coins":   coins(),
		"normals": emtest.Must(TwoNormals([]float64{0, 1, 2, 3, 4, 10})),
	}
}

func TestBoundTouchesFromBelow(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 1))
	for i := range 300 {
		x := make([]float64, 1+rng.IntN(20))
		for j := range x {
			x[j] = rng.NormFloat64() * float64(1+i%4*10)
		}
		m := emtest.Must(NewMirror(x, []float64{0, 1, rng.Float64(), rng.Float64(), rng.Float64()}[i%5]))
		old, mu := 5*rng.NormFloat64(), 5*rng.NormFloat64()
		b := m.EStep(old)
		emtest.Near(t, "bound at μ_old", b.At(old), m.LogLikelihood(old), 1e-11)
		emtest.Near(t, "slope", b.Slope(old),
			fd.Derivative(m.LogLikelihood, old, &fd.Settings{Formula: fd.Central}), 1e-5)
		emtest.Near(t, "own slope", b.Slope(mu), (b.At(mu+1)-b.At(mu-1))/2, 1e-9)
		emtest.Near(t, "Q", b.Q(mu), m.LogLikelihood(mu)-b.KL(mu)-b.Entropy(), 1e-11)
		emtest.NeverFalls(t, []float64{b.At(mu), m.LogLikelihood(mu)})
		emtest.NeverFalls(t, []float64{b.At(mu), b.At(b.Peak())})
		emtest.NeverFalls(t, emtest.Must(m.Run(t.Context(), old, Options{})).LogLikelihood)
	}
}

// The ends were computed independently.
func TestRunsEndAtTheKnownPoints(t *testing.T) {
	m := emtest.Must(NewMirror(lopsided, 0.25))
	for start, want := range map[float64][]float64{-1: {-1.982084, -17.679499}, 1: {1.995133, -13.335398}} {
		mu, logL := emtest.Must(m.Run(t.Context(), start, Options{})).Last()
		emtest.AllNear(t, "μ and log L", []float64{mu, logL}, want, 5e-7)
	}
	emtest.Near(t, "responsibility at μ = 0", m.EStep(0).Responsibility(3), 0.25, 1e-15)
	end, _ := emtest.Must(coins().Run(t.Context(), Point{X: 0.6, Y: 0.5}, Options{})).Last()
	emtest.AllNear(t, "coins", []float64{end.X, end.Y}, []float64{0.796789, 0.519583}, 1e-6)
}

func TestDiagnoses(t *testing.T) {
	all := surfaces()
	all["all heads"] = emtest.Must(TwoCoins([]int{10, 10, 10, 3, 4}, 10))
	all["alike"] = emtest.Must(TwoCoins([]int{5, 5, 6}, 10))
	all["two groups"] = emtest.Must(TwoNormals([]float64{0, 1, 2, 3, 10, 11, 12, 13}))
	for _, c := range []struct {
		surface         string
		x, y, tolerance float64
		stop            stats.Stop
		want            Verdict
	}{
		{"means", 1, -1, 0, stats.Converged, GlobalMaximum},
		{"means", -1, 1, 0, stats.Converged, LowerMaximum},
		{"means", 1, 1, 0, stats.Converged, Saddle},
		{"means", 1000, 1, 0, stats.Emptied, NotStationary},
		{"coins", 0.5, 0.5, 0, stats.Converged, Saddle},
		{"coins", 0.5, 0.5, 0.01, stats.Converged, Saddle},
		{"coins", 0, 1, 0, stats.Converged, GlobalMaximum},
		{"coins", 0.6, 0.5, 1e-6, stats.Converged, GlobalMaximum},
		{"coins", 0.501, 0.5, 1e-3, stats.Converged, NotStationary},
		{"coins", 0.500001, 0.5, 1e-6, stats.Converged, NotStationary},
		{"coins", 0.501, 0.5, 0, stats.Converged, GlobalMaximum},
		{"coins", 0.5 + 1e-10, 0.5, 0, stats.Converged, GlobalMaximum},
		{"all heads", 0.9, 0.2, 0, stats.Converged, GlobalMaximum},
		{"alike", 0.9, 0.2, 0, stats.Converged, GlobalMaximum},
		{"normals", 9, 2, 0, stats.Collapsed, Collapse},
		{"normals", 2, 2, 0, stats.Collapsed, Collapse},
		{"two groups", 2, 2, 0, stats.Converged, LowerMaximum},
	} {
		s := all[c.surface]
		trace := emtest.Must(s.Run(t.Context(), s.At(c.x, c.y), Options{Tolerance: c.tolerance}))
		end, _ := trace.Last()
		if d := s.Diagnose(end); trace.Stop != c.stop || d.Verdict != c.want {
			t.Errorf("%+v: %v at %v: %+v", c, trace.Stop, end, d)
		}
	}
}

func TestOneComponentCollapsesOntoTheLoneValue(t *testing.T) {
	s := surfaces()["normals"]
	end, _ := emtest.Must(s.Run(t.Context(), s.At(9, 2), Options{})).Last()
	got := end.vector()
	emtest.AllNear(t, "end", got[:], []float64{10, 0, 2, math.Sqrt2, 1. / 6}, 1e-5)
	if !s.Diagnose(end).Unbounded {
		t.Error("the surface is called bounded")
	}
}

// At X = Y = p the Hessian's eigenvalues are ½Σ(s² + s′) and ½Σs′, for each round's
// binomial score s.
func TestEvidenceAtTheSaddle(t *testing.T) {
	const p = 0.66
	var along, across float64
	for _, h := range []float64{5, 9, 8, 4, 7} {
		score, bend := h/p-(10-h)/(1-p), -h/(p*p)-(10-h)/((1-p)*(1-p))
		along += bend / 2
		across += (score*score + bend) / 2
	}
	d := coins().Diagnose(Point{X: p, Y: p})
	emtest.AllNear(t, "gradient", d.Gradient, []float64{0, 0}, 1e-7)
	emtest.AllNear(t, "curvatures", d.Curvatures, []float64{along, across}, 1e-5)
	emtest.Near(t, "best", d.BestLogLikelihood, -9.796924, 1e-7)
}

func TestEveryStartClimbsToASoundEnd(t *testing.T) {
	rng := rand.New(rand.NewPCG(2, 2))
	for name, s := range surfaces() {
		low, high := s.low, s.high
		for range 500 {
			start := s.At(low.X+rng.Float64()*(high.X-low.X), low.Y+rng.Float64()*(high.Y-low.Y))
			trace := emtest.Must(s.Run(t.Context(), start, Options{}))
			emtest.NeverFalls(t, trace.LogLikelihood)
			end, logL := trace.Last()
			emtest.Near(t, "log L", s.LogLikelihood(end), logL, 1e-13)
			verdict := s.Diagnose(end).Verdict
			if trace.Stop == stats.Converged && verdict == NotStationary ||
				(trace.Stop == stats.Collapsed) != (verdict == Collapse) {
				t.Fatalf("%s from %v: %v, but %v", name, start, trace.Stop, verdict)
			}
			if verdict == GlobalMaximum || verdict == LowerMaximum {
				end.X, end.Y = end.X+0.001*rng.NormFloat64(), end.Y+0.001*rng.NormFloat64()
				emtest.NeverFalls(t, []float64{s.LogLikelihood(end), logL})
			}
		}
	}
}

func TestBadInputIsRefused(t *testing.T) {
	second := func(_ any, err error) error { return err }
	for i, err := range []error{
		second(NewMirror(nil, 0.5)), second(NewMirror(lopsided, 2)), second(NewMirror([]float64{math.NaN()}, 0.5)),
		second(TwoMeans(nil, 0.5)), second(TwoMeans(lopsided, 0)),
		second(TwoCoins(nil, 10)), second(TwoCoins([]int{11}, 10)), second(TwoCoins([]int{0}, 0)),
		second(TwoNormals([]float64{1})), second(TwoNormals([]float64{0.1, 0.1, 0.1})),
		second(coins().Run(t.Context(), Point{X: math.NaN()}, Options{})),
	} {
		if err == nil {
			t.Errorf("case %d passed", i)
		}
	}
}

// BenchmarkMap runs EM from 10,000 starts and diagnoses each end.
func BenchmarkMap(b *testing.B) {
	for name, s := range surfaces() {
		low, high := s.low, s.high
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				for i := range 10_000 {
					start := s.At(low.X+float64(i/100)/99*(high.X-low.X), low.Y+float64(i%100)/99*(high.Y-low.Y))
					end, _ := emtest.Must(s.Run(b.Context(), start, Options{})).Last()
					s.Diagnose(end)
				}
			}
		})
	}
}
