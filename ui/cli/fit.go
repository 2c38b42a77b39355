package cli

import (
	"context"
	"io"
	"time"

	"github.com/spf13/cobra"

	"github.com/likelihoodlab/likelihoodlab/ui/internal/i18n"
)

// model is a subcommand of fit.
type model struct {
	name, helpKey  string
	usage, example string // what follows the name
	readsFile      bool
	flags          []flag
	fit            func(*job) error
}

// job is one run of fit.
type job struct {
	ctx    context.Context
	path   string
	flags  flagValues
	stderr io.Writer
	report
	elapsed time.Duration
	// onTerminal says that stderr is one. Only then is there a line of progress.
	onTerminal bool
	line       *progressLine
}

// notice tells how the input was read. It goes to stderr, so that the result is
// the same for every form of a file.
func (j *job) notice(key string, args ...any) { tell(j.stderr, j.lang.Say(key, args...)) }

func newFit(lang i18n.Language) *cobra.Command {
	fit := &cobra.Command{Use: "fit", Short: lang.Say("cli.fit")}
	models := []model{
		typedModel, coinModel, regressionModel, logisticModel, glmModel, mixtureModel, hmmModel, ngramModel,
	}
	for _, m := range models {
		fit.AddCommand(m.command(lang))
	}
	requireSubcommand(fit, "cli.choose_model", "cli.no_model")
	fit.PersistentFlags().Bool("json", false, lang.Say("cli.flag.json"))
	fit.PersistentFlags().Bool("time", false, lang.Say("cli.flag.time"))
	return fit
}

func (m model) command(lang i18n.Language) *cobra.Command {
	command := &cobra.Command{
		Use:                   m.name + " " + m.usage,
		Short:                 lang.Say(m.helpKey),
		Example:               program + " fit " + m.name + " " + m.example,
		DisableFlagsInUseLine: true,
		RunE:                  func(command *cobra.Command, args []string) error { return m.run(command, args, lang) },
	}
	command.Flags().SortFlags = false
	for _, f := range m.flags {
		help := lang.Say(f.helpKey)
		if f.fallback != "" {
			help = lang.Say("cli.flag.with_default", "help", help, "value", f.fallback)
		}
		if f.isSwitch {
			command.Flags().Bool(f.name, false, help)
		} else {
			command.Flags().StringArray(f.name, nil, help)
		}
	}
	return command
}

func (m model) run(command *cobra.Command, args []string, lang i18n.Language) error {
	j := &job{
		ctx:        command.Context(),
		flags:      flagValues{set: command.Flags(), declared: m.flags},
		stderr:     command.ErrOrStderr(),
		report:     report{lang: lang},
		onTerminal: isTerminal(command.ErrOrStderr()),
	}
	if m.readsFile {
		if len(args) == 0 {
			return i18n.NewError("cli.file_missing", "example", command.Example)
		}
		j.path, args = args[0], args[1:]
	}
	if len(args) > 0 {
		return i18n.NewError("cli.extra_argument", "value", args[0], "example", command.Example)
	}
	j.set("model", m.name)
	if err := m.fit(j); err != nil {
		return err
	}
	if timed, _ := command.Flags().GetBool("time"); timed {
		j.show("seconds", "cli.label.seconds", j.elapsed.Seconds())
	}
	if asJSON, _ := command.Flags().GetBool("json"); asJSON {
		return j.writeJSON(command.OutOrStdout())
	}
	return j.writeSummary(command.OutOrStdout())
}
