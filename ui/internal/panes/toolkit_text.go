package panes

import (
	"encoding/json"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/lang"

	"github.com/likelihoodlab/likelihoodlab/ui/internal/i18n"
)

// toolkitText maps the toolkit's own messages to ours.
var toolkitText = map[string]string{
	"Copy":       "window.toolkit.copy",
	"Cut":        "window.toolkit.cut",
	"Paste":      "window.text.paste",
	"Select all": "window.toolkit.select_all",
	"Undo":       "window.menu.undo",
	"Redo":       "window.menu.redo",
	"Quit":       "window.menu.quit",
	"File":       "window.menu.file",
}

// TranslateToolkit makes the toolkit's own menus follow the app's language. The toolkit
// always speaks the system's, so our messages replace the ones that it has for that.
func TranslateToolkit(language i18n.Language) {
	messages := map[string]string{}
	for id, key := range toolkitText {
		messages[id] = language.Say(key)
	}
	encoded, _ := json.Marshal(messages) // strings always encode
	for _, locale := range []fyne.Locale{"en", lang.SystemLocale()} {
		// A locale that the toolkit does not know falls back on the first.
		_ = lang.AddTranslationsForLocale(encoded, locale)
	}
}
