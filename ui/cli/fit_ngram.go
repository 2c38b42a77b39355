package cli

import (
	"strings"

	"github.com/likelihoodlab/likelihoodlab/stats/ngram"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/explain"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/i18n"
)

var ngramModel = model{
	name: "ngram", helpKey: "cli.model.ngram",
	usage: "FILE --order N", example: "story.txt --order 2 --unit word",
	readsFile: true,
	flags: []flag{
		{name: "order", helpKey: "cli.flag.order", required: true},
		{name: "unit", helpKey: "cli.flag.unit", fallback: "word"},
		encodingFlag,
	},
	fit: fitNGram,
}

func fitNGram(j *job) error {
	unit, encoding := j.flags.choice("unit", "word", "char"), j.flags.text("encoding")
	options := ngram.Options{
		Order: j.flags.whole("order", 1, ngram.MaxOrder), Unit: []ngram.Unit{ngram.Word, ngram.Character}[unit],
	}
	if j.flags.err != nil {
		return j.flags.err
	}
	text, err := j.readInputText(encoding)
	if err != nil {
		return err
	}
	if strings.TrimSpace(text) == "" {
		return i18n.NewError("table.empty", "file", j.path)
	}
	defer j.timed()()
	m, err := ngram.Count(j.ctx, text, options)
	if err != nil {
		return explain.Fit(err, nil)
	}
	j.title = j.lang.Say([]string{"cli.title.ngram_word", "cli.title.ngram_char"}[unit], "order", options.Order)
	j.show("sentences", "cli.label.sentences", m.Sentences())
	j.show("tokens", "cli.label.tokens", m.Tokens())
	j.show("vocabulary", "cli.label.vocabulary", m.Vocabulary())
	j.show("contexts", "cli.label.contexts", m.Contexts())
	j.show("log_likelihood", "cli.label.log_likelihood", m.LogLikelihood())
	j.show("perplexity", "cli.label.perplexity", m.Perplexity())
	return nil
}
