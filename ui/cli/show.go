package cli

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"maps"
	"math"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/likelihoodlab/likelihoodlab/ui/internal/document"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/i18n"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab/catalog"
)

// screenFlags say which screen of the window a command is about.
type screenFlags struct {
	experiment, student string
	preset, step        int
	settled             bool
}

func (flags *screenFlags) declare(set *pflag.FlagSet, lang i18n.Language) {
	set.StringVar(&flags.experiment, "experiment", "", lang.Say("export.flag.experiment"))
	set.IntVar(&flags.preset, "preset", 0, lang.Say("export.flag.preset"))
	set.IntVar(&flags.step, "step", 0, lang.Say("export.flag.step"))
	set.StringVar(&flags.student, "student", "", lang.Say("homework.flag.student"))
	set.BoolVar(&flags.settled, "settled", false, lang.Say("export.flag.settled"))
}

// choose finds the screen, given an ID or a saved file. An ID has no extension, which tells it from a file.
func (flags screenFlags) choose(ctx context.Context, source string, lang i18n.Language) (subject, error) {
	if flags.step != 0 {
		return flags.chooseStep(ctx, source, lang)
	}
	request, err := flags.chooseWork(source, lang)
	return subject{Request: request}, err
}

func (flags screenFlags) chooseWork(source string, lang i18n.Language) (request lab.Request, err error) {
	work, id := document.New(), source
	if filepath.Ext(source) != "" {
		work, _, err = document.Open(source)
		if err != nil {
			return request, err
		}
		id = work.Current.ID
	}
	if flags.experiment != "" {
		id = flags.experiment
	}
	e, err := catalog.Find(id)
	if err != nil {
		return request, err
	}
	request = lab.Request{Experiment: e, State: work.StateOf(e), Lang: lang}
	if flags.preset < 0 || flags.preset > len(e.Presets) {
		return request, i18n.NewError("export.preset", "name", e.ID, "last", len(e.Presets))
	}
	if flags.preset > 0 {
		request.State, err = e.Apply(e.Opening(), e.Presets[flags.preset-1].Set)
	}
	return request, err
}

func newShow(lang i18n.Language) *cobra.Command {
	var flags screenFlags
	var asJSON bool
	command := &cobra.Command{
		Use: "show ID|SAVED-FILE", Short: lang.Say("export.show.about"),
		RunE: func(command *cobra.Command, args []string) error {
			if len(args) != 1 {
				return i18n.NewError("export.show.usage")
			}
			request, err := flags.choose(command.Context(), args[0], lang)
			if err != nil {
				return err
			}
			request.Estimates = true
			scene, err := request.Scene(command.Context(), &lab.Cache{})
			if err != nil {
				return err
			}
			if asJSON {
				return describe(request, scene).writeJSON(command.OutOrStdout())
			}
			return describe(request, scene).writeText(command.OutOrStdout(), lang)
		},
	}
	flags.declare(command.Flags(), lang)
	command.Flags().BoolVar(&asJSON, "json", false, lang.Say("export.show.json"))
	return command
}

// shownScene is what show prints. Its keys are a promise.
type shownScene struct {
	Experiment string              `json:"experiment"`
	Figures    []string            `json:"figures"`
	Readouts   []shownReadout      `json:"readouts"`
	Notice     string              `json:"notice"`
	Warning    bool                `json:"warning"`
	Estimates  []shownEstimate     `json:"estimates"`
	Facts      map[string]*float64 `json:"facts"`
	*shownStep

	facts map[string]float64
}

type shownReadout struct {
	Name  string `json:"name"`
	Label string `json:"label"`
	Value string `json:"value"`
}

type shownEstimate struct {
	Name     string   `json:"name"`
	Estimate *float64 `json:"estimate"`
	StdError *float64 `json:"std_error"`
}

// finite returns nil, which JSON writes as null, for a number that JSON cannot hold.
func finite(x float64) *float64 {
	if math.IsNaN(x) || math.IsInf(x, 0) {
		return nil
	}
	return &x
}

func describe(request subject, scene lab.Scene) shownScene {
	shown := shownScene{
		Experiment: request.Experiment.ID, Notice: scene.Notice.Text, Warning: scene.Notice.Warning,
		Figures: []string{}, Readouts: []shownReadout{}, Estimates: []shownEstimate{},
		Facts: map[string]*float64{}, facts: scene.Facts,
	}
	if request.step != nil {
		shown.shownStep = request.describeStep()
	}
	for _, f := range scene.Figures {
		shown.Figures = append(shown.Figures, f.Title)
	}
	for _, r := range scene.Readouts {
		shown.Readouts = append(shown.Readouts, shownReadout{r.Name, r.Label, i18n.Plain(r.Value)})
	}
	if scene.Estimates != nil {
		for _, row := range scene.Estimates.Rows {
			shown.Estimates = append(shown.Estimates, shownEstimate{row.Name, finite(row.Value), finite(row.StdError)})
		}
	}
	for name, value := range scene.Facts {
		shown.Facts[name] = finite(value)
	}
	return shown
}

func (s shownScene) writeJSON(out io.Writer) error {
	encoder := json.NewEncoder(out)
	encoder.SetIndent("", "  ")
	encoder.SetEscapeHTML(false)
	return encoder.Encode(s)
}

func (s shownScene) writeText(out io.Writer, lang i18n.Language) error {
	var text strings.Builder
	section := func(key string, lines []string) {
		if len(lines) > 0 {
			text.WriteString("\n" + lang.Say(key) + "\n")
		}
		for _, line := range lines {
			text.WriteString("  " + printable(line) + "\n")
		}
	}
	var readouts, estimates, facts []string
	for _, r := range s.Readouts {
		readouts = append(readouts, r.Label+": "+r.Value)
	}
	for _, row := range s.Estimates {
		estimates = append(estimates, row.line())
	}
	for _, name := range slices.Sorted(maps.Keys(s.facts)) {
		facts = append(facts, name+" = "+strconv.FormatFloat(s.facts[name], 'g', 10, 64))
	}
	if s.shownStep != nil {
		section("export.show.step", s.lines())
	}
	section("export.show.figures", slices.DeleteFunc(s.Figures, func(title string) bool { return title == "" }))
	section("export.show.readouts", readouts)
	section("export.show.estimates", estimates)
	section("export.show.facts", facts)
	_, err := fmt.Fprintf(out, "%s\n%s\n%s", s.Experiment, printable(s.Notice), text.String())
	return err
}

func (e shownEstimate) line() string {
	switch {
	case e.Estimate == nil:
		return e.Name + ": " + i18n.Undefined
	case e.StdError == nil:
		return fmt.Sprintf("%s: %.6g", e.Name, *e.Estimate)
	}
	return fmt.Sprintf("%s: %.6g (%.4g)", e.Name, *e.Estimate, *e.StdError)
}
