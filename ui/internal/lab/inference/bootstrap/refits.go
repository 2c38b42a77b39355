package bootstrap

import (
	"context"
	"math"
	"slices"
	"sync"

	"github.com/likelihoodlab/likelihoodlab/stats/mle"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab/inference/internal/sample"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/table"
)

// repeat holds the estimates of every quantity from one new data set of each kind, or nil where there are none.
type repeat struct{ parametric, resampled []float64 }

// pile holds the repeats of one fit and seed, so that a longer run carries on from a shorter one.
// A job that is being cancelled may overlap with the next.
type pile struct {
	fit   *mle.Fit
	state lab.State

	mu      sync.Mutex
	repeats []repeat
}

// refit runs the bootstraps in the background, and returns the repeats up to the player's position.
func (v *view) refit(scene *lab.Scene) ([]repeat, error) {
	// Another level gives a new fit, but the same refits.
	key := [3]any{v.Data, v.Model, v.Seed}
	p := lab.Memo(v.Run, "pile", key, func() *pile { return &pile{fit: v.Fit, state: v.State} })
	wanted := lab.Repeats.Int(v.State)
	if v.Restarts() > 0 { // which asks for little work
		wanted = min(wanted, 10*v.Restarts())
	}
	job := lab.Compute(v.Run, lab.Job[[]repeat]{
		Name: "refits", Key: [2]any{p, wanted}, Slow: true,
		Do: func(ctx context.Context, publish func([]repeat)) ([]repeat, error) {
			return p.grow(ctx, wanted, publish)
		},
	})
	return job.Value[:sample.Play(v.Run, scene, len(job.Value), job.Done)], job.Err
}

func (p *pile) grow(ctx context.Context, wanted int, publish func([]repeat)) ([]repeat, error) {
	for {
		done := p.sofar()
		if len(done) >= wanted {
			return done[:wanted], nil
		}
		publish(done)
		next, err := p.draw(ctx, len(done))
		if err != nil {
			return done, err
		}
		p.add(len(done), next)
	}
}

func (p *pile) sofar() []repeat {
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.repeats
}

// add keeps the repeat with an index, unless another job has been quicker.
func (p *pile) add(index int, next repeat) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if index == len(p.repeats) {
		p.repeats = append(p.repeats, next)
	}
}

func (p *pile) draw(ctx context.Context, index int) (r repeat, err error) {
	seeds := p.state.Random(uint64(1 + index))
	r.parametric, err = p.estimates(ctx, mle.BootstrapOptions{Replicates: 1, Seed: seeds.Uint64(), Parametric: true})
	if err == nil {
		r.resampled, err = p.estimates(ctx, mle.BootstrapOptions{Replicates: 1, Seed: seeds.Uint64()})
	}
	return r, err
}

func (p *pile) estimates(ctx context.Context, options mle.BootstrapOptions) ([]float64, error) {
	refit, err := p.fit.Bootstrap(ctx, options)
	if err != nil {
		return nil, err
	}
	return slices.Concat(refit.Values...), nil
}

// tally is one quantity's estimates from one kind of bootstrap.
type tally struct {
	// values are in order.
	values              []float64
	stdError, low, high float64
}

func tallyOf(repeats []repeat, quantity int, level float64, kind func(repeat) []float64) tally {
	var t tally
	for _, r := range repeats {
		if value := valueOf(kind(r), quantity); !math.IsNaN(value) {
			t.values = append(t.values, value)
		}
	}
	slices.Sort(t.values)
	all := mle.Bootstrap{Values: [][]float64{t.values}}
	t.stdError = all.StdError(0)
	t.low, t.high = all.Interval(0, level)
	return t
}

// valueOf returns a refit's estimate of a quantity, or NaN if it has none.
func valueOf(estimates []float64, quantity int) float64 {
	if len(estimates) == 0 || math.IsInf(estimates[quantity], 0) {
		return math.NaN()
	}
	return estimates[quantity]
}

// within returns the share of the values from low up to high, which is NaN if there are none.
func (t tally) within(low, high float64) float64 {
	if math.IsNaN(low) {
		return math.NaN()
	}
	first, _ := slices.BinarySearch(t.values, low)
	end, _ := slices.BinarySearch(t.values, high)
	return float64(end-first) / float64(len(t.values))
}

func (v *view) repeatSheet() []table.Column {
	sheet := []table.Column{
		{Name: v.Say("repeats.repeat")}, {Name: v.Say(ways[parametric].label)}, {Name: v.Say(ways[resampled].label)},
	}
	for i, r := range v.repeats {
		row := []float64{float64(i + 1), valueOf(r.parametric, v.chosen), valueOf(r.resampled, v.chosen)}
		for j, value := range row {
			sheet[j].Numbers = append(sheet[j].Numbers, value)
		}
	}
	return sheet
}
