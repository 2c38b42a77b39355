package dist

import (
	"math"
	"slices"

	"github.com/likelihoodlab/likelihoodlab/stats/internal/fastmath"
	"github.com/likelihoodlab/likelihoodlab/stats/internal/special"
)

// The two families that most regressions use have a quick path for rows that differ only in their location.
// It gives what their densities give row by row.

const runLength = 256

// run is the work space for some consecutive rows.
type run struct {
	dst   *Block
	first int
	z     []float64 // (y − location)/scale
	spare []float64 // takes what dst does not ask for
}

func (r *run) of(column []float64) []float64 {
	if column == nil {
		return r.spare[:len(r.z)]
	}
	return column[r.first:][:len(r.z)]
}

// deriveQuickly fills the first rows of dst, and returns how many. It stops short of a value that needs care.
func (f Family) deriveQuickly(dst *Block, y []float64, args [][]float64) (done int) {
	if f != Normal && f != Student || len(y) < 8 {
		return 0
	}
	locations, scales := args[len(args)-2], args[len(args)-1]
	scale, df := scales[0], args[0][0]
	// At a large df the slopes in it need the series of studentDensity.
	plainShape := f == Normal || len(args[0]) == 1 && df > 1e-3 && df < 1e3
	plainScale := len(scales) == 1 && scale > 1e-100 && scale < 1e100
	if !plainShape || !plainScale {
		return 0
	}
	isWanted := func(column []float64) bool { return column != nil }
	wantsSlopes := slices.ContainsFunc(dst.Gradient[:], isWanted)
	for _, row := range dst.Hessian {
		wantsSlopes = wantsSlopes || slices.ContainsFunc(row[:], isWanted)
	}
	var z, spare [runLength]float64
	for ; done < len(y); done += runLength {
		r := run{dst: dst, first: done, z: z[:min(runLength, len(y)-done)], spare: spare[:]}
		switch size := r.standardise(y, locations, scale); {
		case !(size < 1e100):
			return done
		case f == Normal:
			r.normal(scale, wantsSlopes)
		default:
			r.student(df, scale, wantsSlopes)
		}
	}
	return len(y)
}

// standardise sets z, and returns the sum of its squares.
func (r *run) standardise(y, locations []float64, scale float64) (size float64) {
	zs, inverse := r.z, 1/scale
	y = y[r.first:][:len(zs)]
	if len(locations) == 1 {
		location := locations[0]
		for i, x := range y {
			z := (x - location) * inverse
			zs[i], size = z, size+z*z
		}
		return size
	}
	for i, location := range locations[r.first:][:len(zs)] {
		z := (y[i] - location) * inverse
		zs[i], size = z, size+z*z
	}
	return size
}

func (r *run) normal(scale float64, wantsSlopes bool) {
	values, constant := r.of(r.dst.Value), -special.LogSqrt2Pi-math.Log(scale)
	for i, z := range r.z {
		values[i] = constant - z*z/2
	}
	if !wantsSlopes {
		return
	}
	g, h := &r.dst.Gradient, &r.dst.Hessian
	byMean, bySD := r.of(g[0]), r.of(g[1])
	meanMean, meanSD, sdSD := r.of(h[0][0]), r.of(h[0][1]), r.of(h[1][1])
	inverse, square := 1/scale, 1/(scale*scale)
	for i, z := range r.z {
		byMean[i], bySD[i] = z*inverse, (z*z-1)*inverse
		meanMean[i], meanSD[i], sdSD[i] = -square, -2*z*square, (1-3*z*z)*square
	}
}

func (r *run) student(df, scale float64, wantsSlopes bool) {
	var space [runLength]float64
	logRise, perDF := space[:len(r.z)], 1/df
	for i, z := range r.z {
		logRise[i] = z * z * perDF
	}
	fastmath.Log1p(logRise)
	constant := studentConstant(df, 0)
	values, top := r.of(r.dst.Value), constant[0]-math.Log(scale)
	for i, rise := range logRise {
		values[i] = top - (df+1)/2*rise
	}
	if !wantsSlopes {
		return
	}
	g, h := &r.dst.Gradient, &r.dst.Hessian
	byDF, byLocation, byScale := r.of(g[0]), r.of(g[1]), r.of(g[2])
	dfDF, dfLocation, dfScale := r.of(h[0][0]), r.of(h[0][1]), r.of(h[0][2])
	locationLocation, locationScale, scaleScale := r.of(h[1][1]), r.of(h[1][2]), r.of(h[2][2])
	inverse, square := 1/scale, 1/(scale*scale)
	// Equal lengths, plain to the compiler, spare the checks of each index.
	zs := r.z
	n := len(zs)
	byDF, byLocation, byScale, logRise = byDF[:n], byLocation[:n], byScale[:n], logRise[:n]
	dfDF, dfLocation, dfScale = dfDF[:n], dfLocation[:n], dfScale[:n]
	locationLocation, locationScale, scaleScale = locationLocation[:n], locationScale[:n], scaleScale[:n]
	for i, z := range zs {
		w := 1 / (df + z*z)
		t := z * w * z
		first, second, mixed := -(df+1)*w*z, -(df+1)*w*(1-2*t), z*w*(t-w)*inverse
		byDF[i] = constant[1] + (t-logRise[i]+t*perDF)/2
		byLocation[i], byScale[i] = -first*inverse, -(1+z*first)*inverse
		dfDF[i], dfLocation[i], dfScale[i] = constant[2]+t*(t-(2-t)*perDF)*perDF/2, mixed, mixed*z
		locationLocation[i], locationScale[i] = second*square, (first+z*second)*square
		scaleScale[i] = (1 + z*(2*first+z*second)) * square
	}
}
