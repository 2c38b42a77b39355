package lab

import (
	"context"

	"github.com/likelihoodlab/likelihoodlab/ui/internal/explain"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/figure"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/i18n"
)

// Request asks for a scene.
type Request struct {
	Experiment *Experiment
	State      State
	Lang       i18n.Language
	Hidden     Hidden
	// Estimates asks for [Scene.Estimates], which are left out unless somebody reads them.
	Estimates bool
}

// Run is one computation of a scene.
type Run struct {
	State
	Lang i18n.Language
	// WantsEstimates says that the scene should fill in its Estimates.
	WantsEstimates bool

	// ctx is cancelled when the scene is no longer wanted.
	ctx        context.Context
	experiment *Experiment
	hidden     Hidden
	cache      *Cache
	// unfinished says that some background work was not done when the scene asked for it.
	unfinished bool
}

// Say returns a message in the run's language.
func (r *Run) Say(key string, args ...any) string { return r.Lang.Say(key, args...) }

// SayAtLevel is [Run.Say] for a message whose field "level" is the confidence level, as a percentage.
func (r *Run) SayAtLevel(key string, args ...any) string {
	return r.Say(key, append(args, "level", i18n.Short(100*r.Level()))...)
}

// Restarts returns the number of starts for a search. Zero leaves that to the search.
func (r *Run) Restarts() int { return r.cache.Restarts }

// Shows reports whether a layer is to be drawn.
func (r *Run) Shows(layer Layer) bool { return !r.hidden.Hides(LayerKind, layer.Name) }

// Explain says why a fit failed, in the console program's words. The names are as for [explain.Fit].
func (r *Run) Explain(err error, columnNames []string) string {
	return r.Lang.Explain(explain.Fit(err, columnNames))
}

// Scene computes the scene. The error is the context's, or a [*Fault].
func (q Request) Scene(ctx context.Context, cache *Cache) (Scene, error) {
	run := &Run{
		State: q.State, Lang: q.Lang, WantsEstimates: q.Estimates,
		ctx: ctx, experiment: q.Experiment, hidden: q.AllHidden(), cache: cache,
	}
	var scene Scene
	fault := Contain(func() {
		if q.State.Data != nil && q.State.Data.Problem != nil {
			scene = problemScene(run)
		} else {
			scene = q.Experiment.Show(run)
		}
		scene.finish(run)
	})
	if ctx.Err() != nil {
		return Scene{}, ctx.Err()
	}
	if fault != nil {
		return Scene{}, fault
	}
	return scene, nil
}

// problemScene takes the place of the experiment while its table cannot be used.
func problemScene(r *Run) (scene Scene) {
	bare := figure.Axis{Bare: true}
	scene.Figures = []figure.Figure{{Cell: figure.Column(0, 1), X: bare, Y: bare, Message: r.Say("lab.no_data")}}
	scene.Warn(r.Lang.Explain(r.Data.Problem))
	return scene
}

// Scene computes the scene of a state with nothing hidden.
func (e *Experiment) Scene(ctx context.Context, s State, lang i18n.Language, cache *Cache) (Scene, error) {
	return Request{Experiment: e, State: s, Lang: lang}.Scene(ctx, cache)
}
