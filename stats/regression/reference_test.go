package regression

import (
	"fmt"
	"os"
	"testing"

	"github.com/likelihoodlab/likelihoodlab/stats/internal/check"
	"github.com/likelihoodlab/likelihoodlab/stats/internal/emtest"
)

// sample reads a shipped data set. The last column named is y.
func sample(name string, columns ...string) (x [][]float64, y []float64) {
	all := emtest.Columns(os.DirFS("../../assets/data"), name+".csv", columns...)
	return all[:len(all)-1], all[len(all)-1]
}

// Computed with mpmath at 120 digits.
func TestLeastSquaresOnSamples(t *testing.T) {
	for _, c := range []struct {
		file, x, y              string
		options                 Options
		coefficients, stdErrors []float64
		summary                 []float64 // RSS/n, log L, and without ridge RSS/(n−d), AIC, BIC
	}{
		{"cars", "speed", "dist", Options{Degree: 1},
			[]float64{-17.579094890510948, 3.9324087591240877}, []float64{6.758440169379236, 0.4155127766571223},
			[]float64{227.0704210218978, -206.5784315136766, 236.5316885644769, 419.1568630273532, 424.8929320436377}},
		{"galton", "parent", "child", Options{Degree: 1},
			[]float64{23.941530180412933, 0.6462905819936393}, []float64{2.810878343152185, 0.04113588223793338},
			[]float64{5.000293765551663, -2063.5814108257373, 5.01109353610361, 4133.162821651475, 4147.661916849833}},
		{"faithful", "eruptions", "waiting", Options{Degree: 1},
			[]float64{33.47439702275336, 10.729641395133525}, []float64{1.1548735146552254, 0.3147534058464101},
			[]float64{
				34.718334728738185, -868.3797189350213, 34.97550757858069, 1742.7594378700426, 1753.5768440689305,
			}},
		{"penguins", "flipper_length_mm", "body_mass_g", Options{Degree: 1},
			[]float64{-5780.831358077062, 49.68556640610009}, []float64{305.8145036611251, 1.5184038638439938},
			[]float64{
				154546.18604782113, -2528.427432434937, 155455.28125986713, 5062.854864869874, 5074.359297081062,
			}},
		{"mcycle", "times", "accel", Options{Degree: 12},
			[]float64{
				238.59805468770276, -294.99196140786387, 144.02531814437572, -36.742720061893614, 5.484926185442108,
				-0.5105893536820113, 0.030847163469588327, -0.0012387107730746187, 3.331665331365096e-05,
				-5.929805724094337e-07, 6.7005190407873666e-09, -4.353482657443069e-11, 1.2386207007013565e-13,
			},
			[]float64{
				376.779013669399, 348.7523436341687, 128.45954353782417, 25.427003967980806, 3.0632872780368974,
				0.24011872176484447, 0.012712755667655241, 0.0004627162301424198, 1.158778883940378e-05,
				1.9607100638824587e-07, 2.1400668639497226e-09, 1.3594511427130248e-11, 3.816579229264e-14,
			},
			[]float64{
				463.8605704180399, -597.0011617328377, 514.1121322133276, 1222.0023234656753, 1262.4672112607798,
			}},
		{"mcycle", "times", "accel", Options{Degree: 9, Ridge: 0.5},
			[]float64{
				165.82684426801717, -125.81946285544873, 32.70264963664622, -3.9655735822390104, 0.2577825594940963,
				-0.00983427297011102, 0.00022939162896392406, -3.2448637849198286e-06, 2.572802982138286e-08,
				-8.810319710008945e-11,
			}, nil,
			[]float64{862.0934928764442, -638.2165126417419}},
	} {
		x, y := sample(c.file, c.x, c.y)
		m := emtest.Must(Fit(t.Context(), x, y, c.options))
		summary := []float64{m.VarianceMLE(), m.LogLikelihood}
		if unbiased, ok := m.VarianceUnbiased(); ok {
			summary = append(summary, unbiased, m.AIC(), m.BIC())
		}
		check.AllClose(t, c.file+" coefficients", m.Coefficients, c.coefficients, 1e-11)
		check.AllClose(t, c.file+" standard errors", m.StdErrors, c.stdErrors, 1e-11)
		check.AllClose(t, c.file+" summary", summary, c.summary, 1e-12)
		check.Close(t, c.file+" scored as held out", emtest.Must(m.HeldOut(x, y)), m.LogLikelihood, 1e-12)
	}
}

// RSS/n computed with mpmath at 200 digits.
func TestIllConditionedFits(t *testing.T) {
	x, y := sample("mcycle", "times", "accel")
	for options, want := range map[Options]float64{
		{Degree: 15}:               461.0487477119745,
		{Degree: 30}:               437.1922905164718,
		{Degree: 30, Ridge: 1e-12}: 437.1923615212954,
		{Degree: 15, Ridge: 1e12}:  2298.295525340141,
	} {
		check.Close(t, fmt.Sprint(options), emtest.Must(Fit(t.Context(), x, y, options)).VarianceMLE(), want, 1e-12)
	}
	x, y = sample("stackloss", "air_flow", "water_temp", "acid", "loss")
	for ridge, want := range map[float64]float64{0: 5.535687019800473, 10: 10.39333208543517} {
		check.Close(t, "three cubics",
			emtest.Must(Fit(t.Context(), x, y, Options{Degree: 3, Ridge: ridge})).VarianceMLE(), want, 1e-12)
	}
}

// Computed with SciPy's linprog.
func TestLaplaceOnSamples(t *testing.T) {
	fit := func(x [][]float64, y []float64) []float64 {
		m := emtest.Must(Fit(t.Context(), x, y, Options{Degree: 1, Noise: Laplace}))
		return []float64{m.Scale, m.LogLikelihood}
	}
	check.AllClose(t, "cars", fit(sample("cars", "speed", "dist")), []float64{11.276, -205.79118769059056}, 1e-12)
	check.AllClose(t, "stackloss", fit(sample("stackloss", "air_flow", "water_temp", "acid", "loss")),
		[]float64{2.003864734299535, -50.1527221366491}, 1e-12)
}
