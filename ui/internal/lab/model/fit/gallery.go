package fit

import (
	"maps"
	"slices"

	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab"
)

// classic is a model of the gallery, on its data.
type classic struct {
	// source is the ID of its data, and label the key of its name.
	source, label, text string
	more                lab.Settings
}

var samples = []struct {
	id, label string
	sample    lab.Sample
}{
	{"beetles", "own.data.beetles", lab.Beetles},
	{"horse_kicks", "own.data.horse_kicks", lab.HorseKicks},
	{"absences", "own.data.absences", lab.Absences},
	{"aircondit", "own.data.aircondit", lab.AirConditioning},
	{"leukaemia", "own.data.leukaemia", lab.Leukaemia},
	{"puromycin", "own.data.puromycin", lab.Puromycin},
	{"newcomb", "own.data.newcomb", lab.Newcomb},
	{"faithful", "samples.faithful", lab.Faithful},
	{"linkage", "own.data.linkage", lab.Linkage},
	{"tanks", "own.data.tanks", lab.Tanks},
	{"cars", "samples.cars", lab.Cars},
}

// gallery starts with the model that the experiment opens on. A sample's own model is the first that uses it.
var gallery = []classic{
	{"beetles", "own.classic.dose", "killed ~ binomial(exposed, invlogit(a + b*dose))\nld50 = -a/b", nil},
	{"horse_kicks", "own.classic.count", "deaths ~ poisson(mean)\nweight by corps_years", nil},
	{"absences", "own.classic.overdispersed", "days ~ negbinomial(mean, size)", lab.Settings{
		"detail": "compare", "kept": "days ~ poisson(mean)\ndays ~ geometric(p)",
	}},
	{"aircondit", "own.classic.lifetime", "hours ~ gamma(shape, rate)\nmean_life = shape/rate", nil},
	{"leukaemia", "own.classic.censored", "weeks ~ weibull(shape, scale[group])\ncensored above if relapsed = 0", nil},
	{"puromycin", "own.classic.curve", "rate ~ normal(top[state]*conc/(half + conc), sd)", nil},
	{"newcomb", "own.classic.robust", "passage ~ student(df, centre, spread)", lab.Settings{"quantity": "centre"}},
	{"faithful", "own.classic.mixture", "waiting ~ mixture(w, normal(m1, s1), normal(m2, s2))\nm1 < 67", nil},
	{"linkage", "own.classic.loglik", "p = if(cell = 1, 2 + θ, if(cell = 4, θ, 1 - θ))/4\n" +
		"loglik = count*log(p)\n0 < θ < 1", nil},
	{"tanks", "own.classic.tanks", "serial ~ uniform(0, top)", nil},
	{"cars", "own.classic.spread", "mu = b*speed^power\ndist ~ normal(mu, cv*mu)", lab.Settings{"quantity": "power"}},
	{"cars", "own.classic.unidentified", "dist ~ normal(b*c*speed, sd)", lab.Settings{"detail": "surface"}},
}

func gallerySources() (sources []lab.Source) {
	for _, s := range samples {
		sources = append(sources, s.sample.Whole(s.id, s.label))
	}
	return sources
}

func galleryTexts() (texts []string) {
	for _, c := range gallery {
		texts = append(texts, c.text)
	}
	return texts
}

func galleryPresets() (presets []lab.Preset) {
	for _, c := range gallery {
		settings := lab.Settings{"source": c.source, "text": c.text}
		maps.Copy(settings, c.more)
		presets = append(presets, lab.Preset{Label: c.label, Set: settings})
	}
	return presets
}

// classicFor returns the text of a sample's own model.
func classicFor(source string) (text string, found bool) {
	i := slices.IndexFunc(gallery, func(c classic) bool { return c.source == source })
	if i < 0 {
		return "", false
	}
	return gallery[i].text, true
}
