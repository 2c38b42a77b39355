package glm

import (
	"context"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/likelihoodlab/likelihoodlab/stats/internal/chunk"
	"github.com/likelihoodlab/likelihoodlab/stats/internal/fastmath"
	"github.com/likelihoodlab/likelihoodlab/stats/internal/qr"
	"github.com/likelihoodlab/likelihoodlab/stats/internal/special"
)

// problem is a likelihood with one finite maximum. log L is concave for every family and link.
type problem struct {
	Options
	*basis
	y, size, frequency []float64 // the last two may be nil
}

// point is the likelihood at some weights.
type point struct {
	weights []float64
	loss    float64 // half the deviance
	score   []float64
	// eta and the two kinds of information hold a value for each row.
	eta, observed, expected []float64
}

func (p *problem) newPoint() *point {
	width := len(p.z) + 1
	return &point{
		weights: make([]float64, width), score: make([]float64, width),
		eta: make([]float64, p.rows), observed: make([]float64, p.rows), expected: make([]float64, p.rows),
	}
}

// evaluate fills in a point from its weights.
func (p *problem) evaluate(at *point) {
	sums := make([][]float64, chunk.Count(p.rows)) // the loss, then the score
	chunk.Each(p.rows, func(piece, lo, hi int) {
		eta := at.eta[lo:hi]
		for i := range eta {
			eta[i] = at.weights[0]
		}
		for j, z := range p.z {
			floats.AddScaled(eta, at.weights[j+1], z[lo:hi])
		}
		var space [chunk.Size]float64
		scores := space[:hi-lo]
		var loss float64
		if p.Family == Poisson {
			loss = p.scoreCounts(at, lo, scores)
		} else {
			loss = p.scoreRows(at, lo, scores)
		}
		sums[piece] = []float64{loss, floats.Sum(scores)}
		for _, z := range p.z {
			sums[piece] = append(sums[piece], floats.Dot(scores, z[lo:hi]))
		}
	})
	for _, sum := range sums[1:] {
		floats.Add(sums[0], sum)
	}
	at.loss, at.score = sums[0][0], sums[0][1:]
}

// scoreRows fills in the scores and the information of the rows from lo on, and returns their loss.
func (p *problem) scoreRows(at *point, lo int, scores []float64) (loss float64) {
	for k := range scores {
		i := lo + k
		c, times := p.contribute(at.eta[i], p.y[i], orOne(p.size, i)), orOne(p.frequency, i)
		loss += times * c.loss
		scores[k], at.observed[i], at.expected[i] = times*c.score, times*c.observed, times*c.expected
	}
	return loss
}

var logCounts = func() (logs [64]float64) {
	for k := range logs {
		logs[k] = math.Log(float64(k))
	}
	return logs
}()

// scoreCounts is a quicker scoreRows for the Poisson family.
func (p *problem) scoreCounts(at *point, lo int, scores []float64) (loss float64) {
	copy(scores, at.eta[lo:])
	fastmath.Exp(scores)
	for k, rate := range scores {
		i := lo + k
		y, size, times := p.y[i], orOne(p.size, i), orOne(p.frequency, i)
		mean := size * rate
		switch {
		case y == 0:
			loss += times * mean
		case size == 1 && y < float64(len(logCounts)): // small counts lose no digits by the plain formula
			loss += times * (y*(logCounts[int(y)]-at.eta[i]) + mean - y)
		default:
			loss += times * special.Deviance(y, mean, mean-y)
		}
		scores[k], at.observed[i], at.expected[i] = times*(y-mean), times*mean, times*mean
	}
	return loss
}

// whiten returns R⁻ᵀv. Its squared length is vᵀ(RᵀR)⁻¹v, the variance of the contrast v.
func whiten(r qr.Triangle, v []float64) []float64 {
	u := slices.Clone(v)
	for j := range u {
		u[j] /= r[j][j]
		floats.AddScaled(u[j+1:], -u[j], r[j][j+1:len(u)])
	}
	return u
}

// climber maximises the likelihood by Newton's method. It keeps the factor r of the
// information for as long as that gives fast progress, since it costs far more than a step.
type climber struct {
	*problem
	here, trial *point
	r           qr.Triangle
	// held, unless nil, is a contrast that the steps must not change.
	held []float64
}

// step returns Newton's step, and twice the gain that it promises.
func (c *climber) step() (step []float64, promise float64) {
	u := whiten(c.r, c.here.score)
	if c.held != nil {
		normal := c.heldNormal()
		floats.AddScaled(u, -floats.Dot(u, normal), normal)
	}
	promise = floats.Dot(u, u)
	return c.r.BackSubstitute(u), promise
}

func (c *climber) heldNormal() []float64 {
	normal := whiten(c.r, c.held)
	floats.Scale(1/floats.Norm(normal, 2), normal)
	return normal
}

// climb steps until no row's η changes by more than the tolerance, and reports whether it got there.
// The gain in log L would be a poor test: it is tiny for many steps while one far outlier settles.
func (c *climber) climb(ctx context.Context, tolerance float64) (converged bool, err error) {
	const maxSteps = 300
	lastPromise := math.Inf(1)
	for range maxSteps {
		if err := ctx.Err(); err != nil {
			return false, err
		}
		step, promise := c.step()
		if promise > lastPromise/100 {
			c.r, err = c.factorise(ctx, c.here.observed)
			if err != nil {
				return false, err
			}
			step, promise = c.step()
		}
		share := c.advance(step, promise)
		if share == 0 {
			return promise < c.slack(), nil
		}
		change := 0.0
		for i, eta := range c.here.eta {
			if moved, size := math.Abs(eta-c.trial.eta[i]), 1+math.Abs(eta); moved > change*size {
				change = moved / size
			}
		}
		onlyRounding := change < 1e-3 && promise > lastPromise/2 && promise < c.slack()
		if share == 1 && change < tolerance || onlyRounding {
			return true, nil
		}
		lastPromise = promise
	}
	return false, nil
}

// slack is a change in the loss that may be only rounding.
func (c *climber) slack() float64 { return 1e-7 + 1e-11*c.here.loss }

// advance takes as much of the step as does no harm, and returns that share. The point it left is then c.trial.
func (c *climber) advance(step []float64, promise float64) float64 {
	for share := 1.0; share > 1e-100 && promise < math.Inf(1); share /= 4 {
		floats.AddScaledTo(c.trial.weights, c.here.weights, share, step)
		c.evaluate(c.trial)
		// As log L is concave, a slope that is still uphill proves a gain that rounding may hide.
		uphill := c.trial.loss < math.MaxFloat64 && floats.Dot(c.trial.score, step) >= 0
		if uphill || c.trial.loss <= c.here.loss+c.slack() {
			c.here, c.trial = c.trial, c.here
			return share
		}
	}
	return 0
}

// startOnSample returns the maximum for every 16th row of large data, or nil if it finds none soon.
func (p *problem) startOnSample(ctx context.Context) []float64 {
	const stride = 16
	if p.Family == Normal || p.rows < 1000*(len(p.z)+stride) {
		return nil
	}
	rows := make([]int, p.rows/stride)
	for k := range rows {
		rows[k] = k*stride + k%13 // so that rows which take turns are all met
	}
	part := &problem{p.Options, &basis{rows: len(rows)}, pick(p.y, rows), pick(p.size, rows), pick(p.frequency, rows)}
	for _, z := range p.z {
		part.z = append(part.z, pick(z, rows))
	}
	c, err := part.newClimber(ctx, nil)
	if err != nil {
		return nil
	}
	for range 8 {
		step, promise := c.step()
		if promise < 0.1 {
			return c.here.weights
		}
		if c.advance(step, promise) == 0 {
			return nil
		}
		c.r, err = part.factorise(ctx, c.here.observed)
		if err != nil {
			return nil
		}
	}
	return nil
}

// newClimber stands at some weights, or at the model that has only an intercept if they are nil.
func (p *problem) newClimber(ctx context.Context, start []float64) (c *climber, err error) {
	c = &climber{problem: p, here: p.newPoint(), trial: p.newPoint()}
	c.here.weights[0] = p.eta(p.pooledMean())
	copy(c.here.weights, start)
	p.evaluate(c.here)
	c.r, err = p.factorise(ctx, c.here.observed)
	return c, err
}

// maximise climbs from a sample's maximum if it can, and else from the model that has only an intercept.
func (p *problem) maximise(ctx context.Context) (top *point, converged bool, err error) {
	if start := p.startOnSample(ctx); start != nil {
		top, converged, err = p.climbFrom(ctx, start)
		if converged || err != nil {
			return top, converged, err
		}
	}
	return p.climbFrom(ctx, nil)
}

func (p *problem) climbFrom(ctx context.Context, start []float64) (top *point, converged bool, err error) {
	c, err := p.newClimber(ctx, start)
	if err != nil {
		return nil, false, err
	}
	converged, err = c.climb(ctx, 1e-11)
	return c.here, converged, err
}

// pooledMean returns the mean of one trial, or of one unit of exposure, over all the rows.
func (p *problem) pooledMean() float64 {
	var total, size float64
	for i, y := range p.y {
		total += orOne(p.frequency, i) * y
		size += orOne(p.frequency, i) * orOne(p.size, i)
	}
	return total / size
}
