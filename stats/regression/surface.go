package regression

import (
	"math"

	"github.com/likelihoodlab/likelihoodlab/stats/internal/standard"
)

// Line is y = Intercept + Slope·x.
type Line struct {
	Intercept, Slope float64
}

// At returns the height of the line at x.
func (l Line) At(x float64) float64 { return l.Intercept + l.Slope*x }

// Surface scores any line against one set of points. Under normal noise it keeps
// sufficient statistics, and a line takes the same time however many points there are.
type Surface struct {
	noise Noise
	x, y  []float64

	// The least-squares line passes through the means with this slope, and leaves
	// residuals whose root mean square is spread.
	across, up    standard.Column
	slope, spread float64
}

// NewSurface prepares to score lines against one or more points, whose x may all be
// equal. It keeps x and y, which must not change afterwards.
func NewSurface(x, y []float64, noise Noise) (*Surface, error) {
	if err := noise.validate(); err != nil {
		return nil, err
	}
	err := checkShape([][]float64{x}, y)
	if err != nil {
		return nil, err
	}
	s := &Surface{noise: noise, x: x, y: y}
	s.across, err = standard.Describe(x)
	if err != nil {
		return nil, err
	}
	s.up, err = standard.Describe(y)
	if err != nil {
		return nil, err
	}
	s.spread = s.up.SD
	if s.across.SD == 0 || s.up.SD == 0 {
		return s, nil
	}
	var correlation, squares float64
	for i := range x {
		correlation += s.across.Z(x[i]) * s.up.Z(y[i])
	}
	correlation /= float64(len(x))
	for i := range x {
		residual := s.up.Z(y[i]) - correlation*s.across.Z(x[i])
		squares += residual * residual
	}
	s.slope = correlation * s.up.SD / s.across.SD
	s.spread = s.up.SD * math.Sqrt(squares/float64(len(x)))
	return s, nil
}

// BestScale returns the scale of noise that suits the line best: the root mean
// square of its residuals if normal, and their mean absolute value if Laplace.
func (s *Surface) BestScale(l Line) float64 {
	if s.noise == Normal {
		lift, tilt := l.At(s.across.Mean)-s.up.Mean, (l.Slope-s.slope)*s.across.SD
		return math.Hypot(s.spread, math.Hypot(lift, tilt))
	}
	sum := 0.0
	for i, x := range s.x {
		sum += math.Abs(s.y[i] - l.At(x))
	}
	return sum / float64(len(s.x))
}

// Cost returns what the best line minimises: the sum of the squared residuals if
// the noise is normal, and of their absolute values if Laplace.
func (s *Surface) Cost(l Line) float64 {
	scale := s.BestScale(l)
	if s.noise == Normal {
		return float64(len(s.x)) * scale * scale
	}
	return float64(len(s.x)) * scale
}

// LogLikelihood returns log L of the line with noise of a scale above 0.
func (s *Surface) LogLikelihood(l Line, scale float64) float64 {
	return float64(len(s.x)) * s.noise.LogProb(s.BestScale(l), scale)
}

// Parallel returns LogLikelihood for the lines of one slope and the given
// intercepts, in rising order. For evenly spaced intercepts it needs one pass over
// the points in all, so it is the quick way to fill a grid under Laplace noise.
//
// Deprecated: This serves only the app's own plots. It stays, but will not be improved.
func (s *Surface) Parallel(slope float64, intercepts []float64, scale float64) []float64 {
	result := make([]float64, len(intercepts))
	if s.noise == Normal || len(intercepts) < 2 {
		for j, intercept := range intercepts {
			result[j] = s.LogLikelihood(Line{intercept, slope}, scale)
		}
		return result
	}
	// Bin j holds the points between the lines j−1 and j. Heights are from the first line.
	bins := make([]struct{ count, sum float64 }, len(intercepts)+1)
	first, lines := intercepts[0], len(intercepts)
	perStep := float64(lines-1) / (intercepts[lines-1] - first)
	n, above := float64(len(s.x)), 0.0
	for i, x := range s.x {
		height, j := s.y[i]-slope*x, 0
		if guess := (height-first)*perStep + 1; guess >= float64(lines) {
			j = lines
		} else if guess > 0 {
			j = int(guess)
		}
		for j > 0 && height < intercepts[j-1] {
			j--
		}
		for j < lines && height > intercepts[j] {
			j++
		}
		bins[j].count++
		bins[j].sum += height - first
		above += height - first
	}
	surplus := n // of the points above a line over those below it
	for j, intercept := range intercepts {
		surplus -= 2 * bins[j].count
		above -= 2 * bins[j].sum
		result[j] = n * Laplace.LogProb((above-surplus*(intercept-first))/n, scale)
	}
	return result
}
