package peak

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
)

// conclude turns the evidence into a peak.
func (e *examination) conclude() *Peak {
	q := e.regularPart()
	for j, limit := range e.limits {
		if limit == 0 && slices.Contains(e.findings, OnRidge) {
			e.findings[j] = RunsToZero // the ridge exists only in the limit, which is never reached
		}
	}
	if q == nil && !e.runsOff() && !slices.Contains(e.findings, OnRidge) {
		return e.newPeak(e.top, NotConverged)
	}
	p := e.newPeak(e.top, Regular)
	if q != nil {
		p.Root = q.root()
	}
	for _, j := range e.movable() {
		quantity := &p.Quantities[j]
		quantity.Finding = e.findings[j]
		if limit, found := e.limits[j]; found {
			quantity.Value = limit
		}
		if quantity.Finding == Unsettled && q != nil {
			loadings := make([]float64, len(p.Root))
			for k, direction := range p.Root {
				loadings[k] = direction[j]
			}
			e.determine(quantity, loadings, func(theta []float64) float64 { return theta[j] })
		}
	}
	for d, derived := range e.Derived {
		if q != nil {
			e.concludeDerived(p, &p.Quantities[len(p.Theta)+d], derived.New())
		}
	}
	for _, quantity := range p.Quantities[:len(p.Theta)] {
		p.Status = max(p.Status, statusOf[quantity.Finding])
	}
	if p.Status == Kink && (slices.Contains(e.findings, OnEdge) || slices.Contains(e.findings, OnBound)) {
		p.Status = Boundary
	}
	if p.Status == Unidentified {
		p.Dimension -= e.ridges
	}
	return p
}

var statusOf = [...]Status{
	Determined: Regular, Fixed: Regular, OnBound: Boundary, OnEdge: Boundary, AtCorner: Kink,
	OnRidge: Unidentified, RunsUp: NoMaximum, RunsDown: NoMaximum, RunsToZero: NoMaximum,
}

// regularPart returns the quadratic in the parameters that have a regular maximum while the
// others are held, or nil if they have none.
func (e *examination) regularPart() *quadratic {
	held, corners := slices.Clone(e.pinned), []int(nil)
	for j, finding := range e.findings {
		if finding == AtCorner {
			corners = append(corners, j)
		} else if finding == OnEdge || e.onBound(e.top.theta, j) {
			held = append(held, j)
		}
	}
	if len(held)+len(corners) == 0 && e.top.ending == summit {
		return e.top.local
	}
	rest := e.holding(append(corners, held...)...)
	end := rest.polish(rest.climb(e.top.theta, 20))
	if end.ending != summit || end.value > e.top.value+1e-4+e.top.tolerance() {
		return nil
	}
	if end.value > e.top.value-end.local.noise {
		e.top.theta, e.top.value = end.theta, end.value // for its last digits
	}
	// Holding a corner would hide how the others depend on it. Beside the corner log L may be
	// curved in it too, as at the knot of a broken line, and then that is the safer measure.
	if len(corners) > 0 && !e.Numeric {
		whole := e.expandIn(end.theta, end.local.Slopes, e.holding(held...).movable())
		if whole != nil && whole.concave && whole.collinearity > 1e-8 {
			return whole
		}
	}
	return end.local
}

// determine gives a quantity its standard error, unless it differs between equally good points.
func (e *examination) determine(quantity *Quantity, loadings []float64, value func([]float64) float64) {
	stdError := floats.Norm(loadings, 2)
	if !finite(stdError) {
		return
	}
	allowed := stdError*max(0.05, 10*math.Sqrt(e.top.tolerance())) + 1e-12*math.Abs(quantity.Value)
	for _, theta := range e.equals {
		if !(math.Abs(value(theta)-quantity.Value) <= allowed) {
			quantity.Finding = OnRidge
			return
		}
	}
	quantity.Finding, quantity.Loadings = Determined, loadings
	if stdError == 0 {
		quantity.Finding, quantity.Loadings = Fixed, nil
	}
}

// concludeDerived applies the delta method. A quantity that depends on a parameter with no standard error
// has none either, unless it stays the same along the ridge.
func (e *examination) concludeDerived(p *Peak, quantity *Quantity, derived Objective) {
	slopes := derived.Slopes(p.Theta, nil)
	if !finite(slopes.Value) {
		return
	}
	for j, slope := range slopes.Gradient {
		finding := p.Quantities[j].Finding
		if slope != 0 && (finding == OnBound || finding == OnEdge || finding == AtCorner) {
			quantity.Finding = finding
			return
		}
	}
	loadings := make([]float64, len(p.Root))
	for k, direction := range p.Root {
		for j, change := range direction {
			if change != 0 {
				loadings[k] += change * slopes.Gradient[j]
			}
		}
	}
	e.determine(quantity, loadings, derived.Value)
}
