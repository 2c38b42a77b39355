package panes

import (
	"encoding/json"
	"reflect"
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/lang"
	"fyne.io/fyne/v2/widget"

	"github.com/likelihoodlab/likelihoodlab/ui/internal/i18n"
)

// toolkitText maps the toolkit's own messages to ours.
var toolkitText = map[string]string{
	"(Parent)":          "window.toolkit.parent_folder",
	"file.parent":       "window.toolkit.parent",
	"file.name":         "window.toolkit.name",
	"Cancel":            "window.cancel",
	"Confirm":           "window.toolkit.confirm",
	"OK":                "window.ok",
	"Yes":               "window.toolkit.yes",
	"No":                "window.toolkit.no",
	"Copy":              "window.toolkit.copy",
	"Cut":               "window.toolkit.cut",
	"Paste":             "window.text.paste",
	"Select all":        "window.toolkit.select_all",
	"Undo":              "window.menu.undo",
	"Redo":              "window.menu.redo",
	"Quit":              "window.menu.quit",
	"Error":             "window.toolkit.error",
	"Open":              "window.toolkit.open",
	"Save":              "window.menu.save",
	"File":              "window.menu.file",
	"Folder":            "window.save.folder",
	"Create Folder":     "window.toolkit.create_folder",
	"New Folder":        "window.toolkit.new_folder",
	"Enter filename":    "window.save.name",
	"Favourites":        "window.toolkit.favourites",
	"Show Hidden Files": "window.toolkit.hidden",
	"Advanced":          "window.toolkit.advanced",
}

// TranslateToolkit makes the toolkit's dialogs follow the app's language. The toolkit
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

// placeNames maps the places in the toolkit's file dialog, which it never translates, to our messages.
var placeNames = map[string]string{
	"Home":      "window.toolkit.home",
	"Computer":  "window.toolkit.computer",
	"Desktop":   "window.toolkit.desktop",
	"Documents": "window.toolkit.documents",
	"Downloads": "window.toolkit.downloads",
	"Music":     "window.toolkit.music",
	"Pictures":  "window.toolkit.pictures",
	"Videos":    "window.toolkit.videos",
	"Movies":    "window.toolkit.videos",
	"App Files": "window.toolkit.app_files",
}

// translatePlaces renames the places in the first list within a file dialog, and reports whether it found one.
func translatePlaces(within fyne.CanvasObject, language i18n.Language) bool {
	var parts []fyne.CanvasObject
	switch o := within.(type) {
	case *widget.List:
		fill := o.UpdateItem
		o.UpdateItem = func(id widget.ListItemID, item fyne.CanvasObject) {
			fill(id, item)
			for _, part := range item.(*fyne.Container).Objects {
				if label, ok := part.(*widget.Label); ok && placeNames[label.Text] != "" {
					label.SetText(language.Say(placeNames[label.Text]))
				}
			}
		}
		o.Refresh()
		return true
	case *container.Split:
		parts = []fyne.CanvasObject{o.Leading}
	case *fyne.Container:
		parts = o.Objects
	case fyne.Widget:
		// The pop-up lies in a type that is internal to the toolkit, though its field is not.
		if content := reflect.ValueOf(o).Elem().FieldByName("Content"); content.IsValid() {
			inner, _ := content.Interface().(fyne.CanvasObject)
			parts = []fyne.CanvasObject{inner}
		}
	}
	return slices.ContainsFunc(parts, func(part fyne.CanvasObject) bool { return translatePlaces(part, language) })
}
