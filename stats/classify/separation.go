package classify

import (
	"context"

	"github.com/likelihoodlab/likelihoodlab/stats/internal/separation"
)

// Separated reports whether no finite maximum of the likelihood exists, whatever the
// ridge. That is so exactly when some weights score every point's own class at least
// as high as any other, and higher at least once (Albert and Anderson 1984). It covers
// classes that only touch, and one class of several that stands apart. The test solves
// these inequalities, and so does not depend on how far any fit has got.
func (l *Logistic) Separated(ctx context.Context) (bool, error) { return l.solver.separated(ctx) }

func (l *Logistic) separated(ctx context.Context) (bool, error) {
	points := separation.Points{Z: l.z, Class: l.class, Classes: l.Classes(), Rounding: l.rounding()}
	direction, err := points.Direction(ctx)
	return direction != nil, err
}
