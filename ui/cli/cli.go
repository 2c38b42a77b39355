// Package cli is the command line of Likelihood Lab. It needs neither a display nor cgo.
package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/likelihoodlab/likelihoodlab/ui/internal/about"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/i18n"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/table"
)

const program = "likelihoodlab-cli"

// The exit statuses other than 0.
const (
	exitRefused     = 1
	exitInterrupted = 130
)

// Run carries out one command, given without the program's name, and returns the
// exit status. Results go to stdout; refusals and notices go to stderr. An
// interrupt (Ctrl-C) cancels the command.
func Run(args []string, stdout, stderr io.Writer) int {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	defer stop()
	context.AfterFunc(ctx, stop) // a second interrupt ends the process at once
	return run(ctx, args, stdout, stderr)
}

func run(ctx context.Context, args []string, stdout, stderr io.Writer) int {
	lang, err := chosenLanguage(args)
	if err == nil {
		root := newRoot(lang)
		root.SetArgs(append([]string{}, args...)) // given nil, cobra reads os.Args
		root.SetOut(stdout)
		root.SetErr(stderr)
		err = root.ExecuteContext(ctx)
	}
	switch {
	case err == nil:
		return 0
	case errors.Is(err, context.Canceled):
		tell(stderr, lang.Say("cli.interrupted"))
		return exitInterrupted
	}
	message := lang.Explain(err)
	switch {
	case errors.Is(err, table.ErrEncoding):
		message += " " + lang.Say("cli.hint.encoding")
	case errors.Is(err, table.ErrDecimal):
		message += " " + lang.Say("cli.hint.decimal")
	case errors.Is(err, table.ErrDateOrder):
		message += " " + lang.Say("table.console.date_hint")
	case errors.Is(err, table.ErrLayout):
		message += " " + lang.Say("cli.hint.layout")
	}
	tell(stderr, message)
	return exitRefused
}

// tell writes a refusal or a notice. If even that fails, nobody is left to tell.
func tell(stderr io.Writer, message string) {
	_, _ = fmt.Fprintf(stderr, "%s: %s\n", program, printable(message))
}

// chosenLanguage reads --lang ahead of the other flags, whose help is in that language.
func chosenLanguage(args []string) (i18n.Language, error) {
	code := string(i18n.English)
	for i, arg := range args {
		if value, found := strings.CutPrefix(arg, "--lang="); found {
			code = value
		} else if arg == "--lang" && i+1 < len(args) {
			code = args[i+1]
		}
	}
	return i18n.Parse(code)
}

func newRoot(lang i18n.Language) *cobra.Command {
	root := &cobra.Command{
		Use:               program,
		Short:             lang.Say("cli.about"),
		Version:           about.Version,
		SilenceErrors:     true,
		SilenceUsage:      true,
		CompletionOptions: cobra.CompletionOptions{DisableDefaultCmd: true},
	}
	root.AddCommand(
		newFit(lang),
		newList(lang),
		newShow(lang),
		newExport(lang),
		newHandout(lang),
		newCheck(lang),
		newMark(lang),
	)
	requireSubcommand(root, "cli.choose_command", "cli.no_command")

	root.PersistentFlags().String("lang", "", lang.Say("cli.flag.lang"))
	root.PersistentFlags().BoolP("help", "h", false, lang.Say("cli.flag.help"))
	root.Flags().Bool("version", false, lang.Say("cli.flag.version"))
	root.SetVersionTemplate(about.Name + " {{.Version}}\n")
	root.SetUsageTemplate(usageTemplate(lang))
	root.SetFlagErrorFunc(explainFlagError)
	return root
}

// requireSubcommand makes a command that only groups others refuse to run by itself.
func requireSubcommand(group *cobra.Command, missingKey, unknownKey string) {
	var names []string
	for _, command := range group.Commands() {
		names = append(names, command.Name())
	}
	group.Args = cobra.ArbitraryArgs
	group.FParseErrWhitelist.UnknownFlags = true // a misspelt name matters more than its flags
	group.RunE = func(_ *cobra.Command, args []string) error {
		if len(args) == 0 {
			return i18n.NewError(missingKey, "choices", strings.Join(names, ", "))
		}
		return i18n.NewError(unknownKey, "name", args[0], "choices", strings.Join(names, ", "))
	}
}

func usageTemplate(lang i18n.Language) string {
	return lang.Say("cli.heading.usage") + `
  {{if .HasAvailableSubCommands}}{{.CommandPath}} ` + lang.Say("cli.heading.command") + `{{else}}{{.UseLine}}{{end}}
{{if .HasAvailableSubCommands}}
` + lang.Say("cli.heading.commands") + `{{range .Commands}}{{if .IsAvailableCommand}}
  {{rpad .Name .NamePadding}} {{.Short}}{{end}}{{end}}
{{end}}{{if .HasExample}}
` + lang.Say("cli.heading.example") + `
  {{.Example}}
{{end}}
` + lang.Say("cli.heading.flags") + `
{{.LocalFlags.FlagUsages}}{{if .HasAvailableInheritedFlags}}
{{.InheritedFlags.FlagUsages}}{{end}}`
}

func explainFlagError(command *cobra.Command, err error) error {
	if e, ok := errors.AsType[*pflag.NotExistError](err); ok {
		flag := "--" + e.GetSpecifiedName()
		if e.GetSpecifiedShortnames() != "" {
			flag = "-" + e.GetSpecifiedShortnames()
		}
		return i18n.NewError("cli.no_flag", "flag", flag, "command", command.CommandPath())
	}
	if e, ok := errors.AsType[*pflag.ValueRequiredError](err); ok {
		return i18n.NewError("cli.no_value", "flag", "--"+e.GetFlag().Name)
	}
	return i18n.NewError("cli.bad_flags", "cause", err, "command", command.CommandPath())
}
