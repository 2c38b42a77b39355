package coin

import (
	"math"
	"slices"

	"github.com/likelihoodlab/likelihoodlab/stats/coin"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/figure"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/i18n"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/table"
)

var (
	priorA      = &lab.Slider{Key: "a", Label: "coin.prior.a", Min: 0.1, Max: 1000, Default: 6, Scale: lab.Log, Role: figure.Third}
	priorB      = &lab.Slider{Key: "b", Label: "coin.prior.b", Min: 0.1, Max: 1000, Default: 6, Scale: lab.Log, Role: figure.Third}
	priorAnchor = anchor{priorA, priorB}
	flatPrior   = &lab.Button{Label: "coin.prior.flat", Glide: true, Do: func(s lab.State) lab.State { return priorA.Set(priorB.Set(s, 1), 1) }}
	// priorHistory has n and k before each press of a toss button, so that new tosses come last.
	priorHistory = &lab.Vector{Key: "history", MaxLength: 1000, Max: tosses.Max}
)

// Prior updates a belief about the coin, toss by toss.
var Prior = &lab.Experiment{
	ID:    "coin/prior",
	Title: "coin.prior.title",
	Controls: []lab.Control{
		lab.Heading{Label: "lab.data"}, tosses, heads, hiddenTosses, priorHistory, tossButtons,
		lab.Heading{Label: "coin.prior.belief"}, priorA, priorB, anchored, lab.Buttons{flatPrior},
		lab.Heading{Label: "lab.show"}, revealBias,
	},
	Gestures: map[figure.Gesture]func(lab.State, lab.Pointer) lab.State{"prior": dragPrior, "toss": pointAtToss},
	Presets: []lab.Preset{
		{Label: "coin.one_head", Set: lab.Settings{"n": 1, "k": 1, "a": 1, "b": 1}},
		{Label: "coin.prior.stubborn", Set: lab.Settings{"n": 10, "k": 9, "a": 50, "b": 50}},
		{Label: "coin.prior.outweighed", Set: lab.Settings{"n": 500, "k": 350, "a": 4, "b": 16}},
	},
	FirstStep: lab.End,
	Settle:    settleTosses,
	Show:      showPrior,
}

func priorBelief(s lab.State) coin.Beta { return coin.Beta{A: priorA.Get(s), B: priorB.Get(s)} }

// dragPrior gives the prior its mean at the pointer, and makes its curve pass through there.
func dragPrior(s lab.State, p lab.Pointer) lab.State {
	b := coin.BetaThrough(min(max(p.X, 0.01), 0.99), p.Y)
	// Both shapes are scaled alike to stay within the sliders, which keeps the mean.
	scale := min(max(1, priorA.Min/min(b.A, b.B)), priorA.Max/max(b.A, b.B))
	tidy := func(shape float64) float64 { return figure.Tidy(scale*shape, scale*shape/100) }
	return priorA.Set(priorB.Set(priorAnchor.hold(s), tidy(b.B)), tidy(b.A))
}

// settleTosses moves the player to the last toss when the tosses change, and keeps
// the order of the earlier ones if a button added to them.
func settleTosses(before, after lab.State) lab.State {
	after = releaseAnchor(before, after)
	was := count(before)
	if count(after) == was {
		return after
	}
	var history []float64
	if hiddenTosses.Get(after) > hiddenTosses.Get(before) {
		history = append(slices.Clone(priorHistory.Get(before)), float64(was.Tosses), float64(was.Heads))
		history = history[max(len(history)-priorHistory.MaxLength, 0):]
	}
	return priorHistory.Set(after, history).AtStep(lab.End)
}

// tossOrder returns the running counts. The tosses within one press of a button, and
// those set by the sliders, come in a random order.
func tossOrder(s lab.State) []coin.Count {
	const firstStream = 1 << 40 // beyond those of the toss buttons
	total := count(s)
	order := make([]coin.Count, 1, total.Tosses+1)
	extend := func(to coin.Count) {
		from := order[len(order)-1]
		if more := tossesBetween(from, to); more.Validate() == nil && tossesBetween(to, total).Validate() == nil {
			for _, c := range more.Shuffle(s.Random(firstStream + uint64(from.Tosses)))[1:] {
				order = append(order, coin.Count{Heads: from.Heads + c.Heads, Tosses: from.Tosses + c.Tosses})
			}
		}
	}
	for history := priorHistory.Get(s); len(history) >= 2; history = history[2:] {
		extend(coin.Count{Tosses: int(history[0]), Heads: int(history[1])})
	}
	extend(total)
	return order
}

func tossesBetween(from, to coin.Count) coin.Count {
	return coin.Count{Heads: to.Heads - from.Heads, Tosses: to.Tosses - from.Tosses}
}

// priorTosses is everything that the order of the tosses depends on.
type priorTosses struct {
	total   coin.Count
	history *float64
	seed    uint32
}

type priorView struct {
	*lab.Run
	prior  coin.Beta
	order  []coin.Count
	moment lab.Moment
	// seen is the count at the player's position, and posterior the belief after it.
	seen      coin.Count
	posterior coin.Beta
}

func showPrior(r *lab.Run) (scene lab.Scene) {
	key := priorTosses{total: count(r.State), seed: r.Seed}
	if history := priorHistory.Get(r.State); len(history) > 0 {
		key.history = &history[0] // a state's lists never change in place
	}
	v := priorView{Run: r, prior: priorBelief(r.State), moment: r.Moment(key.total.Tosses)}
	v.order = lab.Memo(r, "order", key, func() []coin.Count { return tossOrder(r.State) })
	v.seen = v.order[v.moment.To]
	v.posterior = v.prior.Update(v.seen)
	scene.Figures = []figure.Figure{v.densities(), v.path()}
	scene.Steps = &lab.Steps{Last: key.total.Tosses, Caption: v.caption(v.moment.To)}
	scene.Data, scene.Trace = countSheet(r.Lang, key.total), v.sheet
	v.report(&scene)
	return scene
}

func (v *priorView) isHead(toss int) bool { return v.order[toss].Heads > v.order[toss-1].Heads }

func (v *priorView) caption(toss int) string {
	switch {
	case toss == 0:
		return v.Say("coin.prior.before")
	case v.isHead(toss):
		return v.Say("coin.prior.got_head", "toss", toss)
	}
	return v.Say("coin.prior.got_tail", "toss", toss)
}

// estimateOrGap returns k/n, or NaN with no tosses.
func estimateOrGap(c coin.Count) float64 {
	if estimate, err := c.Fit(); err == nil {
		return estimate.P
	}
	return math.NaN()
}

func modeOrGap(b coin.Beta) float64 {
	if mode, ok := b.Mode(); ok {
		return mode
	}
	return math.NaN()
}

func (v *priorView) report(scene *lab.Scene) {
	scene.Fact("tosses", float64(v.seen.Tosses))
	scene.Fact("heads", float64(v.seen.Heads))
	scene.Fact("prior_mean", v.prior.Mean())
	read := func(fact, label string, value float64, role figure.Role) {
		if scene.OldRead(label, i18n.Fixed(value, 4), role); !math.IsNaN(value) {
			scene.Fact(fact, value)
		}
	}
	read("estimate", v.Say("coin.prior.estimate"), estimateOrGap(v.seen), figure.Fit)
	read("mode", v.Say("coin.prior.mode"), modeOrGap(v.posterior), figure.Second)
	read("mean", v.Say("coin.prior.mean"), v.posterior.Mean(), figure.Second)
	interval, _ := v.posterior.Interval(level)
	scene.OldReadWide(v.Say("coin.prior.interval"),
		i18n.Fixed(scene.Fact("interval_low", interval.Low), 4)+" – "+i18n.Fixed(scene.Fact("interval_high", interval.High), 4), figure.Second)

	worth, c := v.prior.A+v.prior.B, v.seen
	weight := scene.Fact("prior_weight", worth/(worth+float64(c.Tosses)))
	text := v.Say("coin.prior.blend", "worth", i18n.Short(worth), "prior", i18n.Percent(weight), "data", i18n.Percent(1-weight))
	if v.prior == (coin.Beta{A: 1, B: 1}) {
		text = v.Say("coin.prior.laplace", "top", c.Heads+1, "bottom", c.Tosses+2)
	}
	_, hasMode := v.posterior.Mode()
	switch {
	case c.Tosses == 0 && !hasMode:
		scene.Warn(v.Say("coin.prior.no_tosses") + " " + v.Say("coin.prior.no_mode"))
	case c.Tosses == 0:
		scene.Warn(v.Say("coin.prior.no_tosses"))
	case c.Heads == 0 || c.Heads == c.Tosses:
		scene.Warn(v.Say("coin.prior.edge") + " " + text)
	default:
		scene.Tell(text)
	}
}

func (v *priorView) sheet() []table.Column {
	sheet := []table.Column{
		{Name: v.Say("coin.tosses")}, {Name: v.Say("coin.heads")},
		{Name: v.Say("coin.prior.estimate")}, {Name: v.Say("coin.prior.mode")}, {Name: v.Say("coin.prior.mean")},
	}
	for _, c := range v.order {
		posterior := v.prior.Update(c)
		appendRow(sheet, float64(c.Tosses), float64(c.Heads), estimateOrGap(c), modeOrGap(posterior), posterior.Mean())
	}
	return sheet
}
