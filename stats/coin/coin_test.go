package coin

import (
	"fmt"
	"math"
	"math/rand/v2"
	"testing"

	"gonum.org/v1/gonum/diff/fd"
	"gonum.org/v1/gonum/stat/combin"

	"github.com/likelihoodlab/likelihoodlab/stats"
	"github.com/likelihoodlab/likelihoodlab/stats/internal/check"
	"github.com/likelihoodlab/likelihoodlab/stats/internal/emtest"
)

// Computed with SciPy and mpmath.
func TestReferenceValues(t *testing.T) {
	for _, c := range []struct {
		count     Count
		at, level float64
		prior     Beta
		values    []float64 // peak of log L, standard error, log L(at), log₁₀ of the sequence, posterior mean and mode
		ends      []float64 // Wald, Wilson, likelihood, posterior
	}{
		{Count{7, 10}, 0.7, 0.95, Beta{1, 1},
			[]float64{-1.3211512777668886, 0.14491376746189438, -1.3211512777668886, -2.652949955741215, 2. / 3, 0.7},
			[]float64{
				0.4159742349106746, 0.9840257650893254, 0.39677814746114526, 0.892208732593699, 0.39346096909551476,
				0.9154413450184902, 0.3902574404275788, 0.8907365561809019,
			}},
		{Count{3, 10}, 0.5, 0.9, Beta{2, 2},
			[]float64{
				-1.3211512777668886, 0.14491376746189438, -2.1439800628174073, -3.0102999566398116, 5. / 14, 1. / 3,
			},
			[]float64{
				0.06163806399510077, 0.5383619360048992, 0.1268765839031979, 0.5583002041301649, 0.10878083077249048,
				0.5576276435621554, 0.16565942671507178, 0.5726193394082123,
			}},
		{Count{1, 1}, 0.5, 0.95, Beta{1, 1},
			[]float64{0, 0, -math.Ln2, -0.3010299956639812, 2. / 3, 1},
			[]float64{1, 1, 0.20654931437723745, 1, 0.1465000644860842, 1, 0.15811388300841903, 0.9874208829065749}},
		{Count{0, 20}, 0.1, 0.95, Beta{1, 1},
			[]float64{0, 0, -2.1072103131565263, -0.9151498112135024, 1. / 22, 0},
			[]float64{
				0, 0, 0, 0.16112515805281935, 0, 0.09156911547979055, 0.0012048834483635138, 0.16109761521907956,
			}},
		{Count{7000, 10000}, 0.7, 0.95, Beta{1, 1},
			[]float64{
				-4.743816194266671, 0.0045825756949558405, -4.743816194266671, -2652.9499557412146, 0.6999600079984003,
				0.7,
			},
			[]float64{
				0.6910183166814579, 0.708981683318542, 0.6909429132462646, 0.7089034874054647, 0.6909678927818287,
				0.7089296804540351, 0.6909417075556654, 0.7089025664764723,
			}},
		{Count{500100, 1000000}, 0.5, 0.95, Beta{1, 1},
			[]float64{
				-7.133546861626877, 0.00049999999, -7.153546861760211, -301029.9956639812, 0.5000999998000004, 0.5001,
			},
			[]float64{
				0.4991200180273296, 0.5010799819726703, 0.4991200195254599, 0.5010799797062513, 0.499120018712372,
				0.5010799807754341, 0.4991200193140231, 0.501079979907118,
			}},
	} {
		name, fit, posterior := fmt.Sprint(c.count), emtest.Must(c.count.Fit()), c.prior.Update(c.count)
		mode, _ := posterior.Mode()
		check.AllClose(t, name, []float64{
			fit.LogLikelihood, fit.StdError, c.count.LogLikelihood(c.at), c.count.SequenceLogProb(c.at) / math.Ln10,
			posterior.Mean(), mode,
		}, c.values, 1e-9)
		var ends []float64
		for _, method := range []Method{Wald, Wilson, LikelihoodRatio} {
			interval := emtest.Must(c.count.Interval(method, c.level))
			ends = append(ends, interval.Low, interval.High)
		}
		credible := emtest.Must(posterior.Interval(c.level))
		check.AllClose(t, name+" intervals", append(ends, credible.Low, credible.High), c.ends, 1e-10)
	}
}

// Computed with mpmath at 60 digits.
func TestLogLikelihoodKeepsItsDigits(t *testing.T) {
	for _, c := range []struct {
		count   Count
		p, want float64
	}{
		{Count{7e8, 1e9}, 0.70001, -10.738345839486758},
		{Count{3, 1e9}, 2e-9, -1.712317926548219},
		{Count{1e9 - 2, 1e9}, 0.999999999, -1.6931472083418776},
		{Count{5e14, 1e15}, 0.50000001, -17.695179552109974},
		{Count{1, 3}, 1e-310, -712.70276653948606},
	} {
		check.Close(t, fmt.Sprint(c.count), c.count.LogLikelihood(c.p), c.want, 1e-13)
	}
}

func TestLikelihoodIsThePlainFormula(t *testing.T) {
	for n := range 50 {
		for k := range n + 1 {
			c := Count{k, n}
			for _, p := range []float64{0, 1e-3, 0.3, 0.5, 0.7, 0.99, 1} {
				sequence := math.Pow(p, float64(k)) * math.Pow(1-p, float64(n-k))
				name := fmt.Sprint(c, p)
				check.Close(t, name, c.Likelihood(p), float64(combin.Binomial(n, k))*sequence, 1e-12)
				check.Close(t, name+" product", c.SequenceProduct(p), sequence, 1e-13)
				check.Close(t, name+" sequence", math.Exp(c.SequenceLogProb(p)), sequence, 1e-12)
				check.Close(t, name+" relative", c.RelativeLikelihood(p),
					c.Likelihood(p)/c.Likelihood(float64(k)/float64(max(n, 1))), 1e-12)
			}
		}
	}
}

func TestProductUnderflows(t *testing.T) {
	for _, c := range []Count{{7000, 10000}, {10000, 10000}, {0, 10000}} {
		check.Close(t, fmt.Sprint(c), c.SequenceProduct(0.7), 0, 0)
	}
}

func TestAreaIsOneOverNPlusOne(t *testing.T) {
	for _, n := range []int{0, 1, 2, 10, 37, 150, 1000, 100_000, 1e9, 1e13} {
		for _, k := range []int{0, 1, 2, 5, n / 100, n / 3, n / 2, n - 1, n} {
			if c := (Count{k, n}); c.Validate() == nil {
				check.Close(t, fmt.Sprint(c), c.Area(), 1/float64(n+1), 1e-9)
			}
		}
	}
}

func TestDerivativesMatchFiniteDifferences(t *testing.T) {
	central := &fd.Settings{Formula: fd.Central}
	for _, c := range []Count{{7, 10}, {0, 4}, {4, 4}, {310, 1000}} {
		for _, p := range []float64{0.1, 0.45, 0.9} {
			check.Close(t, "score", c.Score(p), fd.Derivative(c.LogLikelihood, p, central), 1e-6)
			check.Close(t, "information", c.Information(p), -fd.Derivative(c.Score, p, central), 1e-6)
		}
	}
	check.AllClose(t, "at the ends",
		[]float64{
			Count{0, 4}.Score(0), Count{0, 4}.Information(0), Count{1, 4}.Score(0), Count{1, 4}.Score(1),
			Count{}.Score(1),
		},
		[]float64{-4, 4, math.Inf(1), math.Inf(-1), 0}, 0)
	check.Close(t, "spread", Spread(10, 0.7), 0.144914, 2e-6)
	check.Close(t, "Cramér–Rao bound", 1/FisherInformation(10, 0.7), 0.021, 1e-14)
	check.Close(t, "normal limit", NormalLimit(1e6, 0.7, 0.7004)/1e6, Count{700400, 1e6}.Likelihood(0.7), 1e-3)
}

func TestCoverage(t *testing.T) {
	// Computed independently.
	check.Close(t, "Wald at 0.1", emtest.Must(Coverage(Wald, 0.95, 10, 0.1)).Coverage, 0.6497, 1e-4)
	check.Close(t, "Wald at 0.7", emtest.Must(Coverage(Wald, 0.95, 10, 0.7)).Coverage, 0.8401, 1e-4)
	for _, method := range []Method{Wald, Wilson, LikelihoodRatio} {
		for _, n := range []int{1, 2, 10, 75} {
			for _, p := range []float64{0, 0.004, 0.13, 0.5, 0.97, 1} {
				for _, level := range []float64{0.1, 0.95} {
					hits, want := emtest.Must(Coverage(method, level, n, p)), 0.0
					for k := range n + 1 {
						covers := emtest.Must(Count{k, n}.Interval(method, level)).Contains(p)
						if covers {
							want += Count{k, n}.Likelihood(p)
						}
						if hits.Contains(k) != covers {
							t.Errorf("method %d, %d of %d, p = %v: covers is %v, hits are %v", method, k, n, p,
								covers, hits)
						}
					}
					check.Close(t, fmt.Sprint(method, n, p), hits.Coverage, want, 1e-12)
				}
			}
		}
		check.Close(t, "large n", emtest.Must(Coverage(method, 0.95, 1e9, 0.3)).Coverage, 0.95, 1e-4)
	}
	check.Close(t, "all outcomes", Probability(100_000, 0.01, -5, 1e6), 1, 1e-12)
}

func TestTossesFollowTheBinomial(t *testing.T) {
	const repeats = 10_000
	src := rand.NewPCG(1, 2)
	for _, n := range []int{0, 1, 10, 30, 1000, 100_000} {
		for _, p := range []float64{0, 1e-5, 0.02, 0.5, 0.7, 0.9999, 1} {
			counts := make([]float64, n+1)
			for range repeats {
				counts[Toss(n, p, src).Heads]++
			}
			gap, largest := 0.0, 0.0
			for k, count := range counts {
				gap += count/repeats - Count{k, n}.Likelihood(p)
				largest = max(largest, math.Abs(gap))
			}
			if largest > 2/math.Sqrt(repeats) { // Kolmogorov's bound at the level 0.001
				t.Errorf("n = %d, p = %v: the distribution is off by %v", n, p, largest)
			}
		}
	}
}

func TestRefusals(t *testing.T) {
	check.Refused(t, "no tosses", check.Err(Count{}.Fit()), &stats.TooFewError{Need: 1})
	check.Refused(t, "no interval", check.Err(Count{}.Interval(Wilson, 0.9)), &stats.TooFewError{Need: 1})
	check.Refused(t, "heads", check.Err(Count{11, 10}.Fit()),
		&stats.DomainError{Name: "heads", Value: 11, Domain: "[0, 10]"})
	check.Refused(t, "level", check.Err(Count{1, 2}.Interval(Wald, 95)),
		&stats.DomainError{Name: "level", Value: 95, Domain: "(0, 1)"})
	check.Refused(t, "p", check.Err(Coverage(Wald, 0.9, 5, 2)),
		&stats.DomainError{Name: "p", Value: 2, Domain: "[0, 1]"})
	check.Refused(t, "prior", check.Err(Beta{1, 0}.Interval(0.9)),
		&stats.DomainError{Name: "prior", Domain: "[1e-12, 1e17]"})
}

func BenchmarkReadOuts(b *testing.B) {
	c := Count{70_000, 100_000}
	for b.Loop() {
		c.Area()
		emtest.Must(c.Interval(LikelihoodRatio, 0.95))
		emtest.Must(Beta{1, 1}.Update(c).Interval(0.95))
		emtest.Must(Coverage(LikelihoodRatio, 0.95, c.Tosses, 0.7))
	}
}

func BenchmarkTenThousandRepeats(b *testing.B) {
	src := rand.NewPCG(1, 2)
	for b.Loop() {
		for range 10_000 {
			Toss(100_000, 0.7, src)
		}
	}
}
