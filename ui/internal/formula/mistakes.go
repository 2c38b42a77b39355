package formula

import (
	"strings"

	"github.com/likelihoodlab/likelihoodlab/ui/internal/i18n"
)

var (
	errTooLarge   = i18n.NewError("formula.too_large")
	errTooSlow    = i18n.NewError("formula.too_slow")
	errUndrawable = i18n.NewError("formula.undrawable")
)

// mistake puts one of MathJax's errors into the app's words.
func mistake(id, message string) error {
	// MathJax's messages end with the command that they are about.
	name := strings.Trim(message[strings.LastIndex(message, " ")+1:], "'")
	if letters := []rune(name); len(letters) > 30 {
		name = string(letters[:30]) + "…"
	}
	switch id {
	case "TooManyParts", "MaxBufferSize", "MaxMacroSub1", "MaxMacroSub2":
		return errTooLarge
	case "UndefinedControlSequence":
		return i18n.NewError("formula.unknown_command", "name", name)
	case "UnknownEnv", "InvalidEnv":
		return i18n.NewError("formula.unknown_environment", "name", name)
	case "MissingArgFor", "MissingBoxFor":
		return i18n.NewError("formula.missing_argument", "name", name)
	case "MissingDimOrUnits":
		return i18n.NewError("formula.missing_length", "name", name)
	case "MissingOrUnrecognizedDelim":
		return i18n.NewError("formula.missing_bracket", "name", name)
	case "Misplaced":
		return i18n.NewError("formula.misplaced", "name", name)
	case "CantUseHash1":
		return i18n.NewError("formula.misplaced", "name", "#")
	case "MissingCloseBrace", "ExtraOpenMissingClose", "ExtraCloseMissingOpen", "ExtraCloseLooking":
		return i18n.NewError("formula.unpaired", "opening", "{", "closing", "}")
	case "MissingCloseBracket":
		return i18n.NewError("formula.unpaired", "opening", "[", "closing", "]")
	case "MathNotTerminated":
		return i18n.NewError("formula.unpaired", "opening", "$", "closing", "$")
	case "ExtraLeftMissingRight", "MissingLeftExtraRight", "ExtraMiddle":
		return i18n.NewError("formula.unpaired", "opening", `\left`, "closing", `\right`)
	case "EnvBadEnd", "EnvMissingEnd", "MissingBeginExtraEnd":
		return i18n.NewError("formula.unpaired", "opening", `\begin`, "closing", `\end`)
	case "MissingScript", "MissingOpenForSup", "MissingOpenForSub":
		return i18n.NewError("formula.missing_script")
	case "DoubleExponent", "DoubleExponentPrime", "DoubleSubscripts":
		return i18n.NewError("formula.double_script")
	}
	return i18n.NewError("formula.unreadable")
}
