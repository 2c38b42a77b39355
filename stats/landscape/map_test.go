package landscape

import (
	"context"
	"math"
	"testing"

	"gonum.org/v1/gonum/stat/distuv"

	"github.com/likelihoodlab/likelihoodlab/stats/internal/emtest"
)

func TestChartFollowsBordersWithFewCalls(t *testing.T) {
	inside := func(across, up float64) bool { return math.Hypot(across-0.4, up-0.55) < 0.3 || across == up }
	calls, side := 0, 0
	for m := range Chart(t.Context(), 8, func(across, up float64) bool { calls++; return inside(across, up) }) {
		side = m.Side
		for node, got := range m.Nodes {
			if got != inside(float64(node%side)/float64(side-1), float64(node/side)/float64(side-1)) {
				t.Fatalf("node %d of the map with side %d is wrong", node, side)
			}
		}
	}
	if side != 257 || calls > side*side/8 {
		t.Errorf("%d calls for a side of %d", calls, side)
	}
}

func TestChartYieldsNothingOnceCancelled(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	for m := range Chart(ctx, 8, func(across, up float64) bool {
		if across == 0.125 && up == 0.5 {
			cancel()
		}
		return true
	}) {
		if m.Side > 5 {
			t.Fatalf("a map with side %d", m.Side)
		}
	}
}

// The densities are gonum's.
func TestJointDensities(t *testing.T) {
	joint, shares := coins().Joint(Point{X: 0.6, Y: 0.3}, 7)
	a, b := distuv.Binomial{N: 10, P: 0.6}.Prob(7)/2, distuv.Binomial{N: 10, P: 0.3}.Prob(7)/2
	emtest.AllNear(t, "coins", append(joint[:], shares[:]...), []float64{a, b, a / (a + b), b / (a + b)}, 1e-13)

	want := []float64{0.25 * distuv.UnitNormal.Prob(1), 0.75 * distuv.UnitNormal.Prob(2)}
	joint, _ = surfaces()["means"].Joint(Point{X: 0.5, Y: -0.5}, 1.5)
	emtest.AllNear(t, "means", joint[:], want, 1e-15)
	joint = emtest.Must(NewMirror(lopsided, 0.25)).Joint(0.5, 1.5)
	emtest.AllNear(t, "mirror", joint[:], want, 1e-15)
}

func TestEvenBoundLiesBelow(t *testing.T) {
	m := emtest.Must(NewMirror(lopsided, 0.25))
	b := m.EvenBound()
	// At μ = 0 each row's responsibilities are the weights: KL(½ ‖ ¼) = ½ log(4/3).
	emtest.Near(t, "gap at 0", m.LogLikelihood(0)-b.At(0), 4*math.Log(4./3), 1e-13)
	emtest.Near(t, "gap at 1", m.LogLikelihood(1)-b.At(1), b.KL(1), 1e-13)
}
