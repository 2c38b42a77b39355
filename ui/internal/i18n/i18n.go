// Package i18n gives every message in English and Korean.
//
// Messages live in assets/text, in AREA.en.toml and AREA.ko.toml. A key starts
// with its area, and is always written whole in the source, so that a test can
// match the keys used against the keys defined.
package i18n

import (
	"fmt"
	"io/fs"
	"sync"

	"github.com/BurntSushi/toml"
	goi18n "github.com/nicksnyder/go-i18n/v2/i18n"
	"golang.org/x/text/language"

	"github.com/likelihoodlab/likelihoodlab/assets"
)

// Language is a language of the interface, named by its ISO 639-1 code.
type Language string

// The languages of the interface.
const (
	English Language = "en"
	Korean  Language = "ko"
)

// Languages lists every language, the default first.
var Languages = []Language{English, Korean}

// Parse returns the language with the given code.
func Parse(code string) (Language, error) {
	for _, l := range Languages {
		if string(l) == code {
			return l, nil
		}
	}
	return English, NewError("error.language", "code", code)
}

var localizers = map[Language]func() *goi18n.Localizer{
	English: sync.OnceValue(func() *goi18n.Localizer { return load(English) }),
	Korean:  sync.OnceValue(func() *goi18n.Localizer { return load(Korean) }),
}

// load panics on a fault in the embedded files, which the tests rule out.
func load(l Language) *goi18n.Localizer {
	bundle := goi18n.NewBundle(language.Make(string(l)))
	bundle.RegisterUnmarshalFunc("toml", toml.Unmarshal)
	paths, _ := fs.Glob(assets.Files, "text/*."+string(l)+".toml")
	for _, path := range paths {
		if _, err := bundle.LoadMessageFileFS(assets.Files, path); err != nil {
			panic(fmt.Sprintf("%s: %v", path, err))
		}
	}
	return goi18n.NewLocalizer(bundle, string(l))
}

// Say returns the message with the given key. The arguments are pairs of a name
// and a value, for the message's {{.name}} fields. An int is written with
// thousands separators, a float64 by [Number], and an error by [Language.Explain].
// An int named "count" also picks between a message's "one" and "other" forms.
//
// An unknown key is a fault in the program, and panics.
func (l Language) Say(key string, args ...any) string {
	config := goi18n.LocalizeConfig{MessageID: key}
	if len(args) > 0 {
		fields := make(map[string]any, len(args)/2)
		for i := 0; i+1 < len(args); i += 2 {
			name, _ := args[i].(string)
			fields[name] = l.field(args[i+1])
			if name == "count" {
				config.PluralCount = args[i+1]
			}
		}
		config.TemplateData = fields
	}
	text, err := localizers[l]().Localize(&config)
	if text == "" {
		panic(fmt.Sprintf("message %q in %s: %v", key, l, err))
	}
	return text
}

// Has reports whether there is a message with the given key.
func (l Language) Has(key string) bool {
	text, _ := localizers[l]().Localize(&goi18n.LocalizeConfig{MessageID: key})
	return text != ""
}

func (l Language) field(value any) any {
	switch v := value.(type) {
	case int:
		return Count(v)
	case float64:
		return Number(v)
	case error:
		return l.Explain(v)
	}
	return value
}
